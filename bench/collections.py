"""The thirty topics in a collection that the model has never seen, and two hard examples.

python -m bench.collections [--language ar] [--first-fold] [--no-peer] [--scale 0.1]

Each collection is held out in turn, and training loses every row that tells one of its reports.
To choose features, use --first-fold: it reads only the training rows of the pipeline's first fold.
"""

import argparse
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from bench import markdown
from bench.held_out import accuracy, as_lines, linear_svc, ranked
from bench.inputs import rows_of, sample, split, training_rows
from bench.markdown import LANGUAGES
from bench.refitting import scorer_without
from tabwib.arrays import Mask
from tabwib.cache.corpora import corpus_table
from tabwib.classifier.builtin.corpus_rows import CorpusRows
from tabwib.corpora.names import label_names
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.text.chain import split_chains
from tabwib.text.texts import Texts

FORMS = ("Whole text", "Body alone", "One sentence")
SENTENCE_WORDS = 12
_BREAK = re.compile('[.!?؟:;"“”«»]')


@dataclass(frozen=True)
class Example:
    """One of the ranker paper's. Both ways of finding it read normalised text."""

    name: str
    topic: str
    quotation: str
    """Words of the English version that the paper quotes."""
    wording: dict[Language, str]
    """Patterns that every version has."""


EXAMPLES = (
    Example(
        "Half a date",
        "zakat",
        "protect himself against fire",
        {"ar": "شق تمره", "en": "half (?:of )?a date"},
    ),
    Example(
        "Over sixty branches",
        "faith",
        "over sixty branches",
        {"ar": "بضع(?:ه)? و(?:ستون|سبعون)", "en": "(?:sixty|seventy)(?: [a-z]+){0,3} branches"},
    ),
)


def sentence(body: str) -> str:
    """The opening words of the longest sentence, which is seldom just "the Prophet said"."""
    longest = max((part.split() for part in _BREAK.split(body)), key=len)
    return " ".join(longest[:SENTENCE_WORDS])


def forms(texts: list[str], language: Language) -> Texts:
    """Every text in the first of `FORMS`, then every text in the second, and so on."""
    bodies = [body for _, body in split_chains(texts, language)]
    return Texts([*texts, *bodies, *map(sentence, bodies)])


def with_topic(hadith: CorpusRows) -> CorpusRows:
    return hadith.take(np.flatnonzero(hadith.table["topic"].is_valid()))


def leave_out(hadith: CorpusRows, held: Mask, language: Language, peer: bool) -> list[float]:
    """The number of the six collections' training rows, then each model's accuracy on each form."""
    train, test = map(with_topic, (training_rows(hadith, held), hadith.take(np.flatnonzero(held))))
    texts, truth = forms(test.column(f"text_{language}"), language), test.column("topic")
    with ThreadPoolExecutor(1) as pool:
        lines = as_lines(train.texts[language]), train.column("topic"), as_lines(texts)
        beside = [pool.submit(linear_svc, *lines)] if peer else []
        own = [
            ranked(scorer_without("topics", hadith, held, language, six_alone=alone), texts)
            for alone in (False, True)
        ]
    answers = [*own, *(future.result() for future in beside)]
    starts = range(0, len(texts), len(truth))
    scores = [accuracy(found[i : i + len(truth)], truth) for i in starts for found in answers]
    return [len(train.groups), *scores]


def show_collections(hadith: CorpusRows, languages: list[Language], peer: bool) -> None:
    titles = [f"{form}, tabwib / six alone{' / LinearSVC' * peer}" for form in FORMS]
    markdown.header("Language", "Held out", "Hadith", "Training rows", *titles)
    owners = np.array(hadith.column("collection"))
    filed = np.asarray(hadith.table["topic"].is_valid())
    for language in languages:
        results = []
        for collection in dict.fromkeys(owners.tolist()):
            held = owners == collection
            trained, *scores = leave_out(hadith, held, language, peer)
            results.append(scores)
            about = label_names(collection).en, f"{(held & filed).sum():,}", f"{trained:,}"
            markdown.row(LANGUAGES[language], *about, *_by_form(scores))
        means = np.mean(results, axis=0).tolist()
        markdown.row(LANGUAGES[language], "**Mean**", "", "", *_by_form(means))


def _by_form(scores: list[float]) -> list[str]:
    return [" / ".join(f"{x:.3f}" for x in own) for own in np.reshape(scores, (len(FORMS), -1))]


def versions_of(example: Example, lines: dict[Language, list[str]]) -> Mask:
    found = [
        [re.search(pattern, line) is not None for line in lines[language]]
        for language, pattern in example.wording.items()
    ]
    return np.any(found, axis=0)


def show_examples(hadith: CorpusRows, languages: list[Language]) -> None:
    """Every version of either example is held out, with its near-duplicate group."""
    lines = {language: as_lines(texts) for language, texts in hadith.texts.items()}
    versions = [versions_of(example, lines) for example in EXAMPLES]
    held = np.any(versions, axis=0)
    titles = "Example", "Language", "Filed in", "The paper's topic", "Its rank", "Top three"
    markdown.header(*titles, "Versions that rank it first")
    for language in languages:
        scorer = scorer_without("topics", hadith, held, language)
        for example, rows in zip(EXAMPLES, map(np.flatnonzero, versions), strict=True):
            texts = hadith.texts[language].take(rows)
            scores = scorer.score(Rows({language: texts})).probabilities
            wanted = scorer.labels.index(example.topic)
            first = f"{(scores.argmax(axis=1) == wanted).sum()} of {len(rows)}"
            for row, own in zip(rows.tolist(), scores, strict=True):
                if example.quotation in lines["en"][row]:
                    (filed,), order = (
                        hadith.table.take([row]).to_pylist(),
                        np.argsort(-own).tolist(),
                    )
                    markdown.row(
                        example.name,
                        LANGUAGES[language],
                        f"{label_names(filed['collection']).en}, {filed['book_en']}",
                        example.topic,
                        order.index(wanted) + 1,
                        ", ".join(f"{scorer.labels[i]} {own[i]:.2f}" for i in order[:3]),
                        first,
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(LANGUAGES), help="by default both")
    parser.add_argument("--first-fold", action="store_true", help="and leave out the examples")
    parser.add_argument("--no-peer", action="store_true", help="leave out LinearSVC")
    parser.add_argument("--scale", type=float, default=1, help="the share of the hadith to use")
    given = parser.parse_args()
    table, languages = corpus_table("hadith"), [given.language] if given.language else [*LANGUAGES]
    table = table.take(sample(np.arange(len(table)), given.scale))
    if given.first_fold:
        task = split("topics")
        ids = task.table["id"].take(task.repeats[0].train).combine_chunks()
        table = table.filter(pc.is_in(table["id"], ids))
    hadith = rows_of(table)
    show_collections(hadith, languages, not given.no_peer)
    if not given.first_fold:
        show_examples(hadith, languages)


if __name__ == "__main__":
    main()
