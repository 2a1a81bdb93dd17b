import json
import uuid
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tabwib.errors import InputError
from tabwib.tables.cells import as_text, cell_text
from tabwib.tables.writing import write_table
from tests.tables.whole_table import read_table

CASES = Path(__file__).parents[1] / "cases"
MOMENT = 1_700_000_000_123_456_789
ID = uuid.UUID(int=7)
CELLS = [
    (MOMENT, pa.timestamp("ns", "Asia/Riyadh"), "2023-11-15 01:13:20.123456789+03:00"),
    (1_700_000_000, pa.timestamp("s", "-05:00"), "2023-11-14 17:13:20-05:00"),
    (1_700_000_000 * 10**9, pa.timestamp("ns"), "2023-11-14 22:13:20"),
    (3_600_000_000_001, pa.time64("ns"), "01:00:00.000000001"),
    (90 * 10**9 + 1, pa.duration("ns"), "0:01:30.000000001"),
    (90, pa.duration("s"), "0:01:30"),
    (-90, pa.duration("s"), "-1 day, 23:58:30"),
    (ID.bytes, pa.uuid(), str(ID)),
    ([1.5, float("nan")], pa.list_(pa.float64()), "[1.5, null]"),
    ([MOMENT], pa.list_(pa.timestamp("ns")), '["2023-11-14 22:13:20.123456789"]'),
    ({"at": 1}, pa.struct({"at": pa.duration("ns")}), '{"at": "0:00:00.000000001"}'),
]


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".jsonl", ".parquet"])
def test_every_type_of_parquet_can_be_written_whole(tmp_path, suffix):
    columns = {
        f"c{at}": pa.array([value, None], type_) for at, (value, type_, _) in enumerate(CELLS)
    }
    pq.write_table(pa.table({"text": ["a", "b"], **columns}), tmp_path / "in.parquet")
    write_table(read_table(tmp_path / "in.parquet"), tmp_path / f"out{suffix}")
    if suffix == ".jsonl":
        lines = (tmp_path / "out.jsonl").read_text().splitlines()
        rows = [json.loads(line, parse_constant=pytest.fail).values() for line in lines]
        written = [list(map(cell_text, cells)) for cells in zip(*rows, strict=True)]
    else:
        table = read_table(tmp_path / f"out{suffix}")
        written = [as_text(cells).to_pylist() for cells in table.columns]
    assert [[first.lstrip("'"), second] for first, second in written[1:]] == [
        [text, ""] for *_, text in CELLS
    ]


def test_nanoseconds_reach_a_workbook(tmp_path):
    write_table(read_table(CASES / "nanoseconds.parquet"), tmp_path / "t.xlsx")
    added = read_table(tmp_path / "t.xlsx")["added"].to_pylist()
    assert added == ["2023-11-14 22:13:20.123456789"] * 6


def test_an_unknown_time_zone_is_named():
    with pytest.raises(InputError, match="Nowhere/Land"):
        as_text(pa.array([1], pa.timestamp("s", "Nowhere/Land")))
