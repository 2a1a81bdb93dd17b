import json
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.corpora.alignment import align, heaviest_increasing
from tabwib.corpora.citations import Citation, sure_numbers, with_citations
from tabwib.corpora.collections import COLLECTIONS, keys_for
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.names import label_names
from tabwib.corpora.numbered import read_numbered
from tabwib.corpora.sources import QURANGO


@pytest.fixture(scope="module")
def cited(sources):
    return with_citations(read_hadith(sources), read_numbered(sources, keys_for("six")))


def row_of(table, id_):
    return table.filter(pc.field("id") == id_).to_pylist()[0]


def test_every_collection_is_read_in_order_and_without_grades(sources):
    rows = Counter()
    for key, collection in COLLECTIONS.items():
        table = read_numbered(sources, [key])
        numbers = [int(number) for number in table["number"].drop_null().to_pylist()]
        assert numbers == sorted(numbers)
        assert len(table["id"].unique()) == len(table)
        assert "status" not in table.column_names
        rows[collection.use] += len(table)
    assert rows == {"six": 33870, "ordered": 81764, "reserved": 6316, "search": 14542}


def test_the_texts_are_the_sources_own(sources):
    given = json.loads(QURANGO.read(sources, "Shamail-e-Tirmazi.json"))
    table = read_numbered(sources, ["shamail"])
    assert set(table["text_ar"].to_pylist()) == {row["hadith_title"] for row in given}
    assert set(table["text_ur"].to_pylist()) == {row["urdu_translation"] for row in given}


def test_a_users_label_is_not_taken_for_a_collection():
    assert label_names("adab").en == "adab"
    assert label_names("nasai").en == "Sunan al-Nasa'i"


def test_citing_changes_no_row(cited, sources):
    plain = read_hadith(sources)
    assert cited.select(plain.column_names).equals(plain)


@pytest.mark.parametrize(
    ("in_book", "collection", "english", "urdu", "worded"),
    [
        ("Book 1, Hadith 1", "bukhari", "intentions", "نیت", "Sahih al-Bukhari 1"),
        ("Book 30, Hadith 13", "bukhari", "forged speech", "جھوٹ", "Sahih al-Bukhari 1903"),
        (
            "Book 2, Hadith 1",
            "muslim",
            "half of faith",
            "ایمان",
            "Sahih Muslim, Book 2, Hadith 1 (534 in the qurango numbering)",
        ),
    ],
)
def test_well_known_hadith_have_their_citations(cited, in_book, collection, english, urdu, worded):
    where = (pc.field("collection") == collection) & (pc.field("in_book") == in_book)
    [row] = cited.filter(where).to_pylist()
    assert english in " ".join(row["text_en"].split())
    assert urdu in row["text_ur"]
    assert Citation.of(row).worded() == worded
    assert row["url"] == f"https://sunnah.com/{collection}/{row['book_id']}/{in_book.split()[-1]}"


def test_an_introduction_at_the_end_of_its_file_is_numbered_first_and_has_no_link(cited):
    assert row_of(cited, "ibnmajah:1")["number"] == "267"
    assert row_of(cited, "ibnmajah:4080")["number"] == "1"
    apart = cited.filter(pc.field("book_id") <= 0)
    assert apart["in_book"].null_count == apart["url"].null_count == len(apart) > 0


@pytest.mark.parametrize("key", keys_for("six"))
def test_most_rows_have_a_number_and_none_shares_it(cited, key):
    rows = cited.filter(pc.field("collection") == key)
    numbers = rows["number"].drop_null()
    assert len(numbers.unique()) == len(numbers) >= 0.93 * len(rows)


def test_repeats_are_told_apart_by_their_order():
    a, b, c, d = (" ".join(letter + other for other in "klmnop") for letter in "abcd")
    texts, others = [c, a, d, a, b, "nothing like them"], [a, b, "one more", c, a, d]
    books = np.array([2, 2, 2, 1, 1, 1])
    aligned = align(pa.chunked_array([texts]), books, pa.chunked_array([others]))
    assert aligned.tolist() == [3, 4, 5, 0, 1, -1]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(1, 9)), max_size=7))
def test_the_chain_is_the_heaviest_that_rises(points):
    def rises(chain):
        return all(p[0] < q[0] and p[1] < q[1] for p, q in pairwise(chain))

    subsets = (c for n in range(len(points) + 1) for c in combinations(sorted(points), n))
    best = max(sum(p[2] for p in chain) for chain in subsets if rises(chain))
    chain = [points[i] for i in heaviest_increasing(*np.array(points, int).reshape(-1, 3).T)]
    assert rises(chain)
    assert sum(p[2] for p in chain) == best


@pytest.mark.parametrize(
    ("given", "sure"),
    [
        ([1, 2, 4, 5], [1, 2, 4, 5]),
        ([1, 0, 0, 4], [1, 2, 3, 4]),
        ([1, 0, 4, 5], [1, 0, 4, 5]),
        ([1, 3, 4, 0, 5, 6], [1, 0, 0, 0, 5, 6]),
    ],
)
def test_a_number_is_sure_or_absent(given, sure):
    assert sure_numbers(np.array(given)).tolist() == sure


def test_a_reference_names_any_scheme_but_the_usual_one():
    assert Citation("bukhari", in_book="Book 2, Hadith 24").worded() == (
        "Sahih al-Bukhari, Book 2, Hadith 24"
    )
    assert Citation("adab", "12", "qurango").worded() == (
        "Al-Adab al-Mufrad (12 in the qurango numbering)"
    )
    assert Citation("nasai", "3106", "qurango", "Book 25, Hadith 20").worded("ar") == (
        "سنن النسائي، الكتاب 25، الحديث 20 (3106 بترقيم qurango)"
    )
