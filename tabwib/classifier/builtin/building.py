"""How each part of a built-in model is made from the corpora."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.cache.corpora import corpus_table
from tabwib.classifier.books import BookClassifier
from tabwib.classifier.builtin.out_of_domain_training import fit_detector
from tabwib.classifier.builtin.plans import BUILT_IN, LANGUAGES, BuiltIn, Scripture
from tabwib.classifier.out_of_domain import DomainDetector
from tabwib.classifier.parts import languages_in
from tabwib.corpora.themes import with_themes
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import fit_linear
from tabwib.progress import say
from tabwib.splits.task import indicators, links_within
from tabwib.text.texts import Texts


@dataclass(frozen=True, eq=False)
class CorpusRows:
    """Some rows of a corpus, with their texts and what ties them together."""

    table: pa.Table
    texts: dict[Language, Texts]
    groups: Indices

    @classmethod
    def of(cls, scripture: Scripture) -> "CorpusRows":
        table = corpus_table(scripture)
        texts = {name: Texts(table[f"text_{name}"]) for name in LANGUAGES[scripture]}
        groups = table["group" if scripture == "hadith" else "surah"].to_pylist()
        return cls(table, texts, np.array(groups))

    def take(self, rows: Indices) -> "CorpusRows":
        texts = {language: texts.take(rows) for language, texts in self.texts.items()}
        return CorpusRows(self.table.take(rows), texts, self.groups[rows])

    def column(self, name: str) -> list:
        return list(self.table[name].to_pylist())

    def links(self) -> Indices:
        """The pairs of these rows that are direct near-duplicates."""
        if "duplicates" not in self.table.column_names:
            return np.empty((0, 2), np.int64)
        return links_within(self.table)

    def books(self) -> list[str]:
        pairs = zip(self.column("collection"), self.column("book_id"), strict=True)
        return [f"{collection}:{book}" for collection, book in pairs]

    def fit(
        self,
        languages: list[Language],
        labelled: list[list[str]],
        labels: tuple[str, ...],
        settings: LinearSettings,
        *,
        multi_label: bool = False,
    ) -> Linear:
        """Fit a scorer that reads `languages`."""
        rows = Rows({language: self.texts[language] for language in languages})
        targets = indicators(labelled, labels)
        return fit_linear(rows, targets, labels, multi_label, settings, self.groups, self.links())


corpus_rows = cache(CorpusRows.of)


def scorer(name: str, route: str) -> Linear:
    whole, languages = corpus_rows(BUILT_IN[name].scripture), languages_in(route)
    spoken = " and ".join(RECORDS[language].name for language in languages)
    say(f"Training the {name} model for {spoken}. This happens once, and is kept in the cache.")
    return fit_scorer(whole, name, languages).suggesting()


def fit_scorer(whole: CorpusRows, name: str, languages: list[Language]) -> Linear:
    """Fit a built-in model's scorer on those of the rows that have labels."""
    plan, labelled = BUILT_IN[name], _labels(name, whole)
    rows = np.flatnonzero([bool(labels) for labels in labelled])
    taught = whole.take(rows)
    return taught.fit(
        languages,
        [labelled[row] for row in rows],
        plan.labels,
        plan.settings,
        multi_label=plan.multi_label,
    )


def books(plan: BuiltIn, language: Language) -> BookClassifier:
    hadith = corpus_rows("hadith")
    say(f"Learning Bukhari's books in {RECORDS[language].name}.")
    return fit_books(hadith, language, plan)


def fit_books(hadith: CorpusRows, language: Language, plan: BuiltIn) -> BookClassifier:
    """Learn to tell apart those of Bukhari's books that share a topic."""
    books = hadith.books()
    about = zip(*map(hadith.column, ("topic", "book_en", "book_ar")), strict=True)
    filed = {
        book: row
        for book, row in zip(books, about, strict=True)
        if book.startswith("bukhari:") and row[0]
    }
    in_topic = Counter(topic for topic, _, _ in filed.values())
    rivals = tuple(book for book in filed if in_topic[filed[book][0]] > 1)
    rows = np.flatnonzero(np.isin(books, rivals))
    linear = hadith.take(rows).fit([language], [[books[i]] for i in rows], rivals, plan.settings)
    topics, english, arabic = zip(*map(filed.get, dict.fromkeys([*rivals, *filed])), strict=True)
    return BookClassifier(linear, english, arabic, np.array([plan.labels.index(t) for t in topics]))


def detector(scripture: Scripture, language: Language) -> DomainDetector:
    return fit_corpus_detector(corpus_rows(scripture), scripture, language)


def fit_corpus_detector(
    own: CorpusRows, scripture: Scripture, language: Language
) -> DomainDetector:
    """Hadith quote verses, and other translations of either borrow the other's words."""
    others = [name for name in LANGUAGES if name != scripture and language in LANGUAGES[name]]
    related = [corpus_rows(name).texts[language].tokens_in(language) for name in others]
    return fit_detector(own.texts[language].tokens_in(language), own.groups, related, language)


def _labels(name: str, rows: CorpusRows) -> list[list[str]]:
    if name == "themes":
        themes = with_themes(rows.table, corpus_table("themes"))["labels"].to_pylist()
        return [labels or [] for labels in themes]
    column = {"topics": "topic", "revelation": "revelation"}[name]
    return [[label] if label else [] for label in rows.column(column)]
