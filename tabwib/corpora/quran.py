"""The Qur'an's verses in order, with their English and Indonesian translations."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pyarrow as pa

from tabwib.corpora.sources import ENGLISH, INDONESIAN, VERSES
from tabwib.corpora.surahs import NAMES

# Tradition differs on whether these surahs are Meccan or Medinan.
DISPUTED = frozenset({13, 22, 55, 76, 99})
BASMALA = "بسم الله الرحمن الرحيم"

CREDIT = (
    "Qur'an text: Tanzil Project, https://tanzil.net. Creative Commons Attribution 3.0. "
    "It may be copied verbatim, and not changed."
)

_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "surah": pa.int16(),
        "verse": pa.int16(),
        "surah_ar": pa.string(),
        "surah_en": pa.string(),
        "surah_romanised": pa.string(),
        "text_ar": pa.string(),
        "text_vowelled": pa.string(),
        "text_uthmani": pa.string(),
        "text_en": pa.string(),
        "text_id": pa.string(),
        "revelation": pa.string(),
    },
    {"credit": CREDIT},
)


def verse_id(surah: float | str, verse: float | str) -> str:
    """Such as "2:25"."""
    return f"{int(surah)}:{int(verse)}"


def read_quran(folder: Path) -> pa.Table:
    """Every verse. Each inherits `revelation` from its surah."""
    (english, arabic_names), indonesian = _english(folder), _indonesian(folder)
    rows = []
    for verse in sorted(json.loads(VERSES.read(folder)), key=lambda verse: verse["gid"]):
        name = verse_id(verse["sura_id"], verse["aya_id"])
        romanised, surah_en = NAMES[verse["sura_id"]]
        rows.append(
            {
                "id": name,
                "surah": verse["sura_id"],
                "verse": verse["aya_id"],
                "surah_ar": arabic_names[verse["sura_id"]],
                "surah_en": surah_en,
                "surah_romanised": romanised,
                "text_ar": verse["standard"],
                "text_vowelled": verse["standard_full"],
                "text_uthmani": verse["uthmani"],
                "text_en": english[name],
                "text_id": indonesian[name],
                "revelation": verse["sura_type_en"].lower(),
            }
        )
    return pa.Table.from_pylist(rows, _SCHEMA)


def with_basmala(verses: pa.Table) -> pa.Table:
    """Open the Arabic of each surah with the basmala, as some editions do.

    In surah 1 it is already the first verse, and surah 9 has none.
    """
    rows = verses.select(["surah", "verse", "text_ar"]).to_pylist()
    texts = [
        f"{BASMALA} {row['text_ar']}"
        if row["verse"] == 1 and row["surah"] not in {1, 9}
        else row["text_ar"]
        for row in rows
    ]
    return verses.set_column(verses.column_names.index("text_ar"), "text_ar", pa.array(texts))


def _english(folder: Path) -> tuple[dict[str, str], dict[int, str]]:
    """The verses, and the surahs' Arabic names, which only this source spells rightly."""
    # Through a file, since some Pythons have no `deserialize`.
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "quran.db")
        path.write_bytes(ENGLISH.read(folder))
        with closing(sqlite3.connect(path)) as database:
            rows = database.execute("SELECT surah_number, number, text_en FROM verses")
            verses = {verse_id(surah, verse): text for surah, verse, text in rows}
            return verses, dict(database.execute("SELECT number, name_ar FROM surahs"))


def _indonesian(folder: Path) -> dict[str, str]:
    return {
        verse_id(surah.attrib["index"], verse.attrib["index"]): verse.attrib["text"]
        for surah in ElementTree.fromstring(INDONESIAN.read(folder))
        for verse in surah
    }
