"""The featurize and train stages, on a small made-up corpus."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import yaml

from stages.evaluation.predictions import HeldOut
from stages.train_cnn import CnnParams
from tabwib import store
from tabwib.errors import ModelError
from tabwib.features.interface import Examples, FeatureSet, fit_folded
from tabwib.features.tfidf import fit_tfidf
from tabwib.models.cnn import fit_cnn
from tabwib.models.interface import Rows, Scorer
from tabwib.splits.task import TEST, Repeat, Task
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

WORDS = {
    "alms": ["gold", "camels", "poor", "dates", "wealth"],
    "fasting": ["moon", "dawn", "sunset", "hunger", "month"],
    "prayer": ["bow", "mosque", "rows", "kneel", "noon"],
}
COMMON = ["man", "came", "asked", "day", "people", "city"]
NETWORK = {"filters": 8, "kernel_size": 2, "units": 32, "learning_rate": 0.02, "max_epochs": 12}
NETWORK |= {"batch_size": 64, "patience": 2}
PARAMS = {
    "seed": 0,
    "tfidf": {"own": {"split": "own", "language": "en", "stemming": "light"}},
    "w2v": {"own": {"split": "own", "language": "en", "vector_size": 8, "length": 12}},
    "lsa": {"own": {"tfidf": "own", "n_components": [3, 6]}},
    "ranker": {"ranker": {"features": "tfidf/own"}},
    "lr": {"lr": {"features": "tfidf/own", "c": 10}},
    "knn": {"knn": {"features": "tfidf/own"}, "knn_lsa": {"features": "lsa/own"}},
    "cnn": {
        "cnn": {"features": "tfidf/own", **NETWORK},
        "cnn_w2v": {"features": "w2v/own", **NETWORK},
    },
}
RUNS = ["ranker", "lr", "knn", "knn_lsa", "cnn", "cnn_w2v"]
SEVERAL = ["lr", "knn_lsa", "cnn"]


def made_up(multi_label=False):
    random = np.random.default_rng(0)
    sizes = random.integers(1, 3 if multi_label else 2, 200)
    labels = [sorted(random.choice(list(WORDS), size, replace=False).tolist()) for size in sizes]
    texts = [
        " ".join(word for own in [*map(WORDS.get, row), COMMON] for word in random.choice(own, 4))
        for row in labels
    ]
    ids = list(map(str, range(200)))
    columns = {"id": ids, "group": range(200), "labels": labels, "accepted": labels}
    parts = np.tile([0, 1, 2, 3, TEST], 40)
    return Task(pa.table(columns | {"text_en": texts}), tuple(WORDS), multi_label, [Repeat(parts)])


def stage(module, name):
    import_module(f"stages.{module}").main(name)


def set_up(folder, task):
    (folder / "params.yaml").write_text(yaml.safe_dump(PARAMS))
    task.write(folder / "data/splits/own")


def reproduce(folder, task, runs):
    set_up(folder, task)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for kind in ("tfidf", "w2v", "lsa"):
            stage(f"featurize_{kind}", "own")
        for run in runs:
            stage(f"train_{run.partition('_')[0]}", run)
    return folder


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return reproduce(tmp_path_factory.mktemp("one_label"), made_up(), RUNS)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(reproduce(tmp_path, made_up(multi_label=True), []))


def predictions(project, run):
    return HeldOut.read(project / "data/runs" / run / "predictions.parquet")


@pytest.mark.parametrize("run", RUNS)
def test_each_method_learns_an_easy_corpus(project, run):
    held_out = predictions(project, run)
    assert held_out.ids == [str(row) for row in range(4, 200, 5)]
    assert (held_out.predicted == held_out.true).all(axis=1).mean() > 0.9
    assert json.loads((project / "data/runs" / run / "run.json").read_text())["validation"] > 0.9


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("run", SEVERAL)
def test_several_labels_to_a_text_are_learnt(run):
    stage(f"train_{run.partition('_')[0]}", run)
    held_out = predictions(Path(), run)
    assert held_out.predicted.sum(axis=1).max() > 1
    assert (held_out.predicted == held_out.true).mean() > 0.9


@pytest.mark.parametrize("run", RUNS)
def test_the_saved_model_gives_the_pipelines_answers_in_any_batch(project, run):
    model, held_out = (
        store.load(project / "data/runs" / run / "model", Scorer),
        predictions(project, run),
    )
    for rows in (slice(None), slice(7, 8), slice(None, None, -3), slice(0)):
        scores = model.score(Rows({"en": Texts(held_out.texts[rows])}))
        # On some processors TensorFlow's last digit depends on a row's place in its batch.
        allowed = 1e-5 if run.startswith("cnn") else 0
        found = scores.probabilities.astype("f4")
        np.testing.assert_allclose(found, held_out.scores[rows], rtol=allowed)
        np.testing.assert_array_equal(scores.chosen, held_out.predicted[rows])
    odd = model.score(Rows({"en": Texts(["", "zebra", "moon " * 500])}))
    assert odd.known.tolist() == [False, False, True]
    assert np.isfinite(odd.probabilities).all()
    assert [step.role for step in model.trace("The moon", "en").steps] == ["stop", "term"]


def test_changing_the_test_rows_changes_nothing_fitted(project, tmp_path):
    """Comparing bytes also shows that every stage is repeatable."""
    task = made_up()
    rows = task.table.to_pylist()
    for row in task.repeats[0].test:
        rows[row] |= {"text_en": "zebra moon moon " * row, "labels": ["alms"]}
    changed = reproduce(tmp_path, replace(task, table=pa.Table.from_pylist(rows)), RUNS)

    def fitted(folder):
        kinds = ["*/*/featurizers/*", "*/model/*", "run.json", "history.parquet", "search.parquet"]
        paths = [path for kind in kinds for path in folder.rglob(kind)]
        return {path.relative_to(folder): path.read_bytes() for path in paths}

    assert len(fitted(project)) > 100
    assert fitted(changed) == fitted(project)
    assert predictions(changed, "lr").texts != predictions(project, "lr").texts


def test_a_folds_featurizer_has_not_seen_its_held_out_rows(tmp_path):
    task = made_up()
    rows = task.table.to_pylist()
    rows[0]["text_en"] += " zebra"
    reproduce(tmp_path, replace(task, table=pa.Table.from_pylist(rows)), [])
    ((tfidf,),) = store.load(tmp_path / "data/features/tfidf/own/featurizers", FeatureSet).repeats
    assert ["zebra" in fold.featurizer.words for fold in tfidf.folds] == [False, True, True, True]


def test_the_cnn_stops_after_its_patience_and_marks_the_best_epoch():
    task, preparation = made_up(), Preparation("en")
    noise = np.random.default_rng(0).permutation(task.targets)
    examples = Examples(preparation.terms(task.texts("en")), noise, task.labels, False)
    repeat, fit = task.repeats[0], partial(fit_tfidf, preparation=preparation)
    features = fit_folded(fit, examples.terms, repeat.train, repeat.folds)
    settings = CnnParams(**PARAMS["cnn"]["cnn"] | {"max_epochs": 50})
    history = fit_cnn(examples, features, settings, seed=0)[1].table().to_pydict()
    assert history["best"].index(True) == np.argmin(history["val_loss"]) == len(history["loss"]) - 3


def test_a_cnn_without_tensorflow_names_the_extra(project, monkeypatch):
    model = store.load(project / "data/runs/cnn/model", Scorer)
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    with pytest.raises(ModelError, match=r"tabwib\[cnn\]"):
        model.score(Rows({"en": Texts(["moon"])}))


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize(
    ("module", "name", "change", "message"),
    [
        ("featurize_tfidf", "own", {"steming": "light"}, "tfidf.own.steming .* stemming"),
        ("featurize_tfidf", "own", {"stemming": "lite"}, "stemming .* 'none', 'light' or 'root'"),
        ("featurize_tfidf", "own", {"stemming": "root"}, "stemming: root is for Arabic"),
        ("featurize_w2v", "own", {"language": "ar"}, "language is ar, .* only en"),
        ("featurize_lsa", "own", {"n_components": 0}, "n_components.* greater than 0"),
        ("featurize_lsa", "own", {"n_components": 999}, "n_components: 999 is too many"),
        ("train_knn", "knn", {"metric": ["cosin"]}, "metric.* 'manhattan' or 'cosine'"),
        ("train_knn", "knn", {"n_neighbors": []}, "n_neighbors.* at least 1"),
        ("train_knn", "knn", {"features": "w2v/own"}, "features .* tfidf/NAME or lsa/NAME"),
        ("train_lr", "lr", {"c": -1}, "lr.lr.c .* greater than 0"),
        ("train_ranker", "ranker", {}, "one label"),
        ("train_cnn", "cnn", {"kernel_size": 99}, "kernel_size 99 .* too wide"),
    ],
)
def test_a_bad_entry_stops_the_stage_by_name(module, name, change, message):
    table = module.partition("_")[2]
    changed = PARAMS | {table: {name: PARAMS[table][name] | change}}
    Path("params.yaml").write_text(yaml.safe_dump(changed))
    with pytest.raises(SystemExit, match=message):
        stage(module, name)
    assert not list(Path("data").glob("runs/*"))


def test_a_bad_value_stops_the_cnn_before_tensorflow_is_imported(tmp_path):
    (tmp_path / "params.yaml").write_text("cnn: {own: {features: tfidf/own, dropout: 2}}")
    command = [sys.executable, "-X", "importtime", "-m", "stages.train_cnn", "own"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "cnn.own.dropout is 2, but it should be less than 1" in result.stderr
    assert "tensorflow" not in result.stderr
