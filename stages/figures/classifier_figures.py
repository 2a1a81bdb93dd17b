"""The figures that any classifier's predictions give."""

from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from stages.evaluation.calibration import coverage, reliability
from stages.evaluation.predictions import HeldOut
from stages.evaluation.records import Records
from stages.figures.charts import COLOURS, GREY, MARKERS, chart, short
from tabwib.arrays import Floats, Mask
from tabwib.metrics import confusion, label_scores, share

MOST_LABELS = 50
_MOST_LABELS_COUNTED = 10
_SMALLEST_SHARE_WRITTEN = 0.05


def _commonest(run: HeldOut) -> tuple[NDArray[np.integer], str]:
    """The columns that fit a figure, and a note for its title if that is not all of them."""
    columns = np.argsort(-run.true.sum(axis=0), kind="stable")[:MOST_LABELS]
    return columns, f" ({MOST_LABELS} commonest labels)" * (len(run.labels) > MOST_LABELS)


def draw_confusion(run: HeldOut, path: Path, name: str) -> None:
    columns, note = _commonest(run)
    counts = confusion(run.true, run.predicted)
    shares = share(counts, counts.sum(axis=1, keepdims=True))[np.ix_(columns, columns)]
    counts = counts[np.ix_(columns, columns)]
    names = [short(run.labels[column]) for column in columns]
    few = len(columns) <= _MOST_LABELS_COUNTED
    side = 4.2 + 0.2 * len(columns)
    with chart(path, f"{name}: confusion matrix{note}", side + 0.4, side) as figure:
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="nearest", aspect="auto")
        written = np.ones_like(counts) if few else shares >= _SMALLEST_SHARE_WRITTEN
        for row, column in np.argwhere(written):
            value = shares[row, column]
            axes.text(
                column,
                row,
                f"{counts[row, column]:,}" if few else f"{100 * value:.0f}",
                color="white" if value > 0.55 else "black",
                size=9 if few else 8,
                ha="center",
                va="center",
                in_layout=False,
            )
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(names)), names)
        cells = "Test rows, shaded by share of the row" if few else "% of each row, from 5%"
        axes.set(xlabel="Predicted", ylabel="True", title=cells)


def draw_label_scores(run: HeldOut, path: Path, name: str) -> None:
    columns, note = _commonest(run)
    scores = label_scores(run.true, run.predicted)
    columns = columns[np.argsort(scores.f1[columns], kind="stable")]
    places = np.arange(len(columns))
    with chart(path, f"{name}: scores per label{note}", 7, 2 + 0.21 * len(columns)) as figure:
        axes = figure.subplots()
        axes.barh(places, scores.f1[columns], 0.7, color="#b7d7ec", label="F1")
        axes.plot(scores.precision[columns], places, "o", ms=5, label="Precision", clip_on=False)
        axes.plot(scores.recall[columns], places, "D", ms=4, label="Recall", clip_on=False)
        axes.set_yticks(places, [short(run.labels[column]) for column in columns])
        axes.set(xlim=(0, 1), ylim=(-0.7, len(columns) - 0.3), xlabel="Score on the test rows")
        axes.grid(axis="x")
        figure.legend(loc="outside lower center", ncols=3)


def draw_reliability(confidence: Floats, right: Mask, path: Path, name: str) -> None:
    bins = reliability(confidence, right)
    with chart(path, f"{name}: reliability") as figure:
        axes = figure.subplots()
        shares = bins.answers / len(right)
        axes.bar(bins.confidence, shares, 0.03, color="#d1d5db", label="Share of answers")
        axes.plot([0, 1], [0, 1], "--", color=GREY, lw=1, label="Perfect calibration")
        axes.plot(bins.confidence, bins.accuracy, "o-", label="Share right", clip_on=False)
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Probability given", ylabel="Share")
        axes.grid()
        figure.legend(loc="outside lower center", ncols=3)


def draw_coverage(confidence: Floats, right: Mask, path: Path, name: str) -> None:
    answered, accuracy = coverage(confidence, right)
    # The first few answers swing between 0 and 1, which would set the scale.
    shown = answered >= 0.02
    with chart(path, f"{name}: accuracy against share answered") as figure:
        axes = figure.subplots()
        axes.plot(answered[shown], accuracy[shown], "o-", markevery=[-1], clip_on=False)
        axes.set(xlim=(0, 1), xlabel="Texts answered, surest first", ylabel="Accuracy")
        axes.set_ylim(top=min(1.005, axes.get_ylim()[1]))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid()


def draw_surah_vote(surahs: Records, path: Path, name: str) -> None:
    with chart(path, f"{name}: the vote of each held-out surah", 9, 4.6) as figure:
        axes = figure.subplots()
        axes.axhline(0.5, ls="--", color=GREY, lw=1)
        for index, label in enumerate(sorted({surah["label"] for surah in surahs})):
            own = [surah for surah in surahs if surah["label"] == label]
            axes.scatter(
                [surah["surah"] for surah in own],
                [surah["verses_right"] for surah in own],
                s=22,
                color=COLOURS[index % len(COLOURS)],
                marker=MARKERS[index % len(MARKERS)],
                label=short(label),
            )
        lost = [surah for surah in surahs if 2 * surah["missed"] > surah["held_out"]]
        # Above and below in turn, so that the numbers of neighbours stay apart.
        for surah, lift in zip(lost, cycle((6, -12))):
            place = (surah["surah"], surah["verses_right"])
            axes.annotate(
                str(surah["surah"]),
                place,
                (0, lift),
                textcoords="offset points",
                ha="center",
                size=9,
            )
        axes.set(ylim=(-0.08, 1.04), xlabel="Surah", ylabel="Verses that voted for its label")
        axes.set_title("Numbered surahs lose the vote in most of the repeats that hold them out")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside lower center", ncols=4)
