import numpy as np
import pytest

from stages.evaluation.records import mistake_records, surah_records
from stages.evaluation.summary import summarise
from stages.evaluation.votes import surah_votes

SCORES = [[0.7, 0.2, 0.1, 0], [0.6, 0.3, 0.1, 0], [0.1, 0.05, 0.85, 0], [0, 0.95, 0.03, 0.02]]
TRUE = [0, 1, 1, 3]


def test_a_single_label_run_worked_by_hand(held_out):
    accepted = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]], bool)
    assert summarise(held_out(TRUE, SCORES, accepted=accepted), validation=0.123456) == {
        "accuracy": 0.25,
        "top2": 0.5,
        "top3": 1.0,
        "ci_low": 0.0,
        "ci_high": 0.75,
        "macro_f1": round(2 / 3 / 4, 4),
        "validation": 0.1235,
        "majority_accuracy": 0.5,
        "calibration_error": pytest.approx((0.3 + 0.6 + 0.85 + 0.95) / 4),
        "accepted_accuracy": 0.5,
        "test_rows": 4,
    }


def test_a_multi_label_run_worked_by_hand(held_out):
    numbers = summarise(held_out([[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 1]]), validation=0.5)
    assert numbers["micro_f1"] == 0.8
    assert numbers["hamming_loss"] == 0.1667
    assert numbers["hamming_floor"] == 0.5
    assert "accuracy" not in numbers


def test_scores_that_say_nothing_are_left_out(noisy):
    assert not {"top2", "accepted_accuracy", "surah_accuracy"} & set(summarise(noisy(2), 0))
    assert "surah_accuracy" not in summarise(noisy(2, passages=np.arange(400) // 50), 0)


def test_each_repeat_votes_on_its_own_and_scores_settle_a_tie(held_out):
    second_label = np.array([0.1, 0.6, 0.7, 0.4, 0.9, 0.1, 0.1, 0.6])
    run = held_out(
        [0, 0, 0, 1, 1, 0, 0, 0],
        np.column_stack([1 - second_label, second_label]),
        passages=np.array([7, 7, 7, 9, 9, 7, 7, 7]),
        repeats=np.array([0, 0, 0, 0, 0, 1, 1, 1]),
    )
    assert summarise(run, 0)["surah_accuracy"] == 0.6667
    assert surah_records(surah_votes(run), ["meccan", "medinan"]) == [
        {"surah": 7, "label": "meccan", "held_out": 2, "missed": 1, "verses_right": 0.5},
        {"surah": 9, "label": "medinan", "held_out": 1, "missed": 0, "verses_right": 0.5},
    ]


def test_mistakes_come_surest_first_and_once_per_group(held_out):
    run = held_out(TRUE, SCORES, groups=np.array([0, 1, 2, 2]), labels="abcd")
    found = [(m["id"], m["true"], m["predicted"], m["probability"]) for m in mistake_records(run)]
    assert found == [("3", "d", "b", 0.95), ("1", "b", "a", 0.6)]
