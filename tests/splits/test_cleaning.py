from collections import defaultdict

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
