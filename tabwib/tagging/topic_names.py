"""Which topic a person means by a name, a short name or a slip."""

import re
from collections import Counter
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
    meant = {label: find(label) for label in counts}
    whole = {name: label for label in named for name in _names(label)}
    short = {re.split(" and | و", name)[0]: label for name, label in whole.items()}
    # Typed without its hamza, الإيمان is faith, and not the start of الأيمان والنذور.
    spellings = {_bare(name): label for name, label in [*short.items(), *whole.items()]}
    guesses = {
        typed: guess
        for typed in sorted(counts)
        if meant[typed] not in named and (guess := _guess(typed, spellings, counts))
    }
    guesses |= {
        typed: label
        for typed in sorted(counts)
        if (label := short.get(_HEADING.sub("", typed)))
        and label != guesses.get(typed, meant[typed])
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
