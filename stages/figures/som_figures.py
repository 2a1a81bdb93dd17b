"""The keyword matrix, the prototype and feature maps, and a map of named nodes."""

from collections import Counter
from collections.abc import Sequence
from colorsys import hls_to_rgb
from pathlib import Path
from textwrap import wrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.typing import ColorType

from stages.evaluation.records import Records
from stages.figures.charts import COLOURS, GREY, chart, short
from tabwib.arrays import Floats, Indices
from tabwib.models.som import Som

_MOST_ROWS = 60
_BLANK = "#f3f4f6"


def draw_keyword_matrix(
    counts: Indices, ids: Sequence[str], words: Sequence[str], path: Path, name: str
) -> None:
    shown = counts[:_MOST_ROWS]
    part = f" (the first {_MOST_ROWS} of {len(counts):,})" if len(counts) > _MOST_ROWS else ""
    title = f"{name}: how often each text{part} has each keyword"
    with chart(path, title, max(7, 2 + 0.28 * len(words)), 2 + 0.2 * len(shown)) as figure:
        axes = figure.subplots()
        dark = max(1, shown.max())
        axes.imshow(shown, cmap="Blues", aspect="auto", vmin=0, vmax=dark)
        for row, column in zip(*shown.nonzero(), strict=True):
            ink = "white" if shown[row, column] > 0.6 * dark else "black"
            axes.text(column, row, shown[row, column], ha="center", va="center", size=8, color=ink)
        axes.set_xticks(range(len(words)), map(short, words), rotation=90)
        axes.set_yticks(range(len(shown)), map(short, ids[:_MOST_ROWS]), size=8)
        axes.set(xlabel="Keyword", ylabel="Text (its id is a position, not a citation)")


def draw_prototype_map(som: Som, words: Sequence[str], path: Path, name: str) -> None:
    title = f"{name}: prototype map, with each node's weight for each keyword"
    with chart(path, title, *_extent(som.size)) as figure:
        for node, axes in enumerate(_grid(figure, som.size, words, "Weight")):
            _bars(axes, som.prototypes[node], som.weights.max())
            axes.set_title(f"Node {node + 1}", loc="left", size=9, pad=2)


def draw_feature_map(
    members: Sequence[Indices], size: int, words: Sequence[str], path: Path, name: str
) -> None:
    """`members` has the keyword counts of each node's texts."""
    title = f"{name}: feature map, with each node's texts and their commonest keywords"
    means = [counts.sum(axis=0) / max(1, len(counts)) for counts in members]
    with chart(path, title, *_extent(size)) as figure:
        for node, axes in enumerate(_grid(figure, size, words, "Mean count in a text")):
            texts, mean = len(members[node]), means[node]
            _bars(axes, mean, 1.5 * np.max(means))
            heading = f"Node {node + 1}: {texts or 'no'} text{'' if texts == 1 else 's'}"
            axes.set_title(heading, loc="left", size=9, pad=2, color="black" if texts else GREY)
            axes.set_facecolor("white" if texts else _BLANK)
            commonest = [i for i in np.argsort(-mean, kind="stable")[:3] if mean[i]]
            lines = "\n".join(short(words[i]) for i in commonest)
            axes.text(0.98, 0.97, lines, ha="right", va="top", size=8, transform=axes.transAxes)


def draw_topic_map(nodes: Records, size: int, path: Path, name: str) -> None:
    ranked = Counter(node["label"] for node in nodes if node["texts"]).most_common()
    codes = {label: code for code, (label, _) in enumerate(ranked, 1)}
    title = f"{name}: each node's most telling keywords, coloured by its commonest label"
    with chart(path, title, max(10, size), max(5, 0.8 * size) + 0.5 + len(codes) / 16) as figure:
        axes = figure.subplots()
        axes.set(xlim=(0, size), ylim=(size, 0))
        axes.set_axis_off()
        for number, node in enumerate(nodes):
            y, x = divmod(number, size)
            code = codes.get(node["label"])
            colour = _pastel(code) if code else _BLANK
            axes.add_patch(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white", lw=1.5))
            if code:
                first, *others = node["keywords"].split(", ")
                lines = wrap(first, 13, max_lines=2, placeholder="…")
                style = {"ha": "center", "size": 7.5, "linespacing": 1.15}
                axes.text(x + 0.5, y + 0.4, "\n".join(lines), style, va="bottom", weight="bold")
                fitting = [word for word in others if len(word) <= 15][:2]
                axes.text(x + 0.5, y + 0.43, "\n".join(fitting), style, va="top")
                axes.text(x + 0.06, y + 0.94, f"[{code}]", size=7, weight="bold")
                share = f"{node['share']:.0%} of {node['texts']}"
                axes.text(x + 0.95, y + 0.94, share, size=6.5, ha="right")
        keys = [_key(_pastel(code), f"[{code}]", label) for label, code in codes.items()]
        note = "Commonest label. Each node gives its number, and its share of the node's texts."
        figure.legend(handles=keys, loc="outside lower center", ncols=4, fontsize=9, title=note)


def _extent(size: int) -> tuple[float, float]:
    return max(8, 1.75 * size + 2.2), max(6.5, 1.45 * size + 0.8)


def _grid(figure: Figure, size: int, words: Sequence[str], measure: str) -> list[Axes]:
    """One chart for each node. Bars are numbered, as in the paper, with a key at the side."""
    grid = figure.subplots(size, size)
    figure.supxlabel("Keyword, by its number in the key", size=10)
    figure.supylabel(measure, size=10)
    keys = [_key(_bar_colour(i), str(i + 1), word) for i, word in enumerate(words)]
    columns = 1 + (len(words) - 1) // 30
    figure.legend(handles=keys, loc="outside right center", ncols=columns, handlelength=0.8)
    for (row, column), axes in np.ndenumerate(grid):
        axes.set_xticks([1, *range(5, len(words) + 1, 5 * columns)])
        axes.tick_params(labelsize=7, length=2, labelbottom=row == size - 1, labelleft=column == 0)
    return list(grid.flat)


def _key(colour: ColorType, number: str, name: str) -> Patch:
    # Left-to-right marks keep the number beside its patch when the name is Arabic.
    return Patch(color=colour, label=f"\u200e{number}  \u200e{short(name)}")


def _bars(axes: Axes, heights: Floats, highest: float) -> None:
    places = np.arange(len(heights))
    axes.bar(places + 1, heights, color=[_bar_colour(place) for place in places.tolist()])
    axes.set(xlim=(0.3, len(heights) + 0.7), ylim=(0, highest))


def _bar_colour(place: int) -> str:
    return COLOURS[place % 5]


def _pastel(code: int) -> tuple[float, float, float]:
    """Steps of the golden angle keep any number of hues apart."""
    return hls_to_rgb((0.2 + 0.382 * code) % 1, (0.76, 0.84, 0.9)[code % 3], 0.62)
