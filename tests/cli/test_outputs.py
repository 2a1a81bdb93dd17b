from pathlib import Path

import pyarrow.parquet as pq
import pytest

from tabwib.errors import OutputError
from tabwib.outputs import new_output
from tabwib.tables.writing import SUFFIXES


@pytest.fixture(autouse=True)
def source(rows, save, tmp_path, monkeypatch):
    monkeypatch.setenv("TABWIB_CACHE", str(tmp_path / "cache"))
    save("in.csv", ["text", "label"], [[row[1], row[3]] for row in rows])


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".html"])
def test_a_changed_output_is_replaced_only_by_force(tabwib, model, suffix):
    out = Path("out" + suffix)
    command = ["map", "--size", 2] if suffix == ".html" else ["tag", "-m", model]
    command += ["in.csv", "-o", out]
    assert [tabwib(*command).returncode for _ in range(2)] == [0, 0]
    edited = out.read_bytes() + b" "
    out.write_bytes(edited)
    done = tabwib(*command)
    assert (done.returncode, out.read_bytes()) == (1, edited)
    assert "--force" in done.stderr
    assert tabwib(*command, "--force").returncode == 0
    assert out.read_bytes() != edited


def test_with_the_cache_gone_a_file_is_a_persons(tabwib, model, monkeypatch):
    tabwib("tag", "in.csv", "-o", "out.csv", "-m", model)
    monkeypatch.setenv("TABWIB_CACHE", "elsewhere")
    assert "--force" in tabwib("tag", "in.csv", "-o", "out.csv", "-m", model).stderr


def test_an_empty_file_holds_no_work(tabwib, model):
    Path("out.csv").touch()
    assert tabwib("tag", "in.csv", "-o", "out.csv", "-m", model).returncode == 0


def test_a_file_saved_during_the_work_is_kept():
    def work(out):
        with new_output(out) as draft:
            draft.write_text("the model's")
            out.write_text("mine")

    with pytest.raises(OutputError, match="--force"):
        work(Path("out.csv"))
    assert Path("out.csv").read_text() == "mine"


def test_a_model_of_other_rows_is_replaced_only_by_force(tabwib, rows, save):
    assert [tabwib("train", "in.csv", "-o", "m").returncode for _ in range(2)] == [0, 0]
    saved = Path("m/model.json").read_bytes()
    save("other.csv", ["text", "label"], [[row[1], row[3]] for row in rows[1:]])
    done = tabwib("train", "other.csv", "-o", "m")
    assert (done.returncode, Path("m/model.json").read_bytes()) == (1, saved)
    assert "from in.csv" in done.stderr
    assert tabwib("train", "other.csv", "-o", "m", "--force").returncode == 0
    assert Path("m/model.json").read_bytes() != saved


@pytest.mark.parametrize("in_folder", [False, True])
def test_corrections_that_an_output_took_over_are_not_lost(tabwib, model, in_folder):
    def place(name):
        return name if in_folder else f"{name}/a.parquet"

    def write(name, table, checked):
        flags = [[row in checked for row in range(len(table))]]
        table = table.set_column(table.column_names.index("checked"), "checked", flags)
        Path(name).mkdir(exist_ok=True)
        pq.write_table(table, f"{name}/a.parquet")

    def tag(name, *options):
        return tabwib("tag", place(name), "-o", place("day2"), "-m", model, *options)

    tabwib("tag", "in.csv", "-o", "first.parquet", "-m", model)
    tagged = pq.read_table("first.parquet")
    for checked in [{0}, {0}, {0, 1}]:
        write("day1", tagged, checked)
        assert tag("day1").returncode == 0
    for name, checked in [("other", {5, 6, 7}), ("other", {}), ("day1", {0})]:
        write(name, tagged, checked)
        assert "2 rows that a person has checked" in tag(name).stderr
    assert pq.read_table("day2/a.parquet")["checked"].to_pylist()[:3] == [True, True, False]
    assert tag("other", "--force").returncode == 0
