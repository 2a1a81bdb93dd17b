"""The six collections as one table, with each text as its source gives it."""

import csv
import gzip
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import pyarrow as pa

from tabwib.corpora.cross_references import is_cross_reference
from tabwib.corpora.sources import COLLECTION_FILES

# Nasa'i's Book of Agriculture has no number in the source, and 0 is a real book elsewhere.
UNNUMBERED_BOOK = -1

_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "collection": pa.string(),
        "book_id": pa.int16(),
        "book_en": pa.string(),
        "book_ar": pa.string(),
        "topic": pa.string(),
        "text_ar": pa.string(),
        "text_en": pa.string(),
        "narrator_en": pa.string(),
    }
)


def read_hadith(folder: Path) -> pa.Table:
    """Every hadith. An `id` holds a position in the source file, and is not a citation."""
    topics = book_topics()
    rows = [row for collection in COLLECTION_FILES for row in _rows(collection, folder, topics)]
    table = pa.Table.from_pylist(rows, _SCHEMA)
    return table.append_column("cross_reference", is_cross_reference(table))


def book_topics() -> dict[tuple[str, int], str]:
    """The model-labelled topic of each collection's book that has one."""
    lines = files("tabwib.corpora").joinpath("book_topics.csv").read_text("utf-8").splitlines()
    return {
        (row["collection"], _book_number(row["book_id"])): row["topic"]
        for row in csv.DictReader(lines)
        if row["topic"]
    }


def _book_number(given: str | int | None) -> int:
    return UNNUMBERED_BOOK if given is None or given == "" else int(given)


def _rows(
    collection: str, folder: Path, topics: dict[tuple[str, int], str]
) -> Iterator[dict[str, Any]]:
    content = json.loads(gzip.decompress(COLLECTION_FILES[collection].read(folder)))
    books = {book["id"]: book for book in content["chapters"]}
    for hadith in content["hadiths"]:
        book, english = books[hadith["chapterId"]], hadith["english"]
        number = _book_number(book["id"])
        yield {
            "id": f"{collection}:{hadith['id']}",
            "collection": collection,
            "book_id": number,
            "book_en": book["english"].strip(),
            "book_ar": book["arabic"].strip(),
            "topic": topics.get((collection, number)),
            "text_ar": hadith["arabic"],
            "text_en": " ".join(filter(None, (english["narrator"], english["text"]))),
            "narrator_en": english["narrator"],
        }
