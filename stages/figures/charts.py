"""The look that every figure shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "os^Dv*"
GREY = "#6b7280"
_LONGEST_NAME = 36
_STYLE = {
    "font.size": 10,
    "text.parse_math": False,  # A user's label may hold dollar signs.
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
}


@contextmanager
def chart(path: Path, title: str, width: float = 6, height: float = 4.2) -> Iterator[Figure]:
    """Yield a figure to draw on, and save it. A user's matplotlibrc does not change it."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure((width, height), dpi=120, layout="constrained")
        figure.suptitle(title)
        yield figure
        figure.savefig(path, metadata={"Software": None})


def short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
