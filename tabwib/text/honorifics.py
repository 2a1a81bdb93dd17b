"""Formulas that editions write or leave out: the blessing on the Prophet, and the basmala."""

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

BLESSINGS = [
    phrase.split()
    for phrase in (
        "صلي الله عليه وسلم",
        "صلي الله عليه و سلم",
        "صلي الله عليه واله وسلم",
        "صلي الله عليه و اله و سلم",
        "صلي الله عليه وعلي اله وسلم",
        "صلعم",
        "peace be upon him",
        "may peace be upon him",
        "peace and blessings be upon him",
        "peace and blessings of allah be upon him",
        "may peace and blessings be upon him",
        "may allah bless him and grant him peace",
        "may peace he upon him",  # A frequent scanning error in the translation of Muslim.
        "sallallahu alayhi wa sallam",
        "sallallahu alaihi wa sallam",
        "sallallahu alayhi wasallam",
        "sallallahu alaihi wasallam",
        "pbuh",
        "p b u h",
        "s a w",
        "s a w s",
    )
]
BASMALAS = [
    phrase.split()
    for phrase in (
        "بسم الله الرحمن الرحيم",
        "in the name of allah the entirely merciful the especially merciful",
        "in the name of allah the most gracious the most merciful",
        "in the name of allah the beneficent the merciful",
        "dengan menyebut nama allah yang maha pemurah lagi maha penyayang",
    )
]
_WORDS = Words({word for phrase in BLESSINGS + BASMALAS for word in phrase})


def in_honorific(tokens: Tokens) -> Mask:
    """Whether each token is a part of a blessing, or of a basmala that only opens its text.

    A basmala that is the whole text (1:1), or comes within it (27:30), is the text's own.
    """
    listed = tokens.words.places_in(_WORDS)
    place = {_WORDS[listed[i]]: i for i in np.flatnonzero(listed >= 0).tolist()}
    inside = np.zeros(len(tokens.ids), np.bool_)

    def mark(phrase: list[str], starts: Indices) -> None:
        for step, word in enumerate(phrase):
            starts = starts[tokens.ids[starts + step] == place[word]]
        inside[starts[:, None] + np.arange(len(phrase))] = True

    firsts = {phrase[0] for phrase in BLESSINGS if place.keys() >= set(phrase)}
    for first in firsts:
        starts = np.flatnonzero(tokens.ids == place[first])
        room = tokens.offsets[np.searchsorted(tokens.offsets, starts, side="right")] - starts
        for phrase in BLESSINGS:
            if phrase[0] == first and place.keys() >= set(phrase):
                mark(phrase, starts[room >= len(phrase)])
    for phrase in BASMALAS:
        if place.keys() >= set(phrase):
            mark(phrase, tokens.offsets[:-1][tokens.lengths > len(phrase)])
    return inside
