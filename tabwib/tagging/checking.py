"""A tagged table that comes back to be trained on, after a person has checked some of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from tabwib.classifier.training.train import FEWEST_EXAMPLES
from tabwib.corpora.names import label_names
from tabwib.errors import InputError
from tabwib.tables.cells import as_text
from tabwib.tables.column_names import plain
from tabwib.tables.label_cells import label_finder
from tabwib.tables.labelled_rows import Labelled, without_rare_labels
from tabwib.wording import counted, excerpt

_CLEARED, _MARKED = {"", "false", "0", "0.0"}, {"true", "1", "1.0"}
_TOPIC_OR_REVIEW = re.compile(r"(?:suggested_)?(topic|review)(?:_\d+)?")
_HEADING = re.compile("^(?:(?:كتاب|باب|the|book of) )+")
# One letter missing from a word of four. A slip is also far rarer than the topic that it is for.
_ALIKE, _RARER = 0.85, 10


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


def as_topics(rows: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """The labels that corrections stand for, and notes on those that had to be guessed.

    `tag` prints the topics' names beside their labels, and people correct with either.
    """
    counts = Counter(label for row in rows for label in row)
    named = sorted(label for label in counts if label_names(label).ar != label)
    find = label_finder(named, _names)
    meant = {label: find(label) for label in counts}
    whole = {name: label for label in named for name in _names(label)}
    short = {re.split(" and | و", name)[0]: label for name, label in whole.items()}
    # A whole name wins, since الإيمان and the start of الأيمان والنذور differ only in a hamza.
    spellings = {_bare(name): label for name, label in [*short.items(), *whole.items()]}
    guesses = {
        typed: guess
        for typed in sorted(counts)
        if meant[typed] not in named and (guess := _guess(typed, spellings, counts))
    }
    meant |= guesses
    notes = []
    if guesses:
        pairs = ", ".join(f"{excerpt(typed)} as {label}" for typed, label in guesses.items())
        notes.append(f"Read {pairs}. If one is a topic of your own, give it a less similar name.")
    own = sorted(set(meant.values()) - set(named))
    if 0 < len(own) < len(named):
        notes.append(f"Read as topics of your own: {', '.join(map(excerpt, own))}.")
    return [list(dict.fromkeys(meant[label] for label in row)) for row in rows], notes


def _names(label: str) -> tuple[str, ...]:
    """With the Arabic title of the book that has its English name, such as الصوم."""
    english, arabic = label_names(label)
    return label, english, arabic, label_names(english).ar


def _bare(name: str) -> str:
    return _HEADING.sub("", plain(name[:100]))


def _guess(typed: str, spellings: dict[str, str], counts: Counter[str]) -> str | None:
    """The one topic of which this is a short name or a misspelling."""
    if _bare(typed) in spellings:
        return spellings[_bare(typed)]
    alike = get_close_matches(_bare(typed), spellings, cutoff=_ALIKE)
    match list({spellings[name] for name in alike}):
        case [label] if counts[typed] * _RARER <= counts[label]:
            return label
    return None
