"""Formulas that editions write or leave out: the blessing on the Prophet, and the basmala."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.languages.record import Folding
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.normalise import folding_of, normalise
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words


class Honorifics(NamedTuple):
    blessings: list[list[str]]
    basmalas: list[list[str]]
    words: Words


@cache
def honorifics(folding: Folding) -> Honorifics:
    """Those of every language that is folded alike, since a translation may quote the Arabic."""
    records = [record for record in RECORDS.values() if record.folding is folding]

    def phrases(kind: str) -> list[list[str]]:
        texts = (normalise("\n".join(getattr(one, kind)), one.code) for one in records)
        return [line.split() for text in texts for line in text.splitlines()]

    blessings, basmalas = phrases("blessings"), phrases("basmalas")
    words = Words({word for phrase in blessings + basmalas for word in phrase})
    return Honorifics(blessings, basmalas, words)


def in_honorific(tokens: Tokens, language: Language | None = None) -> Mask:
    """Whether each token is a part of a blessing, or of a basmala that only opens its text.

    A basmala that is the whole text (1:1), or comes within it (27:30), is the text's own.
    """
    blessings, basmalas, words = honorifics(folding_of(language))
    listed = tokens.words.places_in(words)
    place = {words[listed[i]]: i for i in np.flatnonzero(listed >= 0).tolist()}
    inside = np.zeros(len(tokens.ids), np.bool_)

    def mark(phrase: list[str], starts: Indices) -> None:
        for step, word in enumerate(phrase):
            starts = starts[tokens.ids[starts + step] == place[word]]
        inside[starts[:, None] + np.arange(len(phrase))] = True

    firsts = {phrase[0] for phrase in blessings if place.keys() >= set(phrase)}
    for first in firsts:
        starts = np.flatnonzero(tokens.ids == place[first])
        room = tokens.offsets[np.searchsorted(tokens.offsets, starts, side="right")] - starts
        for phrase in blessings:
            if phrase[0] == first and place.keys() >= set(phrase):
                mark(phrase, starts[room >= len(phrase)])
    for phrase in basmalas:
        if place.keys() >= set(phrase):
            mark(phrase, tokens.offsets[:-1][tokens.lengths > len(phrase)])
    return inside
