import json

import pytest

from workflows.check import differences


@pytest.fixture
def clone(reproduced, tmp_path):
    return reproduced.clone(tmp_path / "clone")


def faults(project):
    lines = project.workflow("check", "lock", succeeds=False).stderr.splitlines()
    return {line.strip() for line in lines if line.startswith("  ")}


def test_a_fresh_clone_with_no_data_passes(clone):
    assert "matches" in clone.workflow("check", "lock").stdout
    assert not (clone / "data/runs").exists()


def test_a_folder_dep_notices_its_code_but_not_what_python_or_an_editor_leaves(clone):
    (clone / "tabwib/text/__pycache__").mkdir()
    for name in ("__pycache__/tokens.pyc", ".DS_Store", ".tokens.py.swp", "tokens.py~"):
        (clone / "tabwib/text" / name).write_text("left behind")
    assert "matches" in clone.workflow("check", "lock").stdout
    with (clone / "tabwib/text/stemming.py").open("a") as file:
        file.write("CHANGED = True\n")
    assert "featurize_tfidf@mine: tabwib/text (modified)" in faults(clone)


def test_changed_code_params_metrics_and_data_each_make_the_lock_stale(clone):
    with (clone / "tabwib/models/ranker.py").open("a") as file:
        file.write("CHANGED = True\n")
    clone.add("params.yaml", {"lsa": {"mine": {"tfidf": "mine", "n_components": 3}}})
    clone.add("params.yaml", {"lr": {"new": {"features": "tfidf/mine"}}})
    (clone / "metrics/mine_knn.json").write_text('{"accuracy": 1.0}')
    pointer = clone.read("data/own/mine.csv.dvc")
    pointer["outs"][0]["md5"] = "f" * 32
    clone.write("data/own/mine.csv.dvc", pointer)
    assert faults(clone) == {
        "train_ranker@mine_ranker: tabwib/models/ranker.py (modified)",
        "featurize_lsa@mine: params.yaml (lsa.mine)",
        "train_lr@new: never run",
        "evaluate@mine_knn: metrics/mine_knn.json (modified)",
        "report: metrics (modified)",
        "clean_own@mine: data/own/mine.csv is newer",
    }


def test_a_half_reproduced_pipeline_is_stale(project, tmp_path):
    project.add("params.yaml", {"lsa": {"mine": {"tfidf": "mine", "n_components": 3}}})
    project.repro("featurize_lsa")
    project.commit()
    assert faults(project.clone(tmp_path / "clone")) == {
        "train_knn@mine_knn: data/features/lsa/mine is newer"
    }


def test_fresh_metrics_may_differ_from_the_committed_ones_by_the_allowance(project):
    numbers = project.metrics("mine_knn")
    path = project / "metrics/mine_knn.json"
    path.write_text(json.dumps(numbers | {"accuracy": numbers["accuracy"] - 0.03}))
    project.workflow("check", "metrics")
    path.write_text(json.dumps(numbers | {"accuracy": numbers["accuracy"] - 0.031}))
    assert "mine_knn: accuracy is" in project.workflow("check", "metrics", succeeds=False).stderr


@pytest.mark.parametrize(
    "fresh",
    [
        {"run": {"error": 5.0, "rows": 1001}},
        {"run": {"error": 5.2, "rows": 1000}},
        {"run": {"error": float("nan"), "rows": 1000}},
        {"run": {"rows": 1000}},
        {"run": {"error": 5.0, "rows": 1000}, "other": {}},
        {},
    ],
)
def test_a_count_a_key_or_a_run_has_no_allowance(fresh):
    kept = {"run": {"error": 5.0, "rows": 1000}}
    assert not list(differences(kept, {"run": {"error": 5.09, "rows": 1000}}, 0.02))
    assert len(list(differences(kept, fresh, 0.02))) == 1
