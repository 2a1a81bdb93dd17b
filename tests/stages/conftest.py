import numpy as np
import pytest

from stages.evaluation.predictions import HeldOut


@pytest.fixture
def held_out():
    """Builds a run from label columns, or masks, and scores."""

    def build(true, scores, *, predicted=None, labels=None, **given):
        scores, true = np.asarray(scores, float), np.asarray(true)
        rows, width = scores.shape
        multi_label = true.ndim == 2
        one_hot = np.eye(width, dtype=bool)
        true = true.astype(bool) if multi_label else one_hot[true]
        if predicted is None:
            predicted = scores >= 0.5 if multi_label else one_hot[scores.argmax(axis=1)]
        fields = {
            "repeats": np.zeros(rows, int),
            "groups": np.arange(rows),
            "passages": None,
            "accepted": true,
            "ids": [str(row) for row in range(rows)],
            "texts": [f"text {row}" for row in range(rows)],
        }
        return HeldOut(
            labels=tuple(labels or (f"label {column}" for column in range(width))),
            multi_label=multi_label,
            true=true,
            predicted=predicted,
            scores=scores,
            **fields | given,
        )

    return build


@pytest.fixture
def noisy(held_out):
    """Builds a seeded run whose scores lean towards the truth."""

    def build(width, multi_label=False, rows=400, **given):
        generator = np.random.default_rng(width)
        if multi_label:
            true = generator.random((rows, width)) < 0.25
            return held_out(true, 0.3 * true + 0.65 * generator.random((rows, width)), **given)
        true = generator.integers(width, size=rows)
        scores = np.exp(2.5 * np.eye(width)[true] + 1.5 * generator.normal(size=(rows, width)))
        return held_out(true, scores / scores.sum(axis=1, keepdims=True), **given)

    return build
