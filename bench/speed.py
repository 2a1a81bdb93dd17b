"""tabwib beside the quickest peer for each job, on the same cores and input.

python -m bench.speed [classify tag predict tfidf fit search] [--scale 0.1] [--tries 1]
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from pyarrow import csv

from bench import fasttext_peer, markdown, own_work, search_sides, tfidf
from bench.inputs import labelled, made_texts, split, trainable
from bench.markdown import LANGUAGES, duration, memory
from bench.stopwatch import Trial, best, call, call_timed, run, tabwib
from tabwib.languages.registry import Language
from tabwib.parquet import write_parquet
from tabwib.splits.protocols import grouped_folds
from tabwib.text.tokens import encode

TEXTS, ROWS = 32_000, 320_000
ONE_TEXT = "Whoever fasts Ramadan out of faith will have his past sins forgiven."


@dataclass(frozen=True)
class Race:
    work: str
    peer: str
    trials: list[Trial]
    quality: str = ""


class Bench:
    """One method for each row of the table."""

    def __init__(self, folder: Path, scale: float, tries: int | None) -> None:
        self.folder, self.scale, self.tries = folder, scale, tries
        self._fits: dict[Language, list[Trial]] = {}

    def classify(self) -> Iterator[Race]:
        for language, name in LANGUAGES.items():
            accuracies, source = self._accuracies(language), self._texts(language)
            own = partial(call_timed, own_work.classify, source)
            forked, plain = (
                partial(call_timed, side, source, self._model(language))
                for side in (fasttext_peer.classify, fasttext_peer.classify_plainly)
            )
            ours, *peers = self._best(10, own, forked, plain)
            work = f"Classify {self._size(TEXTS):,} raw texts in Python, {name}"
            for peer, how in zip(peers, ("a process per core", "one call"), strict=True):
                yield Race(work, f"fastText, {how}", [ours, peer], accuracies)

    def tag(self) -> Iterator[Race]:
        source, target = self.folder / "rows.csv", self.folder / "tagged.csv"
        for language, name in LANGUAGES.items():
            accuracies = self._accuracies(language)
            table = made_texts(language, self._size(ROWS)).drop_columns("label")
            csv.write_csv(table, source)
            tabwib("predict", table["text"][0])
            own = partial(tabwib, "tag", source, "--column", "text", "-o", target, "--force")
            peer = partial(call, fasttext_peer.tag, source, target, self._model(language))
            work = f"`tabwib tag` on {len(table):,} rows of CSV, {name}"
            yield Race(work, "a fastText script", self._best(4, own, peer), accuracies)

    def predict(self) -> Iterator[Race]:
        own = partial(tabwib, "predict", ONE_TEXT)
        peer = partial(run, sys.executable, "-c", "import sklearn.linear_model")
        best(1, own, peer)
        trials = self._best(5, own, peer)
        yield Race("`tabwib predict` on one text", "`import sklearn.linear_model`", trials)

    def tfidf(self) -> Iterator[Race]:
        for language, name in LANGUAGES.items():
            texts = tfidf.comparable(json.loads(self._texts(language).read_bytes()), language)
            given = self.folder / "comparable.json", language
            given[0].write_text(json.dumps(texts, ensure_ascii=False), "utf-8")
            sides = (partial(call_timed, side, *given) for side in (tfidf.own, tfidf.peer))
            own, peer = self._best(2, *sides)
            quality = "same matrix" if own.result == peer.result else "DIFFERENT MATRICES"
            work = f"TF-IDF of {len(texts):,} raw texts, {name}"
            yield Race(work, "TfidfVectorizer", [own, peer], quality)

    def fit(self) -> Iterator[Race]:
        for language, name in LANGUAGES.items():
            work = f"Fit a thirty-topic model from raw text, {name}"
            yield Race(work, "fastText, 25 epochs", self._fit(language), self._accuracies(language))

    def search(self) -> Iterator[Race]:
        sides = (search_sides.own, search_sides.peer)
        own, peer = self._best(1, *(partial(call_timed, side, self.scale) for side in sides))
        score, (fits, peer_score) = own.result, peer.result
        quality = f"best micro-F1 {score:.4f} / {peer_score:.4f}"
        yield Race(f"The KNN and LSA search, {fits} fits", "GridSearchCV", [own, peer], quality)

    def _fit(self, language: Language) -> list[Trial]:
        """Both sides learn from four of five grouped folds, and are scored on the fifth."""
        if language not in self._fits:
            table, paths = labelled(self.scale), (self.folder / "train", self.folder / "test")
            topics = encode(table["topic"].to_pylist())[1]
            groups = table["group"].to_numpy()
            held = grouped_folds(groups, 5, 0, topics) == 0
            for path, rows in zip(paths, (trainable(table, groups, held), held), strict=True):
                write_parquet(table.take(np.flatnonzero(rows)), path)
            own = partial(call_timed, own_work.fit, *paths, language)
            peer = partial(call_timed, fasttext_peer.fit, *paths, language, self._model(language))
            self._fits[language] = self._best(1, own, peer)
        return self._fits[language]

    def _accuracies(self, language: Language) -> str:
        own, peer = self._fit(language)
        return f"accuracy {own.result:.3f} / {peer.result:.3f}"

    def _model(self, language: Language) -> Path:
        return self.folder / f"fasttext-{language}.bin"

    def _texts(self, language: Language) -> Path:
        path = self.folder / f"texts-{language}.json"
        if not path.exists():
            texts = made_texts(language, self._size(TEXTS))["text"].to_pylist()
            path.write_text(json.dumps(texts, ensure_ascii=False), "utf-8")
        return path

    def _size(self, full: int) -> int:
        return round(full * self.scale)

    def _best(self, tries: int, *sides: Callable[[], Trial]) -> list[Trial]:
        return best(self.tries or tries, *sides)


# Each row's least acceptable ratio, and the one that is aimed at.
GOALS = {
    "classify": (2, 5),
    "tag": (2, 4),
    "predict": (2, 4),
    "tfidf": (3, 6),
    "fit": (1, 2),
    "search": (12, 40),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(GOALS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="the share of each full size")
    parser.add_argument("--tries", type=int, help="by default 1 to 10, by the row's length")
    given = parser.parse_args()
    rows = given.rows or list(GOALS)
    if unknown := set(rows) - GOALS.keys():
        parser.error(f"no row {', '.join(sorted(unknown))}: choose from {', '.join(GOALS)}")
    if "search" in rows:
        split(search_sides.SPLIT)

    titles = ["Work", "Peer", "tabwib", "Peer's time", "Ratio", "Floor / aim"]
    markdown.header(*titles, "Result, tabwib / peer", "Peak memory, tabwib / peer")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), given.scale, given.tries)
        for name in rows:
            for race in getattr(bench, name)():
                _show(race, *GOALS[name])


def _show(race: Race, floor: int, aim: int) -> None:
    own, peer = race.trials
    ratio = peer.seconds / own.seconds
    verdict = "aim met" if ratio >= aim else "floor met" if ratio >= floor else "**missed**"
    markdown.row(
        race.work,
        race.peer,
        duration(own.seconds),
        duration(peer.seconds),
        f"{ratio:.1f}×",
        f"{floor}× / {aim}×: {verdict}",
        race.quality,
        f"{memory(own)} / {memory(peer)}",
    )


if __name__ == "__main__":
    main()
