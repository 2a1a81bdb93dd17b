"""Finding the headings that a book does not mark as such."""

import re
from collections.abc import Sequence

from tabwib.tables.books import cues
from tabwib.tables.books.lines import Line, runs_on
from tabwib.tables.books.numbering import number_of

_MARKDOWN = re.compile(r"(#{1,6}) +")
_PLAIN_WORDS = 8
_MARKED_LEVELS = 9


def mark_headings(lines: Sequence[Line], width: int, *, numbered_only: bool) -> None:
    """With `numbered_only`, a line that merely stands out is a heading only above a number."""
    for line in lines:
        if hashes := _MARKDOWN.match(line.text):
            line.text, line.level = line.text[hashes.end() :], len(hashes[1])
        if line.level and (number := number_of(line.text)) and number.style == "word":
            line.level = 0
    below = _MARKED_LEVELS if any(line.level for line in lines) else 0
    padded = [Line(""), *lines, Line("")]
    plain = []
    for before, line, after in zip(padded, lines, padded[2:], strict=False):
        if line.level or line.cells or line.continues or cues.introduces(before.text):
            continue
        leads = bool(number_of(after.text) or after.level or cues.heading_level(after.text))
        if level := cues.heading_level(line.text):
            # A wrapped line may start with "باب المسجد".
            in_sentence = not line.after_blank and not before.level and runs_on(before, width)
            if not in_sentence or (
                leads and not after.after_blank and not cues.ends_sentence(line.text)
            ):
                line.level = below + level
        elif line.stands_out and (leads or not numbered_only) and _is_title(line.text):
            plain.append(line)
    # Where the book has other headings, or many such lines, they are a matter of typography.
    if not any(line.level for line in lines) and len(plain) <= len(lines) / 2:
        for line in plain:
            line.level = 1


def _is_title(text: str) -> bool:
    is_prose = cues.ends_sentence(text) or cues.opens_hadith(text) or cues.names_source(text)
    return len(text.split()) <= _PLAIN_WORDS and not (is_prose or number_of(text))
