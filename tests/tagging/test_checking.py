import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.errors import InputError
from tabwib.tagging.added_columns import ADDED, added_names, tag_columns
from tabwib.tagging.checking import Checks

SAID = {"topic": "prayer", "review": "true", "no_topic": "", "checked": "false"}
SAID |= {"model_topic": "prayer", "model_review": "true"}


def checks(row):
    return Checks.of(pa.Table.from_pylist([row]))


@pytest.mark.parametrize(
    ("edit", "checked"),
    [
        ({}, False),
        ({"review": "TRUE ", "model_review": "1.0"}, False),
        ({"review": "WAHR", "model_review": "WAHR", "checked": "FALSCH"}, False),
        ({"review": "false", "model_review": "false"}, False),
        ({"topic": " prayer"}, False),
        ({"topic": "'=x", "model_topic": "=x"}, False),
        ({"topic": 7, "model_topic": "7"}, False),
        ({"topic": "fasting"}, True),
        ({"topic": None}, True),
        ({"topic": "fasting", "review": "mended"}, True),
        ({"review": ""}, True),
        ({"review": 0}, True),
        ({"checked": "نعم"}, True),
    ],
)
def test_which_edits_check_a_row(edit, checked):
    assert checks(SAID | edit).checked.tolist() == [checked]


def test_deleting_the_marks_confirms_nothing():
    assert not checks({name: cell for name, cell in SAID.items() if name != "review"}).checked[0]


@pytest.mark.parametrize(
    ("name", "mark"), [("review", "yes"), ("review", "صواب"), ("checked", "?")]
)
def test_a_mark_that_could_mean_either_is_refused(name, mark):
    with pytest.raises(InputError, match=f'Data row 1 has ".*" under "{name}"'):
        checks(SAID | {name: mark})


@pytest.mark.parametrize(
    ("edit", "checked"),
    [
        ({}, False),
        ({"probability": "0,41"}, True),
        ({"probability": "0.41", "review": "true"}, False),
        ({"probability": ""}, True),
        ({"topic": "faith"}, True),
        ({"no_topic": "subject", "review": "true"}, True),
        ({"checked": "true"}, True),
    ],
)
def test_what_a_file_of_the_first_release_gives_away(edit, checked):
    row = {"topic": "prayer", "probability": "0.9", "topic_2nd": "faith", "review": "false"}
    assert checks(row | {"no_topic": ""} | edit).checked.tolist() == [checked]


OWN = ["text", "Topic", "suggested_topic", "review", "checked", "probability", "tagged by"]


@given(st.lists(st.sampled_from(OWN), unique=True), st.randoms())
def test_the_added_columns_are_found_again_wherever_they_are_moved(own, chance):
    assert tag_columns(own) == {}
    added = added_names(own)
    names = chance.sample([*own, *added.values()], len(own) + len(ADDED))
    assert {name: names[at] for name, at in tag_columns(names).items()} == added
    assert added_names(names) == added
