"""The convolutional network of Athallah and Lhaksmana (2025), on TF-IDF or Word2Vec features."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import issparse

from tabwib.arrays import Floats, Indices
from tabwib.errors import InputError, ModelError
from tabwib.features.interface import Examples, Featurizer, Folded, Matrix
from tabwib.features.w2v import Word2Vec
from tabwib.metrics import headline
from tabwib.models.published import FeatureScorer, choose
from tabwib.progress import progress
from tabwib.store import Saved

# Every batch is padded to this size, since another shape may take a kernel that rounds otherwise.
_SCORING_BATCH = 32


@dataclass(frozen=True)
class CnnSettings(Saved):
    filters: int = field(default=16, metadata={"gt": 0})
    kernel_size: int = field(default=3, metadata={"gt": 0})
    pool_size: int = field(default=2, metadata={"gt": 0})
    units: int = field(default=64, metadata={"gt": 0})
    dropout: float = field(default=0.5, metadata={"ge": 0, "lt": 1})
    learning_rate: float = field(default=0.001, metadata={"gt": 0})
    # A small corpus has few updates to an epoch, and takes many epochs to leave chance behind.
    batch_size: int = field(default=32, metadata={"gt": 0})
    max_epochs: int = field(default=100, metadata={"gt": 0})
    patience: int = field(default=10, metadata={"gt": 0})
    tune_vectors: bool = True
    """Whether training may change the Word2Vec vectors."""


@dataclass(frozen=True, eq=False)
class Cnn(FeatureScorer[Featurizer]):
    settings: CnnSettings
    width: int
    """The length of a row of features."""
    weights: tuple[Floats, ...]

    @cached_property
    def _network(self) -> Any:
        network = _build(self.featurizer, self.width, self.labels, self.multi_label, self.settings)
        network.set_weights(self.weights)
        return network

    def probabilities(self, features: Matrix) -> Floats:
        return _predict(self._network, features)


@dataclass(frozen=True)
class Epoch:
    epoch: int
    loss: float
    accuracy: float
    val_loss: float
    val_accuracy: float
    """The headline score: micro-F1 where a text has several labels."""


@dataclass(frozen=True)
class History:
    epochs: list[Epoch]

    @property
    def best(self) -> Epoch:
        return min(self.epochs, key=lambda epoch: epoch.val_loss)

    def table(self) -> pa.Table:
        return pa.Table.from_pylist([vars(e) | {"best": e is self.best} for e in self.epochs])


def fit_cnn(
    examples: Examples, features: Folded[Featurizer], settings: CnnSettings, seed: int
) -> tuple[Cnn, History]:
    """Stop early on the first fold, then train for that many epochs on all the training rows."""
    fold = features.folds[0]
    held_out = fold.featurizer.transform(examples.terms.take(fold.held_out))
    truth = examples.targets[fold.held_out]
    history = History([])
    training = _train(examples, fold.featurizer, fold.fit, settings, seed)
    for epoch in progress(range(1, settings.max_epochs + 1), "Finding when to stop"):
        network, loss, accuracy = next(training)
        probabilities = _predict(network, held_out)
        val_loss = float(network.loss(truth.astype(np.float32), probabilities))
        score = headline(truth, choose(probabilities, examples.multi_label), examples.multi_label)
        history.epochs.append(Epoch(epoch, loss, accuracy, val_loss, score))
        if epoch - history.best.epoch >= settings.patience:
            break
    training = _train(examples, features.featurizer, features.train, settings, seed)
    for _ in progress(range(history.best.epoch), "Training on all rows"):
        network, _loss, _accuracy = next(training)
    width, weights = network.input_shape[1], tuple(network.get_weights())
    model = Cnn(
        examples.labels, examples.multi_label, features.featurizer, settings, width, weights
    )
    return model, history


def _keras() -> Any:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    try:
        import tensorflow as tf
    except ImportError as error:
        raise ModelError("A CNN needs TensorFlow: pip install 'tabwib[cnn]'.") from error
    tf.config.experimental.enable_op_determinism()
    return tf.keras


def _build(
    featurizer: Featurizer,
    width: int,
    labels: tuple[str, ...],
    multi_label: bool,
    settings: CnnSettings,
) -> Any:
    if width < settings.kernel_size + settings.pool_size - 1:
        raise InputError(
            f"kernel_size {settings.kernel_size} and pool_size {settings.pool_size} are too wide "
            f"for {width} features."
        )
    keras = _keras()
    layers = keras.layers
    if isinstance(featurizer, Word2Vec):
        vectors = featurizer.vectors
        entry = [
            keras.Input((width,), dtype="int32"),
            layers.Embedding(*vectors.shape, weights=[vectors], trainable=settings.tune_vectors),
        ]
    else:
        entry = [keras.Input((width,)), layers.Reshape((width, 1))]
    return keras.Sequential(
        [
            *entry,
            # With a bias, thousands of absent terms would outweigh the few that a text has.
            layers.Conv1D(
                settings.filters, settings.kernel_size, activation="relu", use_bias=False
            ),
            layers.MaxPooling1D(settings.pool_size),
            layers.Flatten(),
            layers.Dense(settings.units, activation="relu"),
            layers.Dropout(settings.dropout),
            layers.Dense(len(labels), activation="sigmoid" if multi_label else "softmax"),
        ]
    )


def _train(
    examples: Examples, featurizer: Featurizer, rows: Indices, settings: CnnSettings, seed: int
) -> Iterator[tuple[Any, float, float]]:
    """After each epoch: the network, with its loss and headline score on the training rows."""
    features = featurizer.transform(examples.terms.take(rows))
    targets, multi_label = examples.targets[rows].astype(np.float32), examples.multi_label
    keras = _keras()
    keras.utils.set_random_seed(seed)
    network = _build(featurizer, features.shape[1], examples.labels, multi_label, settings)
    losses, metrics = keras.losses, keras.metrics
    score = metrics.F1Score("micro", 0.5) if multi_label else metrics.CategoricalAccuracy()
    network.compile(
        keras.optimizers.Adam(settings.learning_rate),
        losses.BinaryCrossentropy() if multi_label else losses.CategoricalCrossentropy(),
        metrics=[score],
    )
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(len(rows))
        batches = np.split(order, range(settings.batch_size, len(order), settings.batch_size))
        # Only a batch at a time is dense, so memory does not grow with the corpus.
        feed = ((_dense(features[batch]), targets[batch]) for batch in batches)
        log = network.fit(feed, steps_per_epoch=len(batches), shuffle=False, verbose=0).history
        yield network, float(log["loss"][0]), float(log[score.name][0])


def _predict(network: Any, features: Matrix) -> Floats:
    batches = []
    for start in range(0, features.shape[0], _SCORING_BATCH):
        batch = _dense(features[start : start + _SCORING_BATCH])
        padded = np.pad(batch, [(0, _SCORING_BATCH - len(batch)), (0, 0)])
        batches.append(network.predict_on_batch(padded)[: len(batch)])
    return np.vstack(batches)


def _dense(features: Matrix) -> Matrix:
    return features.toarray() if issparse(features) else features
