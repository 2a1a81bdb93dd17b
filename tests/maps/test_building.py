from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib import store
from tabwib.errors import InputError, LimitError
from tabwib.limits import TEXT_CHARACTERS
from tabwib.maps import building
from tabwib.maps.building import build_map
from tabwib.maps.hadith import hadith_map
from tabwib.maps.text_map import TextMap


@pytest.fixture(scope="module")
def text_map(made_up):
    return build_map(*made_up)


def members(text_map):
    return [text_map.rows_of(node).tolist() for node in range(-1, text_map.size**2)]


def test_each_node_holds_one_subject_and_is_named_and_coloured_by_it(text_map, made_up, subjects):
    texts, labels = made_up
    filled = [
        (n, rows) for n, rows in zip(text_map.nodes, members(text_map)[1:], strict=True) if rows
    ]
    assert len(filled) > len(subjects)
    for node, rows in filled:
        (label,) = {labels[row] for row in rows}
        assert text_map.topics.en[node.topic].lower() == label
        assert node.shares == ((node.topic, len(rows)),)
        assert node.keywords
        for word, count in node.keywords.items():
            assert set(word.split()) <= {*subjects[label], "and", "the"}
            assert count == sum(word in texts[row] for row in rows)


def test_labels_have_no_part_in_the_layout(text_map, made_up):
    unlabelled = build_map(made_up[0])
    assert members(unlabelled) == members(text_map)
    assert not unlabelled.to_json()["labelled"]
    for node in unlabelled.nodes:
        assert (node.topic is None) == (not node.keywords)
    assert len(unlabelled.topics.en) >= 3


def test_a_text_lands_where_it_was_placed(text_map, made_up):
    for row in range(0, 180, 20):
        assert row in text_map.rows_of(text_map.locate(made_up[0][row]))
    for text in ["", "a submarine", "قرأت كلمة gold في كتاب عن المعادن"]:
        assert text_map.locate(text) is None


def test_no_row_is_lost_or_changed(made_up):
    odd = [None, "", "  ", "the and of", "الصلاة في المسجد"]
    texts = [*odd, *made_up[0][:30], "  <b>gold</b>\n\u200fand =silver\t"]
    text_map = build_map(texts)
    listed = [text for node in range(-1, 9) for text in text_map.texts_json(node, 0, 99)]
    assert sorted((text["row"], text["text"]) for text in listed) == [
        (row, text or "") for row, text in enumerate(texts, 1)
    ]
    assert (members(text_map)[0], text_map.placed) == ([0, 1, 2, 3, 4], 31)


def test_texts_come_most_typical_first_and_in_pages(text_map, made_up):
    distances = text_map.model.place(building.Texts(made_up[0])).distances
    for node, rows in enumerate(members(text_map)[1:]):
        assert np.all(np.diff(distances[rows]) >= 0)
        assert [text["row"] - 1 for text in text_map.texts_json(node, 2, 3)] == rows[2:5]


def test_texts_beyond_the_sample_are_placed_and_counted(made_up, monkeypatch):
    monkeypatch.setattr(building, "SAMPLE", 60)
    whole = build_map(*made_up)
    monkeypatch.setattr(building, "_BATCH", 50)
    batched = build_map(*made_up)
    assert (batched.placed, batched.size) == (180, 3)
    assert batched.to_json() == whole.to_json()


def test_a_text_may_have_several_labels_or_none():
    labels = [["b", "a", "b"], "a", None, [], float("nan")]
    text_map = build_map(["gold coins", "gold rings", "new moon", "full moon", "moon"], labels)
    assert text_map.topics.en == ["a", "b"]
    assert text_map.filings.toarray().tolist() == [[1, 1], [1, 0], [0, 0], [0, 0], [0, 0]]


def test_saving_and_loading_changes_nothing(text_map, tmp_path):
    store.save(text_map, tmp_path / "map")
    loaded = store.load(tmp_path / "map", TextMap)
    assert loaded.to_json() == text_map.to_json()
    assert loaded.texts_json(0) == text_map.texts_json(0)
    assert loaded.locate("gold for the poor") == text_map.locate("gold for the poor") is not None


@pytest.mark.parametrize(
    ("language", "word"), [("ar", "الكتاب"), ("en", "Scripture"), ("id", "beriman")]
)
def test_verses_are_mapped_in_their_own_language(quran, language, word):
    text_map = build_map(quran[f"text_{language}"].to_pylist()[:200])
    assert text_map.language == language
    assert any(word in keyword for node in text_map.nodes for keyword in node.keywords)
    leading = [next(iter(node.keywords)) for node in text_map.nodes if len(node.keywords) > 5]
    assert len(set(leading)) == len(leading) > 10


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "texts", [["gold"] * 3, ["gold and silver"] * 50, ["gold", "moon", "noon"], ["x" * 9999] * 3]
)
def test_a_handful_of_texts_or_one_text_repeated_still_makes_a_map(texts):
    assert build_map(texts).placed == len(texts)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "at least 3 texts with words, and found 0"),
        (["gold", "123", "", "moon"], {}, "found 2"),
        (["the", "and", "of"], {}, "stop words aside"),
        (["Молитва в мечети"] * 3, {}, "give the language"),
        (["the gold"] * 3, {"language": "ar"}, r"language \(ar\)"),
        (["gold"] * 3, {"language": "fr"}, "ar, en, id or ur"),
        (["gold"] * 3, {"size": 1}, "from 2 to 20"),
        (["gold"] * 3, {"labels": ["a"]}, "3 texts but 1 rows"),
        ("gold and silver", {}, "not one string"),
    ],
)
def test_errors_name_their_cause(texts, options, message):
    with pytest.raises(InputError, match=message):
        build_map(texts, **options)


def test_bad_requests_are_refused(text_map):
    with pytest.raises(LimitError, match="Text 2 "):
        build_map(["gold", "x" * (TEXT_CHARACTERS + 1), "moon"])
    with pytest.raises(LimitError):
        text_map.locate("x" * (TEXT_CHARACTERS + 1))
    with pytest.raises(InputError, match="no node 999"):
        text_map.texts_json(999)
    with pytest.raises(InputError, match="negative"):
        text_map.texts_json(0, -1)
    with pytest.raises(InputError, match="in ar, en, ur, not 'id'"):
        hadith_map("id")


PIECES = st.sampled_from(["gold ", "the ", "الصَّلَاةُ ", "ﷺ", "\n", "ﻻ", "ﷲ ", "\ufe76", "al-"])


@settings(max_examples=40)
@given(
    st.lists(
        st.lists(PIECES | st.text(max_size=4), max_size=6).map("".join), min_size=4, max_size=8
    ),
    st.sampled_from(["ar", "en", None]),
)
def test_any_texts_give_a_whole_map_or_a_typed_error(texts, language):
    with suppress(InputError):
        text_map = build_map(texts, language=language)
        assert sorted(text_map.order) == list(range(len(texts)))
        assert all(word.strip() for node in text_map.nodes for word in node.keywords)


@pytest.mark.parametrize(
    ("language", "text", "topic"),
    [
        ("en", "He fasted the month of Ramadan, and broke his fast at sunset.", "Fasting"),
        ("ar", "طاف بالبيت وبين الصفا والمروة في الحج والعمرة", "Hajj"),
    ],
)
def test_a_sentence_lands_among_hadith_on_its_topic(sources, language, text, topic):
    text_map = hadith_map(language)
    node = text_map.locate(text)
    assert text_map.topics.en[text_map.nodes[node].topic] == topic
    assert text_map.placed > 30_000
    assert text_map.texts_json(node)[0]["source"]["en"].startswith(("Sahih", "Sunan", "Jami"))
