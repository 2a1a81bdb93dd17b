from pathlib import Path

import docx
import pytest

from tests.tables.books.six import CASES, SIX


@pytest.fixture
def book(rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    document = docx.Document()
    for label in ["fasting", "prayer", "zakat"]:
        document.add_heading(f"On {label}; its rules")
        for row in (row for row in rows if row[3] == label):
            document.add_paragraph(row[1], "List Number")
    document.save("book.docx")
    return "book.docx"


def test_a_book_is_tagged_and_the_command_says_how_it_was_cut(tabwib, model, book, records):
    done = tabwib("tag", book, "-o", "out.csv", "-m", model)
    assert "Cut book.docx at its numbers into 60 texts, under 3 headings." in done.stderr
    assert [(row["number"], row["heading"]) for row in records("out.csv")] == [
        (str(at), f"On {row['topic']}; its rules") for at, row in enumerate(records("out.csv"), 1)
    ]


def test_a_books_headings_are_its_labels(tabwib, book):
    done = tabwib("train", book, "-o", "model")
    assert "On prayer; its rules" in done.stdout
    assert "Trained on 60 rows with one label" in done.stdout


def test_a_book_is_mapped(tabwib, book):
    assert "60 texts" in tabwib("map", book, "-o", "map.html", "--label", "heading").stdout


def test_footnotes_are_not_evidence(tabwib, model, records, save):
    note = "(1) " + "pray in the mosque behind the imam and bow in rows " * 9
    Path("b.txt").write_text(f"1 - Fast in Ramadan (1)\n2 - Fast from dawn\n\n{note}")
    tabwib("tag", "b.txt", "-o", "out.csv", "-m", model)
    first = records("out.csv")[0]
    assert (first["topic"], first["footnotes"]) == ("fasting", note.strip())


def test_layout_overrides_the_guess(tabwib, model, records, save):
    for options, count in [([], len(SIX)), (["--layout", "lines"], 12)]:
        tabwib("tag", CASES / "wrapped.txt", "-o", "out.csv", "-m", model, *options)
        assert len(records("out.csv")) == count


def test_names_that_the_user_insists_on_are_marked_for_review(tabwib, model, records, save):
    save("t.csv", ["narrator"], [["Imam Mosque"], ["Ramadan Dawn"]])
    assert "names of narrators" in tabwib("tag", "t.csv", "-o", "out.csv", "-m", model).stderr
    tabwib("tag", "t.csv", "-o", "out.csv", "-m", model, "--column", "narrator")
    assert [(row["topic"], row["review"]) for row in records("out.csv")] == [
        ("prayer", "true"),
        ("fasting", "true"),
    ]
