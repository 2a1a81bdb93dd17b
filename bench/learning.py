"""Learning from a person's corrections, and from few examples of their own topics.

python -m bench.learning corrections [COLLECTION]...
python -m bench.learning topics TABLE
python -m bench.learning thousands
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import tabwib
from bench.markdown import LANGUAGES, header, row
from bench.refitting import classifier_without
from tabwib.arrays import Indices
from tabwib.classifier.builtin.corpus_rows import corpus_rows
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.training.estimator import TopicClassifier
from tabwib.languages.registry import Language
from tabwib.splits.protocols import ranks_within
from tabwib.tables.reading import open_table

BOOK_ROWS, CHECKED, DRAWS = 1_400, 100, 3
Cells = np.ndarray


def tally(model: Classifier, texts: Cells, truth: Cells) -> Indices:
    """How many rows there are, how many are right, and the same for those that are not marked."""
    found = model.predict(list(texts))
    right = found.answered & (np.array(model.labels)[found.top] == truth)
    return np.array([len(right), right.sum(), (~found.review).sum(), (right & ~found.review).sum()])


def accuracy(counts: Indices) -> str:
    return f"{counts[1] / counts[0]:.3f}"


def unmarked(counts: Indices) -> str:
    if not counts[2]:
        return "all marked"
    return f"{counts[3] / counts[2]:.2f} of {counts[2] / counts[0]:.0%}"


def corrected_books(base: Classifier, texts: Cells, truth: Cells) -> Iterator[Indices]:
    """For each run of rows: the rest of it and the other runs, each before and after training."""
    for start in range(0, len(texts) - BOOK_ROWS + 1, BOOK_ROWS):
        book = np.arange(start, start + BOOK_ROWS)
        doubt = base.predict(list(texts[book])).probabilities.max(axis=1)
        checked = np.isin(book, book[np.argsort(doubt)[:CHECKED]])
        labels = np.where(checked, truth[book], "")
        model = tabwib.train(list(texts[book]), labels, base=base).classifier
        tests = book[~checked], np.setdiff1d(np.arange(len(texts)), book)
        yield np.array([tally(one, texts[at], truth[at]) for at in tests for one in (base, model)])


def corrections(*collections: str) -> None:
    """The settings were chosen on Ibn Majah and Abu Dawud."""
    hadith = corpus_rows("hadith")
    titles = "Rest of the book", "Unmarked right", "Other books", "Unmarked right"
    header("Collection", "Language", "Book", *titles)
    for collection in collections or ("nasai", "tirmidhi"):
        held = np.array(hadith.column("collection")) == collection
        own = hadith.take(np.flatnonzero(held & np.array(list(map(bool, hadith.column("topic"))))))
        base = classifier_without("topics", hadith, held, list(LANGUAGES))
        for language, name in LANGUAGES.items():
            texts, truth = (np.array(own.column(x), object) for x in (f"text_{language}", "topic"))
            books = list(corrected_books(base, texts, truth))
            for title, counts in [*enumerate(books, 1), ("all", np.sum(books, axis=0))]:
                cells = [
                    (f"{accuracy(before)} → {accuracy(after)}", unmarked(after))
                    for before, after in (counts[:2], counts[2:])
                ]
                row(collection, name, title, *cells[0], *cells[1])


def few_examples(
    texts: Cells, truth: Cells, pool: Indices, test: Indices, each: int, with_rest: bool
) -> Indices:
    """Examples are drawn from `pool`. With the rest, the test rows are given with no labels."""
    counts = []
    for seed in range(DRAWS if each else 1):
        drawn = pool[ranks_within(truth[pool], seed) < each]
        tested = np.setdiff1d(test, drawn)
        rows = np.concatenate([drawn, tested if with_rest else tested[:0]])
        labels = np.where(np.isin(rows, drawn), truth[rows], "")
        topics = None if each else sorted(set(truth))
        model = tabwib.train(list(texts[rows]), labels, topics=topics).classifier
        counts.append(tally(model, texts[tested], truth[tested]))
    return np.asarray(np.sum(counts, axis=0))


def topics(path: str) -> None:
    """The table has text_ar, text_en, topic_ar and topic_en. Its odd rows are the test."""
    table = open_table(Path(path)).read_all()

    def cells(name: str) -> Cells:
        return np.array(table[name].to_pylist(), object)

    even, odd = np.arange(0, len(table), 2), np.arange(1, len(table), 2)
    columns: dict[Language, tuple[Cells, Cells]] = {
        code: (cells(f"text_{code}"), cells(f"topic_{code}")) for code in LANGUAGES
    }
    header("Examples of each", "Unlabelled rows", *_titles())
    for each, with_rest in (0, True), (3, False), (3, True), (10, False), (10, True):
        found = [few_examples(*columns[code], even, odd, each, with_rest) for code in LANGUAGES]
        row(each or "names only", "yes" if with_rest else "no", *_cells(found))
    (arabic, _), (english, truth) = columns["ar"], columns["en"]
    mixed = np.where(np.isin(even, even[:: len(even) // 8][:8]), arabic[even], english[even])
    model = tabwib.train(list(mixed), truth[even]).classifier
    found = [tally(model, columns[code][0][odd], truth[odd]) for code in LANGUAGES]
    row(f"{len(even) - 8} English rows and 8 Arabic", "no", *_cells(found))


def thousands() -> None:
    """Bukhari's books would flatter the corpus's features, so the labels are the six compilers."""
    hadith = corpus_rows("hadith")
    hadith = hadith.take(np.flatnonzero(hadith.groups % 5 == 0))
    held, truth = hadith.groups % 15 == 0, np.array(hadith.column("collection"), object)
    header(f"From {(~held).sum():,} rows", "From the rows alone", "With the corpus")
    for language, name in LANGUAGES.items():
        texts = np.array(hadith.column(f"text_{language}"), object)
        alone = TopicClassifier(language).fit(texts[~held], truth[~held])
        model = tabwib.train(list(texts[~held]), truth[~held]).classifier
        with_corpus = accuracy(tally(model, texts[held], truth[held]))
        row(name, f"{alone.score(texts[held], truth[held]):.3f}", with_corpus)


def _titles() -> list[str]:
    return [title for name in LANGUAGES.values() for title in (name, "Unmarked right")]


def _cells(found: Sequence[Indices]) -> list[str]:
    return [cell for counts in found for cell in (accuracy(counts), unmarked(counts))]


if __name__ == "__main__":
    trials = {"corrections": corrections, "topics": topics, "thousands": thousands}
    if len(sys.argv) < 2 or sys.argv[1] not in trials:
        sys.exit(__doc__)
    trials[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
