"""Finding the headings that a book does not mark as such, and the parts that hold no hadith."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tabwib.tables.books import cues
from tabwib.tables.books.lines import Line, runs_on

_MARKDOWN = re.compile(r"(#{1,6}) +")
_TITLE_WORDS, _BARE_TITLE_WORDS = 8, 4
_MARKED_LEVELS = 9

Neighbours = list[tuple[Line, Line, Line]]


def mark_headings(lines: Sequence[Line], width: int, *, has_styles: bool) -> None:
    for line in lines:
        if hashes := _MARKDOWN.match(line.text):
            line.text, line.level = line.text[hashes.end() :], len(hashes[1])
        if line.level and line.number and line.number.style == "word":
            line.level = 0
    padded = [Line(""), *lines, Line("")]
    neighbours = [
        (before, line, after)
        for before, line, after in zip(padded, lines, padded[2:], strict=False)
        if not (line.level or line.cells or line.continues or cues.introduces(before.text))
    ]
    _mark_named(neighbours, width, _MARKED_LEVELS if any(line.level for line in lines) else 0)
    # Where the book has other headings, short lines are a matter of typography.
    if not any(line.level for line in lines):
        for line in _numbered_titles(neighbours) or _plain_titles(neighbours, width, has_styles):
            line.level = 1
    _set_outer_parts_aside(lines)


def _mark_named(neighbours: Neighbours, width: int, below: int) -> None:
    for before, line, after in neighbours:
        level = cues.heading_level(line.text)
        if level and not (line.number and line.number.style == "word"):
            # A wrapped line may start with "باب المسجد".
            in_sentence = not line.after_blank and not before.level and runs_on(before, width)
            leads = after.number or after.level or cues.heading_level(after.text)
            if not in_sentence or (leads and not (after.after_blank or line.ends_sentence)):
                line.level = below + level


def _numbered_titles(neighbours: Neighbours) -> list[Line]:
    """Such as "1. Fasting", if all numbers of that style are of titles with hadith under them."""
    styles = Counter(line.number.style for _, line, _ in neighbours if line.number)
    titles: dict[str, list[Line]] = {}
    for _, line, after in neighbours:
        if (number := line.number) and number.style != "word" and line.stands_out:
            leads = after.opens or (after.number and after.number.style != number.style)
            if leads and _is_title(line.text[number.end :]):
                titles.setdefault(number.style, []).append(line)
    return next((found for key, found in titles.items() if len(found) == styles[key] > 1), [])


def _plain_titles(neighbours: Neighbours, width: int, has_styles: bool) -> list[Line]:
    """Short lines that stand out, or that stand above a number as the first of the book does."""
    is_double_spaced = all(line.after_blank for _, line, _ in neighbours)
    sure, bare = [], []
    for before, line, after in neighbours:
        may_lead = after.number or (has_styles and line.stands_out)
        if may_lead and not line.number and _is_title(line.text):
            in_sentence = runs_on(before, width) and (is_double_spaced or not line.after_blank)
            if (line.stands_out and not in_sentence) or line.text.isupper():
                sure.append(line)
            elif not in_sentence and len(line.text.split()) <= _BARE_TITLE_WORDS:
                bare.append(line)
    numbered = [before for before, line, _ in neighbours if line.number]
    if not sure and bare[1:] and bare[0] in numbered[:1]:
        return bare if len({line.text for line in bare}) == len(bare) < len(numbered) else []
    return sure if len(sure) <= len(neighbours) / 2 else []


def _is_title(text: str) -> bool:
    if not 0 < len(text.split()) <= _TITLE_WORDS or cues.introduces(text):
        return False
    return not (cues.ends_sentence(text) or cues.opens_hadith(text) or cues.names_source(text))


def _set_outer_parts_aside(lines: Sequence[Line]) -> None:
    """A preface or an index, unless it has hadith of its own, as Ibn Majah's introduction does."""
    outer = {line for line in lines if cues.names_outer_part(line.text) and not line.cells}
    top = min((line.level for line in lines if line.level and line not in outer), default=1)
    bounds = [at for at, line in enumerate(lines) if line.level or line in outer]
    for start, end in pairwise([*bounds, len(lines)]):
        if lines[start] in outer:
            part = lines[start:end]
            following = next((line.number for line in lines[end : end + 50] if line.number), None)
            counts_on = following and following.value != 1 and any(line.number for line in part)
            is_all = end == len(lines) and 2 * start < len(part)
            if is_all or counts_on or any(line.opens_after_number for line in part):
                lines[start].level = top
            else:
                for line in part:
                    line.aside, line.level = True, 0
