"""From the corpora's tables to their catalogues."""

import re
from collections.abc import Sequence

import pyarrow as pa

from tabwib.corpora.citations import Citation
from tabwib.corpora.collections import COLLECTIONS
from tabwib.corpora.subject_index import Subject
from tabwib.search.catalogue import QURAN, QURAN_NAME, Catalogue, Filing


def hadith_catalogue(table: pa.Table) -> Catalogue:
    rows = table.select([name for name in table.column_names if "text" not in name]).to_pylist()
    filings = []
    for row in rows:
        citation, collection = Citation.of(row), COLLECTIONS[row["collection"]]
        filings.append(
            Filing(
                **vars(citation),
                **{name: row.get(name) for name in ("book_en", "book_ar", "topic")},
                collection_en=collection.en,
                collection_ar=collection.ar,
                citation=citation.worded("en"),
                citation_ar=citation.worded("ar"),
            )
        )
    places = [re.findall(r"\d+", one.in_book or "0 0") for one in filings]
    return Catalogue.of(
        filings,
        [(int(book), int(place)) for book, place in places],
        [[one.topic] if one.topic else [] for one in filings],
    )


def verse_catalogue(verses: pa.Table, subjects: Sequence[Sequence[Subject]]) -> Catalogue:
    rows, filings = verses.to_pylist(), []
    for row, own in zip(rows, subjects, strict=True):
        surah = row["surah_romanised"].strip()
        themes = tuple(sorted({subject.theme for subject in own if subject.theme}))
        filings.append(
            Filing(
                collection=QURAN,
                collection_en=QURAN_NAME.en,
                collection_ar=QURAN_NAME.ar,
                citation=f"Qur'an {row['id']} ({surah})",
                citation_ar=f"سورة {row['surah_ar']}، الآية {row['verse']}",
                number=row["id"],
                numbering="kufan",
                url=f"https://tanzil.net/#{row['id']}",
                book_en=surah,
                book_ar=row["surah_ar"],
                topic="; ".join(themes) or None,
                reference=row["id"],
                themes=themes,
                subjects=tuple(subject.en for subject in own),
                subjects_ar=tuple(subject.ar for subject in own),
                period=row["revelation"],
            )
        )
    places = [(row["surah"], row["verse"]) for row in rows]
    return Catalogue.of(filings, places, [{one.label for one in own} for own in subjects])
