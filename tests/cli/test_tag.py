import json
from collections import Counter
from pathlib import Path

import pytest

import tabwib as library
from tabwib.tables.cells import as_text
from tabwib.tables.writing import SUFFIXES, write_table
from tests.tables.whole_table import read_table

HEADER = ["id", "text", "arabic", "label"]
ADDED = [
    *["topic", "probability", "topic_2nd", "probability_2nd", "topic_3rd", "probability_3rd"],
    *["other_topics", "review", "no_topic"],
    *["checked", "model_topic", "model_others", "model_review", "tagged_by"],
]


def test_every_row_comes_out_with_the_librarys_answer(tabwib, model, rows, save, records):
    given = [*(row[:2] for row in rows), ["NA", ""], ["null", "Это совсем другой язык"]]
    done = tabwib("tag", save("in.csv", HEADER[:2], given), "-o", "out.csv", "-m", model)
    out = records("out.csv")
    assert list(out[0]) == ["id", "text", *ADDED]
    assert [[row["id"], row["text"]] for row in out] == given
    for row, answer in zip(
        out[:-2], library.load(model).predict([r[1] for r in rows]), strict=True
    ):
        for rank, topic in zip(["", "_2nd", "_3rd"], answer.topics, strict=True):
            assert row["topic" + rank] == topic.label
            assert float(row["probability" + rank]) == pytest.approx(topic.probability, abs=1e-4)
    assert [
        [row[name] for name in ["topic", "probability", "review", "no_topic"]] for row in out[-2:]
    ] == [
        ["", "", "true", "empty"],
        ["", "", "true", "language"],
    ]
    assert done.stdout.splitlines()[0].split() == ["fasting", "20", "32.3%", "الصيام"]
    assert "Wrote 62 rows" in done.stdout


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_format_in_and_out(tabwib, model, rows, save, suffix):
    write_table(read_table(save("rows.csv", HEADER, rows)), Path("in" + suffix))
    done = tabwib("tag", "in" + suffix, "-o", "out" + suffix, "-m", model, "--json")
    out = read_table(Path("out" + suffix))
    assert [list(row.values())[:4] for row in out.to_pylist()] == rows
    assert as_text(out["topic"]).to_pylist() == [row[3] for row in rows]
    assert json.loads(done.stdout)["topics"] == Counter(row[3] for row in rows)


def test_arabic_and_english_are_read_together(tabwib, model, rows, save, records):
    given = [[n, en if int(n) % 2 else "", "" if int(n) % 2 else ar] for n, en, ar, _ in rows]
    done = tabwib("tag", save("in.csv", HEADER[:3], given), "-o", "out.csv", "-m", model)
    assert '"text" and "arabic"' in done.stderr
    assert [row["topic"] for row in records("out.csv")] == [row[3] for row in rows]


def test_the_users_own_topic_column_is_kept(tabwib, model, rows, save, records):
    source = save("in.csv", ["text", "Topic"], [[row[1], "mine"] for row in rows])
    assert "suggested_topic" in tabwib("tag", source, "-o", "1.csv", "-m", model).stderr
    tabwib("tag", "1.csv", "-o", "2.csv", "-m", model)
    row = records("2.csv")[0]
    assert [row["Topic"], row["suggested_topic"]] == ["mine", "fasting"]
    assert records("2.csv") == records("1.csv")


def test_a_header_alone_gets_the_new_names(tabwib, model, save):
    assert tabwib("tag", save("in.csv", ["a", "b"], []), "-o", "o.csv", "-m", model).returncode == 0
    assert read_table(Path("o.csv")).column_names == ["a", "b", *ADDED]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.csv", "-o", "out.csv"], "The columns are: first, second."),
        (["in.csv", "-o", "out.csv", "-c", "third"], 'There is no column "third"'),
        (["in.csv", "-o", "out.csv", "-c", "first", "-c", "second"], '"second" is in en'),
        (["in.csv", "-o", "./in.csv", "-c", "first"], "is the input"),
        (["in.csv", "-o", "out.doc", "-c", "first"], ".xlsx"),
        (["in.csv", "-o", "in.csv/out.csv", "-c", "first"], "Cannot write"),
        (["none.csv", "-o", "out.csv"], "There is no file none.csv"),
        (["in.csv", "-o", "out.csv", "--scheduler", "x"], "takes a folder"),
    ],
)
def test_a_refusal_writes_nothing(tabwib, model, rows, save, arguments, message):
    source = save("in.csv", ["first", "second"], [[row[1], row[1]] for row in rows])
    before = source.read_bytes()
    done = tabwib("tag", *arguments, "-m", model)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
    assert list(source.parent.iterdir()) == [source]
    assert source.read_bytes() == before
