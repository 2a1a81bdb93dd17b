"""The project's own splits, made by the stage from the real corpora and params.yaml."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import yaml

from stages import clean, split
from tabwib.parquet import write_parquet
from tabwib.splits.task import Task

FILE = Path(__file__).parents[2] / "params.yaml"
LEAK_FREE = ["six", "books", "themes", "revelation", "revelation_paper", "topics"]
ALL = [*LEAK_FREE, "six_paper", "books_paper", "themes_paper", "hajj"]


@pytest.fixture(scope="module")
def tasks(tmp_path_factory, sources, hadith):
    folder = tmp_path_factory.mktemp("splits")
    params = yaml.safe_load(FILE.read_bytes()) | {"fetch": {"quran_labels": "subjects"}}
    (folder / "params.yaml").write_text(yaml.safe_dump(params))
    write_parquet(hadith, folder / "data/clean/hadith/rows.parquet")
    (folder / "data/raw").mkdir()
    for name in ("quran", "themes"):
        (folder / "data/raw" / name).symlink_to(sources)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for stage, names in ((clean, ["quran", "quran_basmala", "themes"]), (split, ALL)):
            for name in names:
                patch.setattr(sys, "argv", ["stage", name])
                stage.main()
    return {name: Task.read(folder / "data/splits" / name) for name in ALL}


def label_counts(task, rows):
    return task.targets[rows].sum(axis=0)


def crossings(task, one, other):
    """The surahs, groups and reports that are on both sides."""
    paired = [name for name in ("duplicates", "same_report") if name in task.table.column_names]
    rows = task.table.select(["id", "group", *paired])
    first, second = rows.take(one).to_pydict(), rows.take(other).to_pydict()
    found = set(first["group"]) & set(second["group"])
    for column in paired:
        found |= {name for names in first[column] for name in names} & set(second["id"])
    if task.passages is not None:
        surahs = [{name.split(":")[0] for name in side["id"]} for side in (first, second)]
        found |= surahs[0] & surahs[1]
    return found


@pytest.mark.parametrize("name", LEAK_FREE)
def test_no_report_or_surah_crosses_a_leak_free_split_or_validation_fold(tasks, name):
    task = tasks[name]
    for repeat in task.repeats:
        left_out = 1 - len(repeat.train) / (len(task) - len(repeat.test))
        assert (left_out == 0) if task.passages is not None else (0.03 < left_out < 0.25)
        for one, other in [(repeat.train, repeat.test), *repeat.folds]:
            assert min(len(one), len(other)) > 0
            assert crossings(task, one, other) == set()


@pytest.mark.parametrize("name", ["six_paper", "themes_paper"])
def test_a_publications_random_split_does_leak(tasks, name):
    repeat = tasks[name].repeats[0]
    assert len(crossings(tasks[name], repeat.train, repeat.test)) > 50


@pytest.mark.parametrize("name", ALL)
def test_validation_folds_divide_the_training_rows(tasks, name):
    for repeat in tasks[name].repeats:
        assert not set(repeat.train) & set(repeat.test)
        assert len(repeat.folds) == (5 if "themes" in name else 0 if name == "hajj" else 1)
        for fit, held_out in repeat.folds:
            assert not set(fit) & set(held_out)
            assert {*fit, *held_out} <= set(repeat.train)
            if name not in ("six", "books", "topics"):
                assert len(fit) + len(held_out) == len(repeat.train)


@pytest.mark.parametrize(
    ("name", "rows", "labels", "share"),
    [
        ("six", 11671, 6, 0.2),
        ("books", 890, 8, 0.2),
        ("themes", 4598, 50, 0.3),
        ("themes_paper", 4598, 50, 0.3),
        ("topics", 31905, 30, 0.2),
    ],
)
def test_the_test_rows_are_their_share(tasks, name, rows, labels, share):
    task = tasks[name]
    assert (len(task), len(task.labels)) == (rows, labels)
    for repeat in task.repeats:
        assert len(repeat.test) / rows == pytest.approx(share, abs=0.025)


def test_the_cnn_paper_draws_2845_in_proportion(tasks):
    task, whole = tasks["six_paper"], tasks["six"]
    for repeat in task.repeats:
        assert len(repeat.train) + len(repeat.test) == 2845
        assert len(repeat.test) == pytest.approx(569, abs=3)
        drawn = label_counts(task, repeat.train) + label_counts(task, repeat.test)
        assert drawn == pytest.approx(whole.targets.mean(axis=0) * 2845, abs=1)


def test_the_ranker_paper_has_15_and_5_of_each_book(tasks):
    task = tasks["books_paper"]
    for repeat in task.repeats:
        assert label_counts(task, repeat.train).tolist() == [15] * 8
        assert label_counts(task, repeat.test).tolist() == [5] * 8


@pytest.mark.parametrize("name", ["books", "books_paper", "revelation", "revelation_paper"])
def test_small_tasks_have_twenty_different_repeats(tasks, name):
    assert len({tuple(repeat.test) for repeat in tasks[name].repeats}) >= 20


def test_the_notebook_trains_on_45_surahs_of_its_own_text(tasks):
    paper, ours = tasks["revelation_paper"], tasks["revelation"]
    words = " ".join(paper.table["text_ar"].to_pylist()).split()
    assert (len(words), len(set(words))) == (78245, 14870)
    assert paper.targets.sum(axis=0).tolist() == [4613, 1623]
    for repeat, twin in zip(paper.repeats, ours.repeats, strict=True):
        assert len(set(paper.passages[repeat.train])) == 45
        assert np.array_equal(repeat.parts, twin.parts)
        assert label_counts(paper, repeat.folds[0][0]).all()


def test_the_keyword_map_has_40_hadith_on_hajj(tasks):
    task = tasks["hajj"]
    assert (len(task.repeats[0].train), len(task), task.labels) == (40, 40, ("hajj",))
    assert set(task.table["collection"].to_pylist()) == {"bukhari", "muslim", "abudawud"}


def test_every_hadith_with_a_topic_is_tested_once(tasks):
    tested = Counter(row for repeat in tasks["topics"].repeats for row in repeat.test.tolist())
    assert (len(tested), set(tested.values())) == (len(tasks["topics"]), {1})
