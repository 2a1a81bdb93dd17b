"""Some rows in one language, in the forms that the search compares a text with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.languages.registry import Language
from tabwib.search.alphabet import Alphabet, Codes
from tabwib.search.entries import Entries
from tabwib.search.postings import Postings
from tabwib.search.vectors import WindowVectors, in_context
from tabwib.store import Saved
from tabwib.text.tokens import Tokens

# Vectors and the strengths of implied stems are kept as bytes, in which this stands for 1.
ONE = 127
# A stem that is implied this strongly can bring its row onto a shortlist.
FINDS = 0.5


@dataclass(frozen=True, eq=False)
class Index(Saved, tag="search_index"):
    rows: Indices
    """Which of a shard's rows these are. Those that lack the language are left out."""
    alphabet: Alphabet
    postings: Postings
    wordings: Entries
    """Each row's words, a character to a word."""
    matns: Indices
    """Where each row's matn starts and ends among its words."""
    space: WindowVectors
    vectors: NDArray[np.int8]
    implied: csr_array
    """For each row, the stems that it is about although it may not have them."""
    surahs: Indices | None = None
    """For verses, where a quotation may run on from one to the next."""

    @classmethod
    def of(
        cls,
        rows: Indices,
        tokens: Tokens,
        in_matn: Mask,
        alphabet: Alphabet,
        space: WindowVectors,
        *,
        vectors: Floats | None = None,
        implied: csr_array | None = None,
        surahs: Indices | None = None,
    ) -> "Index":
        """`vectors` are by default those of the rows' own words."""
        matn = tokens.keep(in_matn)
        places = np.append(np.flatnonzero(in_matn), 0)
        starts = np.where(matn.lengths > 0, places[matn.offsets[:-1]] - tokens.offsets[:-1], 0)
        vectors = space.of_tokens(matn) if vectors is None else vectors
        if implied is None:
            implied = csr_array((len(rows), len(alphabet)), dtype=np.float32)
        terms = alphabet.terms(matn)
        counts = terms.counts(len(alphabet)) + implied * (implied >= FINDS)
        lengths = terms.lengths / max(terms.lengths.mean(), 1)
        # The shortest verses are parts of a sentence, and no more to the point for it.
        lengths = lengths if surahs is None else lengths.clip(1)
        return cls(
            rows.astype(np.int32),
            alphabet,
            Postings.of(counts, alphabet.idf, alphabet.stems(matn), lengths.astype(np.float32)),
            Entries.of(alphabet.words(tokens).strings()),
            np.column_stack([starts, starts + matn.lengths]).astype(np.int32),
            space,
            (in_context(vectors) * ONE).round().astype(np.int8),
            _as_bytes(implied),
            surahs,
        )

    @property
    def language(self) -> Language:
        return self.alphabet.language

    def matns_of(self, rows: Indices, wordings: list[str] | None = None) -> list[str]:
        """`wordings` are those of the rows, if they have been taken already."""
        pairs = zip(wordings or self.wordings.take(rows), self.matns[rows].tolist(), strict=True)
        return [wording[start:end] for wording, (start, end) in pairs]

    @cached_property
    def rows_by_wording(self) -> dict[str, int]:
        """The first row that has each."""
        places = np.arange(len(self.rows))[::-1]
        return dict(zip(self.wordings.take(places), self.rows[places].tolist(), strict=True))

    def stems(self, wordings: list[str]) -> Codes:
        words = Codes.of(wordings)
        return Codes(self.alphabet.stem_of.take(words.values), words.offsets)


def _as_bytes(strengths: csr_array) -> csr_array:
    strengths = strengths.sorted_indices()
    data = (strengths.data.clip(max=2) * ONE).astype(np.uint8)
    cells = data, strengths.indices.astype(np.int32), strengths.indptr.astype(np.int32)
    return csr_array(cells, strengths.shape)
