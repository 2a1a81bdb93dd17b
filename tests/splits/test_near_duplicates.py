import math
import random
from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.splits.near_duplicates import near_duplicates
from tabwib.text.chain import in_matn
from tabwib.text.texts import Texts

WORDS = ["".join(letters) for letters in product("bdfgkptvz", "aeiou", "gkptvz", "aeiou")]


def grouped(**columns):
    return near_duplicates({language: Texts(texts) for language, texts in columns.items()})


def chatter(rows, words=WORDS, length=12, seed=0):
    draw = random.Random(seed)
    return [" ".join(draw.choices(words, k=length)) for _ in range(rows)]


def brute_force(texts, language):
    """Each pair's cosine on rare terms and its overlap, by the documented rules and Python sets."""
    bodies = texts.tokens.keep(in_matn(texts.tokens, language)).lists()
    sets = [{*words, *pairwise(words)} for words in bodies]
    counts = Counter(term for terms in sets for term in terms)
    lone = 0.6 * (1 - len(sets) / 20000)
    squares = {
        term: ((math.log(len(sets) / count) + 1) * (lone if count == 1 else count <= 50)) ** 2
        for term, count in counts.items()
    }
    norms = [math.sqrt(sum(map(squares.get, terms))) for terms in sets]
    similar, alike = set(), set()
    for a, b in combinations(range(len(sets)), 2):
        shared = sets[a] & sets[b]
        overlap = len(shared) / math.sqrt(len(sets[a]) * len(sets[b]) or 1)
        cosine = sum(map(squares.get, shared)) / (norms[a] * norms[b] or 1)
        if cosine >= 0.6 and len(shared) >= 2 and overlap >= 0.125:
            similar.add((a, b))
        if overlap >= 0.8:
            alike.add((a, b))
    return similar, alike


@pytest.mark.parametrize("language", ["ar", "en"])
def test_real_hadith_are_linked_as_comparing_every_pair_links_them(hadith, language, monkeypatch):
    monkeypatch.setattr("tabwib.splits.term_sets.BLOCK", 128)
    monkeypatch.setattr("tabwib.splits.term_sets.BLOCK", 16)
    start = hadith["id"].to_pylist().index("nasai:1600")
    texts = Texts(hadith[f"text_{language}"][start : start + 600])
    similar, alike = brute_force(texts, language)
    found = near_duplicates({language: texts})
    links = set(map(tuple, found.links.tolist()))
    assert len(similar) > 50
    assert similar <= links <= similar | alike
    members = [{row} for row in range(600)]
    for a, b in links:
        joined = members[a] | members[b]
        members = [joined if row in joined else own for row, own in enumerate(members)]
    assert [set(np.flatnonzero(found.groups == group)) for group in found.groups] == members


@pytest.mark.parametrize(
    "texts",
    [
        ["fasting rules", "fasting times"],
        ["Fasting is a shield", "Camels wander far when fasting"],
        ["The Prophet said pray at dawn", "The Prophet said feed your camels well"],
    ],
)
@pytest.mark.parametrize("others", [0, 30, 1000])
def test_a_shared_word_or_formula_does_not_link(texts, others):
    groups = grouped(en=texts + [f"The Prophet said {text}" for text in chatter(others)]).groups
    assert groups[0] != groups[1]


def test_one_rare_word_does_not_link_in_a_large_table():
    groups = grouped(id=["puasa wajib", "puasa sunah", *chatter(20000, length=2)]).groups
    assert groups[0] != groups[1]


def test_a_retelling_is_linked_in_a_table_of_three():
    texts = [
        "Whoever forgets and eats while fasting should complete his fast, for Allah has fed him",
        "Give the worker his wages before his sweat dries",
        "He who forgets and eats while fasting should complete his fast, for Allah has fed him so",
    ]
    assert grouped(en=texts).links.tolist() == [[0, 2]]


@pytest.mark.parametrize("count", [2, 20, 21, 50, 51, 3000])
def test_any_number_of_copies_and_their_retelling_are_one_group(count):
    retelling = " ".join([*WORDS[:14], "quite", "otherwise", "told", *WORDS[17:20]])
    copies = [" ".join(WORDS[:20]), " ".join(WORDS[:20]).upper() + "!"] * count
    found = grouped(en=[*copies[:count], retelling, *chatter(100)])
    assert found.groups.tolist() == [0] * (count + 1) + list(range(1, 101))
    assert len(found.links) <= 11 * count


def test_many_copies_that_each_differ_by_a_word_are_one_group():
    found = grouped(en=[" ".join([*WORDS[:20], word]) for word in WORDS[20:1020]])
    assert set(found.groups) == {0}
    assert len(found.links) <= 24 * 1000


def test_short_texts_of_common_words_are_linked_only_to_their_copies():
    texts = [" ".join(words) for words in combinations(WORDS[:8], 3)]
    texts = texts * 2 + chatter(400, WORDS[:8], length=30)
    groups = grouped(id=texts).groups
    assert groups[:56].tolist() == groups[56:112].tolist() == list(range(56))


def test_the_chain_neither_links_nor_parts():
    one = "حدثنا قتيبة بن سعيد حدثنا الليث عن ابن شهاب عن سعيد بن المسيب عن أبي هريرة قال"
    other = "أخبرنا محمد بن بشار حدثنا يحيى عن شعبة عن قتادة عن أنس قال"
    shield, faith = "قال رسول الله الصيام جنة فلا يرفث", "قال رسول الله الحياء شعبة من الإيمان"
    texts = [f"{one} {shield}", f"{one} {faith}", f"{other} {shield}"]
    assert grouped(ar=texts).links.tolist() == [[0, 2]]


def test_either_language_links_and_a_missing_one_does_not():
    a, b, c, d, e = chatter(5)
    found = grouped(en=[a, a, b, "", "", c], id=[d, e, e, b, c, ""])
    assert found.groups.tolist() == [0, 0, 0, 1, 2, 3]


@pytest.mark.parametrize("texts", [[], [""], ["", None, " ", "...", "...", "word"]])
def test_empty_texts_stay_alone(texts):
    found = grouped(en=texts)
    assert found.groups.tolist() == list(range(len(texts)))
    assert found.links.shape == (0, 2)


@given(st.lists(st.lists(st.sampled_from(WORDS[:5]), max_size=6).map(" ".join), max_size=70))
def test_equal_texts_share_a_group_and_links_are_ordered_and_repeatable(texts):
    found = grouped(id=texts)
    links = list(map(tuple, found.links.tolist()))
    assert links == sorted(set(links))
    assert all(a < b and found.groups[a] == found.groups[b] for a, b in links)
    for text in filter(None, texts):
        assert len({g for g, other in zip(found.groups, texts, strict=True) if other == text}) == 1
    assert np.array_equal(grouped(id=texts).links, found.links)
