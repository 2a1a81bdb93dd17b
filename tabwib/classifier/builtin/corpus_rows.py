"""The rows that the built-in models learn from."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.cache.corpora import corpus_table
from tabwib.classifier.builtin.plans import Scripture
from tabwib.languages.registry import Language
from tabwib.splits.cleaning import texts_of, with_urdu
from tabwib.splits.task import links_within
from tabwib.text.texts import Texts


@dataclass(frozen=True, eq=False)
class CorpusRows:
    """Some rows of a corpus, with their texts and what ties them together."""

    table: pa.Table
    texts: dict[Language, Texts]
    groups: Indices

    def take(self, rows: Indices) -> "CorpusRows":
        texts = {language: texts.take(rows) for language, texts in self.texts.items()}
        return CorpusRows(self.table.take(rows), texts, self.groups[rows])

    def in_only(self, *languages: Language) -> "CorpusRows":
        """Without the other texts, which `take` would copy."""
        kept = [name for name in self.table.column_names if not name.startswith("text_")]
        texts = {language: self.texts[language] for language in languages}
        return CorpusRows(self.table.select(kept), texts, self.groups)

    def column(self, name: str) -> list:
        return list(self.table[name].to_pylist())

    def pairs(self, column: str = "duplicates") -> Indices:
        """The pairs of these rows that are direct near-duplicates, or tell the `same_report`."""
        return links_within(self.table, column)

    def books(self) -> list[str]:
        pairs = zip(self.column("collection"), self.column("book_id"), strict=True)
        return [f"{collection}:{book}" for collection, book in pairs]


@cache
def corpus_rows(scripture: Scripture) -> CorpusRows:
    table = corpus_table(scripture)
    if scripture == "hadith":
        table = with_urdu(table, corpus_table("cited"))
    groups = table["group" if scripture == "hadith" else "surah"].to_pylist()
    return CorpusRows(table, texts_of(table), np.array(groups))
