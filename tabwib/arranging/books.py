"""From a tagged table to the file of its book."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from tabwib.arranging.chapters import Chapter, closing_chapters, make_chapters
from tabwib.arranging.entries import Columns, Entry, read_entries
from tabwib.arranging.layout import Book, Layout, runs_right_to_left
from tabwib.arranging.phrases import PHRASES
from tabwib.arranging.web_page import write_web_page
from tabwib.arranging.word import write_word
from tabwib.errors import OutputError
from tabwib.intake.detection import detect
from tabwib.intake.pointers import is_pointer
from tabwib.outputs import new_output
from tabwib.progress import progress
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.tables.reading import open_table
from tabwib.tables.stream import AS_FOUND, ReadOptions
from tabwib.tables.writing import require_apart
from tabwib.text.texts import Texts

_WRITERS = {".docx": write_word, ".html": write_web_page, ".htm": write_web_page}
_NOT_NAMED = Columns()


@dataclass(frozen=True)
class Arranged:
    chapters: list[Chapter]
    unplaced: int
    notes: list[str]


def arrange_file(
    source: Path,
    target: Path,
    columns: Columns = _NOT_NAMED,
    options: ReadOptions = AS_FOUND,
    *,
    own_order: Sequence[str] = (),
    title: str | None = None,
    language: str | None = None,
    force: bool = False,
) -> Arranged:
    """`language` is that of the headings. By default it is that of the first column of texts."""
    require_apart(source, target)
    write = _WRITERS.get(target.suffix.lower())
    if write is None or target.is_dir():
        raise OutputError(f"A book is written as a .docx or .html file, and {target} is neither.")
    stream = open_table(source, options)
    with new_output(target, force) as draft:
        entries, notes = read_entries(stream.read_all(), columns, source.name)
        by_column = zip(*(entry.texts for entry in entries), strict=True)
        languages = list(zip(*(detect(Texts(texts)).tolist() for texts in by_column), strict=True))
        # For the headings and for finding repeats, a text in another language goes by its script.
        nearest = [
            [code or ("ar" if runs_right_to_left(text) else "en") for text, code in pairs]
            for pairs in map(zip, (entry.texts for entry in entries), languages)
        ]
        language = language or _commonest(entries, nearest)
        groups = _repeats(entries, nearest)
        chapters, ordering = make_chapters(entries, groups, own_order, language)
        closing = closing_chapters(entries, groups, language)
        book = Book(title or source.stem, language, entries, languages, groups, chapters + closing)
        written = write(book, progress(Layout(book).paragraphs(), "Writing"), draft)
    unplaced = sum(not entry.topics for entry in entries)
    return Arranged(chapters, unplaced, [*stream.notes, *notes, *ordering, *written])


def _commonest(entries: Sequence[Entry], languages: Sequence[Sequence[str]]) -> str:
    firsts = Counter(
        next(code for text, code in zip(entry.texts, codes, strict=True) if text.strip())
        for entry, codes in zip(entries, languages, strict=True)
    )
    language = firsts.most_common(1)[0][0]
    return language if language in PHRASES else "en"


def _repeats(entries: Sequence[Entry], languages: Sequence[Sequence[str]]) -> list[int]:
    """Each entry's group: its near-duplicates, those of the same source, and any "likewise"."""
    columns = {code: [""] * len(entries) for code in sorted(set(chain(*languages)))}
    for row, (entry, codes) in enumerate(zip(entries, languages, strict=True)):
        for text, code in zip(entry.texts, codes, strict=True):
            columns[code][row] = columns[code][row] or text
    read = {code: Texts(texts) for code, texts in columns.items()}
    groups = near_duplicates(read).groups.tolist()
    first: dict[str, int] = {}
    joined: dict[int, int] = {}
    for group, entry in zip(groups, entries, strict=True):
        # A hadith with no number is cited by its collection alone.
        if any(map(str.isdigit, entry.found)):
            joined.setdefault(group, first.setdefault(entry.found, joined.get(group, group)))
    groups = [joined.get(group, group) for group in groups]
    pointers = np.any([is_pointer(texts, code) for code, texts in read.items()], axis=0)
    for row in np.flatnonzero(pointers[1:]).tolist():
        groups[row + 1] = groups[row]
    return groups
