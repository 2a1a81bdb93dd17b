from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib import limits
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.parts import Parts
from tabwib.classifier.predictions import Predictions
from tabwib.errors import InputError, LimitError
from tabwib.models.interface import Scorer, Scores, Trace, best_only
from tabwib.tables.stream import TableStream
from tabwib.tagging.answers import Counts, answer_columns
from tabwib.tagging.table import Choice, tag_batches, tag_table

VERSES = pa.table(
    {
        "Surah": [1, 1, 1, 2, 3, 3, 3, 3, 1, 1],
        "english": ["he said that it is the truth"] * 10,
        "arabic": ["قال إن هذا هو الحق"] * 10,
    }
)
PASSAGE_SIZES = [3, 3, 3, 1, 4, 4, 4, 4, 2, 2]


@dataclass(frozen=True, eq=False)
class PassageSize(Scorer):
    """Needs two languages, and shows in its answer how many neighbours it was given."""

    languages = ("ar", "en")
    reads_neighbours = True

    def score(self, rows):
        assert rows.texts["ar"].raw[0].as_py().startswith("قال")
        passages = np.arange(len(rows)) if rows.passages is None else rows.passages
        share = 0.5 + np.bincount(passages)[passages] / 100
        probabilities = np.stack([share, 1 - share], axis=1)
        return Scores(probabilities, best_only(probabilities), np.ones(len(rows), np.bool_))

    def trace(self, text, language):
        return Trace([])


NEIGHBOURLY = Classifier("neighbourly", Parts.of(PassageSize(("a", "b"), False)))


def in_batches(table, cuts, classifier):
    bounds = pairwise([0, *sorted(cuts), len(table)])
    stream = TableStream(table.schema, (table.slice(a, b - a) for a, b in bounds))
    return pa.concat_tables(tag_batches(stream, classifier, Choice(), "t.csv", Counts()))


@settings(max_examples=25)
@given(st.lists(st.integers(0, 10), max_size=6))
def test_neighbours_are_whole_wherever_batches_are_cut(cuts):
    tagged = in_batches(VERSES, cuts, NEIGHBOURLY)
    assert tagged["probability"].to_pylist() == pytest.approx(
        [0.5 + n / 100 for n in PASSAGE_SIZES]
    )


@settings(max_examples=10)
@given(st.lists(st.integers(0, 60), max_size=6))
def test_answers_do_not_depend_on_batches(table, classifier, cuts):
    assert in_batches(table, cuts, classifier).equals(tag_table(table, classifier).table)


def test_a_missing_language_or_passage_is_named():
    with pytest.raises(InputError, match="needs one column in each of ar, en"):
        tag_table(VERSES.drop_columns("arabic"), NEIGHBOURLY)
    tagged = tag_table(VERSES.drop_columns("Surah"), NEIGHBOURLY)
    assert "--passage" in tagged.counts.notes[0]


def test_limits_name_the_row_or_column(table, classifier, monkeypatch):
    monkeypatch.setattr(limits, "PASSAGE_ROWS", 3)
    with pytest.raises(LimitError, match='same "Surah"'):
        in_batches(VERSES, [5, 6], NEIGHBOURLY)
    long = pa.table({"text": [*table["text"].to_pylist(), "a" * (limits.TEXT_CHARACTERS + 1)]})
    with pytest.raises(LimitError, match=r"data row 61 of t\.csv"):
        in_batches(long, [20, 40], classifier)


def test_reading_never_runs_far_ahead_of_writing(table, classifier):
    read = []
    stream = TableStream(table.schema, (read.append(n) or table for n in range(20)))
    for written, _ in enumerate(tag_batches(stream, classifier, Choice(), "t.csv", Counts())):
        assert len(read) <= written + 4
    assert len(read) == 20


def test_the_added_columns_worked_by_hand():
    probabilities = np.array([[0.1, 0.3, 0.2, 0.4], [0.9, 0.02, 0.05, 0.03], [0, 0, 0, 0]])
    reasons, review = np.array(["", "", "subject"]), np.array([True, False, True])
    predictions = Predictions(
        tuple("abcd"), (), probabilities, probabilities >= 0.2, reasons, reasons, review
    )
    rows = pa.table(answer_columns(predictions)).to_pylist()
    assert [list(row.values()) for row in rows] == [
        ["d", 0.4, "b", 0.3, "c", 0.2, "b; c", True, None],
        ["a", 0.9, "c", 0.05, "d", 0.03, "", False, None],
        [None, None, None, None, None, None, "", True, "subject"],
    ]


def test_a_passage_is_not_ignored_in_silence(table, classifier):
    counts, stream = Counts(), TableStream(table.schema, iter([table]))
    list(tag_batches(stream, classifier, Choice(["text"], passage="id"), "t.csv", counts))
    assert counts.notes == ["Ignored --passage: this model reads each row without its neighbours."]
