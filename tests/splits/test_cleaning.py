from collections import defaultdict
from itertools import product

import pyarrow as pa
import pytest

from tabwib.errors import InputError
from tabwib.splits.cleaning import strict_in, with_groups
from tabwib.splits.task import links_within
from tabwib.text.chain import in_matn
from tabwib.text.texts import Texts


def test_the_counts_are_the_documented_ones(hadith):
    assert (len(hadith), len(hadith["group"].unique())) == (33009, 20101)


def test_chain_and_body_rejoin_to_the_text(hadith):
    for row in hadith.to_pylist():
        assert row["chain_ar"] + row["body_ar"] == row["text_ar"]
        assert row["chain_en"] + row["body_en"] == row["text_en"]


def test_duplicates_are_mutual_and_within_a_group(hadith):
    rows = {row["id"]: row for row in hadith.select(["id", "group", "duplicates"]).to_pylist()}
    assert "muslim:6601" in rows["muslim:6598"]["duplicates"]
    for name, row in rows.items():
        for other in row["duplicates"]:
            assert name in rows[other]["duplicates"]
            assert rows[other]["group"] == row["group"]


def test_no_arabic_report_is_repeated_in_another_group(hadith):
    groups = defaultdict(set)
    tokens = Texts(hadith["text_ar"]).tokens
    bodies = tokens.keep(in_matn(tokens, "ar")).lists()
    for words, group in zip(bodies, hadith["group"].to_pylist(), strict=True):
        # Shorter ones are pointers, such as "likewise".
        if len(words) >= 4:
            groups[tuple(words)].add(group)
    assert [words for words, found in groups.items() if len(found) > 1] == []


def test_an_excerpt_that_shows_only_in_another_language_is_kept_apart():
    words = ["".join(letters) for letters in product("بتجدرسفقلمن", repeat=3)]
    urdu = [words[:60], words[10:25], *(words[i : i + 20] for i in range(100, 500, 20))]
    english = [f"{chr(97 + row)}x {chr(97 + row)}y" for row in range(len(urdu))]
    table = pa.table({"id": english, "text_ur": list(map(" ".join, urdu))})
    table = with_groups(table, {"en": Texts(english)})
    assert links_within(table, "same_report").tolist() == []
    assert links_within(strict_in(table, "ur"), "same_report").tolist() == [[0, 1]]
    with pytest.raises(InputError, match="strict_in has id"):
        strict_in(table, "id")
