"""Figures of the tables that only some methods write, chosen by the table's name."""

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.ticker import MaxNLocator

from stages.evaluation.records import Records
from stages.figures.charts import GREY, MARKERS, chart, short

_MOST_PANELS = 8
_TERMS_PER_PANEL = 10
_MOST_STEPS = 25


def draw_history(epochs: Records, path: Path, name: str) -> None:
    """Columns: epoch, loss, val_loss, accuracy, val_accuracy."""
    numbers = [epoch["epoch"] for epoch in epochs]
    with chart(path, f"{name}: training curves", 7.5, 3.8) as figure:
        for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
            lines = [
                axes.plot(numbers, [epoch[prefix + measure] for epoch in epochs], style, ms=4)[0]
                for prefix, style in (("", "o-"), ("val_", "s--"))
            ]
            axes.set(xlabel="Epoch", ylabel=measure.capitalize())
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
            axes.grid()
        figure.legend(lines, ["Training", "Validation"], loc="outside lower center", ncols=2)


def draw_term_weights(weights: Records, path: Path, name: str) -> None:
    """Columns: label, term, weight; each label's strongest terms first."""
    by_label = defaultdict(list)
    for weight in weights:
        by_label[weight["label"]].append(weight)
    labels = list(by_label)[:_MOST_PANELS]
    note = f" (first {len(labels)} labels)" * (len(by_label) > len(labels))
    across = min(4, len(labels))
    down = math.ceil(len(labels) / across)
    size = (max(6.5, 2.6 * across), 0.8 + 2.7 * down)
    with chart(path, f"{name}: strongest terms{note}", *size) as figure:
        for place, label in enumerate(labels, 1):
            terms = by_label[label][:_TERMS_PER_PANEL][::-1]
            axes = figure.add_subplot(down, across, place)
            axes.barh(range(len(terms)), [term["weight"] for term in terms], 0.7)
            axes.set_yticks(range(len(terms)), [short(term["term"]) for term in terms])
            axes.xaxis.set_major_locator(MaxNLocator(3))
            axes.set_title(short(label), weight="bold")
        figure.supxlabel("Weight", size=10)


def draw_cumulative_weights(weights: Records, path: Path, name: str) -> None:
    """Columns: term, label, weight; one text's terms, in its order."""
    terms = list(dict.fromkeys(weight["term"] for weight in weights))
    labels = list(dict.fromkeys(weight["label"] for weight in weights))
    cells = np.zeros((len(terms), len(labels)))
    for weight in weights:
        cells[terms.index(weight["term"]), labels.index(weight["label"])] += weight["weight"]
    columns = np.argsort(-cells.sum(axis=0), kind="stable")[:_MOST_PANELS]
    cells = cells[:, columns]
    if len(terms) > _MOST_STEPS:
        cells = np.vstack([cells[:_MOST_STEPS], cells[_MOST_STEPS:].sum(axis=0)])
        terms = [*terms[:_MOST_STEPS], f"{len(terms) - _MOST_STEPS} more"]
    cells = np.vstack([cells, cells.sum(axis=0)])
    title = f"{name}: one test text's weights, summed"
    with chart(path, title, 7, 2.4 + 0.22 * len(cells)) as figure:
        axes = figure.subplots()
        axes.imshow(cells, cmap="Blues", vmin=0, interpolation="nearest", aspect="auto")
        for row, column in np.argwhere(cells):
            colour = "white" if cells[row, column] > 0.55 * cells.max() else "black"
            text = f"{cells[row, column]:.3f}"
            axes.text(column, row, text, color=colour, size=9, ha="center", va="center")
        axes.axhline(len(terms) - 0.5, color=GREY)
        names = [short(labels[column]) for column in columns]
        axes.set_xticks(range(len(names)), names, rotation=35, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(cells)), [*map(short, terms), "Total"])
        axes.set(xlabel="Label, highest total first", ylabel="Term")


def draw_search(trials: Records, path: Path, name: str) -> None:
    """Columns: the searched parameters and validation.

    The last parameter goes along the axis, the two before it make lines, and any others panels.
    """
    *others, along = (column for column in trials[0] if column != "validation")
    panels: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for trial in trials:
        panel = ", ".join(f"{column} {trial[column]}" for column in others[:-2])
        line = ", ".join(str(trial[column]) for column in others[-2:]) or "validation"
        panels[panel][line].append((trial[along], trial["validation"]))
    with chart(path, f"{name}: parameter search", 5.5 + len(panels), 4.6) as figure:
        row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        for axes, (panel, lines) in zip(row, panels.items(), strict=True):
            for (line, points), marker in zip(lines.items(), cycle(MARKERS)):
                axes.plot(*zip(*sorted(points), strict=True), marker=marker, ms=4, label=line)
            axes.set(title=panel, xlabel=along)
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
            axes.grid()
        row[0].set_ylabel("Validation score")
        figure.legend(handles=row[0].lines, loc="outside lower center", ncols=3)


DRAWINGS: dict[str, Callable[[Records, Path, str], None]] = {
    "history": draw_history,
    "term_weights": draw_term_weights,
    "cumulative_weights": draw_cumulative_weights,
    "search": draw_search,
}
