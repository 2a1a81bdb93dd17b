import hashlib
import itertools
import json
from pathlib import Path

import openpyxl
import pytest

import tabwib as library


def test_scores_stand_beside_the_baseline_and_the_model_loads(tabwib, rows, save):
    source = save("in.csv", ["id", "text", "label"], [[r[0], r[1], f" {r[3]} "] for r in rows])
    done = tabwib("train", source, "--text", "text", "--label", "label", "-o", "model")
    assert "majority baseline 0." in done.stdout
    trained = library.load("model")
    assert trained.labels == ("fasting", "prayer", "zakat")
    assert trained.predict(["give alms to the poor"])[0].label == "zakat"
    assert trained.about["data"]["sha256"] == hashlib.sha256(source.read_bytes()).hexdigest()


def test_several_labels_in_and_out(tabwib, rows, save, records):
    mixed = [[f"{a[1]} {b[1]}", f"{a[3]}; {b[3]}"] for a, b in itertools.pairwise(rows)]
    save("in.csv", ["text", "labels"], [*([row[1], row[3]] for row in rows[30:]), *mixed])
    assert json.loads(tabwib("train", "in.csv", "-o", "model", "--json").stdout)["multi_label"]
    tabwib("tag", "in.csv", "-o", "out.csv", "-m", "model")
    out = records("out.csv")
    for row, answer in zip(
        out, library.load("model").predict([r["text"] for r in out]), strict=True
    ):
        assert row["other_topics"] == "; ".join(t.label for t in answer.topics[1:] if t.chosen)
    assert any({r["topic"], r["other_topics"]} == set(r["labels"].split("; ")) for r in out)


def test_the_corrected_output_of_tag_is_accepted_as_it_is(tabwib, model, rows, save):
    save(
        "in.csv", ["id", "text"], [*(row[:2] for row in rows), ["x", ""], ["y", "Это другой язык"]]
    )
    tabwib("tag", "in.csv", "-o", "out.xlsx", "-m", model)
    book = openpyxl.load_workbook("out.xlsx")
    book.active["C2"], book.active["C3"] = "Fasting ", "seen once"
    book.save("out.xlsx")
    done = tabwib("train", "out.xlsx", "-o", "better")
    assert "2 rows with no text or no label" in done.stderr
    assert '"seen once" (1)' in done.stderr
    assert library.load("better").labels == ("fasting", "prayer", "zakat")


def test_rows_still_marked_for_review_are_reported_or_left_out(tabwib, rows, save):
    checked = [[row[1], row[3], ["FALSE", ""][n % 2], ""] for n, row in enumerate(rows[6:])]
    guessed = [[row[1], "guess", "TRUE", ""] for row in rows[:6]]
    save(
        "in.csv",
        ["text", "topic", "review", "no_topic"],
        [["", "", "true", "empty"], *guessed, *checked],
    )
    assert "Learnt from 6 rows still marked" in tabwib("train", "in.csv", "-o", "all").stderr
    assert "guess" in library.load("all").labels
    done = tabwib("train", "in.csv", "-o", "some", "--skip-unchecked")
    assert "Left out 6 rows still marked" in done.stderr
    assert "Learnt from" not in done.stderr
    assert library.load("some").labels == ("fasting", "prayer", "zakat")
    save("own.csv", ["text", "topic"], [row[:2] for row in checked])
    assert "needs the topic" in tabwib("train", "own.csv", "-o", "x", "--skip-unchecked").stderr


def test_a_correction_may_be_the_topics_name(tabwib, rows, save):
    names = {"fasting": "الصِّيام", "prayer": "Prayer", "zakat": "الزكاه"}
    cells = [[row[1], names[row[3]] if n < 12 else row[3], "", ""] for n, row in enumerate(rows)]
    save("in.csv", ["text", "topic", "review", "no_topic"], cells)
    tabwib("train", "in.csv", "-o", "model")
    assert library.load("model").labels == ("fasting", "prayer", "zakat")


def test_each_round_of_tagging_has_its_own_marks(tabwib, rows, save):
    added = ["topic", "review", "no_topic"]
    cells = [[r[1], r[3], n < 2, "", r[3], n < 5, ""] for n, r in enumerate(rows)]
    save("in.csv", ["text", *added, *(f"suggested_{name}" for name in added)], cells)
    assert "from 2 rows" in tabwib("train", "in.csv", "-o", "a").stderr
    assert (
        "from 5 rows" in tabwib("train", "in.csv", "-o", "b", "--label", "suggested_topic").stderr
    )
    own = [[r[1], r[3], r[3], True, ""] for r in rows]
    save("own.csv", ["text", "topic", "suggested_topic", "review", "no_topic"], own)
    done = tabwib("train", "own.csv", "-o", "c")
    assert (done.returncode, "suggestions" in done.stderr) == (0, False)


def test_the_apostrophe_that_guards_a_label_is_not_learnt(tabwib, rows, save, records):
    save("in.csv", ["text", "label"], [["-" + row[1], "=" + row[3]] for row in rows])
    tabwib("train", "in.csv", "-o", "first")
    assert "apostrophe" in tabwib("tag", "in.csv", "-o", "out.csv", "-m", "first").stderr
    assert records("out.csv")[0]["topic"] == "'=fasting"
    tabwib("train", "out.csv", "--label", "topic", "-o", "second")
    assert library.load("second").labels == ("=fasting", "=prayer", "=zakat")


def test_too_few_examples_are_named(tabwib, rows, save):
    save(
        "in.csv", ["text", "label"], [*([row[1], row[3]] for row in rows), ["the pilgrim", "hajj"]]
    )
    done = tabwib("train", "in.csv", "-o", "model")
    assert done.returncode == 1
    assert 'Too few examples of "hajj" (1)' in done.stderr
    assert "--skip-rare" in done.stderr
    assert not Path("model").exists()
    assert tabwib("train", "in.csv", "-o", "model", "--skip-rare").returncode == 0


@pytest.mark.parametrize("output", [".", "in.csv"])
def test_only_a_models_folder_is_replaced(tabwib, rows, save, output):
    source = save("in.csv", ["text", "label"], [[row[1], row[3]] for row in rows])
    assert "Name a new folder" in tabwib("train", "in.csv", "-o", output).stderr
    assert list(source.parent.iterdir()) == [source]
