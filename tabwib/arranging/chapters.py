"""Which chapter each entry goes in, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tabwib.arranging.entries import Entry
from tabwib.arranging.phrases import CUSTOMARY_ORDER, chapter_title
from tabwib.corpora.names import LABEL_SETS
from tabwib.errors import InputError
from tabwib.tagging.topic_names import topic_finder
from tabwib.wording import excerpt, listed


@dataclass
class Chapter:
    title: str
    rows: list[int] = field(default_factory=list)
    see_also: list[int] = field(default_factory=list)
    """The rows of other chapters that have this topic too."""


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
        chapter.rows = together(chapter.rows, groups)
    return list(chapters.values()), notes


def together(rows: Sequence[int], groups: Sequence[int]) -> list[int]:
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
