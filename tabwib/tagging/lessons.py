"""A tagged table that comes back to be trained on, after a person has checked some of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tabwib.classifier.training.train import FEWEST_EXAMPLES
from tabwib.errors import InputError
from tabwib.tables.cells import as_text
from tabwib.tables.labelled_rows import Labelled, without_rare_labels
from tabwib.tagging.topic_names import as_topics
from tabwib.wording import counted, excerpt

_CLEARED, _MARKED = {"", "false", "0", "0.0"}, {"true", "1", "1.0"}
_TOPIC_OR_REVIEW = re.compile(r"(?:suggested_)?(topic|review)(?:_\d+)?")


def ready_to_learn(labelled: Labelled, *, skip_unchecked: bool, skip_rare: bool) -> Labelled:
    """The labels that a table stands for. A row that is not to be learnt from is left with none."""
    review = review_column(labelled.table.column_names, labelled.label_place)
    if review is not None:
        labelled = _as_checked(labelled, review, skip_unchecked)
    elif skip_unchecked:
        raise InputError("--skip-unchecked needs the topic and review columns that `tag` adds.")
    # `tag` gives some topics to a row or two, and its output is to be accepted as it is.
    if skip_rare or review is not None:
        return without_rare_labels(labelled, FEWEST_EXAMPLES)
    return labelled


def review_column(names: Sequence[str], first: int) -> int | None:
    """The one that `tag` added with the labels in column `first`. None if they are the user's."""
    added = [
        (match[1], place)
        for place, name in enumerate(names)
        if place >= first and (match := _TOPIC_OR_REVIEW.fullmatch(name))
    ]
    match added:
        case [("topic", topic), ("review", review), *_] if topic == first:
            was_tagged = any("no_topic" in name for name in names)
            return review if was_tagged else None
    return None


def _as_checked(labelled: Labelled, review: int, skip_unchecked: bool) -> Labelled:
    """Says what is learnt from another model's suggestions, or leaves out the doubtful ones."""
    marked = _still_marked(labelled, review, strictly=skip_unchecked)
    labels, notes = as_topics(labelled.labels)
    notes += [
        "These labels began as a model's suggestions. On rows that nobody checked, the scores "
        "show only how well that model is copied."
    ]
    unchecked = f"{counted(sum(marked), 'row')} still marked for review"
    if skip_unchecked:
        labels = [[] if out else row for row, out in zip(labels, marked, strict=True)]
        notes.append(f"Left out {unchecked}.")
    elif any(marked):
        notes.append(
            f"Learnt from {unchecked}. Clear the mark on those that you have checked, and "
            "--skip-unchecked leaves out the rest."
        )
    return replace(labelled, labels=labels, notes=[*labelled.notes, *notes])


def _still_marked(labelled: Labelled, review: int, strictly: bool) -> list[bool]:
    """A correction alone leaves no trace, so only a cleared mark says that a row was checked."""
    cells = as_text(labelled.table.column(review)).to_pylist()
    marks = {row: cells[row].strip().casefold() for row in labelled.rows.tolist()}
    for row, mark in marks.items() if strictly else ():
        # "yes" may mean that it was checked, or that it needs to be.
        if mark not in _CLEARED and mark not in _MARKED:
            raise InputError(
                f"Data row {row + 1:,} has {excerpt(cells[row])} under "
                f'"{labelled.table.column_names[review]}". --skip-unchecked needs true or 1 for a '
                "row still to check, and false, 0 or nothing for one that is checked."
            )
    return [mark not in _CLEARED for mark in marks.values()]
