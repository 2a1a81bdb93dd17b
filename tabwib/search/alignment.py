"""Where in a source a text's words lie."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

# Sliding a window takes cubic time. A longer text has runs in common that cannot be chance.
_LONGEST_SLID, _SURE_RUN = 500, 6


class Window(NamedTuple):
    start: int
    end: int
    share: float
    """Of the text, or of the window if that is longer."""


def best_window(text: Sequence[Hashable], source: Sequence[Hashable]) -> Window:
    if len(text) <= _LONGEST_SLID:
        found = fuzz.partial_ratio_alignment(text, source)
        assert found is not None
        return Window(found.dest_start, found.dest_end, found.score / 100)
    blocks = LCSseq.editops(text, source).as_matching_blocks()
    sure = [block for block in blocks if block.size >= _SURE_RUN]
    if not sure:
        return Window(0, len(source), 0)
    start, end = sure[0].b, sure[-1].b + sure[-1].size
    return Window(start, end, sum(block.size for block in blocks) / max(len(text), end - start))
