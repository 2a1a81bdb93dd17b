"""From rows that have been read to their answers, a chunk of the batch on each core."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.model import Model
from tabwib.classifier.predictions import Books, Predictions
from tabwib.classifier.reading import Reading, languages_in, rows_for
from tabwib.corpora.names import LabelName
from tabwib.models.interface import Scores, best_only
from tabwib.languages.registry import Language
from tabwib.text.texts import Texts

if TYPE_CHECKING:
    from tabwib.models.linear import Linear

# Below the first, threads cost more than they save, since each chunk pays for its own distinct
# words. Above the second, memory grows for no gain.
SMALLEST_CHUNK, LARGEST_CHUNK = 10_000, 40_000
MOST_THREADS = 4

T = TypeVar("T")


def _chunks(size: int) -> list[slice]:
    """Equal parts of a batch: one for each core, unless that makes them too small or large."""
    count = max(min(_cores(), size // SMALLEST_CHUNK), -(-size // LARGEST_CHUNK), 1)
    return [slice(*pair) for pair in pairwise(size * i // count for i in range(count + 1))]


def answer(
    model: Model,
    size: int,
    take: Callable[[slice], T],
    read: Callable[[T], Reading],
    names: tuple[LabelName, ...],
) -> Predictions:
    """Score `size` rows. One chunk is read and scored while the next is being taken."""

    def work(batch: T) -> tuple[Reading, Predictions]:
        reading = read(batch)
        return reading, _answer(model, reading, names)

    slices = [slice(0, size)] if model.verbatim else _chunks(size)
    if len(slices) == 1:
        done = [work(take(slices[0]))]
    else:
        from concurrent.futures import ThreadPoolExecutor

        # A first use builds here, where Ctrl-C stops it, rather than on a thread.
        work(take(slice(0, 1)))
        # Arrow, NumPy and SciPy release the interpreter's lock for most of the work.
        with ThreadPoolExecutor(_cores()) as pool:
            done = list(pool.map(work, map(take, slices)))
    readings, parts = zip(*done, strict=True)
    fields = ("probabilities", "chosen", "languages", "reasons", "review")
    joined: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in fields
        if parts[1:]
    }
    find_books = (lambda top: _books(model, readings, top)) if len(model.shelves) else None
    return replace(parts[0], **joined, find_books=find_books)


def choose(linear: "Linear", scores: Scores) -> Mask:
    """A user always gets the top label, and is told of others unless there are only two."""
    if linear.multi_label:
        return scores.chosen | best_only(scores.probabilities)
    if len(linear.labels) == 2:
        return scores.chosen
    return scores.chosen | (scores.probabilities >= linear.threshold)


def _cores() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)


def _answer(model: Model, reading: Reading, names: tuple[LabelName, ...]) -> Predictions:
    shape = len(reading.readers), len(model.labels)
    probabilities, chosen = np.zeros(shape), np.zeros(shape, np.bool_)
    related, doubtful = np.zeros((2, shape[0]), np.bool_)
    for rows, scores, unusual in _scored(model, reading):
        probabilities[rows], chosen[rows] = scores.probabilities, scores.chosen
        related[rows], doubtful[rows] = scores.known, unusual
    unread = reading.readers == ""
    foreign = unread | (~related & (reading.detected != reading.readers) & model.verbatim)
    empty = reading.empty | reading.without_terms(~related & ~foreign)
    reasons = np.where(
        empty, "empty", np.where(foreign, "language", np.where(related, "", "subject"))
    )
    answered = reasons == ""
    review = ~answered | doubtful
    languages = np.where(unread, reading.detected, reading.readers)
    chosen &= answered[:, None]
    return Predictions(model.labels, names, probabilities, chosen, languages, reasons, review)


def _sure(model: Model) -> float:
    """Halfway between chance and certainty."""
    return 0.5 if model.multi_label else (1 + 1 / len(model.labels)) / 2


def _scored(model: Model, reading: Reading) -> Iterator[tuple[Indices, Scores, Mask]]:
    """Each reader's rows, their scores, and which of them are unsure or unusual for the corpus."""
    if model.verbatim and len(reading.rows):
        (scorer,) = model.scorers.values()
        scores = scorer.score(reading.rows)
        yield np.arange(len(reading.rows)), scores, scores.probabilities.max(axis=1) < _sure(model)
        return
    for reader, rows in reading.groups().items():
        texts = {name: reading.rows.texts[name].take(rows) for name in languages_in(reader)}
        linear = cast("Linear", model.reader(reader))
        scores = linear.score(rows_for(linear.languages, texts))
        chosen, best = choose(linear, scores), scores.probabilities.max(axis=1)
        # With few labels, a high probability says little about the subject.
        unrelated, unusual = _off_subject(model, texts, best * (1 - 1 / len(model.labels)))
        doubtful = unusual | (best < _sure(model))
        yield rows, Scores(scores.probabilities, chosen, scores.known & ~unrelated), doubtful


def _off_subject(
    model: Model, texts: Mapping[Language, Texts], confidence: Floats
) -> tuple[Mask, Mask]:
    """A row is unrelated, or unusual, only if it is so in each of its languages."""
    verdicts = [
        model.subjects[language].judge(texts[language].tokens, confidence)
        for language in texts
        if language in model.subjects
    ]
    unrelated, unusual = (
        np.all(verdicts, axis=0) if verdicts else np.zeros((2, len(confidence)), np.bool_)
    )
    return unrelated, unusual


def _books(model: Model, readings: Sequence[Reading], top: Indices) -> Books:
    places, shares = np.full(len(top), -1), np.zeros(len(top))
    titles: tuple[LabelName, ...] = ()
    start = 0
    for reading in readings:
        for reader, rows in reading.groups().items():
            rows = rows[top[start + rows] >= 0]
            if len(rows):
                language = languages_in(reader)[-1]
                texts = reading.rows.texts[language].take(rows)
                found = model.shelves[language].books(texts, top[start + rows])
                places[start + rows], shares[start + rows] = found.places, found.probabilities
                titles = found.titles
        start += len(reading.readers)
    return Books(titles, places, shares)
