"""A run below its floor is probably broken. A published method is then no fair baseline.

A leak-free hadith run is held to a baseline on its own split, since a stricter split lowers both.
"""

import json
from pathlib import Path

import pytest

METRICS = Path(__file__).parents[2] / "metrics"


def metric(run, score):
    return json.loads((METRICS / f"{run}.json").read_bytes())[score]


@pytest.mark.parametrize(
    ("run", "score", "floor"),
    [
        ("paper_cnn_tfidf", "accuracy", 0.82),
        ("paper_ranker", "accuracy", 0.45),
        ("paper_lr", "accuracy", 0.80),
        ("eight/paper_knn", "micro_f1", 0.49),
        ("eight/themes_best", "micro_f1", 0.69),
        ("revelation_best", "accuracy", 0.90),
        ("revelation_best", "surah_accuracy", 0.92),
    ],
)
def test_the_committed_metrics_reach_their_floors(run, score, floor):
    assert metric(run, score) >= floor


def test_the_ranker_makes_fewer_errors_than_the_commonest_label():
    errors, baseline = (1 - metric("books_ranker", x) for x in ("accuracy", "majority_accuracy"))
    assert errors <= (1 - 0.43) * baseline


@pytest.mark.parametrize(
    ("run", "baseline", "saved"),
    [("six_best", "six_cnn", 0.15), ("books_best", "books_ranker", 0.22)],
)
def test_our_model_makes_fewer_errors_than_the_published_one(run, baseline, saved):
    assert 1 - metric(run, "accuracy") <= (1 - saved) * (1 - metric(baseline, "accuracy"))


@pytest.mark.parametrize("folder", ["", "eight/"])
def test_our_model_finds_more_themes_than_knn(folder):
    best, knn = (metric(folder + run, "micro_f1") for run in ("themes_best", "themes_knn_lsa"))
    assert best >= knn + 0.11


@pytest.mark.parametrize("run", ["topics_ar", "topics_en", "topics_ur"])
def test_probabilities_mean_what_they_say(run):
    assert metric(run, "calibration_error") <= 0.03


def test_more_collections_add_three_points_in_arabic():
    gain = metric("topics_ar", "accuracy") - metric("topics_ar_six", "accuracy")
    assert round(gain, 4) >= 0.03
