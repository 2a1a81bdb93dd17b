import hashlib
import itertools
import json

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


def test_a_correction_may_be_the_topics_name(tabwib, rows, save):
    names = {"fasting": "الصِّيام", "prayer": "Prayer", "zakat": "الزكاه"}
    cells = [[row[1], names[row[3]] if n < 12 else row[3], "", ""] for n, row in enumerate(rows)]
    save("in.csv", ["text", "topic", "review", "no_topic"], cells)
    tabwib("train", "in.csv", "-o", "model")
    assert library.load("model").labels == ("fasting", "prayer", "zakat")


def test_the_apostrophe_that_guards_a_label_is_not_learnt(tabwib, rows, save, records):
    save("in.csv", ["text", "label"], [["-" + row[1], "=" + row[3]] for row in rows])
    tabwib("train", "in.csv", "-o", "first")
    assert "apostrophe" in tabwib("tag", "in.csv", "-o", "out.csv", "-m", "first").stderr
    assert records("out.csv")[0]["topic"] == "'=fasting"
    tabwib("train", "out.csv", "--label", "topic", "-o", "second")
    assert library.load("second").labels == ("=fasting", "=prayer", "=zakat")


def test_a_label_with_one_row_is_learnt_unless_it_is_skipped(tabwib, rows, save):
    lone = ["the pilgrim went round the house", "hajj"]
    save("in.csv", ["text", "label"], [*([row[1], row[3]] for row in rows), lone])
    assert '"hajj" (1)' in tabwib("train", "in.csv", "-o", "all").stderr
    found = library.load("all").predict(["a pilgrim", "hajj", "the imam will recite"])
    assert [one.label for one in found] == ["hajj", "hajj", "prayer"]
    tabwib("train", "in.csv", "-o", "common", "--skip-rare")
    assert library.load("common").labels == ("fasting", "prayer", "zakat")


@pytest.mark.parametrize("output", [".", "in.csv"])
def test_only_a_models_folder_is_replaced(tabwib, rows, save, output):
    source = save("in.csv", ["text", "label"], [[row[1], row[3]] for row in rows])
    assert "Name a new folder" in tabwib("train", "in.csv", "-o", output).stderr
    assert list(source.parent.iterdir()) == [source]
