"""Keywords as people write them: the stem "resurrect" is shown as "Resurrection"."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tabwib.arrays import Indices
from tabwib.features.keywords import Keywords, candidates
from tabwib.languages.registry import Language
from tabwib.text.spans import locate_words
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import tokenise
from tabwib.text.tokens import Tokens, look_up, places_of
from tabwib.text.words import Words

Pair = tuple[str, str]

# This many sightings, spread over the texts, settle how a keyword is usually written.
_SIGHTINGS = 60
_TATWEEL = "\u0640"


class Speller:
    """Finds a keyword's commonest form within a group of texts, since one stem may serve several
    words: عمر is the caliph among the merits, and a stem of العمرة among the rites."""

    def __init__(self, keywords: Keywords, texts: Texts, groups: Indices) -> None:
        preparation = keywords.preparation
        self._body = replace(preparation, drop_stop_words=False, stemming="none").terms(texts)
        dropped = stop_words(preparation.language) if preparation.drop_stop_words else Words([])
        places = np.flatnonzero(~self._body.among(dropped))
        found = candidates(preparation.terms(texts), keywords.phrases)
        columns = found.tokens.spread(keywords.tfidf.vocabulary.columns(found.tokens.words))

        self._width = len(keywords.words) + 1
        keys = groups.astype(np.int64).take(found.tokens.rows) * self._width + columns
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order]
        self._starts, self._ends = places[found.first[order]], places[found.last[order]] + 1
        self._typed, hyphens = _as_typed(texts, preparation.language)
        self._hyphenated = _mostly(hyphens, texts.tokens_in(preparation.language))

    def spell(self, group: int, column: int) -> str:
        """A phrase keeps the stop words inside it. The keyword must occur in the group."""
        key = group * self._width + column
        low, high = np.searchsorted(self._keys, [key, key + 1])
        some = slice(low, high, 1 + (high - low) // _SIGHTINGS)
        spans = zip(self._starts[some].tolist(), self._ends[some].tolist(), strict=True)
        forms = Counter(tuple(self._body.ids[start:end].tolist()) for start, end in spans)
        words = [self._body.words[word] for word in forms.most_common(1)[0][0]]
        gaps = ["", *("-" if pair in self._hyphenated else " " for pair in pairwise(words))]
        return "".join(gap + self._typed.get(w, w) for gap, w in zip(gaps, words, strict=True))


def _as_typed(texts: Texts, language: Language) -> tuple[dict[str, str], Counter[Pair]]:
    """Each normalised word as it is most often typed, and how often pairs have a hyphen."""
    pieces = tokenise(texts.raw, normalised=False)
    counts: Counter[str] = Counter()
    uses = np.bincount(pieces.ids, minlength=len(pieces.words)).tolist()
    for piece, count in zip(_unvowelled(pieces.words), uses, strict=True):
        counts[piece] += count

    line = " ".join(counts)
    ends = np.cumsum([len(piece) + 1 for piece in counts])
    tokens, spans = locate_words(line, language)
    owners = np.searchsorted(ends, [start for start, _ in spans], side="right")
    weights = np.array(list(counts.values())).take(owners).tolist()
    shared = Counter(spans)
    forms: Counter[Pair] = Counter()
    hyphens: Counter[Pair] = Counter()
    before = ""
    for word, (start, end), weight in zip(tokens.lists()[0], spans, weights, strict=True):
        if shared[start, end] == 1:
            forms[word, line[start:end].strip("'`‘’")] += weight
        if line[start - 1 : start] == "-" and line[start - 2 : start - 1].isalpha():
            hyphens[before, word] += weight
        before = word
    return {word: typed for (word, typed), _ in reversed(forms.most_common())}, hyphens


def _mostly(hyphens: Counter[Pair], tokens: Tokens) -> set[Pair]:
    """The pairs that have a hyphen more often than a space."""
    places, size = places_of(tokens.words.spelt), len(tokens.words)
    keys = np.sort(tokens.ids[:-1].astype(np.int64) * size + tokens.ids[1:])
    firsts, seconds = (look_up([pair[side] for pair in hyphens], places) for side in (0, 1))
    wanted = firsts.astype(np.int64) * size + seconds
    totals = np.searchsorted(keys, wanted, side="right") - np.searchsorted(keys, wanted)
    return {pair for pair, total in zip(hyphens, totals, strict=True) if 2 * hyphens[pair] > total}


def _unvowelled(pieces: Iterable[str]) -> list[str]:
    """Arabic vowel marks give a word its case, which a keyword does not have."""
    text = unicodedata.normalize("NFKC", "\n".join(pieces).replace("ﷺ", ""))
    marks = {c for c in set(text) if c == _TATWEEL or unicodedata.category(c) in {"Mn", "Cf"}}
    return text.translate(dict.fromkeys(map(ord, marks))).split("\n")
