"""Which chapter each entry goes in, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tabwib.arranging.entries import Entry
from tabwib.arranging.phrases import CUSTOMARY_ORDER, PHRASES, chapter_title
from tabwib.corpora.names import LABEL_SETS
from tabwib.errors import InputError
from tabwib.tables.books.numbers import number_of
from tabwib.tables.books.pages import is_page_mark
from tabwib.tagging.topic_names import topic_finder
from tabwib.wording import excerpt, listed


@dataclass
class Chapter:
    title: str
    rows: list[int] = field(default_factory=list)
    see_also: list[int] = field(default_factory=list)
    """The rows of other chapters that have this topic too."""
    other_text: dict[int, list[str]] = field(default_factory=dict)
    """Paragraphs of the original that are no hadith, by the row beside which they stood."""


def make_chapters(
    entries: Sequence[Entry], groups: Sequence[int], own_order: Sequence[str], language: str
) -> tuple[list[Chapter], list[str]]:
    """The chapters and notes. Rows of one group, which are repeats of a report, stand together."""
    labels = list(dict.fromkeys(topic for entry in entries for topic in entry.topics))
    titles, notes = _own_titles(labels, own_order)
    rest = _in_customary_order([label for label in labels if label not in titles])
    if own_order and rest:
        notes.append(f"Put last the topics that are not in the list: {listed(map(excerpt, rest))}.")
    titles |= {label: label for label in rest}
    chapters = {
        label: Chapter(chapter_title(label, language) if title == label else title)
        for label, title in titles.items()
    }
    for row, entry in enumerate(entries):
        for rank, topic in enumerate(entry.topics):
            (chapters[topic].see_also if rank else chapters[topic].rows).append(row)
    for chapter in chapters.values():
        chapter.rows = _together(chapter.rows, groups)
    return list(chapters.values()), notes


def closing_chapters(
    entries: Sequence[Entry], groups: Sequence[int], language: str
) -> list[Chapter]:
    """The entries with no topic, and then what else the original said, where there is any."""
    unplaced = [row for row, entry in enumerate(entries) if not entry.topics]
    rest: dict[int, list[str]] = {}
    seen: set[str] = set()  # A running line is given once.
    for row, entry in enumerate(entries):
        for line in (line for cell in entry.other_text for line in cell.splitlines()):
            if line not in seen and _says_something(line):
                rest.setdefault(row, []).append(line)
            seen.add(line)
    closing = [
        Chapter(PHRASES[language].unplaced, _together(unplaced, groups)),
        Chapter(PHRASES[language].other_text, other_text=rest),
    ]
    return [chapter for chapter in closing if chapter.rows or chapter.other_text]


def _says_something(line: str) -> bool:
    """Rather than give the number of a page or of a hadith."""
    number = number_of(line)
    return any(map(str.isalpha, line[number.end if number else 0 :])) and not is_page_mark(line)


def _together(rows: Sequence[int], groups: Sequence[int]) -> list[int]:
    """In their order, but that each repeat moves up behind the first of its group."""
    members: dict[int, list[int]] = {}
    for row in rows:
        members.setdefault(groups[row], []).append(row)
    return [row for some in members.values() for row in some]


def _own_titles(labels: list[str], own_order: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The list's name for each label that it means."""
    find = topic_finder(labels)
    meant: Mapping[str, str | None] = {
        name: name if name in labels else find(name) for name in own_order
    }
    titles: dict[str, str] = {}
    for name, label in meant.items():
        if label and (label not in titles or name == label):
            titles[label] = name
    if own_order and not titles:
        raise InputError(
            f"No topic of the list is in the table, which has {listed(map(excerpt, labels))}. "
            "Give the list to `tabwib tag --topics` first."
        )
    unused = [excerpt(name) for name in own_order if name not in titles.values()]
    return titles, [f"No row is under {listed(unused)}."] if unused else []


def _in_customary_order(labels: list[str]) -> list[str]:
    """Topics of the user's own come last, in the order in which the table brings them."""
    known = list(dict.fromkeys([*CUSTOMARY_ORDER, *(key for some in LABEL_SETS for key in some)]))
    place = {label: at for at, label in enumerate(known)}
    find = topic_finder(CUSTOMARY_ORDER)
    meant = {label: label if label in place else find(label) for label in labels}
    # A few of an editor's own chapters may happen to have the names of ours.
    if 2 * sum(map(bool, meant.values())) <= len(labels):
        return labels
    return sorted(labels, key=lambda label: place.get(meant[label] or "", len(known)))
