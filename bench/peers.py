"""The thirty topics: fastText and LinearSVC on the pipeline's own five leak-free folds.

python -m bench.peers [--language ar] [--first-fold] [--scale 0.1]

The peers read whole texts as tabwib normalises them. tabwib's figures are the pipeline's.
"""

import argparse
import json
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import numpy as np

from bench import markdown
from bench.fasttext_peer import CORES, FIXED, learn, write_examples
from bench.held_out import Ranked, accuracy, as_lines, linear_svc_in, top_three
from bench.inputs import sample, split
from bench.stopwatch import call
from stages.evaluation.predictions import FILE_NAME, HeldOut
from tabwib.arrays import Indices
from tabwib.languages.registry import RECORDS, Language
from tabwib.progress import say
from tabwib.splits.task import Task

RUNS = Path(__file__).parent.parent / "data" / "runs"
SPLITS: dict[Language, str] = {"ar": "topics", "en": "topics", "ur": "topics_ur"}
Settings = dict[str, Any]
# Thirty labels need no more dimensions, and fewer leave time for runs of letters.
_NARROW = {"epoch": 25, "lr": 1.0, "dim": 32, "loss": "ova"}
GRID: list[Settings] = [
    FIXED,
    {**_NARROW, "wordNgrams": 2},
    {**_NARROW, "minn": 3, "maxn": 5},
    {**_NARROW, "minn": 3, "maxn": 5, "wordNgrams": 2},
]

Scores = Future[tuple[float, float]]
"""Accuracy, and top-three accuracy."""


class Contest:
    """One language's texts. Each fit is a process on one core, so fastText's are repeatable."""

    def __init__(
        self, task: Task, language: Language, scale: float, folder: Path, pool: Executor
    ) -> None:
        self.task, self.language, self.scale = task, language, scale
        self.folder, self.pool = folder, pool
        self.lines = np.array(as_lines(task.texts(language), language), object)
        self.truth = np.array(task.labels)[task.targets.argmax(axis=1)]

    def tune(self) -> list[Scores]:
        """On the validation rows within the first fold's training rows."""
        fit, held_out = self.task.repeats[0].folds[0]
        return [self.pool.submit(self._score, settings, fit, held_out) for settings in GRID]

    def folds(self, settings: Settings | None) -> list[Scores]:
        """fastText with these settings, or LinearSVC with none."""
        return [self.pool.submit(self._score, settings, r.train, r.test) for r in self.task.repeats]

    def _score(
        self, settings: Settings | None, train: Indices, test: Indices
    ) -> tuple[float, float]:
        train, place = sample(train, self.scale), Path(mkdtemp(dir=self.folder))
        examples, questions = place / "train", place / "test"
        lines, labels = self.lines[train].tolist(), self.truth[train].tolist()
        questions.write_text(json.dumps(self.lines[test].tolist()))
        if settings is None:
            examples.write_text(json.dumps([lines, labels]))
            trial = call(linear_svc_in, examples, questions)
        else:
            write_examples(examples, lines, labels)
            trial = call(learn, examples, questions, settings)
        found: Ranked = trial.result
        truth = self.truth[test].tolist()
        name = f"fastText ({_spelt(settings)})" if settings else "LinearSVC"
        say(f"{self.language}, {name}: {accuracy(found, truth):.3f} in {trial.seconds:.0f} s")
        return accuracy(found, truth), accuracy(found, truth, 3)


def _spelt(settings: Settings) -> str:
    return ", ".join(f"{key} {value}" for key, value in settings.items())


def _show(language: Language, peers: dict[str, list[Scores]]) -> None:
    run = HeldOut.read(RUNS / f"topics_{language}" / FILE_NAME)
    rows = run.repeats < len(next(iter(peers.values())))
    found = top_three(run.scores[rows], run.labels)
    truth = [run.labels[place] for place in run.true[rows].argmax(axis=1)]
    own, title = accuracy(found, truth), RECORDS[language].name
    markdown.row(title, "tabwib", f"{own:.3f}", f"{accuracy(found, truth, 3):.3f}", "")
    for name, folds in peers.items():
        top1, top3 = map(mean, zip(*(fold.result() for fold in folds), strict=True))
        markdown.row(title, name, f"{top1:.3f}", f"{top3:.3f}", f"{(own - top1) / (1 - top1):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(SPLITS), help="by default all")
    parser.add_argument("--first-fold", action="store_true", help="test on that one alone")
    parser.add_argument("--scale", type=float, default=1, help="the share of training rows to use")
    given = parser.parse_args()
    languages = [given.language] if given.language else list(SPLITS)
    tasks = {name: split(SPLITS[name]) for name in languages}
    if given.first_fold:
        tasks = {name: replace(task, repeats=task.repeats[:1]) for name, task in tasks.items()}
    with TemporaryDirectory() as folder, ThreadPoolExecutor(CORES) as pool:
        contests = [
            Contest(tasks[name], name, given.scale, Path(folder), pool) for name in languages
        ]
        tunings = [contest.tune() for contest in contests]
        tables = [
            {
                f"fastText ({_spelt(FIXED)})": each.folds(FIXED),
                "LinearSVC (C 0.5)": each.folds(None),
            }
            for each in contests
        ]
        for contest, tuning, table in zip(contests, tunings, tables, strict=True):
            chosen = GRID[np.argmax([trial.result()[0] for trial in tuning])]
            table[f"Tuned fastText ({_spelt(chosen)})"] = contest.folds(chosen)
    markdown.header("Language", "Model", "Accuracy", "Top three", "Its errors that tabwib saves")
    for language, table in zip(languages, tables, strict=True):
        _show(language, table)


if __name__ == "__main__":
    main()
