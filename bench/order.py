"""What `--in-order` gains on a collection that the model has never seen.

python -m bench.order [--language ar] [--folds]

Each collection is held out in turn, and tagged whole. With --folds each row is scored by a model of
the other four leak-free folds, which has therefore learnt from the rest of the row's own book.
"""

import argparse

import numpy as np

from bench import markdown
from bench.markdown import LANGUAGES
from bench.refitting import classifier_without
from stages.evaluation.calibration import calibration_error
from tabwib.arrays import Indices, Mask
from tabwib.classifier.builtin.corpus_rows import CorpusRows, corpus_rows
from tabwib.classifier.ordering import revised_in_order
from tabwib.classifier.predictions import Predictions
from tabwib.corpora.names import label_names
from tabwib.languages.registry import Language
from tabwib.splits.protocols import grouped_folds
from tabwib.text.tokens import encode

TITLES = (
    *("One text", "In order", "Shuffled", "By narrator"),
    *("Calibration error", "To review", "Mistakes marked"),
)


def held_out_answers(hadith: CorpusRows, parts: Indices, language: Language) -> Predictions:
    """Each row's answer, from a model of the other parts."""

    def answers(held: Mask) -> Predictions:
        classifier = classifier_without("topics", hadith, held, [language])
        return classifier.predict(hadith.texts[language].take(np.flatnonzero(held)), language)

    found = Predictions.joined([answers(parts == part) for part in np.unique(parts)])
    return found.take(np.argsort(np.argsort(parts, kind="stable")))


def by_narrator(hadith: CorpusRows, random: np.random.Generator) -> Indices:
    """As in a musnad: each narrator's reports in no order, with their versions side by side."""
    narrators = np.array([name or "" for name in hadith.column("narrator_en")])
    return np.lexsort((random.random(hadith.groups.max() + 1)[hadith.groups], narrators))


def figures(own: Predictions, hadith: CorpusRows) -> list[float]:
    """In the order of `TITLES`. A row that gets no answer is a mistake."""
    random = np.random.default_rng(0)
    truth = np.array([own.labels.index(name) if name else -2 for name in hadith.column("topic")])
    scored = truth >= 0

    def accuracy(order: Indices) -> float:
        right = revised_in_order(own.take(order)).top == truth[order]
        return float(right[scored[order]].mean())

    found = revised_in_order(own)
    right, answered = found.top == truth, scored & found.answered
    return [
        (own.top == truth)[scored].mean(),
        right[scored].mean(),
        accuracy(random.permutation(len(own))),
        accuracy(by_narrator(hadith, random)),
        calibration_error(found.probabilities.max(axis=1)[answered], right[answered]),
        found.review[scored].mean(),
        found.review[scored & ~right].mean(),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(LANGUAGES), help="by default all")
    parser.add_argument("--folds", action="store_true", help="hold out folds, not collections")
    given = parser.parse_args()
    hadith = corpus_rows("hadith")
    names, owners = encode(hadith.column("collection"))
    parts = grouped_folds(hadith.groups, 5, 0) if given.folds else owners
    markdown.header("Language", "Collection", *TITLES)
    for language in [given.language] if given.language else LANGUAGES:
        answers, results = held_out_answers(hadith, parts, language), []
        for place, name in enumerate(names):
            rows = np.flatnonzero(owners == place)
            results.append(figures(answers.take(rows), hadith.take(rows)))
            cells = (f"{value:.3f}" for value in results[-1])
            markdown.row(LANGUAGES[language], label_names(name).en, *cells)
        means = (f"{value:.3f}" for value in np.mean(results, axis=0))
        markdown.row(LANGUAGES[language], "**Mean**", *means)


if __name__ == "__main__":
    main()
