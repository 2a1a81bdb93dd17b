import gzip
import json
import os
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest

from tabwib.corpora.cross_references import is_cross_reference
from tabwib.corpora.download import fetch
from tabwib.corpora.hadith import book_topics, read_hadith
from tabwib.corpora.names import SUBJECTS, TOPICS, label_names
from tabwib.corpora.quran import BASMALA, with_basmala
from tabwib.corpora.sources import COLLECTION_FILES, THEMES
from tabwib.corpora.themes import read_themes, with_themes


@pytest.fixture(scope="module")
def every_hadith(sources):
    return read_hadith(sources)


def test_every_hadith_is_read_once(every_hadith):
    assert Counter(every_hadith["collection"].to_pylist()) == {
        "bukhari": 7277,
        "muslim": 7459,
        "abudawud": 5276,
        "nasai": 5768,
        "ibnmajah": 4345,
        "tirmidhi": 4053,
    }
    assert len(every_hadith["id"].unique()) == 34178


def test_the_text_is_the_sources_own(every_hadith, sources):
    given = json.loads(gzip.decompress(COLLECTION_FILES["nasai"].read(sources)))["hadiths"]
    rows = [row for row in every_hadith.to_pylist() if row["collection"] == "nasai"]
    assert [row["text_ar"] for row in rows] == [hadith["arabic"] for hadith in given]
    for row, hadith in zip(rows, given, strict=True):
        assert row["text_en"].startswith(hadith["english"]["narrator"])
        assert row["text_en"].endswith(hadith["english"]["text"])


def test_each_mapped_book_exists_the_unnumbered_one_too(every_hadith):
    books = every_hadith.group_by(["collection", "book_id", "topic"]).aggregate([]).to_pylist()
    found = {(book["collection"], book["book_id"]): book["topic"] for book in books}
    assert len(found) == 336
    assert {book: topic for book, topic in found.items() if topic} == book_topics()
    assert len(book_topics()) == 314
    assert set(book_topics().values()) == set(TOPICS)
    assert (found["bukhari", 30], found["bukhari", 1]) == ("fasting", None)
    assert ("nasai", -1) in found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This has been narrated by Hisham with the same chain of transmitters.", True),
        ("See translation for hadith 484 above", True),
        ("(Another chain) with similar meaning.", True),
        (" \n", True),
        ('With the same chain of transmitters, he added: "Feed the hungry."', False),
        ("By another chain he reported that the fast ends at sunset.", False),
        (
            "The Prophet used to break his fast with dates before he prayed. A similar report.",
            False,
        ),
        ("Fasting is a shield.", False),
        ("By another chain of narrators: " + "he went on to tell the whole story. " * 6, False),
    ],
)
def test_a_cross_reference_is_a_short_pointer_or_nothing(text, expected):
    assert is_cross_reference(pa.table({"text_en": [text]})).to_pylist() == [expected]


def test_the_verses_are_in_order_with_their_own_translations(quran):
    rows = quran.to_pylist()
    places = [(row["surah"], row["verse"]) for row in rows]
    assert places == sorted(set(places))
    assert len(places) == 6236
    assert all(all(row.values()) for row in rows)
    fasting = rows[places.index((2, 183))]
    assert "الصيام" in fasting["text_ar"]
    assert "fasting" in fasting["text_en"]
    assert "berpuasa" in fasting["text_id"]


def test_with_the_basmala_the_counts_are_the_notebooks(quran):
    texts = with_basmala(quran)["text_ar"].to_pylist()
    words = " ".join(texts).split()
    assert (len(words), len(set(words))) == (78245, 14870)
    assert Counter(quran["revelation"].to_pylist()) == {"meccan": 4613, "medinan": 1623}
    assert sum(text.startswith(f"{BASMALA} ") for text in texts) == 112


def test_the_subject_index_makes_fifty_named_labels(sources, quran):
    verses = with_themes(quran, read_themes(sources))
    counts = Counter(label for row in verses["labels"].to_pylist() for label in row or ())
    assert verses["id"].equals(quran["id"])
    assert len(verses) - verses["labels"].null_count == 4598
    assert set(counts) == set(SUBJECTS)
    assert len(counts) == 50
    assert min(counts.values()) >= 30


@pytest.mark.parametrize(("which", "verses", "labels"), [("eight", 4747, 8), ("fifteen", 6236, 15)])
def test_an_opt_in_label_set_joins_the_verses(which, verses, labels, quran, tmp_path):
    mirror = os.environ.get("TABWIB_MIRROR")
    if not mirror or not (Path(mirror) / THEMES[which][0].file).is_file():
        pytest.skip("Opt-in: TABWIB_MIRROR does not hold it.")
    fetch(THEMES[which], tmp_path)
    cells = with_themes(quran, read_themes(tmp_path, which))["labels"].drop_null().to_pylist()
    assert (len(cells), len({label for cell in cells for label in cell})) == (verses, labels)


def test_a_label_has_two_names_and_an_unknown_one_is_its_own():
    assert label_names("fasting") == ("Fasting", "الصيام")
    assert label_names("gardening") == ("gardening", "gardening")


def test_the_surahs_names_are_spelt_rightly(quran):
    rows = quran.select(["surah", "surah_romanised", "surah_en", "surah_ar"]).to_pylist()
    names = {row.pop("surah"): tuple(row.values()) for row in rows}
    assert names[48] == ("Al-Fath", "The Victory", "الفتح")
    assert names[55] == ("Ar-Rahman", "The Beneficent", "الرحمن")
    assert names[82] == ("Al-Infitar", "The Cleaving", "الانفطار")
    assert len({romanised for romanised, _, _ in names.values()}) == 114
