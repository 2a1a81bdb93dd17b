"""The recipes of docs/experiments.md, run from the page's own text."""

import json
import sys

import pyarrow.parquet as pq
import pytest
import yaml

CLASSIFIERS = ("mine_cnn", "mine_knn", "mine_lr", "mine_ranker", "mine_best")


@pytest.fixture(scope="module")
def five_methods(reproduced, recipe, tmp_path_factory):
    project = reproduced.copy(tmp_path_factory.mktemp("five") / "project")
    project.add("params.yaml", yaml.safe_load(recipe["own study"]))
    project.repro()
    return project


def test_all_five_methods_learn_a_researchers_own_table(five_methods):
    for run in CLASSIFIERS:
        numbers = five_methods.metrics(run)
        assert numbers["ci_low"] > numbers["majority_accuracy"], run
    numbers = five_methods.metrics("mine_som")
    assert numbers["purity"] > numbers["majority_purity"]
    page = (five_methods / "report.html").read_text("utf-8")
    classifiers, maps = page.split("<section")[1:]
    assert all(f"<code>{run}</code>" in classifiers for run in CLASSIFIERS)
    assert "<code>mine_som</code>" in maps


def test_running_everything_again_gives_the_same_bytes(five_methods, tmp_path):
    again = five_methods.copy(tmp_path / "project")
    again.environment["PYTHONHASHSEED"] = "1"
    assert {"featurize_w2v@mine", "train_cnn@mine_cnn"} < again.repro("--force")
    results = ("data", "metrics", "plots")
    assert again.contents(*results) == five_methods.contents(*results)
    assert (again / "dvc.lock").read_bytes() == (five_methods / "dvc.lock").read_bytes()


def test_a_new_model_is_trained_scored_and_usable(project, recipe):
    for path in ("tabwib/models/bayes.py", "stages/train_bayes.py"):
        (project / path).write_text(recipe[path], "utf-8")
    project.add("dvc.yaml", yaml.safe_load(recipe["new stage"]))
    project.add("params.yaml", yaml.safe_load(recipe["new params"]))
    assert "updated the deps of stages.train_bayes" in project.workflow("prepare").stderr
    assert {"train_bayes@mine_bayes", "evaluate@mine_bayes"} < project.repro()
    assert (
        "tabwib/models/bayes.py" in project.read("dvc.yaml")["stages"]["train_bayes"]["do"]["deps"]
    )
    assert project.metrics("mine_bayes")["ci_low"] > 0.5

    tested = pq.read_table(project / "data/runs/mine_bayes/predictions.parquet").to_pylist()[:20]
    command = ("-m", "tabwib", "predict", "--json", "--model", "data/runs/mine_bayes")
    lines = project.run(sys.executable, *command, *(row["text"] for row in tested)).stdout
    answers = [[json.loads(line)["topics"][0]["label"]] for line in lines.splitlines()]
    assert answers == [row["predicted"] for row in tested]
