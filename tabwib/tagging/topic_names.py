"""Which topic a person means by a name, a short name or a slip."""

import re
from collections import Counter
from collections.abc import Callable
from difflib import get_close_matches

from tabwib.corpora.names import label_names
from tabwib.tables.column_names import plain
from tabwib.tables.label_cells import label_finder
from tabwib.wording import excerpt

_HEADING = re.compile("^(?:(?:كتاب|باب|the|book of) )+")
# One letter missing from a word of four. A slip is also far rarer than the topic that it is for.
_ALIKE, _RARER = 0.85, 10


def as_topics(rows: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """The labels that corrections stand for, and notes on those that had to be guessed.

    `tag` prints the topics' names beside their labels, and people correct with either.
    """
    counts = Counter(label for row in rows for label in row)
    named = sorted(label for label in counts if label_names(label).ar != label)
    find = label_finder(named, _names)
    meant = {label: find(label) or label for label in counts}
    guess = _guesser(named, counts)
    guesses = {
        typed: label
        for typed in sorted(counts)
        if meant[typed] not in named and (label := guess(typed))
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


def _short_names(label: str) -> list[str]:
    return [re.split(" and | و", name)[0] for name in _names(label)]


def _bare(name: str) -> str:
    return _HEADING.sub("", plain(name[:100]))


def _guesser(labels: list[str], counts: Counter[str]) -> Callable[[str], str | None]:
    """From a title, a short name or a misspelling to the one topic that it is for."""
    # Typed without its hamza, الإيمان is faith, and not the start of الأيمان والنذور.
    whole, short = (label_finder(labels, names, _bare) for names in (_names, _short_names))
    spellings = {
        _bare(name): label
        for names in (_short_names, _names)
        for label in labels
        for name in names(label)
    }

    def guess(typed: str) -> str | None:
        if label := whole(typed) or short(typed):
            return label
        alike = get_close_matches(_bare(typed), spellings, cutoff=_ALIKE)
        match list({spellings[name] for name in alike}):
            case [label] if counts[typed] * _RARER <= counts[label]:
                return label
        return None

    return guess
