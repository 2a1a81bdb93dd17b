"""A batch of raw texts that is tokenised once, however many models read it."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.languages.record import Folding
from tabwib.languages.registry import Language
from tabwib.text.normalise import folding_of
from tabwib.text.strings import from_integers, to_arrow
from tabwib.text.tokeniser import Sides, both_sides
from tabwib.text.tokens import Tokens

_EMPTY = to_arrow([""])[0]


class Texts:
    """Texts as they were given. A missing one reads as empty."""

    def __init__(self, texts: Iterable[str | None] | pa.Array | pa.ChunkedArray) -> None:
        if isinstance(texts, pa.ChunkedArray):
            texts = texts.cast(pa.large_string()).combine_chunks()
        if isinstance(texts, pa.Array):
            raw = texts.cast(pa.large_string())
            self.raw: pa.Array = raw.fill_null(_EMPTY) if raw.null_count else raw
        else:
            self.raw = to_arrow([text if type(text) is str else _checked(text) for text in texts])
        self._sides: dict[Folding, Sides] = {}
        self._taken: dict[Tokens, Tokens] = {}
        self._source: tuple[Texts, Indices] | None = None

    def __len__(self) -> int:
        return len(self.raw)

    @property
    def tokens(self) -> Tokens:
        """The words, for a use that does not know their language."""
        return self.tokens_in(None)

    def tokens_in(self, language: Language | None) -> Tokens:
        """The body's words as the language folds them, with the isnad and the stop words."""
        if self._source:
            whole, rows = self._source
            tokens = whole.tokens_in(language)
            if tokens not in self._taken:
                self._taken[tokens] = tokens.take(rows).compact()
            return self._taken[tokens]
        folding = folding_of(language)
        if folding not in self._sides:
            self._sides[folding] = both_sides(self.raw, language)
        return self._sides[folding].read_in(language)

    def take(self, rows: Indices) -> "Texts":
        """The given texts, which take their tokens from these."""
        rows = np.ascontiguousarray(rows, np.int64)
        if np.array_equal(rows, np.arange(len(self))):
            return self
        taken = Texts(self.raw.take(from_integers(rows)))
        taken._source = self, rows
        return taken


def _checked(text: object) -> str:
    if isinstance(text, str):
        return text
    if text is None or (isinstance(text, float) and text != text):
        return ""
    raise InputError(f"A text must be a string, not {type(text).__name__}.")
