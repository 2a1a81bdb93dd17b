"""A researcher's table through clean_own and split, and what bad params get."""

import csv
import sys
from pathlib import Path

import pytest
import yaml
from openpyxl import Workbook

from stages import clean_own, fetch, split
from tabwib.parquet import read_parquet
from tabwib.splits.task import Task

ROWS = [
    ["الصيام جنة", "Fasting is a shield; keep it", "fasting"],
    ["الصيام جنة", "Fasting is a shield; keep it", "fasting"],
    ["تسحروا", "Eat before dawn,\nand be blessed", "fasting"],
    ["عجلوا الفطر", "NA", "fasting"],
    ["صوموا لرؤيته", "Begin when you see the moon", "fasting"],
    ["أقيموا صفوفكم", 'He said "straighten your rows"', "prayer"],
    ["أبردوا بالظهر", "Wait until the heat has passed", "prayer"],
    ["أوتروا", "End the night on an odd number", "prayer"],
    ["اعتدلوا في السجود", "Prostrate evenly", "prayer"],
]
HEADER = ["Arabic", "English", "Topic"]
UNTIDY = [
    ["My collection"],
    [],
    [" ARABIC", "english ", "topic"],
    *([arabic, english, f" {label}  "] for arabic, english, label in ROWS[:4]),
    [],
    *ROWS[4:],
    [],
]
CORPUS = {"file": "mine.csv", "text": {"ar": "Arabic", "en": "English"}, "label": "Topic"}
PARAMS = {"seed": 0, "corpus": {"mine": CORPUS}, "split": {"mine": {"corpus": "mine"}}}


def write_csv(rows, encoding="utf-8", delimiter=","):
    with Path("mine.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(stage, name="mine", **params):
        Path("params.yaml").write_text(yaml.safe_dump(PARAMS | params))
        monkeypatch.setattr(sys, "argv", [stage.__file__, name])
        stage.main()

    monkeypatch.chdir(tmp_path)
    write_csv([HEADER, *ROWS])
    run(clean_own)
    return run


def cleaned():
    return read_parquet(Path("data/clean/mine/rows.parquet"))


def test_a_table_becomes_a_task_with_its_texts_as_given(run):
    run(split)
    task = Task.read(Path("data/splits/mine"))
    rows = [[row["text_ar"], row["text_en"], *row["labels"]] for row in task.table.to_pylist()]
    assert rows == ROWS
    assert task.groups.tolist() == [0, 0, 1, 2, 3, 4, 5, 6, 7]
    assert task.repeats[0].parts[0] == task.repeats[0].parts[1]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("utf-16", "\t"), ("cp1256", ";")]
)
def test_an_untidy_csv_gives_the_clean_ones_table(run, encoding, delimiter):
    expected = cleaned()
    write_csv(UNTIDY, encoding, delimiter)
    run(clean_own)
    assert cleaned().to_pylist() == expected.to_pylist()


def test_an_untidy_workbook_gives_the_clean_ones_table(run):
    expected, workbook = cleaned(), Workbook()
    workbook.active.append(["Notes on this file"])
    sheet = workbook.create_sheet("Hadith")
    for row in UNTIDY:
        sheet.append(row)
    workbook.save("mine.xlsx")
    run(clean_own, corpus={"mine": CORPUS | {"file": "mine.xlsx", "sheet": "Hadith"}})
    assert cleaned().to_pylist() == expected.to_pylist()


def test_a_misspelt_label_is_pointed_out_until_it_is_skipped(run, capsys):
    write_csv([HEADER, *ROWS, ["أفطر", "Break the fast", "fastng"]])
    run(clean_own)
    assert '10 rows, with 3 labels. Too rare to learn: "fastng" (1).' in capsys.readouterr().err
    run(clean_own, corpus={"mine": CORPUS | {"skip_rare": True}})
    assert capsys.readouterr().err.endswith("9 rows, with 2 labels.\n")


def test_a_table_with_no_header(run):
    expected = cleaned()
    write_csv(ROWS)
    columns = {"text": {"ar": "1", "en": "2"}, "label": "3", "header_row": 0}
    run(clean_own, corpus={"mine": CORPUS | columns})
    assert cleaned() == expected


def test_a_corrected_file_gives_the_labels_that_train_takes_from_it(run):
    checked = [[*row, "false", ""] for row in ROWS]
    checked[-1][2] = "الصلاة"
    others = [["حجوا", "Go round the House", "hajj", "", ""], ["كلوا", "Eat", "prayer", "true", ""]]
    write_csv([["Arabic", "English", "topic", "review", "no_topic"], *others, *checked])
    run(clean_own, corpus={"mine": CORPUS | {"skip_unchecked": True}})
    rows = cleaned().to_pylist()
    assert [[row["text_ar"], row["text_en"], *row["labels"]] for row in rows] == ROWS
    assert rows[0]["id"] == "mine:3"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"lable": "Topic"},
            r"corpus.mine.lable is not a key \(is it label\?\). The keys are .*file",
        ),
        ({"text": {"fr": "English"}}, "corpus.mine.text.fr .*'ar', 'en', 'id' or 'ur'"),
        ({"label": "Subject"}, "Subject.*Arabic.*English.*Topic"),
        ({"file": "absent.csv"}, "absent.csv"),
    ],
)
def test_a_bad_corpus_entry_is_named_and_spares_the_earlier_table(run, change, message):
    earlier = cleaned()
    with pytest.raises(SystemExit, match=message):
        run(clean_own, corpus={"mine": CORPUS | change})
    assert cleaned() == earlier


@pytest.mark.parametrize("name", ["hadith", "quran", "quran_basmala", "themes"])
def test_a_built_in_corpus_cannot_be_overwritten(run, name):
    with pytest.raises(SystemExit, match=f"corpus.{name} needs another name"):
        run(clean_own, name, corpus={name: CORPUS})
    assert not Path("data/clean", name).exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"test_sise": 0.2}, r"split.mine.test_sise is not a key \(is it test_size\?\).*protocol"),
        ({"protocol": "groupd"}, "split.mine.protocol is 'groupd', .*'grouped', .*'whole'"),
        ({"test_size": 20}, "split.mine: test_size is 20.*between 0 and 1"),
        ({"test_size": "a fifth"}, "split.mine.test_size is 'a fifth', .*number"),
        ({"repeats": 0}, "split.mine: repeats must be 1 or more"),
        ({"protocol": "grouped_folds"}, "split.mine: grouped_folds needs 2 repeats"),
        ({"corpus": "mien"}, "split mine: corpus is mien"),
        ({"labels": "topic"}, "labels names topic, but the columns are id, .*labels"),
        ({"where": {"labels": ["fastin"]}}, "where.labels has 'fastin', .*fasting, prayer"),
    ],
)
def test_a_bad_split_entry_names_the_key_and_what_it_accepts(run, change, message):
    with pytest.raises(SystemExit, match=message):
        run(split, split={"mine": {"corpus": "mine"} | change})
    assert not Path("data/splits").exists()


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"seed": -1}, "seed is -1, but it should be greater than or equal to 0"),
        ({"split": {"mine": {}}}, "split.mine.corpus is missing"),
        ({"split": {"other": {}}}, "split.mine is missing. Found: other"),
    ],
)
def test_a_missing_entry_or_bad_seed_is_named(run, params, message):
    with pytest.raises(SystemExit, match=message):
        run(split, **params)


def test_an_unknown_label_set_names_the_three(run):
    with pytest.raises(SystemExit, match=r"fetch\.quran_labels .*'subjects', 'eight' or 'fifteen'"):
        run(fetch, "themes", fetch={"quran_labels": "nine"})
