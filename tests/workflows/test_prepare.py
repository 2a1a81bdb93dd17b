"""A newcomer's slips, made in the project's own params.yaml."""

import shutil
from pathlib import Path

import pytest

from workflows.prepare import prepare
from workflows.repository import WorkflowError

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    for package in ("stages", "tabwib"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("dvc.yaml", "params.yaml"):
        shutil.copy(ROOT / name, tmp_path)
    monkeypatch.chdir(tmp_path)


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def test_the_project_passes_in_silence_and_is_left_alone(capsys):
    prepare()
    assert capsys.readouterr().err == ""
    assert Path("dvc.yaml").read_bytes() == (ROOT / "dvc.yaml").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("features: tfidf/rev", "feature: tfidf/rev", r"lr.paper_lr.features is missing \(is feat"),
        ("features: lsa/themes\n", "features: themes\n", r"is themes, .* \(is it lsa/themes\?"),
        ("split: hajj", "split: zzz", "som.paper_som.split is zzz, .* There are six_paper, six,"),
        ("corpus: quran,", "corpus: koran,", "split.revelation.corpus is koran"),
        ("- paper_lr", "- paper_lrr", r"evaluate lists paper_lrr, .* \(is it paper_lr\?"),
        ("corpus: {}", "corpus:", "loops over corpus, which is missing or blank"),
        ("corpus: {}", "corpus: {}\n  mine: {file: a.csv}", r"line \d+: .* no {} stands above"),
        ("\nevaluate:", "\nlr:\n  mine: {}\nevaluate:", r"line \d+: lr is there twice"),
    ],
)
def test_a_wrong_name_stops_the_run_and_is_placed(old, new, message):
    edit("params.yaml", old, new)
    with pytest.raises(WorkflowError, match=message):
        prepare()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  - paper_lr\n", "", "lr.paper_lr is trained but not scored"),
        ("\nevaluate:", "\nlinaer: {}\nevaluate:", "reads linaer (is it linear?)"),
    ],
)
def test_an_entry_that_gives_no_result_is_pointed_out(old, new, message, capsys):
    edit("params.yaml", old, new)
    prepare()
    assert message in capsys.readouterr().err


def test_a_new_import_becomes_a_dep(capsys):
    Path("tabwib/models/extra.py").touch()
    edit("tabwib/models/lr.py", "\nimport ", "\nimport tabwib.models.extra\nimport ")
    prepare()
    assert "updated the deps of stages.train_lr." in capsys.readouterr().err
    assert Path("dvc.yaml").read_text("utf-8").count("tabwib/models/extra.py") == 1


def test_a_syntax_error_names_its_file():
    Path("tabwib/models/lr.py").write_text("def fit(:")
    with pytest.raises(WorkflowError, match=r"lr\.py, line 1"):
        prepare()
