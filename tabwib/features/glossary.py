"""Word-for-word translation, learnt from texts that stand side by side in two languages."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from tabwib.arrays import Indices, offsets_of
from tabwib.features.vocabulary import Vocabulary, count_words, fit_vocabulary
from tabwib.languages.registry import Language
from tabwib.text.preparation import Preparation
from tabwib.text.strings import from_integers, to_arrow
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

LEAST_TEXTS = 2
LEAST_DICE = 0.1
NEAR_BEST = 0.6
MOST = 2
_STEMS_AT_ONCE = 4_000


@dataclass(frozen=True, eq=False)
class Glossary:
    source: Preparation
    stems: Vocabulary
    glosses: Tokens
    """For each of `stems`, the words that stand for it."""

    def translate(self, texts: Texts) -> pa.Array:
        """Each text's body as a bag of the other language's words, in the order of its own."""
        known = self.stems.known(self.source.terms(texts))
        words = self.glosses.take(known.ids, known.offsets)
        lists = pa.LargeListArray.from_arrays(
            from_integers(words.offsets), words.words.strings.take(from_integers(words.ids))
        )
        return pc.binary_join(lists, to_arrow([" "])[0])


def fit_glossary(texts: Texts, language: Language, translations: Texts, into: Language) -> Glossary:
    """A stem's glosses are the words that share most of its texts, by the Dice coefficient."""
    source = Preparation(language, drop_chain=True, stemming="light")
    terms, words = source.terms(texts), Preparation(into, drop_chain=True).terms(translations)
    stems = fit_vocabulary(terms)
    has_stem, has_word = stems.counts(terms).sign().T.tocsr(), count_words(words).sign().tocsr()
    pairs = [
        _best(has_stem[start : start + _STEMS_AT_ONCE], has_word)
        for start in range(0, len(stems), _STEMS_AT_ONCE)
    ]
    ids, counts = map(np.concatenate, zip(*pairs, strict=True))
    return Glossary(source, stems, Tokens(words.words, ids.astype(np.int32), offsets_of(counts)))


def _best(has_stem: csr_array, has_word: csr_array) -> tuple[Indices, Indices]:
    """The stems' glosses end to end, and how many each has."""
    both = (has_stem @ has_word).tocoo()
    dice = 2 * both.data / (has_stem.sum(axis=1)[both.row] + has_word.sum(axis=0)[both.col])
    kept = np.flatnonzero((both.data >= LEAST_TEXTS) & (dice >= LEAST_DICE))
    kept = kept[np.lexsort((-dice[kept], both.row[kept]))]
    first = np.searchsorted(both.row[kept], both.row[kept])
    kept = kept[
        (np.arange(len(kept)) - first < MOST) & (dice[kept] >= NEAR_BEST * dice[kept][first])
    ]
    return both.col[kept], np.bincount(both.row[kept], minlength=has_stem.shape[0])
