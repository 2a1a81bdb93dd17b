"""Use the order of a book's rows: a hidden Markov model over their probabilities.

Its state is the topic of the section that a row lies in, or else "unordered", where the row keeps
its own probabilities. docs/models.md gives the reasons for its settings.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.models.local_prior import with_local_priors
from tabwib.models.markov import posteriors
from tabwib.models.serial_correlation import SerialCorrelation, repeats

UNORDERED = -1
# Neighbours make the same mistakes, so the longer the runs, the less each row counts.
_TEMPERING = 0.3
# Most runs of a subject are digressions, so sections change at 1 / run length to this power.
_SWITCH_POWER = 3
# Rows in a section must fit its label this much better than shuffled rows would, on a log scale.
_SHUFFLED_MARGIN = 0.5
# A topic that fills much of a file is discounted as if it had only this many equal shares.
_MOST_SHARES = 3
# What a row's own words keep of its probabilities, since a whole section can be wrong.
_OWN_SHARE = 0.1
_MOST_STRAYS = 1 / 3
# The mean that its rows' own words must give a section's label. With less, the model is too weak to
# tell a section from a drift of wording. A row with several labels can do without the section's.
_LEAST_SUPPORT, _LEAST_AMONG_SEVERAL = 0.15, 0.3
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

    @classmethod
    def unchanged(cls, probabilities: Floats) -> "Smoothed":
        size = len(probabilities)
        return cls(probabilities, np.full(size, UNORDERED), np.ones(size, np.float32))

    @property
    def sections(self) -> list[Section]:
        return sections_of(self.states)


def sections_of(states: Indices) -> list[Section]:
    edges = np.flatnonzero(np.diff(states, prepend=-2, append=-2)).tolist()
    found = (Section(start, stop, int(states[start])) for start, stop in pairwise(edges))
    return [section for section in found if section.label != UNORDERED]


def smooth(
    probabilities: Floats, evidence: Mask | None = None, *, multi_label: bool = False
) -> Smoothed:
    """Each row's probabilities, given its neighbours'. Rows in no order keep their own.

    A row with no `evidence` takes the answer of the last row before it that has some.
    """
    evidence = np.ones(len(probabilities), np.bool_) if evidence is None else evidence
    if not evidence.any():
        return Smoothed.unchanged(probabilities)
    found = (_several_labels if multi_label else _one_label)(probabilities[evidence])
    last = np.maximum(np.cumsum(evidence) - 1, 0)
    return Smoothed(found.probabilities[last], found.states[last], found.certainty[last])


def _one_label(own: Floats) -> Smoothed:
    if (posterior := _state_posteriors(own.astype(np.float32))) is None:
        return Smoothed.unchanged(own)
    states = posterior.argmax(axis=1) - 1
    inside = np.flatnonzero(states != UNORDERED)
    if not len(inside) or own[inside, states[inside]].mean() < _LEAST_SUPPORT:
        return Smoothed.unchanged(own)
    sectional = (1 - _OWN_SHARE) * posterior[:, 1:]
    probabilities = sectional + (1 - sectional.sum(axis=1, keepdims=True)) * own
    return Smoothed(probabilities, states, posterior[np.arange(len(own)), states + 1])


def _several_labels(own: Floats) -> Smoothed:
    """A section can only add its label, since a row's other labels need not run in order."""
    probabilities = with_local_priors(own)
    leading = _one_label(own / (own.sum(axis=1, keepdims=True) + _TINY))
    for section in leading.sections:
        rows, label = slice(section.start, section.stop), section.label
        given = probabilities[rows, label]
        if given.mean() < _LEAST_AMONG_SEVERAL:
            leading.states[rows] = UNORDERED
        else:
            probabilities[rows, label] = np.maximum(given, leading.probabilities[rows, label])
    return Smoothed(probabilities, leading.states, leading.certainty)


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
    strays = min(orderliness * doubt, _MOST_STRAYS)
    likelihoods = np.ones((len(own), 1 + labels), np.float32)
    likelihoods[:, 1:] = np.exp(_log_odds(own, strays) * length**-_TEMPERING)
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
