"""From a batch of texts to its answers, a chunk of it on each core."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.parts import Parts, languages_in
from tabwib.classifier.predictions import Books, Predictions, Strings
from tabwib.classifier.routing import Routed
from tabwib.classifier.verses import VERSE, verses_in
from tabwib.classifier.voting import with_votes
from tabwib.corpora.names import LabelName
from tabwib.intake.pointers import is_pointer
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows, Scorer, Scores
from tabwib.text.texts import Texts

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
    parts: Parts,
    size: int,
    take: Callable[[slice], T],
    route: Callable[[T], Routed],
    names: tuple[LabelName, ...],
) -> Predictions:
    """Score `size` rows. One chunk is read and scored while the next is being taken."""

    def work(batch: T) -> tuple[Routed, Predictions]:
        routed = route(batch)
        return routed, _answer(parts, routed, names)

    slices = [slice(0, size)] if parts.reads_neighbours else _chunks(size)
    if len(slices) == 1:
        done = [work(take(slices[0]))]
    else:
        from concurrent.futures import ThreadPoolExecutor

        # A first use builds here, where Ctrl-C stops it, rather than on a thread.
        work(take(slice(0, 1)))
        # Arrow, NumPy and SciPy release the interpreter's lock for most of the work.
        with ThreadPoolExecutor(_cores()) as pool:
            done = list(pool.map(work, map(take, slices)))
    batches, answers = zip(*done, strict=True)
    find_books = (lambda top: _books(parts, batches, top)) if len(parts.books) else None
    return replace(Predictions.joined(answers), find_books=find_books)


def _cores() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)


def _answer(parts: Parts, routed: Routed, names: tuple[LabelName, ...]) -> Predictions:
    shape = len(routed.routes), len(parts.labels)
    probabilities, chosen = np.zeros(shape), np.zeros(shape, np.bool_)
    related, doubtful, decided, pointer = np.zeros((4, shape[0]), np.bool_)
    verses = np.zeros(shape[0], VERSE)
    for route, rows, own in _by_route(parts, routed):
        scores, unusual = _scored(parts, parts.scorer(route), own)
        probabilities[rows], chosen[rows] = scores.probabilities, scores.chosen
        related[rows], doubtful[rows], decided[rows] = scores.known, unusual, scores.decided
        # A run of the pipeline answers every row that the pipeline scored.
        if parts.vocabularies:
            pointer[rows] = _pointers(own)
        verses[rows] = _verses(parts, own)
    unread = routed.routes == ""
    pointer[unread], verses[unread] = False, ""
    # With no vocabulary to go by, a text was routed by its script alone.
    guessed = (routed.detected != routed.routes) & (not parts.vocabularies)
    foreign = unread | (guessed & ~related)
    empty = routed.empty | routed.without_terms(~related & ~foreign)
    whys = {"verse": (verses != "") & ~decided, "pointer": pointer & ~decided, "empty": empty}
    whys |= {"language": foreign, "subject": ~related}
    reasons = np.select(list(whys.values()), list(whys), "")
    answered = reasons == ""
    review = ~answered | doubtful
    languages = np.where(unread, routed.detected, routed.routes)
    chosen &= answered[:, None]
    arrays = probabilities, chosen, languages, reasons, review
    return Predictions(
        parts.labels, names, *arrays, multi_label=parts.multi_label, verses=verses, decided=decided
    )


def _by_route(parts: Parts, routed: Routed) -> Iterator[tuple[str, Indices, Rows]]:
    """Each route, its places in the batch, and its rows, which every check then shares."""
    groups = list(routed.by_route())
    if len(parts.routes) == 1 and len(routed.rows):
        # A lone scorer sees every row, as in the pipeline: an empty one is still a neighbour.
        groups = [(next(iter(parts.routes)), np.arange(len(routed.rows)))]
    for route, places in groups:
        given = {code: routed.rows.texts[code] for code in languages_in(route)}
        yield route, places, Rows(given, routed.rows.passages).take(places)


def _pointers(rows: Rows) -> Mask:
    """Which rows only point to another hadith, in each language that they are read in."""
    return np.all([is_pointer(texts, code) for code, texts in rows.texts.items()], axis=0)


def _verses(parts: Parts, rows: Rows) -> Strings:
    language, texts = next(iter(rows.texts.items()))
    quran = parts.verses.get(language)
    return verses_in(texts.tokens_in(language), quran) if quran else np.zeros(len(rows), VERSE)


def sure(labels: int, multi_label: bool) -> float:
    """Halfway between chance and certainty."""
    return 0.5 if multi_label else (1 + 1 / labels) / 2


def _scored(parts: Parts, scorer: Scorer, rows: Rows) -> tuple[Scores, Mask]:
    """The rows' scores, and which of them are unsure or unusual for the corpus."""
    scores = scorer.score(rows.padded(scorer.languages))
    best = scores.probabilities.max(axis=1)
    # With few labels, a high probability says little about the subject.
    unrelated, unusual = _out_of_domain(parts, rows.texts, best * (1 - 1 / len(parts.labels)))
    scores, found = with_votes(parts, scorer, rows, scores)
    bar = np.maximum(sure(len(parts.labels), parts.multi_label), scores.least_sure)
    doubtful = (unusual & ~found) | (scores.probabilities.max(axis=1) < bar)
    known = (scores.known & (found | ~unrelated)) | scores.decided
    return replace(scores, known=known), doubtful & np.logical_not(scores.decided)


def _out_of_domain(
    parts: Parts, texts: Mapping[Language, Texts], confidence: Floats
) -> tuple[Mask, Mask]:
    """A row is unrelated, or unusual, only if it is so in each of its languages."""
    verdicts = [
        parts.detectors[language].judge(texts[language].tokens_in(language), confidence)
        for language in texts
        if language in parts.detectors
    ]
    unrelated, unusual = (
        np.all(verdicts, axis=0) if verdicts else np.zeros((2, len(confidence)), np.bool_)
    )
    return unrelated, unusual


def _books(parts: Parts, batches: Sequence[Routed], top: Indices) -> Books:
    places, shares, known = np.full(len(top), -1), np.zeros(len(top)), np.zeros(len(top), np.bool_)
    titles: tuple[LabelName, ...] = ()
    start = 0
    for routed in batches:
        for route, rows in routed.by_route(top[start:][: len(routed.routes)] >= 0):
            language, own = languages_in(route)[-1], start + rows
            texts = routed.rows.texts[language].take(rows)
            found = parts.books[language].books(texts, top[own])
            if language in parts.sources:
                found = parts.sources[language].real_books(texts, top[own], found)
            places[own], shares[own], known[own] = found.places, found.probabilities, found.known
            titles = found.titles
        start += len(routed.routes)
    return Books(titles, places, shares, known)
