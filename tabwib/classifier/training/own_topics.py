"""Learn a user's own topics from few examples or none, with what the corpus knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.parts import languages_in
from tabwib.classifier.projection import CorpusFeatures, Projection
from tabwib.classifier.training import names
from tabwib.classifier.training.assessing import Fitted, Fold, HeldOut
from tabwib.classifier.training.confidence import least_sure
from tabwib.classifier.training.corpus import (
    SHARED_SPACE,
    corpus_features,
    has_corpus,
    nearest_hadith,
)
from tabwib.classifier.training.joint import SMALL, JointDesign
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.languages.registry import Language
from tabwib.models.blend import Blend, probabilities_of
from tabwib.models.blend_training import best_threshold, fit_calibration
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, best_only
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import pose
from tabwib.progress import progress
from tabwib.search.vectors import WIDTH

# What the built-in probabilities and the window vectors add to the kernel. Words add about 1.
TOPICS_SHARE, VECTORS_SHARE = 0.2, 0.25
# Self-training: the model's own guesses for unlabelled rows are weak, soft examples.
GUESS_WEIGHT, GUESS_TEMPERATURE, ROUNDS, MOST_GUESSES = 0.2, 0.7, 3, 1_200
# For each label: the unlabelled rows that are enough to show it, and those fetched in their place.
_ROWS_TO_SHOW, _FETCHED = 3, 20
# The shares of the labels are taken as if each had this many rows more.
_SMOOTHING = 20
# With few held-out rows or none, calibration stays near this, which is on the timid side.
_USUAL, _PULL = np.array([4.0, 0.7, 4.0, 0.7, -3.0, -3.0]), 0.5


@dataclass(frozen=True, eq=False)
class OwnTopics:
    examples: LabelledRows
    unlabelled: Rows
    descriptions: Mapping[str, str]
    folds: list[Fold]
    settings: LinearSettings
    with_corpus: bool

    def fit(self, routes: Sequence[str]) -> dict[str, Fitted]:
        """One regression for all these routes, whose languages teach each other.

        They are one route of translations, or one for each language of a mixed column.
        """
        examples, size = self.examples, len(self.examples.rows)
        languages = [code for route in routes for code in languages_in(route)]
        named, name_targets = names.name_rows(examples.labels, self.descriptions, languages)
        taught = Rows.joined([examples.rows.padded(languages), named])
        guessed, are_own = self._to_guess(taught, routes)
        rows = Rows.joined([taught, guessed])
        corpus = {
            code: corpus_features(code)
            for code in rows.texts
            if self.with_corpus and has_corpus(code)
        }
        share = len(routes) / len(languages)
        idf = {code: features.idf for code, features in corpus.items()}
        dense = _dense(corpus, rows)
        design = JointDesign.of(rows.padded(languages), idf, share, dense, self.settings)

        targets = np.zeros((len(rows), len(examples.labels)), np.float32)
        weights = np.zeros(len(rows), np.float32)
        if size:
            problem = pose(
                examples.targets, examples.multi_label, self.settings, links=examples.links
            )
            targets[:size] = problem.soft_targets
            weights[:size] = problem.weights * examples.rows.padded(languages).worded()
        targets[size : size + len(named)] = name_targets
        weights[size : size + len(named)] = names.WEIGHT * named.worded()
        training = _TrainingSet(design, targets, weights, size, len(guessed) > 0, are_own)

        scores, tested = np.zeros_like(targets[:size]), np.zeros(size, np.bool_)
        for fold in progress(self.folds, "Testing on held-out rows", len(self.folds)):
            duals, bias = training.solve(fold.taught, fold.held)
            scores[fold.held] = (design.kernel(duals) + bias)[:size][fold.held]
            tested |= fold.held
        duals, bias = training.solve(np.ones(size, np.bool_), np.zeros(size, np.bool_))
        before = None
        if self.descriptions and size:
            by_names, _ = training.solve(np.zeros(size, np.bool_), np.ones(size, np.bool_))
            before = best_only(design.kernel(by_names)[:size])
        by_feature = share * design.dense_weights(duals)

        fitted = {}
        for route in routes:
            own = languages_in(route)
            components: list[Component] = [design.lexicon(code, duals) for code in own]
            components += [
                Projection(corpus[code], _placing(corpus[code]) @ by_feature)
                for code in own
                if code in corpus
            ]
            held = np.flatnonzero(tested & examples.fits(route))
            lengths = np.mean([design.words[code].lengths[held] for code in own], axis=0)
            evidence = Evidence(scores[held], lengths > 0, lengths)
            one = self._calibrated(tuple(components), bias, evidence, held)
            said = None if before is None else before[held]
            fitted[route] = replace(one, held_out=replace(one.held_out, before=said))
        return fitted

    def _to_guess(self, taught: Rows, routes: Sequence[str]) -> tuple[Rows, bool]:
        """Rows for self-training, and whether they are the user's and not the corpus's nearest."""
        labels = len(self.examples.labels)
        room = 0 if self.examples.multi_label else min(MOST_GUESSES, max(SMALL - len(taught), 0))
        rows = self.unlabelled.padded(code for route in routes for code in languages_in(route))
        worded = np.flatnonzero(rows.worded())
        if min(room, len(worded)) >= _ROWS_TO_SHOW * labels:
            return rows.take(worded[:: -(-len(worded) // room)]), True
        if not self.with_corpus:
            return rows.take(worded[:0]), False
        route = max(routes, key=lambda route: self.examples.fits(route).sum())
        return nearest_hadith(taught, languages_in(route), min(room, _FETCHED * labels)), False

    def _calibrated(
        self, components: tuple[Component, ...], bias: Floats, evidence: Evidence, held: Indices
    ) -> Fitted:
        labels, multi = self.examples.labels, self.examples.multi_label
        truth = self.examples.targets[held]
        calibration = fit_calibration(
            evidence.scores, evidence.lengths.astype(float), truth, multi, _USUAL, _PULL
        )
        blend = Blend(np.ones(len(components), np.float32), bias)
        linear = Linear(labels, multi, components, (), blend, calibration, 0.35, True, multi)
        probabilities = linear.calibrated(evidence).probabilities
        if len(held):
            threshold = best_threshold(probabilities, truth, best_only(probabilities))
            linear = replace(linear, threshold=threshold if multi else linear.threshold)
        held_out = HeldOut(held, probabilities, linear.calibrated(evidence).chosen)
        bar = least_sure(probabilities, truth)
        return Fitted(replace(linear.suggesting(), least_sure=bar), held_out)


@dataclass(frozen=True, eq=False)
class _TrainingSet:
    """Its rows are the `examples`, then the names, then any that have no label."""

    design: JointDesign
    targets: Floats
    weights: Floats
    examples: int
    guessing: bool
    transductive: bool
    """Whether the rows to be sorted are among those guessed. A held-out row then is too."""

    def solve(self, taught: Mask, held: Mask) -> tuple[Floats, Floats]:
        """The duals and the bias."""
        weights, guessed = self.weights.copy(), self.targets.sum(axis=1) == 0
        weights[: self.examples] *= taught
        guessed[: self.examples] = held & self.transductive
        counts = weights[: self.examples] @ self.targets[: self.examples] + _SMOOTHING
        bias = counts / (weights[: self.examples].sum() + _SMOOTHING * len(counts))
        centred = self.targets - bias
        duals = self.design.duals(centred, weights)
        weights[guessed] = GUESS_WEIGHT
        for _ in range(ROUNDS if self.guessing else 0):
            scores = (self.design.kernel(duals) + bias)[guessed]
            logits = scores / (GUESS_TEMPERATURE * scores.std() or 1)
            centred[guessed] = probabilities_of(logits, False) - bias
            duals = self.design.duals(centred, weights)
        return duals, bias.astype(np.float32)


def _dense(corpus: Mapping[Language, CorpusFeatures], rows: Rows) -> Floats:
    """Each row's features, as their mean over the languages that it is written in."""
    if not corpus:
        return np.zeros((len(rows), 0), np.float32)
    total = sum(one.of(rows.padded([code])).scores @ _placing(one) for code, one in corpus.items())
    written = sum(rows.padded([code]).worded().astype(int) for code in rows.texts)
    return np.asarray(total / np.maximum(written, 1)[:, None])


def _placing(features: CorpusFeatures) -> Floats:
    """The matrix that scales a language's features, and puts them in their space's columns."""
    topics = len(features.topics.labels)
    columns = np.arange(topics + WIDTH)
    columns[topics:] += WIDTH * (features.language not in SHARED_SPACE)
    placing = np.zeros((len(columns), topics + 2 * WIDTH), np.float32)
    shares = np.repeat([TOPICS_SHARE, VECTORS_SHARE], [topics, WIDTH])
    placing[np.arange(len(columns)), columns] = np.sqrt(shares)
    return placing
