"""A batch of raw texts that is tokenised once, however many models read it."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.text.strings import from_integers, to_arrow
from tabwib.text.tokeniser import tokenise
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
        self._tokens: Tokens | None = None

    def __len__(self) -> int:
        return len(self.raw)

    @property
    def tokens(self) -> Tokens:
        """Every normalised word, chain of narrators and stop words included."""
        if self._tokens is None:
            self._tokens = tokenise(self.raw)
        return self._tokens

    def take(self, rows: Indices) -> "Texts":
        """The given texts, which keep their tokens."""
        rows = np.ascontiguousarray(rows, np.int64)
        if np.array_equal(rows, np.arange(len(self))):
            return self
        taken = Texts(self.raw.take(from_integers(rows)))
        taken._tokens = self.tokens.take(rows).compact()
        return taken


def _checked(text: object) -> str:
    if isinstance(text, str):
        return text
    if text is None or (isinstance(text, float) and text != text):
        return ""
    raise InputError(f"A text must be a string, not {type(text).__name__}.")
