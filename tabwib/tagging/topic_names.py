"""Which topic a person means by a name, a short name or a slip."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from tabwib.corpora.names import LABEL_SETS, label_names
from tabwib.tables.column_names import plain
from tabwib.tables.label_cells import hamzas_differ
from tabwib.wording import excerpt

_HEADING = re.compile("^(?:(?:كتاب|باب|the|book of) )+")
# One letter missing from a word of four. A slip is also far rarer than the topic that it is for.
_ALIKE, _RARER = 0.85, 10


def as_topics(
    rows: list[list[str]], known: Sequence[str] = ()
) -> tuple[list[list[str]], list[str]]:
    """The labels that corrections stand for, and notes on those that had to be guessed.

    `tag` prints the topics' names beside their labels, and people correct with either. `known`
    are the labels of the model that is being corrected, where that is known.
    """
    counts = Counter(label for row in rows for label in row)
    # One name can be in several sets: "Knowledge" is a topic, a theme and one of Bukhari's books.
    likeliest = max(LABEL_SETS, key=lambda labels: sum(counts[label] for label in labels))
    in_use = list(known or likeliest)
    named = [label for label in in_use if known or label in counts]
    find, mend = topic_finder([*named, *in_use]), _slip_finder(named, counts)
    found = {typed: find(typed) or mend(typed) for typed in sorted(counts)}
    meant = {typed: label if label in named else typed for typed, label in found.items()}
    guesses = {
        typed: label
        for typed, label in meant.items()
        if plain(typed) not in map(plain, _names(label))
    }
    notes = []
    if guesses:
        pairs = ", ".join(f"{excerpt(typed)} as {label}" for typed, label in guesses.items())
        notes.append(f"Read {pairs}. If one is a topic of your own, give it a less similar name.")
    own = sorted(set(meant.values()) - set(named))
    if 0 < len(own) < len(named):
        notes.append(f"Read as topics of your own: {', '.join(map(excerpt, own))}.")
    return [list(dict.fromkeys(meant[label] for label in row)) for row in rows], notes


def topic_finder(labels: Iterable[str]) -> Callable[[str], str | None]:
    """From a name, a short name or a book's title, in any case or language, to its label."""
    spellings = _spellings(labels)

    def find(typed: str) -> str | None:
        alike = spellings.get(_bare(typed), [])
        return min(alike, key=lambda pair: hamzas_differ(pair[0], typed))[1] if alike else None

    return find


def _slip_finder(labels: list[str], counts: Counter[str]) -> Callable[[str], str | None]:
    """From a misspelling to the one topic that it is for."""
    spellings = _spellings(labels)

    def find(typed: str) -> str | None:
        alike = get_close_matches(_bare(typed), spellings, cutoff=_ALIKE)
        match list({spellings[name][0][1] for name in alike}):
            case [label] if counts[typed] * _RARER <= counts[label]:
                return label
        return None

    return find


def _spellings(labels: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    """Each name and its label, by the bare name.

    Whole names come first: with no hamza, الإيمان is faith, and not the start of الأيمان والنذور.
    """
    whole = [(name, label) for label in labels for name in _names(label)]
    short = [(re.split(" and | و", name)[0], label) for name, label in whole]
    spellings: dict[str, list[tuple[str, str]]] = {}
    for name, label in [*whole, *short]:
        spellings.setdefault(_bare(name), []).append((name, label))
    return spellings


def _names(label: str) -> tuple[str, ...]:
    """With the Arabic title of the book that has its English name, such as الصوم."""
    english, arabic = label_names(label)
    return label, english, arabic, label_names(english).ar


def _bare(name: str) -> str:
    return _HEADING.sub("", plain(name[:100]))
