import math
import random

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.search.alphabet import Codes, idf
from tabwib.search.differences import differences
from tabwib.search.entries import PackedEntries
from tabwib.search.postings import STEMS, Postings


@given(st.lists(st.text() | st.none(), min_size=1, max_size=8), st.integers(1, 40))
def test_packed_entries_give_back_each_string(strings, times):
    strings *= times
    packed = PackedEntries.of(pa.array(strings, pa.string()))
    assert [packed[row] for row in range(len(strings))] == [text or "" for text in strings]


def test_the_postings_score_by_the_formula_of_bm25():
    rng = random.Random(0)
    rows = ["".join(rng.choices("abcdefghij", k=rng.randint(1, 12))) for _ in range(50)]
    terms, mean = Codes.of(rows), sum(map(len, rows)) / len(rows)
    weights = idf(np.bincount(terms.marks(128).indices, minlength=128), len(rows))
    postings = Postings.of(terms.counts(128), weights, terms, terms.lengths / mean)
    holders = sum("c" in row for row in rows)
    rarity = math.log(1 + (len(rows) - holders + 0.5) / (holders + 0.5))
    found = postings.best(Codes.of(["c"]), Codes.of(["c"]), np.array([50]), None)
    assert len(found) == holders
    for row, score in zip(found.rows, found.scores, strict=True):
        count, damping = rows[row].count("c"), 1 - STEMS.b + STEMS.b * len(rows[row]) / mean
        expected = rarity * count * (STEMS.k1 + 1) / (count + STEMS.k1 * damping)
        assert score == pytest.approx(expected, abs=0.051)


SOURCE = "A traveller came. Do not sell the dates before they ripen, nor the grain. Then he left."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("do not SELL the dates, before they ripen", []),
        ("sell the dates before they ripen", [("", "not", True)]),
        (
            "Do not sell ripe dates after they ripen",
            [("ripe", "the", False), ("after", "before", False)],
        ),
        ("not sell the dates before they rot", [("rot", "ripen", False)]),
        ("never sell the dates before they ripen", [("never", "not", False)]),
    ],
)
def test_only_the_quoted_part_of_a_source_is_compared(text, expected):
    found = differences(text, SOURCE, "en")
    assert [(one.typed, one.source, one.negation) for one in found] == expected
