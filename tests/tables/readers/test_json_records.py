import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib.errors import InputError
from tabwib.tables.columns import find_column, find_text_columns
from tabwib.tables.readers import json_records
from tabwib.tables.writing import write_table
from tests.tables.books.six import CASES, SIX
from tests.tables.whole_table import read_table


def copied(folder, records, suffix):
    lines = "".join(json.dumps(record) + "\n" for record in records)
    (folder / f"in{suffix}").write_text(json.dumps(records) if suffix == ".json" else lines)
    write_table(read_table(folder / f"in{suffix}"), folder / f"out{suffix}")
    content = (folder / f"out{suffix}").read_bytes()
    return json.loads(content) if suffix == ".json" else list(map(json.loads, content.splitlines()))


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
@pytest.mark.parametrize(
    "records",
    [
        [{"id": "007", "day": "2024-03-11", "text": 'a "b" \\ \n\x1b ق'}],
        [{"id": 1}, {"id": "1a"}, {"id": True}, {"id": 2.5}, {"id": None}],
        [{"id": 2**70}, {"id": 1}],
        [{"id": 2**53 + 1}, {"id": 0.5}],
        [{"text": "a"}] * 9 + [{"text": "b", "late": 1}],
        [{"text": "a", "n": None}] * 9 + [{"text": "b", "n": 1}],
        [{"tags": ["a", "b"], "days": ["2024-03-11"]}, {"tags": [], "days": []}],
        [{"meta": {"a": 1}}, {"meta": {"b": [1, "x"]}}],
    ],
)
def test_records_come_out_as_they_went_in(tmp_path, monkeypatch, records, suffix):
    monkeypatch.setattr(json_records, "_BATCH_ROWS", 2)
    assert json.dumps(copied(tmp_path, records, suffix)) == json.dumps(records)


SCALARS = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.floats(-1e30, 1e30)
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=2) | st.dictionaries(st.just("k"), v))


@settings(max_examples=150)
@given(st.lists(st.fixed_dictionaries({"a": VALUES, "ب": SCALARS}), min_size=1, max_size=4))
def test_any_values_survive(tmp_path_factory, records):
    assert copied(tmp_path_factory.getbasetemp(), records, ".jsonl") == records


@pytest.mark.parametrize(
    "content",
    [
        '["a", "b"]',
        '{"content": "Two sayings", "texts": ["a", "b"]}',
        '{"content": "Two sayings", "rows": [{"text": "a"}, {"text": "b"}]}',
        '{"title": "x", "rows": [{"text": "a"}, {"text": "b"}]}',
        '{"text":"a"}\n{"text":"b"}',
    ],
)
def test_other_shapes_of_json(tmp_path, content):
    (tmp_path / "t.json").write_text(content)
    assert read_table(tmp_path / "t.json").to_pydict() == {"text": ["a", "b"]}


@pytest.mark.parametrize(
    "beside",
    [
        {"tags": ["a", "b"]},
        {"tags": [], "days": [1]},
        {"grades": [{"by": "a"}]},
        {"meta": {"n": 1}},
    ],
)
def test_one_record_is_one_row_whatever_else_it_holds(tmp_path, beside):
    record = {"text": "Fasting is a shield", **beside}
    (tmp_path / "t.json").write_text(json.dumps(record))
    write_table(read_table(tmp_path / "t.json"), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == [record]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('{"text": "b', "Line 2 of t.jsonl is not valid JSON"),
        ("7", "Line 2 of t.jsonl is neither"),
        ("null", "Line 2 of t.jsonl is neither"),
        ('{"text": "a", "text": "b"}', "line 2 .* same key twice"),
        ('{"text": ' + "[" * 200_000, "line 2"),
    ],
    ids=["cut short", "number", "null", "key twice", "deep"],
)
def test_a_bad_line_is_named(tmp_path, second, message):
    (tmp_path / "t.jsonl").write_text('{"text": "a"}\n' + second)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "t.jsonl")


def test_hadith_in_chapters_are_rows_with_their_chapters_fields():
    order = [1, 4, 2, 5, 3, 6]
    table = read_table(CASES / "nested.json")
    assert table.to_pydict() == {
        "chapters.name": ["الأول"] * 3 + ["الثاني"] * 3,
        "number": order,
        "text.ar": [SIX[number - 1] for number in order],
    }
    assert find_text_columns(table) == [find_column(table, "text.ar")] == [2]


def test_any_depth_and_any_names_and_an_empty_chapter(tmp_path):
    parts = [
        {"name": "a", "items": [{"said": text} for text in SIX[:2]]},
        {"name": "b", "items": []},
    ]
    (tmp_path / "t.json").write_text(json.dumps([{"name": "I", "parts": parts}]))
    assert read_table(tmp_path / "t.json").to_pydict() == {
        "parent.name": ["I"] * 3,
        "parent.parts.name": ["a", "a", "b"],
        "said": [*SIX[:2], None],
    }


def test_an_object_in_a_row_gives_columns_and_is_written_back_whole(tmp_path):
    records = [
        {
            "arabic": SIX[0],
            "english": {"narrator": "Anas", "text": "Fast"},
            "grades": [{"by": SIX[1] * 2}],
        },
        {"arabic": SIX[1], "english": None},
    ]
    assert copied(tmp_path, records, ".json") == records
    assert read_table(tmp_path / "in.json")["english.text"].to_pylist() == ["Fast", None]
