"""Which language each text is in, by its script and then by a vote of its commonest words."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.languages.scripts import COMMON_FOLDING, SCRIPTS
from tabwib.text.grammar import matching
from tabwib.text.normalise import normalise
from tabwib.text.stop_words import stop_words
from tabwib.text.strings import from_integers
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses, Words

# The kinds of word, in this order: an ordinary one in each script; one in none of the scripts; one
# that is foreign to the languages of each script; and a marker of each language. A word that is
# no marker has the highest kind among its letters.
_NO_SCRIPT = len(SCRIPTS)
_FOREIGN = _NO_SCRIPT + 1
_MARKER = {code: _FOREIGN + len(SCRIPTS) + place for place, code in enumerate(RECORDS)}
_SCRIPT = {code: SCRIPTS.index(record.script) for code, record in RECORDS.items()}
_SCRIPT_OF_KIND = np.array([*range(_FOREIGN), *range(len(SCRIPTS)), *_SCRIPT.values()])
_FOLDED_ALIKE = [code for code, record in RECORDS.items() if record.folding is COMMON_FOLDING]


def detect(texts: Texts) -> NDArray[np.str_]:
    """Each text's language, or "" if it has no words or is in one that has no record."""
    votes = _votes(texts.tokens)
    scripts, words = _commonest_script(votes)
    foreign = np.append(votes[_FOREIGN:][: len(SCRIPTS)], [words], axis=0)
    foreign = foreign[scripts, np.arange(len(texts))]
    found, most = np.zeros(len(texts), np.array(list(RECORDS)).dtype), np.full(len(texts), -1)
    for code in _FOLDED_ALIKE:
        own = votes[_MARKER[code]]
        leads = (scripts == _SCRIPT[code]) & (own > most)
        fits = (own >= foreign) & (words < (own + 1) * RECORDS[code].words_per_marker)
        found[leads], most[leads] = np.where(fits, code, "")[leads], own[leads]
    # The common folding hides these languages' markers, so doubtful texts are read again.
    for code in (code for code in RECORDS if code not in _FOLDED_ALIKE):
        rows = np.flatnonzero((scripts == _SCRIPT[code]) & ((foreign > 0) | (most <= 0)))
        if len(rows):
            typed = texts.raw.take(from_integers(rows))
            tokens = Texts(typed).tokens_in(code)
            own = tokens.count(tokens.among(_markers(code)))
            if pattern := RECORDS[code].typed_marker:
                own[matching(typed, pattern)] += 1
            shared = Words(normalise(RECORDS[code].shared_words, code).split())
            votes_for = own + tokens.count(tokens.among(shared))
            wins = (own > 0) & (votes_for > most[rows])
            found[rows[wins]], most[rows[wins]] = code, votes_for[wins]
    return found


def mostly_in_script(texts: Texts, language: Language) -> Mask:
    """Whether most of each text's words are in the language's script."""
    return np.asarray(_commonest_script(_votes(texts.tokens))[0] == _SCRIPT[language])


def in_script(tokens: Tokens, language: Language) -> Mask:
    """Whether each token is in the language's script."""
    return tokens.spread(_SCRIPT_OF_KIND[_kinds_by_letter(tokens.words)] == _SCRIPT[language])


def _votes(tokens: Tokens) -> Indices:
    """For each kind of word, how many each text has."""
    marked = _marker_kinds().of(tokens.words)
    kinds = np.where(marked > 0, marked, _kinds_by_letter(tokens.words)).astype(np.int32)
    cells = (
        np.ones(len(tokens.ids), np.int32),
        tokens.spread(kinds),
        tokens.offsets.astype(np.int32),
    )
    return np.asarray(csr_array(cells, (len(tokens), len(_SCRIPT_OF_KIND))).toarray().T)


def _commonest_script(votes: Indices) -> tuple[Indices, Indices]:
    """Each text's script, of equals the last, and how many of its words are in it."""
    words = np.array([votes[script == _SCRIPT_OF_KIND].sum(axis=0) for script in range(_FOREIGN)])
    return _NO_SCRIPT - words[::-1].argmax(axis=0), words.max(axis=0)


def _kinds_by_letter(words: Words) -> Indices:
    letters, offsets = words.letters
    # The 0 is padding for an empty word, which the tokeniser may list but never uses.
    by_letter = np.append(_letter_kinds().take(letters, mode="clip"), np.uint8(0))
    return np.maximum.reduceat(by_letter, offsets[:-1])


@cache
def _letter_kinds() -> Indices:
    kinds = np.full(0x10000, _NO_SCRIPT, np.uint8)
    for place, script in enumerate(SCRIPTS):
        for kind, blocks in ((place, script.letters), (_FOREIGN + place, script.foreign_letters)):
            for block in blocks:
                kinds[block.start : block.stop] = kind
    return kinds


@cache
def _markers(language: Language) -> Words:
    record = RECORDS[language]
    listed = {*stop_words(language), *normalise(record.markers, language).split()}
    shared = normalise(f"{record.script.shared_words} {record.shared_words}", language)
    return Words(listed - set(shared.split()))


@cache
def _marker_kinds() -> WordClasses:
    kinds: dict[str, int] = {}
    for place, script in enumerate(SCRIPTS):
        listed, shared = map(
            str.split, map(normalise, (script.foreign_markers, script.shared_words))
        )
        kinds |= dict.fromkeys(set(listed) - set(shared), _FOREIGN + place)
    for code in reversed(_FOLDED_ALIKE):
        kinds |= dict.fromkeys(_markers(code), _MARKER[code])
    return WordClasses(kinds, 0)
