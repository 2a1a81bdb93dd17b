"""A book's lines, and what their shape says of where a sentence goes on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tabwib.tables.books import cues
from tabwib.tables.books.numbers import Number, number_of

# The longest line of a file that was wrapped to a page or a screen has so many letters.
_WRAPPED_WIDTHS = range(30, 161)
_FULL = 0.6


@dataclass(eq=False)
class Line:
    """A line of a text file, or a paragraph of a format that has them."""

    text: str
    after_blank: bool = False
    continues: bool = False
    """Whether it is of one paragraph with the line before."""
    stands_out: bool = False
    """Whether it is bold, centred or alone between blank lines."""
    level: int = 0
    """Of a heading, from 1."""
    aside: bool = False
    """Whether it is no part of any hadith, as a title or a page's number."""
    footnotes: list[str] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict)
    """By column, if it is a row of a table."""

    @cached_property
    def opens(self) -> bool:
        return cues.opens_hadith(self.text)

    @cached_property
    def opens_after_number(self) -> bool:
        return cues.opens_hadith(self.text[self.number.end :]) if self.number else self.opens

    @cached_property
    def number(self) -> Number | None:
        return number_of(self.text)

    @cached_property
    def ends_sentence(self) -> bool:
        return cues.ends_sentence(self.text)

    @cached_property
    def length(self) -> int:
        return cues.length(self.text)


def text_lines(texts: Iterable[str]) -> list[Line]:
    lines: list[Line] = []
    blank = True
    for text in texts:
        if is_blank := not text.strip(cues.SPACES):
            if lines and lines[-1].after_blank:
                lines[-1].stands_out = True
        else:
            lines.append(Line(text.rstrip("\r\n"), after_blank=blank))
        blank = is_blank
    return lines


def wrap_width(lines: Sequence[Line]) -> int:
    """The length of a full line, or 0 if the lines are too long or short to have been wrapped."""
    lengths = sorted(line.length for line in lines)
    width = lengths[len(lengths) * 95 // 100] if lengths else 0
    return width if width in _WRAPPED_WIDTHS else 0


def runs_on(line: Line, width: int) -> bool:
    """Whether the line is full and stops in the middle of a sentence."""
    return 0 < _FULL * width <= line.length and not line.ends_sentence
