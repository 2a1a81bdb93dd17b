"""Window vectors: LSA over runs of adjacent rows, with their languages side by side.

Adjacent hadith share a subject, and a translation shares its original's, so the vectors know the
field's synonyms.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, dia_array, diags_array, hstack

from tabwib.arrays import Floats, Keys
from tabwib.features.keys import find
from tabwib.languages.registry import Language
from tabwib.search.alphabet import Codes, idf
from tabwib.store import Saved
from tabwib.text.chain import in_matn
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

WINDOW = 5
WIDTH = 128
CONTEXT = 2
FEWEST_ROWS = 3


@dataclass(frozen=True, eq=False)
class WindowVectors(Saved):
    """A vector for each stem of one language, with its idf as a factor."""

    language: Language
    stems: Keys
    loadings: NDArray[np.float16]

    def of(self, texts: Texts) -> Floats:
        """A unit vector for each text's matn, or zeros if none of its stems is known."""
        return self.of_tokens(_terms(texts, self.language))

    def held(self, texts: Texts) -> csr_array:
        """Which of `stems` each text's matn has."""
        return _held(_terms(texts, self.language), self.language, self.stems)

    def of_tokens(self, tokens: Tokens) -> Floats:
        held = _held(tokens, self.language, self.stems)
        used = np.unique(held.indices)
        return unit(held[:, used] @ self.loadings[used].astype(np.float32))


def fit_window_vectors(texts: Mapping[Language, Texts]) -> dict[Language, WindowVectors]:
    """`texts` are the same rows, in their compilers' order. The languages share one space."""
    from sklearn.utils.extmath import randomized_svd

    sides = {language: _side(_terms(texts[language], language), language) for language in texts}
    rows = hstack([weighted for _, _, weighted in sides.values()], "csr")
    windows = _unit_rows(_windows(rows.shape[0]) @ rows)
    components = randomized_svd(windows, WIDTH, n_iter=2, random_state=0)[2]
    parts = np.split(components.T, np.cumsum([len(stems) for stems, _, _ in sides.values()])[:-1])
    return {
        language: WindowVectors(language, stems, (part * weights[:, None]).astype(np.float16))
        for (language, (stems, weights, _)), part in zip(sides.items(), parts, strict=True)
    }


def in_context(vectors: Floats) -> Floats:
    """Consecutive rows' vectors, each leaning to its window's, since that is its chapter's."""
    return unit(vectors + CONTEXT * unit(_windows(len(vectors)) @ vectors))


def _windows(size: int) -> dia_array:
    steps = [step for step in range(-(WINDOW // 2), WINDOW // 2 + 1) if abs(step) < size]
    return diags_array([1] * len(steps), offsets=steps, shape=(size, size), dtype=np.float32)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.divide(vectors, lengths, out=vectors, where=lengths > 0)


def _terms(texts: Texts, language: Language) -> Tokens:
    tokens = texts.tokens_in(language)
    return tokens.keep(in_matn(tokens, language) & ~tokens.among(stop_words(language)))


def _held(tokens: Tokens, language: Language, stems: Keys) -> csr_array:
    """Which of `stems` each text has."""
    places, known = find(tokens.words.stem_keys(language), stems)
    kept = tokens.keep(tokens.spread(known))
    return Codes(kept.spread(places.astype(np.int32)), kept.offsets).marks(len(stems))


def _side(terms: Tokens, language: Language) -> tuple[Keys, Floats, csr_array]:
    """The stems that are not too rare, their idf, and the rows' unit TF-IDF vectors."""
    stems = np.unique(terms.words.stem_keys(language))
    held = _held(terms, language, stems)
    holders = np.bincount(held.indices, minlength=len(stems))
    kept = holders >= min(FEWEST_ROWS, holders.max(initial=0))
    weights = idf(holders[kept], len(terms))
    return stems[kept], weights, _unit_rows(held[:, kept] @ diags_array(weights))


def _unit_rows(matrix: csr_array) -> csr_array:
    from sklearn.preprocessing import normalize

    return csr_array(normalize(matrix))
