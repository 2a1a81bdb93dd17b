import csv
import datetime
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.errors import OutputError
from tabwib.tables.writing import SUFFIXES, require_apart, write_table
from tests.tables.whole_table import read_table

TYPED = pa.table(
    {
        "text": pa.array(["قال", None]).dictionary_encode(),
        "count": [-3, None],
        "share": [float("nan"), -0.5],
        "price": [Decimal("1.50"), None],
        "when": [datetime.datetime(2024, 3, 11, 9, 30), None],
        "tags": [["a", "ب"], None],
        "sure": [True, None],
    }
)


def csv_rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def test_csv_has_the_mark_that_excel_needs(tmp_path):
    write_table(pa.table({"id": ["007", "8"], "text": ["قال", 'a, "b"']}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().decode().startswith("\ufeff")
    assert csv_rows(tmp_path / "t.csv") == [["id", "text"], ["007", "قال"], ["8", 'a, "b"']]


def test_formulas_get_an_apostrophe_once_and_numbers_get_none(tmp_path):
    formulas, numbers = (
        ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "- a, b"],
        ["-5", "+1.5e3", "-1,5", "a=b"],
    )
    (note,) = write_table(pa.table({"=x": formulas + numbers}), tmp_path / "t.csv")
    assert "6 cells" in note
    expected = [["'=x"], *(["'" + cell] for cell in formulas), *([cell] for cell in numbers)]
    assert csv_rows(tmp_path / "t.csv") == expected
    assert write_table(read_table(tmp_path / "t.csv"), tmp_path / "again.csv") == []
    assert csv_rows(tmp_path / "again.csv") == expected


def test_types_in_csv_and_json(tmp_path):
    write_table(TYPED, tmp_path / "t.csv")
    assert csv_rows(tmp_path / "t.csv")[1:] == [
        ["قال", "-3", "nan", "1.50", "2024-03-11 09:30:00", '["a", "ب"]', "true"],
        ["", "", "-0.5", "", "", "", ""],
    ]
    write_table(TYPED, tmp_path / "t.json")
    assert [list(row.values()) for row in json.loads((tmp_path / "t.json").read_bytes())] == [
        ["قال", -3, None, 1.5, "2024-03-11 09:30:00", ["a", "ب"], True],
        [None, None, -0.5, None, None, None, None],
    ]


def test_parquet_keeps_its_types(tmp_path):
    table = TYPED.drop_columns("share")
    pq.write_table(table, tmp_path / "in.parquet")
    write_table(read_table(tmp_path / "in.parquet"), tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").equals(table)


@pytest.mark.parametrize("suffix", [".json", ".parquet"])
def test_a_repeated_name_loses_no_column(tmp_path, suffix):
    (note,) = write_table(pa.table([["a"], ["b"]], names=["x", "x"]), tmp_path / f"t{suffix}")
    assert "x 2" in note
    assert read_table(tmp_path / f"t{suffix}").to_pydict() == {"x": ["a"], "x 2": ["b"]}


@pytest.mark.parametrize("suffix", sorted(set(SUFFIXES) - {".json", ".jsonl", ".ndjson"}))
def test_a_table_with_no_rows_keeps_its_header(tmp_path, suffix):
    write_table(pa.table({"id": ["1"], "text": ["a"]}).slice(0, 0), tmp_path / f"t{suffix}")
    assert read_table(tmp_path / f"t{suffix}").to_pydict() == {"id": [], "text": []}


@given(st.lists(st.text(max_size=6), max_size=8), st.sampled_from([",", "\t"]), st.booleans())
def test_pythons_reader_gets_every_cell_back(tmp_path_factory, cells, separator, alone):
    path = tmp_path_factory.getbasetemp() / ("t.csv" if separator == "," else "t.tsv")
    column = pa.array(["cut off", *cells]).slice(1)
    write_table(pa.table([column] * (2 - alone), names=["a", "b"][: 2 - alone]), path)
    rows = csv_rows(path, separator)[1:]
    for cell, row in zip(cells, rows, strict=True):
        assert row[-1] == cell or (cell[0] in "=+-@" and row[-1] == "'" + cell)


def test_the_input_is_known_by_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("text\n")
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for name in ["in.csv", "soft.csv", "hard.csv", "missing/../in.csv"]:
        with pytest.raises(OutputError, match="is the input"):
            require_apart(source, tmp_path / name)
    require_apart(source, tmp_path / "other.csv")
