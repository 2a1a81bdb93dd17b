"""How often a short saying gets a topic that one of its compilers gave it, with its sources' help.

python -m bench.find_topics FOLDER [--fit]

The odd rows of other_translation.csv are reported. --fit searches the even ones for the numbers
in tabwib/classifier/sources.py.
"""

import argparse
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from bench.find_tables import DEVELOP, REPORT, Task, tasks
from bench.markdown import header, row
from tabwib.arrays import Mask
from tabwib.classifier.builtin.models import built_in
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.parts import Parts
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.text.texts import Texts


def _labelled(task: Task, parts: Parts) -> tuple[list[str], Mask]:
    """The sayings that some compiler gave a topic, and those topics."""
    topics, labels = parts.sources["en"].filed.topics, np.arange(len(parts.labels))
    right = np.array([np.isin(labels, topics[list(rows)]) for rows in task.right])
    kept = np.flatnonzero(right.any(axis=1))
    return [task.texts[place] for place in kept], right[kept]


def _fit(parts: Parts, texts: Texts, right: Mask) -> None:
    sources, scorer = parts.sources["en"], parts.scorer("en")
    assert isinstance(scorer, Linear)
    hits, own = sources.search(texts), scorer.blended(Rows({"en": texts}))
    trials = []
    for temperature, weight in product((0.5, 1, 1.5, 2, 3), np.arange(0.1, 1.6, 0.1)):
        votes = weight * sources.tally(hits, len(texts), len(parts.labels), temperature)
        shares = scorer.calibrated(replace(own, scores=own.scores + votes)).probabilities
        accuracy = right[np.arange(len(right)), shares.argmax(axis=1)].mean()
        trials.append((-np.log((shares * right).sum(axis=1)).mean(), accuracy, temperature, weight))
    header("Log loss", "Right", "TEMPERATURE", "WEIGHT")
    for trial in sorted(trials)[:5]:
        row(*(f"{value:.3f}" for value in trial))


def _report(parts: Parts, texts: list[str], right: Mask) -> None:
    header(f"{len(texts)} sayings", "Right", "Not marked for review", "Right among those")
    for name, own in (("Words alone", replace(parts, sources={})), ("With sources", parts)):
        answers = Classifier("topics", own).predict(texts, "en")
        hit, sure = right[np.arange(len(right)), answers.top] & answers.answered, ~answers.review
        row(name, f"{hit.mean():.3f}", f"{sure.mean():.3f}", f"{hit[sure].mean():.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of the benchmark tables")
    parser.add_argument("--fit", action="store_true")
    arguments, parts = parser.parse_args(), built_in("topics")
    task = tasks(arguments.folder, DEVELOP if arguments.fit else REPORT)["saying"]
    texts, right = _labelled(task, parts)
    if arguments.fit:
        _fit(parts, Texts(texts), right)
    _report(parts, texts, right)


if __name__ == "__main__":
    main()
