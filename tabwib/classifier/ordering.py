"""Revising the answers of rows that stand in their book's order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from tabwib.arrays import Floats, Mask
from tabwib.classifier.inference import sure
from tabwib.classifier.predictions import Predictions
from tabwib.models.interface import best_only
from tabwib.models.order import UNORDERED, Smoothed, smooth

# A long file is revised a span at a time, in flat memory, each with some rows on either side.
SPAN, OVERLAP = 50_000, 1_000
# Rows to review: this near a section's end, this unsure of their section, or this sure of another.
_NEAR_ROWS, _CERTAIN, _CONTRARY = 2, 0.95, 0.9
# Enough to tell whether a file is in order.
_SAMPLE = 3_000


def revised_in_order(predictions: Predictions) -> Predictions:
    joined = Predictions.joined(list(spans_in_order([predictions])))
    return replace(joined, find_books=predictions.find_books)


def spans_in_order(parts: Iterable[Predictions]) -> Iterator[Predictions]:
    """The same rows, revised and cut afresh. The answers do not depend on how `parts` was cut."""
    held: list[Predictions] = []
    done = 0
    for part in parts:
        held.append(part)
        # What is left must be enough to fit on, if the file then ends.
        while sum(map(len, held)) - done >= SPAN + SPAN // 2:
            rows, stop = Predictions.joined(held), done + SPAN
            yield _revised(rows.take(slice(0, stop + OVERLAP))).take(slice(done, stop))
            held, done = [rows.take(slice(stop - OVERLAP, len(rows)))], OVERLAP
    if held:
        rows = Predictions.joined(held)
        yield _revised(rows).take(slice(done, len(rows)))


def looks_ordered(predictions: Predictions) -> bool:
    """Whether most of its first rows would lie in sections."""
    states = _smoothed(predictions.take(slice(0, _SAMPLE))).states
    return bool(2 * np.count_nonzero(states != UNORDERED) > len(states))


def _smoothed(own: Predictions) -> Smoothed:
    return smooth(own.probabilities, own.answered, multi_label=own.multi_label)


def _revised(own: Predictions) -> Predictions:
    found = _smoothed(own)
    inside = found.states != UNORDERED
    pointers = (own.reasons == "pointer") & own.answered.any()
    answered = own.answered | pointers
    open_to_change = answered if own.decided is None else answered & ~own.decided
    probabilities = np.where(open_to_change[:, None], found.probabilities, own.probabilities)
    # Outside a section nothing shows that a pointer still stands beside the row that it means.
    if (loose := pointers & ~inside).any():
        probabilities[loose] = (probabilities[loose] + own.probabilities[own.answered].mean(0)) / 2
    changed = answered & (probabilities != own.probabilities).any(axis=1)
    chosen = best_only(probabilities) | (probabilities >= _threshold(own))
    review = np.where(inside & open_to_change, _doubtful(own, found), own.review)
    unsure = probabilities.max(axis=1) < sure(len(own.labels), own.multi_label)
    return replace(
        own,
        probabilities=probabilities,
        chosen=np.where(changed[:, None], chosen, own.chosen),
        reasons=np.where(pointers, "", own.reasons),
        review=review | (changed & unsure),
        section_labels=found.states,
    )


def _threshold(own: Predictions) -> float:
    """The lowest probability at which the model chose a runner-up."""
    runners_up: Floats = own.probabilities[own.chosen & ~best_only(own.probabilities)]
    return float(runners_up.min(initial=0.5 if own.multi_label else 1))


def _doubtful(own: Predictions, found: Smoothed) -> Mask:
    around = np.pad(found.states, _NEAR_ROWS, mode="edge") if len(own) else found.states
    at_boundary = around[: len(own)] != around[2 * _NEAR_ROWS :]
    contrary = (own.top != found.states) & (own.probabilities.max(axis=1) >= _CONTRARY)
    contrary &= own.answered & (not own.multi_label)
    return np.asarray(at_boundary | (found.certainty < _CERTAIN) | contrary)
