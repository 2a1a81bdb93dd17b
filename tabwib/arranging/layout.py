"""A book as a run of paragraphs, which each format then only has to write down."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tabwib.arranging.chapters import Chapter
from tabwib.arranging.entries import Entry
from tabwib.arranging.phrases import PHRASES

Kind = Literal["title", "contents", "listing", "chapter", "section", "text", "source", "note"]

RTL_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_WORD = re.compile(f"[{RTL_LETTERS}]+")
_LTR_WORD = re.compile(rf"[^\W\d_{RTL_LETTERS}]+")
_BETWEEN = "  ·  "


class Piece(NamedTuple):
    text: str
    link: str = ""
    """The anchor of the paragraph that it leads to."""
    is_number: bool = False
    is_given: bool = False
    """Whether it is the user's, and so may run against the paragraph's direction."""


@dataclass(frozen=True)
class Paragraph:
    kind: Kind
    pieces: Sequence[Piece]
    language: str
    """Or "" if it is not known."""
    rtl: bool
    anchor: str = ""


@dataclass(frozen=True)
class Book:
    title: str
    language: str
    entries: Sequence[Entry]
    languages: Sequence[Sequence[str]]
    """Of each entry's texts."""
    groups: Sequence[int]
    chapters: Sequence[Chapter]
    """With the closing ones."""

    @property
    def rtl(self) -> bool:
        return self.language != "en"


def runs_right_to_left(text: str, otherwise: bool = False) -> bool:
    """By most of its words, since an English text may well open with an Arabic one."""
    rtl, ltr = (len(words.findall(text[:2000])) for words in (_RTL_WORD, _LTR_WORD))
    return rtl > ltr if rtl != ltr else otherwise


class Layout:
    def __init__(self, book: Book) -> None:
        self._book, self._phrases = book, PHRASES[book.language]
        placed = [(row, chapter) for chapter in book.chapters for row in chapter.rows]
        self._numbers = {row: number for number, (row, _) in enumerate(placed, 1)}
        self._titles = {row: chapter.title for row, chapter in placed}
        # For each report, its first row in each chapter that has it.
        self._firsts: dict[int, dict[str, int]] = {}
        for row, chapter in placed:
            self._firsts.setdefault(book.groups[row], {}).setdefault(chapter.title, row)

    def paragraphs(self) -> Iterator[Paragraph]:
        yield self._own("title", [Piece(self._book.title, is_given=True)])
        yield self._own("contents", [Piece(self._phrases.contents)])
        anchored = {f"chapter{at}": each for at, each in enumerate(self._book.chapters, 1)}
        for anchor, chapter in anchored.items():
            # A web page has no page numbers, nor has a Word file until they are filled in.
            ends = sorted({self._numbers[row] for row in chapter.rows[:1] + chapter.rows[-1:]})
            span = [Piece(f" ({'–'.join(map(str, ends))})")] if ends else []
            yield self._own("listing", [Piece(chapter.title, anchor, is_given=True), *span])
        for anchor, chapter in anchored.items():
            yield self._own("chapter", [Piece(chapter.title, is_given=True)], anchor)
            for row in chapter.rows:
                yield from self._entry(row)
            yield from self._see_also(chapter)
            for row, lines in chapter.other_text.items():
                yield self._own("section", [Piece(f"{self._phrases.beside} "), *self._links([row])])
                yield from map(self._note, lines)

    def _entry(self, row: int) -> Iterator[Paragraph]:
        entry, number = self._book.entries[row], self._numbers[row]
        lead, anchor = [Piece(f"{number}. ", is_number=True)], f"hadith{number}"
        for text, language in zip(entry.texts, self._book.languages[row], strict=True):
            if text.strip():
                rtl = runs_right_to_left(text, self._book.rtl)
                yield Paragraph("text", [*lead, Piece(text)], language, rtl, anchor)
                lead, anchor = [], ""
        yield from map(self._note, entry.footnotes)
        if details := list(self._details(row)):
            yield self._own("source", _joined(details, _BETWEEN))

    def _note(self, text: str) -> Paragraph:
        return Paragraph("note", [Piece(text)], "", runs_right_to_left(text, self._book.rtl))

    def _details(self, row: int) -> Iterator[list[Piece]]:
        entry, phrases = self._book.entries[row], self._phrases
        if entry.number:
            yield [Piece(f"{phrases.original_number} "), Piece(entry.number, is_given=True)]
        yield from ([Piece(source, is_given=True)] for source in entry.sources)
        if entry.variant_of:
            yield [Piece(f"{phrases.variant_of} "), Piece(entry.variant_of, is_given=True)]
        firsts = self._firsts[self._book.groups[row]]
        first = firsts[self._titles[row]]
        if alike := [first] if first != row else [at for at in firsts.values() if at != row]:
            yield [Piece(f"{phrases.compare} "), *self._links(alike)]

    def _see_also(self, chapter: Chapter) -> Iterator[Paragraph]:
        under: dict[str, list[int]] = {}
        for row in sorted(chapter.see_also, key=self._numbers.__getitem__):
            under.setdefault(self._titles[row], []).append(row)
        if under:
            yield self._own("section", [Piece(self._phrases.see_also)])
        for title, rows in under.items():
            yield self._own("note", [Piece(title, is_given=True), Piece(": "), *self._links(rows)])

    def _links(self, rows: Sequence[int]) -> list[Piece]:
        numbers = (self._numbers[row] for row in rows)
        return _joined([[Piece(str(n), f"hadith{n}")] for n in numbers], self._phrases.comma)

    def _own(self, kind: Kind, pieces: Sequence[Piece], anchor: str = "") -> Paragraph:
        return Paragraph(kind, pieces, self._book.language, self._book.rtl, anchor)


def _joined(parts: Sequence[Sequence[Piece]], between: str) -> list[Piece]:
    return [piece for part in parts for piece in (Piece(between), *part)][1:]
