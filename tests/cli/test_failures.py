"""The real command, killed, out of disk, or given too much under a cap on memory and time."""

import json
import os
import signal
import zipfile
from pathlib import Path

import openpyxl
import pytest

import tabwib as library
from tabwib import limits

CAPS = {"RLIMIT_DATA": 1500 * 2**20, "RLIMIT_CPU": 30}
# A library's idle threads count against a cap on memory, and there is one for each core.
FEW_THREADS = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def finish(process, given=None):
    out, err = process.communicate(given)
    return process.returncode, out.decode(), err.decode()


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_tag_stopped_midway_leaves_the_earlier_output(
    tabwib, start, wait_for, model, rows, save, sign
):
    source = save("in.csv", ["text"], [[row[1]] for row in rows] * 1000)
    Path("out.xlsx").write_text("earlier")
    process = start("tag", source, "-o", "out.xlsx", "--force", "-m", model)
    wait_for(lambda: any(f.stat().st_size for f in Path().glob(".*.partial/*/tmp*")), process)
    process.send_signal(sign)
    status, out, err = finish(process)
    assert status in (-sign, 128 + sign)
    assert (out, err.strip()) == ("", "")
    assert Path("out.xlsx").read_text() == "earlier"
    if sign != signal.SIGKILL:
        assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.xlsx"]
    save("in.csv", ["text"], [[rows[0][1]]])
    assert tabwib("tag", source, "-o", "out.xlsx", "--force", "-m", model).returncode == 0
    assert openpyxl.load_workbook("out.xlsx").active["B2"].value == "fasting"


def test_train_killed_as_it_saves_leaves_the_earlier_model(tabwib, start, rows, save):
    save("in.csv", ["text", "label"], [[row[1], row[3]] for row in rows])
    tabwib("train", "in.csv", "-o", "model")
    before = contents("model")
    save("in.csv", ["text", "label"], [[row[1], row[3].upper()] for row in rows])
    # Saving is over in a moment, so the process kills itself once it has begun.
    Path("sitecustomize.py").write_text("import os\nos.fsync = lambda _: os.kill(os.getpid(), 9)\n")
    process = start(
        "train", "in.csv", "-o", "model", "--force", env={**os.environ, "PYTHONPATH": "."}
    )
    assert finish(process)[0] == -signal.SIGKILL
    assert contents("model") == before
    tabwib("train", "in.csv", "-o", "model", "--force")
    assert library.load("model").labels == ("FASTING", "PRAYER", "ZAKAT")


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.parquet"])
def test_tag_on_a_full_disk(start, model, rows, save, output):
    save("in.csv", ["id", "text"], [row[:2] for row in rows] * 20)
    Path(output).write_text("earlier")
    before = contents(".")
    status, _, err = finish(
        start("tag", "in.csv", "-o", output, "--force", "-m", model, RLIMIT_FSIZE=2000)
    )
    assert (status, err.count("\n")) == (1, 1), err
    assert f"Cannot write {Path(output).resolve()}" in err
    assert contents(".") == before


def test_train_on_a_full_disk(tabwib, start, rows, save):
    save("in.csv", ["text", "label"], [[row[1], row[3]] for row in rows])
    tabwib("train", "in.csv", "-o", "model")
    before = contents("model")
    status, _, err = finish(start("train", "in.csv", "-o", "model", RLIMIT_FSIZE=500))
    assert (status, err.count("\n")) == (1, 1), err
    assert "Cannot write" in err
    assert contents("model") == before


def long_text(path):
    path.write_text("id,text\n1,fast\n2," + "a " * limits.TEXT_CHARACTERS)


def endless_line(path):
    with path.open("w") as file:
        file.write("id,text\n1,fast\n2," + "a" * 17_000_000)
        file.truncate(3 * 2**30)


def unpacks_to_too_much(path):
    openpyxl.Workbook().save(path)
    archive = zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/sharedStrings2.xml", "w") as part:
        for _ in range(limits.WORKBOOK_BYTES // 10**7 + 1):
            part.write(b" " * 10**7)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("long.csv", long_text, "data row 2 of long.csv has 2,000,000 characters"),
        ("endless.csv", endless_line, "Line 3 of endless.csv is over the limit"),
        ("large.xlsx", unpacks_to_too_much, "Unpacked, large.xlsx is over the limit"),
    ],
)
def test_past_a_limit_comes_a_refusal_by_name(start, model, tmp_path, name, make, message):
    make(tmp_path / name)
    arguments = ["tag", tmp_path / name, "-o", tmp_path / "out.csv", "-m", model]
    status, _, err = finish(start(*arguments, env=FEW_THREADS, **CAPS))
    (tmp_path / name).unlink()
    assert (status, err.count("\n")) == (1, 1), err
    assert message in err
    assert list(tmp_path.iterdir()) == []


def test_a_huge_word_and_an_endless_chain_are_answered_within_the_caps(start, model):
    size = limits.TEXT_CHARACTERS
    texts = ["a" * size, "ق" * size, ("حدثنا فلان عن فلان " * size)[:size]]
    process = start("predict", "-m", model, "--json", env=FEW_THREADS, **CAPS)
    status, out, err = finish(process, "\n".join(texts).encode())
    assert (status, err) == (0, "")
    assert [json.loads(line)["topics"] for line in out.splitlines()] == [[], [], []]
