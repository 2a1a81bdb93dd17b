"""The texts whose labels a person decided: those that a model remembers, and those in new rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tabwib.classifier.parts import Parts, languages_in
from tabwib.classifier.training.assessing import Fitted
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.models.memory import Memory

Decisions = dict[tuple[str, int], set[str]]
"""The labels of each text, by its route and its key there."""


def with_decisions(fitted: Fitted, examples: LabelledRows, route: str) -> Fitted:
    scorer, places = fitted.scorer, np.flatnonzero(examples.fits(route))
    if not len(places):
        return fitted
    rows = examples.rows.take(places).padded(languages_in(route)).padded(scorer.languages)
    memory = Memory.empty(scorer.languages, len(scorer.labels))
    memory = memory.with_decisions(rows, examples.targets[places])
    return replace(fitted, scorer=replace(scorer, memory=memory))


def remembered(model: Parts) -> Decisions:
    return {
        (route, key): {model.labels[label] for label in np.flatnonzero(offsets > 0)}
        for route, memory in _memories(model)
        for key, offsets in zip(
            memory.keys[memory.decided].tolist(), memory.offsets[memory.decided], strict=True
        )
    }


def as_remembered(model: Parts, rows: Rows, labels: Sequence[Sequence[str]]) -> Decisions:
    """The rows that have labels, under the keys that `model` would give them."""
    found: Decisions = {}
    for route, memory in _memories(model):
        keys = memory.keys_of(rows.padded(languages_in(route)).padded(memory.languages))
        found |= {(route, k): set(own) for k, own in zip(keys.tolist(), labels, strict=True) if own}
    return found


def _memories(model: Parts) -> Iterator[tuple[str, Memory]]:
    """A built-in model has none, and is not loaded to find that out."""
    for route in model.routes if isinstance(model.scorers, dict) else ():
        if isinstance(scorer := model.scorer(route), Linear) and scorer.memory:
            yield route, scorer.memory
