import json

import numpy as np
from matplotlib.image import imread

from stages.figures.exhibits import write_exhibits


def names(folder, suffix):
    return {path.stem for path in folder.glob(f"*{suffix}")}


def test_a_single_label_run_gets_its_own_and_its_methods_exhibits(held_out, tmp_path):
    run = held_out(
        [0, 0, 1, 1],
        [[0.9, 0.1], [0.8, 0.2], [0.7, 0.3], [0.4, 0.6]],
        labels=["مكية", r"$\notmath$"],
        passages=np.array([1, 1, 2, 2]),
    )
    weights = [{"term": f"كلمة{n}", "label": "مكية", "weight": 1 / n} for n in range(1, 30)]
    tables = {
        "history": [{"epoch": 1, "loss": 1, "val_loss": 2, "accuracy": 0.5, "val_accuracy": 0.4}],
        "term_weights": weights,
        "cumulative_weights": weights,
        "anything_else": [{"name": "words", "count": 3}],
        "search": [],
    }
    write_exhibits("run", run, tables, tmp_path)

    drawn = {"labels", "confusion", "surah_vote", "history", "term_weights", "cumulative_weights"}
    assert names(tmp_path, ".png") == drawn | {"reliability", "coverage"}
    assert names(tmp_path, ".json") == drawn | {"mistakes", "anything_else"}
    assert json.loads((tmp_path / "confusion.json").read_bytes()) == [
        {"true": "مكية", "predicted": "مكية", "rows": 2},
        {"true": r"$\notmath$", "predicted": "مكية", "rows": 1},
        {"true": r"$\notmath$", "predicted": r"$\notmath$", "rows": 1},
    ]


def test_hundreds_of_labels_are_all_in_the_table_but_do_not_stretch_the_figure(noisy, tmp_path):
    search = [{"metric": "cosine", "n_neighbors": k, "validation": 1 / k} for k in (1, 3)]
    write_exhibits("run", noisy(300, multi_label=True, rows=50), {"search": search}, tmp_path)
    assert names(tmp_path, ".png") == {"labels", "reliability", "search"}
    assert len(json.loads((tmp_path / "labels.json").read_bytes())) == 300
    assert imread(tmp_path / "labels.png").shape[0] < 1600
