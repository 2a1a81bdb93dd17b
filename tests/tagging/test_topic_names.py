import pytest

from tabwib.corpora.names import EIGHT_THEMES, FIFTEEN_THEMES, SUBJECTS, TOPICS, label_names
from tabwib.tagging.topic_names import as_topics, topic_finder

SUGGESTED = [
    ["prayer"],
    ["jihad"],
    ["fasting"],
    ["trade"],
    ["hajj"],
    ["faith"],
    ["oaths_vows"],
] * 20


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("pryer", "prayer"),
        ("haj", "hajj"),
        ("الجهاد", "jihad"),
        ("كتاب البيوع", "trade"),
        ("The Book of Fasting", "fasting"),
        ("كتاب الإيمان", "faith"),
        ("الصيامم", "fasting"),
    ],
)
def test_a_slip_or_a_short_name_is_read_as_its_topic_with_a_note(typed, label):
    rows, (note,) = as_topics([[typed], *SUGGESTED])
    assert rows == [[label], *SUGGESTED]
    assert f'"{typed}" as {label}' in note


@pytest.mark.parametrize(
    ("typed", "count"), [("travel", 1), ("night prayer", 1), ("صلاة الليل", 1), ("feasting", 5)]
)
def test_a_topic_of_ones_own_is_kept(typed, count):
    rows = [[typed]] * count + SUGGESTED
    assert as_topics(rows) == (rows, [f'Read as topics of your own: "{typed}".'])


def test_fasting_has_two_arabic_names():
    assert as_topics([["الصوم"], ["الصيام"], ["fasting"]]) == ([["fasting"]] * 3, [])


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("الأيمان", "oaths_vows"),
        ("كتاب الأيمان", "oaths_vows"),
        ("الإيمان", "faith"),
        ("الايمان", "faith"),
    ],
)
def test_oaths_are_not_taken_for_faith(typed, label):
    assert as_topics([[typed], ["faith"], ["oaths_vows"]])[0][0] == [label]


@pytest.mark.parametrize("heading", ["", "كتاب "])
@pytest.mark.parametrize(("typed", "other"), [("الأيمان", "faith"), ("الإيمان", "oaths_vows")])
def test_the_name_of_a_topic_that_the_table_lacks_is_no_slip(heading, typed, other):
    assert as_topics([[heading + typed]] + [[other]] * 12)[0][0] == [heading + typed]


@pytest.mark.parametrize(
    ("typed", "label"), [("الأمارة", "governance"), ("الإيمان والنذور", "oaths_vows")]
)
def test_a_misplaced_hamza_is_passed_over_where_it_names_nothing_else(typed, label):
    assert as_topics([[typed], [label], ["faith"]])[0][0] == [label]


@pytest.mark.parametrize("labels", [TOPICS, SUBJECTS, EIGHT_THEMES, FIFTEEN_THEMES])
def test_every_name_leads_to_its_own_label(labels):
    find = topic_finder(labels)
    for label in labels:
        rows = [[name] for name in (label, *label_names(label))]
        assert {find(name) for (name,) in rows} == {label}
        assert as_topics(rows + [[other] for other in labels])[0][:3] == [[label]] * 3


@pytest.mark.parametrize("label", ["knowledge", "ilmu", "sciences", "Knowledge"])
def test_a_name_in_several_label_sets_means_the_label_that_the_table_uses(label):
    assert as_topics([["Knowledge"], [label], [label]])[0] == [[label]] * 3
