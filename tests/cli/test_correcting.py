"""Tag, correct, train and tag again, as an editor does."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

import tabwib as library

UNSURE = ["the imam will fast", "alms at the mosque", "the poor will pray at dawn"]


@pytest.fixture
def tagged(tabwib, model, rows, save, records):
    """The rows of a tagged file, the first three of them marked for review."""
    given = [*([f"u{n}", text] for n, text in enumerate(UNSURE)), *(row[:2] for row in rows)]
    tabwib("tag", save("in.csv", ["id", "text"], given), "-o", "day1.csv", "-m", model)
    found = records("day1.csv")
    for row in found[:3]:
        row["review"] = row["model_review"] = "true"
    return found


@pytest.fixture
def keep(save):
    return lambda name, found: save(name, list(found[0]), [list(row.values()) for row in found])


def trained(tabwib, *arguments):
    done = tabwib("train", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def labels_of(folder, found):
    return [one.label for one in library.load(folder).predict([row["text"] for row in found])]


def test_only_changed_and_confirmed_rows_are_learnt(tabwib, tagged, keep):
    tagged[0]["review"] = ""
    tagged[3]["topic"] = "الزكاة"
    tagged[4]["checked"] = "x"
    report = trained(tabwib, keep("day1.csv", tagged[::-1]), "-o", "mine")
    assert (report["rows"], report["method"]) == (3, "adjusted")
    assert labels_of("mine", tagged[3:]) == ["zakat", *(row["topic"] for row in tagged[4:])]


def test_a_file_that_nobody_checked_teaches_nothing(tabwib, tagged, model):
    done = tabwib("train", "day1.csv", "-o", "mine")
    assert "Learnt from 0 checked rows" in done.stderr
    before, after = (library.load(name).predict(UNSURE).probabilities for name in (model, "mine"))
    assert (before == after).all()


def test_checking_more_of_a_file_replaces_its_model_unless_a_decision_would_go(
    tabwib, tagged, keep
):
    trained(tabwib, "day1.csv", "-o", "mine")
    for count, row in enumerate(tagged[3:5], 1):
        row["topic"] = "travel"
        assert trained(tabwib, keep("day1.csv", tagged), "-o", "mine")["rows"] == count
    for other in tagged[4:], [{**tagged[3], "topic": "trade"}, *tagged[4:]]:
        assert "--force" in tabwib("train", keep("b.csv", other), "-o", "mine").stderr
    assert labels_of("mine", tagged[3:5]) == ["travel"] * 2


def test_a_second_round_keeps_every_decision_in_one_column(tabwib, tagged, keep, records):
    tagged[3]["topic"], tagged[5]["topic"], tagged[0]["review"] = "travel", "", "FALSE"
    tagged[6]["other_topics"] = "zakat"
    tabwib("train", keep("day1.csv", tagged), "-o", "mine")
    done = tabwib("tag", "day1.csv", "-o", "day2.csv", "-m", "mine")
    again = records("day2.csv")
    assert list(again[0]) == list(tagged[0])
    assert "Kept 4 checked rows" in done.stdout
    for at, (old, new) in enumerate(zip(tagged, again, strict=True)):
        if at in (0, 3, 5, 6):
            stamp = {"tagged_by": new["tagged_by"]}
            assert new == old | {"checked": "true", "review": "false"} | stamp
        else:
            assert (new["checked"], new["model_topic"]) == ("false", new["topic"])
    assert again[1]["probability"] != tagged[1]["probability"]

    again[4]["topic"] = "Travel"
    report = trained(tabwib, keep("day2.csv", again), "-o", "mine")
    assert (report["rows"], report["tested"]) == (4, 1)
    assert labels_of("mine", again[3:5]) == ["travel", "travel"]


def test_a_workbook_goes_round_in_place(tabwib, model, rows, save):
    tabwib("tag", save("in.csv", ["text"], [[row[1]] for row in rows]), "-o", "1.xlsx", "-m", model)
    book = openpyxl.load_workbook("1.xlsx")
    book.active["B2"] = "Prayer"
    book.save("1.xlsx")
    tabwib("tag", "1.xlsx", "-o", "2.xlsx", "-m", model)
    header, first, *_ = openpyxl.load_workbook("2.xlsx").active.values
    assert header == next(book.active.values)
    assert (first[1], first[header.index("checked")]) == ("Prayer", True)
    assert trained(tabwib, "2.xlsx", "-o", "mine")["rows"] == 1


@pytest.mark.parametrize("together", [True, False])
def test_corrections_from_several_files_add_up(tabwib, tagged, keep, together):
    tagged[3]["topic"], tagged[40]["topic"] = "travel", "trade"
    keep("a.csv", tagged[:30]), keep("b.csv", tagged[30:])
    if together:
        trained(tabwib, "a.csv", "b.csv", "-o", "mine")
    else:
        trained(tabwib, "a.csv", "-o", "mine")
        assert "--model mine" in tabwib("train", "b.csv", "-o", "mine").stderr
        trained(tabwib, "b.csv", "-o", "mine", "--model", "mine")
        assert "--force" in tabwib("train", "b.csv", "-o", "mine").stderr
    assert labels_of("mine", [tagged[3], tagged[40]]) == ["travel", "trade"]


def test_a_users_own_topics_are_neither_changed_nor_mistaken(
    tabwib, model, rows, save, records, keep
):
    source = save("in.csv", ["text", "topic"], [[row[1], f"own {row[3]}"] for row in rows])
    tabwib("tag", source, "-o", "1.csv", "-m", model)
    assert trained(tabwib, "1.csv", "-o", "own")["rows"] == len(rows)
    found = records("1.csv")
    found[0]["suggested_topic"] = "zakat"
    assert trained(tabwib, keep("1.csv", found), "-o", "mine")["rows"] == 1
    tabwib("tag", "1.csv", "-o", "2.csv", "-m", "mine")
    assert [row["topic"] for row in records("2.csv")] == [f"own {row[3]}" for row in rows]


def test_the_model_that_tagged_is_found_or_asked_for(tabwib, model, rows, save, records, keep):
    shutil.copytree(model, "sent")
    tabwib("tag", save("in.csv", ["text"], [[row[1]] for row in rows]), "-o", "1.csv", "-m", "sent")
    assert "/" not in records("1.csv")[0]["tagged_by"]
    Path("sent").rename("moved")
    assert "Give its folder with --model" in tabwib("train", "1.csv", "-o", "mine").stderr
    Path("book").mkdir()
    Path("moved").rename("book/sent"), Path("1.csv").rename("book/1.csv")
    assert trained(tabwib, "book/1.csv", "-o", "mine")["method"] == "adjusted"


def test_the_last_words_compare_the_two_models(tabwib, tagged, keep):
    for row in tagged:
        row["topic"], row["checked"] = row["topic"].replace("zakat", "charity"), "true"
    last = tabwib("train", keep("day1.csv", tagged[3:]), "-o", "mine").stdout.splitlines()[-1]
    assert "1.000, against 0.667 for small: better on 20, and worse on 0" in last
    assert "The gain is more than noise" in last
    confirmed = [row for row in tagged[3:] if row["topic"] != "charity"]
    assert "could be noise" in tabwib("train", keep("b.csv", confirmed), "-o", "same").stdout


def test_a_file_of_the_first_release_trains_and_is_upgraded(tabwib, save, records):
    added = ["topic", "probability", "topic_2nd", "review", "no_topic"]
    header = ["text", *added, *(f"suggested_{name}" for name in added)]
    fast, pray = "Whoever fasts Ramadan is forgiven", "The imam prayed two rak'ahs before noon"
    same = ["prayer", 0.9, "faith", False, ""]
    cells = [
        [fast, "faith", 0.9, "faith", False, "", "fasting", 0.9, "faith", False, ""],
        [pray, *same, "virtues", 0.3, "faith", False, ""],
        [f"{pray} in the mosque", "dreams", 0.9, "faith", False, "", *same],
        [f"{pray} on a journey", *same, *same],
    ]
    report = trained(tabwib, save("old.csv", header, cells), "-o", "mine")
    assert (report["rows"], len(library.load("mine").labels)) == (3, 30)
    tabwib("tag", "old.csv", "-o", "new.csv")
    found = records("new.csv")
    assert [row["topic"] for row in found] == ["faith", "virtues", "dreams", "prayer"]
    assert [row["checked"] for row in found] == ["true"] * 3 + ["false"]
    assert "suggested_topic" not in found[0]


def test_a_first_release_file_of_ones_own_model_asks_for_that_model(tabwib, tagged, keep, model):
    for row in tagged[3:9]:
        row["checked"] = "true"
    since = "model_topic", "model_others", "model_review", "tagged_by"
    old = [
        {k: v for k, v in row.items() if k not in since} | {"topic_2nd": "own"} for row in tagged
    ]
    assert "give its folder with --model" in tabwib("train", keep("old.csv", old), "-o", "a").stderr
    assert "--model" not in tabwib("train", "old.csv", "-o", "b", "-m", model).stderr


def test_a_list_of_names_sorts_a_file_and_its_corrections_train(tabwib, save, records, keep):
    Path("list.txt").write_text("Ramadan\nThe market: buying and selling\nالوضوء\n", "utf-8")
    texts = [
        "The Prophet broke his fast with dates at sunset",
        "The Prophet forbade the sale of fruit before it is ripe",
        "The Prophet washed his face and wiped over his socks",
    ]
    source = save("in.csv", ["text"], [[text] for text in texts])
    assert tabwib("tag", source, "-o", "out.csv", "--topics", "list.txt").returncode == 0
    found = records("out.csv")
    assert [row["topic"] for row in found] == ["Ramadan", "The market", "الوضوء"]
    found[0]["topic"] = "the market"
    trained(tabwib, keep("out.csv", found), "-o", "mine")
    assert library.load("mine").labels == ("Ramadan", "The market", "الوضوء")
    assert labels_of("mine", found) == ["The market", "The market", "الوضوء"]
