import random

import pyarrow as pa
import pytest

from tabwib.classifier.training.train import train

WORDS = {
    "fasting": ["fast", "ramadan", "dawn", "sunset", "crescent", "hunger", "thirst", "meal"],
    "prayer": ["pray", "mosque", "bow", "prostrate", "imam", "noon", "recite", "kneel"],
}


@pytest.fixture(scope="session")
def table():
    rng = random.Random(0)
    labels = list(WORDS) * 30
    # With a word of its own, so that no row is a near-duplicate of another.
    own = ["".join(rng.choices("bdfglmnrstaeiou", k=7)) for _ in labels]
    texts = [" and the ".join([*rng.sample(WORDS[x], 3), own[n]]) for n, x in enumerate(labels)]
    return pa.table({"id": range(len(texts)), "text": texts, "label": labels})


@pytest.fixture(scope="session")
def classifier(table):
    return train(table["text"], table["label"].to_pylist()).classifier
