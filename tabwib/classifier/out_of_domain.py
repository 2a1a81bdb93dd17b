"""Out-of-domain detection: whether a text is on the corpora's subject, by its words' frequency."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Keys, Mask
from tabwib.features.keys import find
from tabwib.intake.detection import in_script
from tabwib.languages.registry import Language
from tabwib.store import Saved
from tabwib.text.fingerprint import fingerprint
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

BAND_STARTS = (1, 4, 16, 64, 256, 1024, 4096)
STOP_BAND = len(BAND_STARTS) + 1
BANDS = STOP_BAND + 1
# Evidence grows with a text's length only up to a sentence, since a story's rare words cluster.
SENTENCE = 12
# So few words, if the corpora have them all, are a term being looked up however rare they are.
TERM = 2
# Fewer words of another script are a name or a term within the sentence.
SHORTEST_TRANSLATION = 5
# The bar slides from its strict to its lenient end as the model's confidence crosses this range.
UNSURE, SURE = 0.15, 0.75


@dataclass(frozen=True, eq=False)
class DomainDetector(Saved, tag="domain_detector"):
    """Each word and stem is in a band by how often the corpora have it: band 0 if never."""

    language: Language
    words: Keys
    word_bands: Indices
    """For each of `words`, its own band and its stem's."""
    stems: Keys
    stem_bands: Indices
    weights: Floats
    bias: float = 0.0
    strict: float = 0.0
    lenient: float = 0.0

    def fingerprint(self) -> dict[str, str]:
        return fingerprint(self.language, normaliser=True, stemming="light")

    def profile(self, tokens: Tokens) -> Floats:
        """How much of each text lies in each band of words, and then in each band of stems."""
        in_band = np.eye(BANDS)[self._bands(tokens.words)].reshape(-1, 2 * BANDS)
        return _over_texts(tokens, in_band)

    def typicality(self, profile: Floats) -> Floats:
        """The log odds that each text is of the corpora's kind rather than unrelated."""
        return (profile * self.weights).sum(axis=1) + self.bias

    def judge(self, tokens: Tokens, confidence: Floats) -> tuple[Mask, Mask]:
        """Which texts are unrelated, and which are unusual enough for a person to check."""
        unrelated, unusual = self._weigh(tokens, confidence)
        rows = np.flatnonzero(unrelated)
        if len(rows):
            # A text that is pasted with its translation is judged again without it.
            refused = tokens.take(rows).compact()
            own = refused.keep(in_script(refused, self.language))
            translated = refused.lengths - own.lengths >= SHORTEST_TRANSLATION
            unrelated[rows] = self._weigh(own, confidence[rows])[0] | ~translated
        return unrelated, unusual

    def _weigh(self, tokens: Tokens, confidence: Floats) -> tuple[Mask, Mask]:
        # Weighing each word before adding up is much quicker than making the profile.
        own, stems = self._bands(tokens.words).T
        by_word = self.weights[own] + self.weights[BANDS + stems]
        typicality = _over_texts(tokens, by_word[:, None])[:, 0]
        typicality += self.bias
        bar = np.interp(confidence, (UNSURE, SURE), (self.strict, self.lenient))
        is_term = tokens.lengths <= TERM
        short = tokens.take(np.flatnonzero(is_term))
        is_term[is_term] = short.keep(short.spread(own == 0)).lengths == 0
        return (typicality < bar) & ~is_term, typicality < self.strict

    def _bands(self, words: Words) -> Indices:
        # Keys are found several times as fast in order.
        order = words.key_order
        places, known = find(words.keys.take(order), self.words)
        bands = np.empty((len(words), 2), self.word_bands.dtype)
        bands[order] = self.word_bands.take(places, axis=0)
        new = order[~known]
        bands[new] = 0
        if len(new):
            places, known = find(words.stem_keys(self.language, new), self.stems)
            bands[new, 1] = self.stem_bands[places] * known
        return bands


def _over_texts(tokens: Tokens, by_word: Floats) -> Floats:
    """Each text's mean of its words' values, counting for more up to a sentence's length."""
    sums = np.concatenate([_sums(block, by_word) for _, block in tokens.blocks()])
    lengths = tokens.lengths.clip(1)
    return np.asarray(sums * (np.sqrt(lengths.clip(max=SENTENCE)) / lengths)[:, None])


def _sums(tokens: Tokens, by_word: Floats) -> Floats:
    ones, offsets = np.ones(len(tokens.ids)), tokens.offsets.astype(tokens.ids.dtype)
    return np.asarray(csr_array((ones, tokens.ids, offsets), (len(tokens), len(by_word))) @ by_word)
