"""Score the second level: given a hadith's topic, which of Bukhari's books is it in?

python -m bench.books

The five folds are leak-free. Only topics with several books count, and the baseline
names the topic's largest book in the training folds.
"""

from collections import Counter

import numpy as np

from bench.inputs import training_rows
from bench.markdown import LANGUAGES
from tabwib.classifier.builtin.building import fit_books
from tabwib.classifier.builtin.corpus_rows import CorpusRows, corpus_rows
from tabwib.classifier.builtin.plans import BUILT_IN
from tabwib.languages.registry import Language
from tabwib.splits.protocols import grouped_folds
from tabwib.text.tokens import encode

FOLDS = 5
PLAN = BUILT_IN["topics"]


def with_rivals(hadith: CorpusRows) -> CorpusRows:
    """Bukhari's hadith in the topics that have several of his books."""
    rows = zip(*map(hadith.column, ("collection", "topic", "book_id")), strict=True)
    filed = [(topic, book) if by == "bukhari" and topic else None for by, topic, book in rows]
    books = Counter(topic for topic, _ in set(filter(None, filed)))
    return hadith.take(np.flatnonzero([bool(pair and books[pair[0]] > 1) for pair in filed]))


def answers(
    train: CorpusRows, test: CorpusRows, language: Language
) -> tuple[list[str], list[float]]:
    topics = np.array([PLAN.labels.index(topic) for topic in test.column("topic")])
    found = fit_books(train, language, PLAN).books(test.texts[language], topics)
    return [found.titles[place].en for place in found.places], found.probabilities.tolist()


def largest(train: CorpusRows, test: CorpusRows) -> list[str]:
    sizes = Counter(zip(train.column("topic"), train.column("book_en"), strict=True))
    book_of = dict(pair for pair, _ in reversed(sizes.most_common()))
    return [book_of[topic] for topic in test.column("topic")]


def main() -> None:
    hadith = with_rivals(corpus_rows("hadith"))
    truth, topics = np.array(hadith.column("book_en")), np.array(hadith.column("topic"))
    fold_of = grouped_folds(hadith.groups, FOLDS, 0, encode(hadith.books())[1])
    right = {name: np.zeros(len(truth)) for name in ("largest", *LANGUAGES)}
    claimed = {name: np.zeros(len(truth)) for name in LANGUAGES}
    for fold in range(FOLDS):
        rows = np.flatnonzero(fold_of == fold)
        train, test = training_rows(hadith, fold_of == fold), hadith.take(rows)
        right["largest"][rows] = truth[rows] == largest(train, test)
        for language in LANGUAGES:
            titles, claimed[language][rows] = answers(train, test, language)
            right[language][rows] = truth[rows] == titles
    print("| Topic | Books | Hadith | Largest book | Arabic | English |\n|---|---|---|---|---|---|")
    for topic in ["all", *(topic for topic, _ in Counter(topics.tolist()).most_common())]:
        among = (topics == topic) | (topic == "all")
        scores = " | ".join(f"{marks[among].mean():.3f}" for marks in right.values())
        print(f"| {topic} | {len(set(truth[among]))} | {among.sum():,} | {scores} |")
    for language, shares in claimed.items():
        print(f"Mean probability given to the book, {language}: {shares.mean():.3f}")


if __name__ == "__main__":
    main()
