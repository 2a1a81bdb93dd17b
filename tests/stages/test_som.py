"""The two map stages, on a researcher's own small corpus."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import yaml
from sklearn.metrics.cluster import contingency_matrix

from stages import evaluate_som, train_som
from stages.evaluation.som_scores import purity
from tabwib.splits.task import FIT_ONLY, TEST, Repeat, Task

WORDS = {"alms": ["camels", "wealth", "gold"], "fasting": ["moons", "dawn", "hunger"]}
PAPER = {"split": "own", "language": "en", "size": 2, "steps": 200}
LARGE = PAPER | {"threshold": 0, "phrases": True, "weighting": "tfidf", "n_components": 4}
LARGE["smoothing"] = 1


def run(folder, monkeypatch, entry, test_text=None, stages=(train_som, evaluate_som)):
    """Each file that the stages wrote."""
    random, labels = np.random.default_rng(0), list(WORDS) * 30
    texts = [" ".join(random.choice(WORDS[label], 7)) for label in labels]
    texts[0] += " silver silver silver"
    texts[50:] = [test_text] * 10 if test_text else texts[50:]
    ids, rows = [f"own:{row}" for row in range(60)], [[label] for label in labels]
    table = pa.table({"id": ids, "group": range(60), "labels": rows, "text_en": texts})
    repeat = Repeat(np.repeat([FIT_ONLY, 0, TEST], [40, 10, 10]))
    Task(table, tuple(WORDS), False, [repeat]).write(folder / "data/splits/own")
    (folder / "params.yaml").write_text(yaml.safe_dump({"seed": 0, "som": {"mine": entry}}))
    monkeypatch.chdir(folder)
    for stage in stages:
        stage.main("mine")
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("mine*/**/*.*")} | {
        path.as_posix(): path.read_bytes() for path in Path().glob("metrics/*")
    }


def test_the_published_method_on_an_own_corpus(tmp_path, monkeypatch):
    entry = PAPER | {"max_keywords": 6, "paper_keywords": ["Camel", "moon", "silver", "tawaf"]}
    files = run(tmp_path / "first", monkeypatch, entry)
    metrics = json.loads(files["metrics/mine.json"])
    assert (metrics["paper_keywords"], metrics["paper_keywords_extracted"]) == (2, 3)
    assert (metrics["purity"], metrics["kmeans_purity"], metrics["majority_purity"]) == (1, 1, 0.5)
    assert metrics["validation"] == 1
    for figure in ["keyword_matrix", "prototype_map", "feature_map"]:
        assert files[f"plots/mine/{figure}.png"].startswith(b"\x89PNG")
    matrix = json.loads(files["plots/mine/keyword_matrix.json"])
    assert {cell["keyword"] for cell in matrix} == {*WORDS["alms"], *WORDS["fasting"]}
    assert sum(cell["count"] for cell in matrix) == 60 * 7
    assert run(tmp_path / "second", monkeypatch, entry) == files


def test_test_rows_change_nothing_fitted_and_not_the_validation_score(tmp_path, monkeypatch):
    before = run(tmp_path / "before", monkeypatch, LARGE)
    after = run(tmp_path / "after", monkeypatch, LARGE, "gold gold gold rings " * 3)
    model = [name for name in before if name.startswith("data/runs")]
    assert model
    assert [before[name] for name in model] == [after[name] for name in model]
    first, second = (json.loads(files["metrics/mine.json"]) for files in (before, after))
    assert first["validation"] == second["validation"]
    assert first["purity"] > second["purity"]
    assert "plots/mine/topic_map.png" in before


@pytest.mark.parametrize(("stemming", "term"), [("none", b'"camels"'), ("light", b'"camel"')])
def test_stemming_is_a_parameter(tmp_path, monkeypatch, stemming, term):
    files = run(tmp_path, monkeypatch, PAPER | {"stemming": stemming}, stages=[train_som])
    assert any(term in files[name] for name in files if not name.endswith("model.json"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"treshold": 1}, r"som.mine.treshold is not a key \(is it threshold\?\)"),
        ({"size": 1}, "som.mine.size is 1"),
        ({"max_keywords": 5000}, "needs n_components"),
        ({"smoothing": 1}, "smoothing needs n_components"),
        ({"threshold": 50}, "more than 50 times"),
        ({"language": "ar"}, "only en"),
    ],
)
def test_a_bad_parameter_stops_the_stage_and_is_named(tmp_path, monkeypatch, change, message):
    with pytest.raises(SystemExit, match=message):
        run(tmp_path, monkeypatch, PAPER | change)
    assert not Path("data/runs").exists()


def test_purity_is_the_textbook_figure():
    clusters, labels = np.random.default_rng(0).integers(0, [[9], [4]], (2, 200))
    every = np.arange(200)
    expected = contingency_matrix(labels, clusters).max(axis=0).sum() / 200
    assert purity(clusters, np.eye(4, dtype=bool)[labels], every, every) == expected


def test_a_held_out_row_in_no_cluster_or_an_unnamed_one_counts_as_wrong():
    clusters, targets = np.array([1, 1, 0, -1]), np.array([[True, False]] * 4)
    assert purity(clusters, targets, np.array([0]), np.array([1, 2, 3])) == 1 / 3
