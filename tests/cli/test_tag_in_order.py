import json
import random

import pyarrow as pa
import pytest

import tabwib as library
from tabwib.classifier import ordering
from tabwib.parquet import write_parquet
from tabwib.tagging import table

TOPICS = ["zakat", "fasting", "prayer"]
SECTIONS = [
    {"topic": topic, "first_row": 60 * at + 1, "last_row": 60 * at + 60}
    for at, topic in enumerate(TOPICS)
]


@pytest.fixture(scope="module")
def book(rows):
    """Sixty texts on each topic in turn. Every tenth leans towards the next topic."""
    draw = random.Random(0)
    words = {
        topic: [word for row in rows if row[3] == topic for word in row[1].split(" and the ")[:4]]
        for topic in TOPICS
    }

    def text(at):
        own, other = (words[TOPICS[(at // 60 + step) % 3]] for step in (0, 1))
        strays = 3 if at % 10 == 5 else 0
        return " and the ".join(draw.sample(own, 5 - strays) + draw.sample(other, strays))

    return list(map(text, range(180)))


@pytest.fixture
def tag(tabwib, model, save):
    def tag(texts, *flags):
        source = save("in.csv", ["text"], [[text] for text in texts])
        return tabwib("tag", source, "-o", "out.csv", "-m", model, *flags)

    return tag


def test_neighbours_mend_the_stray_rows_and_the_sections_are_listed(tag, book, records):
    def wrong():
        return sum(row["topic"] != TOPICS[at // 60] for at, row in enumerate(records("out.csv")))

    assert "--in-order" in tag(book).stderr
    assert wrong() > 8
    done = tag(book, "--in-order")
    assert wrong() == 0
    assert "--in-order" not in done.stderr
    assert [line.split()[:5] for line in done.stdout.splitlines()[-3:]] == [
        ["rows", str(one["first_row"]), "to", str(one["last_row"]), one["topic"]]
        for one in SECTIONS
    ]


def test_a_file_in_many_batches_gets_the_librarys_answers(tag, book, model, records, monkeypatch):
    monkeypatch.setattr(table, "_BATCH_ROWS", 17)
    monkeypatch.setattr(ordering, "SPAN", 110)
    monkeypatch.setattr(ordering, "OVERLAP", 50)
    assert json.loads(tag(book, "--in-order", "--json").stdout)["sections"] == SECTIONS
    out, found = records("out.csv"), library.load(model).predict(book, in_order=True)
    assert [row["text"] for row in out] == book
    assert [row["review"] == "true" for row in out] == found.review.tolist()
    shown = [float(row["probability"]) for row in out]
    assert shown == pytest.approx(found.probabilities.max(axis=1), abs=1e-4)


def test_a_shuffled_file_gets_no_hint_and_loses_nothing(tag, book, records):
    texts = random.Random(0).sample(book, len(book))
    assert "--in-order" not in tag(texts).stderr
    plain = records("out.csv")
    assert "Found no sections" in tag(texts, "--in-order").stderr
    assert records("out.csv") == plain


def test_each_file_of_a_folder_has_its_own_sections(tabwib, model, book, tmp_path):
    for name in ("a.parquet", "b.parquet"):
        write_parquet(pa.table({"text": book}), tmp_path / "in" / name)
    done = tabwib(
        "tag", tmp_path / "in", "-o", tmp_path / "out", "-m", model, "--in-order", "--json"
    )
    assert json.loads(done.stdout)["sections"] == [
        {**one, "file": name} for name in ("a.parquet", "b.parquet") for one in SECTIONS
    ]
