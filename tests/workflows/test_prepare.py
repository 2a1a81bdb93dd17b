"""A newcomer's slips, made in the recipe for a study of one's own."""

import shutil
from pathlib import Path

import pytest
import yaml

from workflows.prepare import prepare
from workflows.repository import WorkflowError

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch, recipe):
    for package in ("stages", "tabwib"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "dvc.yaml", tmp_path)
    own = recipe["own study"]
    others = {*yaml.safe_load((ROOT / "params.yaml").read_bytes())} - {*yaml.safe_load(own)}
    (tmp_path / "params.yaml").write_text(own + "".join(f"{name}: {{}}\n" for name in others))
    monkeypatch.chdir(tmp_path)


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def test_the_project_passes_in_silence_and_is_left_alone(capsys):
    shutil.copy(ROOT / "params.yaml", ".")
    prepare()
    assert capsys.readouterr().err == ""
    assert Path("dvc.yaml").read_bytes() == (ROOT / "dvc.yaml").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{features: w2v", "{feature: w2v", r"cnn.mine_cnn.features is missing \(is feature meant"),
        ("lsa/mine", "mine", r"knn.mine_knn.features is mine, .* \(is it \w+/mine\?"),
        ("{tfidf: mine", "{tfidf: zzz", "lsa.mine.tfidf is zzz, .* There are mine."),
        ("corpus: mine", "corpus: mien", "split.mine.corpus is mien"),
        ("mine_lr,", "mine_lrr,", r"evaluate lists mine_lrr, .* \(is it mine_lr\?"),
        ("  mine_lr: {features: tfidf/mine}\n", "", "loops over lr, which is missing or blank"),
        ("corpus:\n", "corpus: {}\n", r"line 2: .* no {} stands above"),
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
        ("mine_lr, ", "", "lr.mine_lr is trained but not scored"),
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
