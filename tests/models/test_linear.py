from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from sklearn.linear_model import Ridge

from tabwib import store
from tabwib.errors import InputError
from tabwib.models import ridge
from tabwib.models.blend import channels, curves, length_mix, probabilities_of
from tabwib.models.blend_training import best_threshold, fit_calibration
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, Trace
from tabwib.models.lexicon_training import DesignMatrix
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import DEFAULT, REVELATION, THEMES, TOPICS, LinearSettings
from tabwib.models.linear_training import fit_linear
from tabwib.text.texts import Texts

TELLING = {
    "fasting": ["ramadan", "fasted", "dawn", "sunset", "hunger"],
    "hajj": ["mecca", "ihram", "arafat", "pilgrims", "circled"],
    "trade": ["sold", "price", "market", "debt", "dirhams"],
}
FILLER = ["the", "of", "he", "man", "people", "day", "house", "came", "asked", "water"]
LABELS = tuple(TELLING)


def made(size, seed):
    random = np.random.default_rng(seed)
    topics = random.integers(3, size=size)
    texts = [
        " ".join(
            random.permutation([*random.choice(TELLING[LABELS[t]], 2), *random.choice(FILLER, 6)])
        )
        for t in topics
    ]
    return texts, np.eye(3, dtype=bool)[topics]


def english(texts, passages=None):
    return Rows({"en": Texts(texts)}, passages)


@pytest.fixture(scope="module")
def model():
    texts, targets = made(150, 0)
    return fit_linear(english(texts), targets, LABELS, False, DEFAULT)


def test_the_solver_agrees_with_scikit_learn_and_leaves_out_rows_of_no_weight(monkeypatch):
    monkeypatch.setattr(ridge, "TOLERANCE", 1e-5)
    random = np.random.default_rng(0)
    x = random.normal(size=(60, 9)).astype(np.float32)
    y = random.normal(size=(60, 20)).astype(np.float32)
    weights = random.uniform(0.5, 2, 60) * (np.arange(60) < 45)
    duals = ridge.solve(lambda a: x @ (x.T @ a), y, weights, 3.0, np.zeros_like(y))
    expected = Ridge(alpha=3.0, fit_intercept=False).fit(x[:45], y[:45], weights[:45])
    np.testing.assert_allclose(x.T @ duals, expected.coef_.T, atol=1e-3)


def test_the_primal_solver_finds_the_weights_that_the_dual_does(monkeypatch):
    monkeypatch.setattr(ridge, "TOLERANCE", 1e-5)
    monkeypatch.setattr(ridge, "PRIMAL_TOLERANCE", 1e-5)
    monkeypatch.setattr(ridge, "MOST_STEPS", 500)
    texts, targets = made(60, 1)
    design, y = DesignMatrix.of(Texts(texts), "en", DEFAULT), targets.astype(np.float32)
    weights = np.linspace(0, 2, 60, dtype=np.float32)
    duals = ridge.solve(design.kernel, y, weights, 3.0, np.zeros_like(y))
    found = ridge.solve_primal(design, y, weights, 3.0, np.zeros((design.features, 3), np.float32))
    np.testing.assert_allclose(found, design.transposed_times(duals), atol=1e-4)


def test_prediction_reads_texts_as_training_did():
    texts, _ = made(40, 1)
    design = DesignMatrix.of(Texts(texts), "en", replace(DEFAULT, longest_run=3, reach=2))
    duals = np.random.default_rng(0).normal(size=(40, 3)).astype(np.float32)
    sums = design.lexicon(duals).evidence(english(texts)).scores
    np.testing.assert_allclose(sums, design.kernel(duals), atol=0.01)


def test_it_learns_and_places_words_that_it_never_saw(model):
    texts, targets = made(60, 2)
    assert (model.score(english(texts)).chosen == targets).all()
    scores = model.score(english(["fasting", "a pilgrim", "prices", "zzz", "the of", ""]))
    assert scores.probabilities[:3].argmax(axis=1).tolist() == [0, 1, 2]
    assert scores.known.tolist() == [True, True, True, False, False, False]


@pytest.mark.parametrize(
    "text", ["Narrated Anas: the man sold, sold the price of markets", "dawn dawn dawn", "the", ""]
)
def test_contributions_add_up_to_the_score(model, text):
    trace = model.trace(text, "en")
    score = model.blend.scores([model.components[0].evidence(english([text])).scores])[0]
    np.testing.assert_allclose(trace.bias + trace.contributions.sum(axis=0), score, atol=1e-5)
    assert not trace.contributions[[step.role == "chain" for step in trace.steps]].any()


def test_neither_its_batch_nor_saving_changes_an_answer(model, tmp_path):
    texts = [*made(30, 3)[0], "marketing the dawns"]
    together = model.score(english(texts)).probabilities
    store.save(model, tmp_path / "model")
    loaded = store.load(tmp_path / "model", Linear)
    alone = np.vstack([loaded.score(english([text])).probabilities for text in texts])
    np.testing.assert_array_equal(together, alone)


def test_windows_stay_within_a_passage():
    sums = np.array([[3.0], [6.0], [0.0], [9.0], [1.0]], np.float32)
    _, near, wide = channels([sums], np.array([1, 1, 1, 1, 2]), (1, 9))
    assert near.ravel().tolist() == [4.5, 3, 5, 4.5, 1]
    assert wide.ravel().tolist() == [4.5, 4.5, 4.5, 4.5, 1]


def test_neighbours_settle_a_row_that_says_nothing_itself():
    random = np.random.default_rng(4)
    passages = np.repeat(np.arange(30), 6)
    texts = [
        random.choice(TELLING[LABELS[p % 3]] if row % 2 else FILLER)
        for row, p in enumerate(passages)
    ]
    targets, settings = np.eye(3, dtype=bool)[passages % 3], replace(DEFAULT, windows=(2,))
    model = fit_linear(english(texts, passages), targets, LABELS, False, settings, passages)
    rows = english(["ihram", "water", "debt", "water"], np.array([0, 0, 1, 1]))
    assert model.score(rows).chosen.argmax(axis=1).tolist() == [1, 1, 2, 2]


@dataclass(frozen=True, eq=False)
class FirstLetter(Component):
    """Evidence of another kind than words: the label's number, as the text's first sign."""

    languages = ("en",)

    def evidence(self, rows):
        texts = rows.written_in("en").raw.to_pylist()
        scores = np.eye(3, dtype=np.float32)[[int(text[0]) for text in texts]]
        return Evidence(scores, np.ones(len(texts), bool), np.full(len(texts), 8))

    def trace(self, text, language):
        return Trace([], bias=self.evidence(english([text])).scores[0])


def test_another_component_is_blended_by_its_out_of_fold_scores():
    truth = np.random.default_rng(9).integers(3, size=200)
    texts = [f"{label} {text}" for label, text in zip(truth, made(200, 10)[0], strict=True)]
    targets = np.eye(3, dtype=bool)[truth]

    def fitted(out_of_fold):
        def learn(rows, problem):
            return FirstLetter(), FirstLetter().evidence(english(out_of_fold))

        return fit_linear(english(texts), targets, LABELS, False, DEFAULT, others=[learn])

    model = fitted(texts)
    assert (model.score(english(["2 ramadan", "0 price"])).chosen.argmax(axis=1) == [2, 0]).all()
    trace = model.trace("2 ramadan", "en")
    assert (trace.bias + trace.contributions.sum(axis=0)).argmax() == 2
    assert fitted(texts[::-1]).blend.shares[1] < 0.2 < 0.9 < model.blend.shares[1]


def test_a_text_gets_each_of_its_labels():
    (first, some), (second, more) = made(200, 5), made(200, 6)
    texts = [f"{a} {b}" for a, b in zip(first, second, strict=True)]
    targets = some | more
    model = fit_linear(english(texts[:170]), targets[:170], LABELS, True, DEFAULT)
    assert (model.score(english(texts[170:])).chosen == targets[170:]).all()


@pytest.mark.parametrize("multi_label", [False, True])
def test_calibration_recovers_the_true_probabilities(multi_label):
    random = np.random.default_rng(7)
    scores = random.uniform(-0.1, 0.7, (6000, 4)).astype(np.float32)
    true = probabilities_of(7 * scores - 2, multi_label)
    if multi_label:
        targets = random.random(true.shape) < true
    else:
        targets = np.eye(4, dtype=bool)[
            (true.cumsum(axis=1) < random.random((6000, 1))).sum(axis=1)
        ]
    lengths = random.integers(1, 60, 6000).astype(float)
    calibration = fit_calibration(scores, lengths, targets, multi_label)
    found = probabilities_of(calibration.logits(curves(scores), length_mix(lengths)), multi_label)
    assert np.abs(found - true).mean() < 0.015


def test_the_threshold_falls_between_wanted_and_unwanted_labels():
    probabilities = np.array([[0.45, 0.25], [0.2, 0.5]])
    assert (
        0.25 < best_threshold(probabilities, np.eye(2, dtype=bool), np.zeros((2, 2), bool)) < 0.45
    )


def test_a_language_with_no_words_and_a_label_with_no_rows_do_no_harm():
    texts, targets = made(30, 8)
    rows = Rows({"ar": Texts([""] * 30), "en": Texts(texts)})
    model = fit_linear(rows, np.pad(targets, [(0, 0), (0, 1)]), (*LABELS, "none"), False, DEFAULT)
    assert (model.score(rows).chosen[:, :3] == targets).all()


def test_a_bad_setting_is_named():
    with pytest.raises(InputError, match="balance is 2, but it accepts 0 to 1"):
        LinearSettings(balance=2)


@pytest.mark.parametrize(
    ("run", "settings"),
    [
        ("topics_ar", TOPICS),
        ("topics_en", TOPICS),
        ("topics_ur", TOPICS),
        ("themes_best_ar", THEMES),
        ("revelation_best_ar", REVELATION),
    ],
)
def test_built_in_models_have_the_settings_that_the_pipeline_scores(run, settings):
    entry = yaml.safe_load((Path(__file__).parents[2] / "params.yaml").read_bytes())["linear"][run]
    entry = {key: entry[key] for key in entry.keys() - {"split", "languages", "validated"}}
    assert LinearSettings(**entry) == settings


def test_words_still_count_when_held_out_groups_share_none_with_the_rest():
    words = [word for telling in TELLING.values() for word in telling[:2]]
    groups = np.repeat(np.arange(6), 6)
    rows, targets = english([words[group] for group in groups]), np.eye(3, dtype=bool)[groups // 2]
    model = fit_linear(rows, targets, LABELS, False, DEFAULT, groups)
    assert (model.score(rows).chosen == targets).all()


def test_a_missing_language_is_named(model):
    with pytest.raises(InputError, match="reads en texts, not ar"):
        model.score(Rows({"ar": Texts(["صوم"])}))
