"""Use the order of a book's rows: a hidden Markov model over their probabilities.

Its state is the topic of the section that a row lies in, or else "unordered", where the row keeps
its own probabilities. docs/models.md gives the reasons for its settings.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.models.markov import posteriors
from tabwib.models.serial_correlation import SerialCorrelation, repeats

UNORDERED = -1
# A longer sequence is fitted a span at a time, each with some rows of its neighbours.
_SPAN, _OVERLAP = 50_000, 1_000
# Neighbours make the same mistakes, so the longer the runs, the less each row counts.
_TEMPERING = 0.3
# Most runs of a subject are digressions, so sections change at 1 / run length to this power.
_SWITCH_POWER = 3
# Rows in a section must fit its label this much better than shuffled rows would, on a log scale.
_SHUFFLED_MARGIN = 0.5
# A topic that fills much of a file is discounted as if it had only this many equal shares.
_MOST_SHARES = 3
# What a row's own words keep of its probabilities, since a whole section can be wrong.
_OWN_SHARE = 0.15
_TINY = 1e-9


@dataclass(frozen=True)
class Section:
    """The rows from `start` up to `stop`, counted from 0."""

    start: int
    stop: int
    label: int
    """A column of the probabilities."""


@dataclass(frozen=True, eq=False)
class Smoothed:
    probabilities: Floats
    states: Indices
    """The label of the section that each row lies in, or `UNORDERED`."""
    certainty: Floats
    """The posterior probability of that state. It falls near a boundary."""

    @property
    def sections(self) -> list[Section]:
        edges = np.flatnonzero(np.diff(self.states, prepend=-2, append=-2)).tolist()
        found = (Section(start, stop, int(self.states[start])) for start, stop in pairwise(edges))
        return [section for section in found if section.label != UNORDERED]


def smooth(probabilities: Floats, evidence: Mask | None = None) -> Smoothed:
    """Each row's probabilities, given its neighbours'. Rows in no order keep their own.

    A row with no `evidence` takes the answer of the last row before it that has some.
    """
    size = len(probabilities)
    rows = np.arange(size) if evidence is None else np.flatnonzero(evidence)
    smoothed = Smoothed(
        probabilities.astype(np.float32), np.full(size, UNORDERED), np.ones(size, np.float32)
    )
    count = -(-len(rows) // _SPAN)
    for start, stop in pairwise(np.linspace(0, len(rows), count + 1, dtype=int).tolist()):
        before = min(start, _OVERLAP)
        own = probabilities[rows[start - before : stop + _OVERLAP]].astype(np.float32)
        inner, places = slice(before, before + stop - start), rows[start:stop]
        if (states := _state_posteriors(own)) is not None:
            own, states = own[inner], states[inner]
            sectional = (1 - _OWN_SHARE) * states[:, 1:]
            rest = 1 - sectional.sum(axis=1, keepdims=True)
            smoothed.probabilities[places] = sectional + rest * own
            best = states.argmax(axis=1)
            smoothed.states[places] = best - 1
            smoothed.certainty[places] = states[np.arange(len(best)), best]
    if len(rows):
        lacking = np.setdiff1d(np.arange(size), rows, assume_unique=True)
        last = rows[np.maximum(np.searchsorted(rows, lacking) - 1, 0)]
        for values in (smoothed.probabilities, smoothed.states, smoothed.certainty):
            values[lacking] = values[last]
    return smoothed


def _state_posteriors(probabilities: Floats) -> Floats | None:
    """A column for "unordered", then one for each label. None if the rows show no order."""
    # Versions of one report stand together, and are one piece of evidence.
    distinct = ~repeats(probabilities)
    own = probabilities[distinct]
    serial = SerialCorrelation.of(own)
    if not serial.significant:
        return None
    labels, length = own.shape[1], serial.run_length
    orderliness = serial.strength * (1 - length**-0.5)
    doubt = 1 - float(own.max(axis=1).mean())
    likelihoods = np.ones((len(own), 1 + labels), np.float32)
    likelihoods[:, 1:] = np.exp(_log_odds(own, orderliness * doubt) * length**-_TEMPERING)
    unordered = (1 - orderliness) ** _SWITCH_POWER
    start = np.append(unordered, np.full(labels, (1 - unordered) / labels)) + _TINY
    return posteriors(likelihoods, length**-_SWITCH_POWER, start)[np.cumsum(distinct) - 1]


def _log_odds(probabilities: Floats, strays: float) -> Floats:
    """How much better each row fits a section of each label than it fits no order.

    `strays` is the share of a section's rows that seem to be about something else.
    """
    shares, labels = probabilities.mean(axis=0), probabilities.shape[1]
    # By Bayes's rule, P(text | label) is in proportion to P(label | text) / P(label).
    ratios = probabilities / (np.minimum(shares, _MOST_SHARES / labels) + 0.01 / labels)
    ratios /= (ratios @ shares)[:, None] + _TINY
    fits = np.log((1 - strays) * ratios + strays + _TINY)
    # A label's mean over the file is what shuffled rows would give it.
    return np.asarray(fits - np.maximum(math.log(1 - strays), _SHUFFLED_MARGIN * fits.mean(axis=0)))
