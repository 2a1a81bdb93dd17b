"""From a book's lines to a table, in which each of its words has a cell."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pyarrow as pa

from tabwib.errors import InputError
from tabwib.tables.books import cues, headings, layout, pages
from tabwib.tables.books.lines import Line, runs_on, wrap_width
from tabwib.tables.books.numbering import hadith_numbers
from tabwib.tables.books.numbers import Number
from tabwib.tables.column_names import FOOTNOTES, HEADINGS, OTHER_TEXT
from tabwib.tables.layouts import Layout
from tabwib.tables.stream import TableStream, text_batches
from tabwib.wording import counted, listed

# Excel holds 32,767 characters in a cell, and an introduction may have more.
_OTHER_CHARACTERS = 20_000

Row = defaultdict[str, list[str]]
"""The pieces of each cell, with the space or line break before each."""


@dataclass(frozen=True)
class Book:
    lines: list[Line]
    numbers: dict[Line, Number]
    width: int
    layout: Layout | None
    """None where the hadith are the rows of tables."""


def analyse(lines: list[Line], name: str, given: Layout | None, *, may_be_wrapped: bool) -> Book:
    """Tell the parts of a book apart. Its lines are marked in place."""
    width = wrap_width(lines) if may_be_wrapped else 0
    pages.set_pages_aside(lines)
    lines = pages.without_footnotes(lines, width)
    main = [line for line in lines if not line.aside]
    headings.mark_headings(main, width, has_styles=not may_be_wrapped)
    main = [line for line in main if not line.aside]
    numbers = hadith_numbers(main, width)
    if given == "numbers" and not numbers:
        raise InputError(f"No line of {name} starts with a hadith's number. Check --layout.")
    in_tables = sum(len(line.text) * (1 if line.cells else -1) for line in main) > 0
    if given or in_tables:
        return Book(lines, numbers, width, given)
    found = layout.find_layout(main, numbers, width, name)
    # Wrapped lines are joined into paragraphs only on request, as that is guesswork.
    return Book(lines, numbers, 0 if found == "paragraphs" else width, found)


def as_table(book: Book, name: str, notes: list[str]) -> TableStream:
    main = [line for line in book.lines if not line.aside]
    if book.layout is None:
        starts = {line for line in main if line.cells and not line.level}
    else:
        starts = layout.starts(main, book.layout, book.numbers, book.width)
        starts -= _front_matter(main) if book.layout != "lines" else set()
    if not starts:
        raise InputError(f"{name} has no text but headings." if main else f"{name} is empty.")
    rows = _rows(book, starts)
    own = dict.fromkeys(key for line in main if book.layout is None for key in line.cells)
    every = dict.fromkeys(["number", *HEADINGS, *(own or ["text"]), FOOTNOTES, OTHER_TEXT])
    names = [key for key in every if key in own or any(row.get(key) for row in rows)] or ["text"]
    notes += _how_it_was_cut(book, name, len(starts), names)
    schema = pa.schema([(key, pa.string()) for key in names])
    cells = (["".join(row[key]).strip(cues.SPACES) for key in names] for row in rows)
    return TableStream(schema, text_batches(cells, schema), notes)


def _front_matter(lines: Sequence[Line]) -> set[Line]:
    """What stands above the first heading, if it is little and has nothing like a hadith."""
    first = next((at for at, line in enumerate(lines) if line.level), 0)
    above = lines[:first]
    is_title = all(len(line.text.split()) <= 8 for line in above)
    opens = [line.opens for line in lines]
    differs = not any(opens[:first]) and (is_title or any(opens))
    return set(above) if differs and 2 * first < len(lines) else set()


def _rows(book: Book, starts: set[Line]) -> list[Row]:
    rows: list[Row] = []
    waiting: Row = defaultdict(list)  # What lies between hadith goes with the next.
    current: Row | None = None
    above: dict[int, str] = {}
    unused: set[int] = set()
    top = min((line.level for line in book.lines if line.level), default=0)
    before, room = Line(""), _OTHER_CHARACTERS

    def set_aside(text: str) -> None:
        nonlocal waiting, room
        if current is None and (room := room - len(text)) < 0 and waiting:
            rows.append(waiting)
            waiting, room = defaultdict(list), _OTHER_CHARACTERS - len(text)
        (waiting if current is None else current)[OTHER_TEXT] += ["\n", text.strip(cues.SPACES)]

    for line in book.lines:
        wraps = line.continues or not line.after_blank
        if line.aside:
            set_aside(line.text)
        elif line.level:
            current = None
            for level in sorted(each for each in above if each >= line.level):
                title = above.pop(level)
                if level in unused:
                    set_aside(title)
            above[line.level] = line.text.strip(cues.SPACES)
            unused.add(line.level)
        elif line in starts:
            current, waiting, room = waiting, defaultdict(list), _OTHER_CHARACTERS
            rows.append(current)
            lower = " / ".join(title for level, title in above.items() if level != top)
            for key, title in zip(HEADINGS, [above.get(top, ""), lower], strict=True):
                current[key] += [title] if title else []
            unused.clear()
            _begin(current, line, book)
        elif before.level and wraps and runs_on(before, book.width):
            above[before.level] += f" {line.text.strip(cues.SPACES)}"
        elif current is None or book.layout is None:
            set_aside(line.text)
        else:
            _add(current, " " if book.width and wraps else "\n", line.text)
        for footnote in line.footnotes:
            (waiting if current is None else current)[FOOTNOTES] += ["\n", footnote]
        before = before if line.aside else line
    current = None
    for level in sorted(unused & above.keys()):
        set_aside(above[level])
    if room > _OTHER_CHARACTERS / 2:
        for key, pieces in waiting.items():
            rows[-1][key] += pieces
    else:
        rows.append(waiting)
    return rows


def _begin(row: Row, line: Line, book: Book) -> None:
    if book.layout is None:
        for key, cell in line.cells.items():
            row[key] += ["\n", cell]
    elif book.layout == "numbers" and (number := book.numbers.get(line)):
        row["number"].append(number.printed)
        if number.style == "word":
            row[OTHER_TEXT] += ["\n", line.text[: number.end].strip(cues.SPACES)]
        _add(row, "", line.text[number.end :])
    else:
        _add(row, "", line.text)


def _add(row: Row, joint: str, text: str) -> None:
    for mark in pages.PAGE_IN_LINE.findall(text):
        row[OTHER_TEXT] += ["\n", mark.strip()]
    row["text"] += [joint, pages.PAGE_IN_LINE.sub(_parting, text).strip(" \t\f")]


def _parting(mark: re.Match[str]) -> str:
    return " " if mark.string[mark.end() : mark.end() + 1].strip() else ""


def _how_it_was_cut(book: Book, name: str, count: int, names: list[str]) -> list[str]:
    where = (book.layout or "table rows").replace("-", " ")
    titles = sum(bool(line.level) for line in book.lines)
    under = f", under {counted(titles, 'heading')}" if titles else ""
    notes = [f"Cut {name} at its {where} into {counted(count, 'text')}{under}. --layout sets this."]
    if apart := [key for key in (FOOTNOTES, OTHER_TEXT) if key in names]:
        notes.append(f"Kept the rest of the book in {' and '.join(apart)}, and did not read it.")
    pairs = pairwise(book.numbers.values() if book.layout == "numbers" else ())
    skips = [a.printed for a, b in pairs if a.value and b.value and b.value > a.value + 1]
    return notes + ([f"The numbers skip after {listed(skips, 5)}."] if skips else [])
