"""How each part of a built-in model is made from the corpora."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.classifier.books import Shelf
from tabwib.classifier.builtin.corpora import corpus_table
from tabwib.classifier.builtin.plans import BUILT_IN, LANGUAGES, BuiltIn, Scripture
from tabwib.classifier.builtin.subject_fitting import fit_subject
from tabwib.classifier.explanation import Filing
from tabwib.classifier.nearest import Index
from tabwib.classifier.reading import languages_in
from tabwib.classifier.subject import Subject
from tabwib.corpora.names import label_names
from tabwib.corpora.themes import with_themes
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import Lessons, fit_linear
from tabwib.progress import say
from tabwib.splits.task import indicators, links_within
from tabwib.languages.registry import Language
from tabwib.text.texts import Texts

_SPOKEN = {"ar": "Arabic", "en": "English", "id": "Indonesian"}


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
        lessons = Lessons(self.groups, self.links())
        rows = Rows({language: self.texts[language] for language in languages})
        return fit_linear(
            rows, indicators(labelled, labels), labels, multi_label, settings, lessons
        )


corpus_rows = cache(CorpusRows.of)


def scorer(name: str, reader: str) -> Linear:
    whole, languages = corpus_rows(BUILT_IN[name].scripture), languages_in(reader)
    spoken = " and ".join(_SPOKEN[language] for language in languages)
    say(f"Training the {name} model for {spoken}. This happens once, and is kept in the cache.")
    return fit_scorer(whole, name, languages)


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


def shelf(plan: BuiltIn, language: Language) -> Shelf:
    hadith = corpus_rows("hadith")
    say(f"Learning Bukhari's books in {_SPOKEN[language]}.")
    return fit_shelf(hadith, language, plan)


def fit_shelf(hadith: CorpusRows, language: Language, plan: BuiltIn) -> Shelf:
    """Learn to tell apart those of Bukhari's books that share a topic."""
    books = hadith.books()
    about = zip(*map(hadith.column, ("topic", "book_en", "book_ar")), strict=True)
    shelved = {
        book: row
        for book, row in zip(books, about, strict=True)
        if book.startswith("bukhari:") and row[0]
    }
    in_topic = Counter(topic for topic, _, _ in shelved.values())
    rivals = tuple(book for book in shelved if in_topic[shelved[book][0]] > 1)
    rows = np.flatnonzero(np.isin(books, rivals))
    linear = hadith.take(rows).fit([language], [[books[i]] for i in rows], rivals, plan.settings)
    topics, english, arabic = zip(
        *map(shelved.get, dict.fromkeys([*rivals, *shelved])), strict=True
    )
    return Shelf(linear, english, arabic, np.array([plan.labels.index(t) for t in topics]))


def subject(scripture: Scripture, language: Language) -> Subject:
    return fit_guard(corpus_rows(scripture), scripture, language)


def fit_guard(own: CorpusRows, scripture: Scripture, language: Language) -> Subject:
    """Hadith quote verses, and other translations of either borrow the other's words."""
    others = [name for name in LANGUAGES if name != scripture and language in LANGUAGES[name]]
    related = [corpus_rows(name).texts[language].tokens for name in others]
    return fit_subject(own.texts[language].tokens, own.groups, related, language)


def index(scripture: Scripture, language: Language) -> Index:
    whole = corpus_rows(scripture)
    say(f"Indexing the {_SPOKEN[language]} texts, to find the nearest ones.")
    filings = _hadith_filings(whole) if scripture == "hadith" else _verse_filings(whole)
    return Index.of(whole.texts[language], language, filings, whole.links())


def _labels(name: str, rows: CorpusRows) -> list[list[str]]:
    if name == "themes":
        themes = with_themes(rows.table, corpus_table("themes"))["labels"].to_pylist()
        return [labels or [] for labels in themes]
    column = {"topics": "topic", "revelation": "revelation"}[name]
    return [[label] if label else [] for label in rows.column(column)]


def _hadith_filings(hadith: CorpusRows) -> list[Filing]:
    columns = map(hadith.column, ("collection", "book_en", "book_ar", "topic"))
    return [
        Filing(collection, *label_names(collection), book_en, book_ar, topic)
        for collection, book_en, book_ar, topic in zip(*columns, strict=True)
    ]


def _verse_filings(verses: CorpusRows) -> list[Filing]:
    columns = map(verses.column, ("surah_romanised", "surah_ar", "id"))
    return [
        Filing("quran", "The Qur'an", "القرآن الكريم", en, ar, "; ".join(themes) or None, verse)
        for themes, en, ar, verse in zip(_labels("themes", verses), *columns, strict=True)
    ]
