"""From a scorer's trace of one text to its explanation."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

import numpy as np

from tabwib.arrays import Floats
from tabwib.classifier.explanation import Explanation, Word
from tabwib.classifier.model import Model
from tabwib.classifier.predictions import Prediction
from tabwib.text.chain import split_chain
from tabwib.languages.registry import Language
from tabwib.text.preparation import Step
from tabwib.text.tokens import places_of


class _ByLabel(Mapping[str, float]):
    """One row of numbers by label. A dict for each word would take a gigabyte on a long text."""

    def __init__(self, columns: Mapping[str, int], row: Floats) -> None:
        self._columns, self._row = columns, row

    def __getitem__(self, label: str) -> float:
        return float(self._row[self._columns[label]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return repr(dict(self))


def explained(model: Model, text: str, prediction: Prediction, label: str | None) -> Explanation:
    """A text with no answer still has its steps, as long as its language can be read."""
    if prediction.language not in model.readers:
        return Explanation(text, prediction, "", text)
    language = cast(Language, prediction.language)
    trace = model.reader(language).trace(text, language)
    label = label or prediction.label
    parts = text, prediction, *split_chain(text, language)
    if trace.contributions is None:
        return Explanation(*parts, tuple(_word(text, step) for step in trace.steps), label)
    columns = places_of(model.labels)
    weights = (_ByLabel(columns, row) for row in trace.contributions)
    words = tuple(
        _word(text, step, contribution=adds[label] if label else 0.0, weights=adds)
        for step, adds in zip(trace.steps, weights, strict=True)
    )
    bias = np.zeros(len(columns)) if trace.bias is None else trace.bias
    totals = _ByLabel(columns, bias + trace.contributions.sum(axis=0, dtype=float))
    return Explanation(
        *parts,
        words,
        label,
        bias=float(bias[columns[label]]) if label else None,
        score=totals[label] if label else None,
        cumulative=dict(sorted(totals.items(), key=lambda pair: -pair[1])),
    )


def _word(text: str, step: Step, **weighed: Any) -> Word:
    typed = text[step.start : step.end]
    return Word(step.start, step.end, typed, step.word, step.role, step.stem, **weighed)
