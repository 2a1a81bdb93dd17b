"""Reading plain text: one text to a line, a book, or a table under another suffix."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice
from pathlib import Path

import pyarrow as pa

from tabwib import limits
from tabwib.tables.books import cues
from tabwib.tables.books.cutting import Book, analyse, as_table
from tabwib.tables.books.lines import text_lines
from tabwib.tables.readers import openiti
from tabwib.tables.readers.decoding import file_lines
from tabwib.tables.readers.delimited import read_delimited
from tabwib.tables.readers.separators import has_columns
from tabwib.tables.stream import ReadOptions, TableStream, blank_rows_note, text_batches

# Enough to get past a long introduction.
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 5_000, 500_000
_TITLE_LINES, _FRAGMENT_WORDS = 8, 10


def read_plain_text(path: Path, options: ReadOptions) -> TableStream:
    notes: list[str] = []
    rest = file_lines(path, options.encoding, notes)
    start = list(islice(rest, _SAMPLE_LINES))
    texts, name = chain(start, rest), path.name
    is_openiti = "".join(start[:3]).lstrip().startswith(openiti.MAGIC)
    if not is_openiti:
        one_column = options.layout or (options.separator or "").lower() == "none"
        if options.header_row or (not one_column and (options.separator or has_columns(start))):
            return read_delimited(path, options)
        if options.layout == "lines" or (not options.layout and _is_list(start, name)):
            schema = pa.schema([("text", pa.string())])
            return TableStream(schema, text_batches(_one_to_a_line(texts, notes), schema), notes)
    limits.check_size(path.stat().st_size, limits.BOOK_BYTES, f"As a book, {name}", "Split it.")
    lines = openiti.openiti_lines(texts) if is_openiti else text_lines(texts)
    book = analyse(lines, name, options.layout, may_be_wrapped=not is_openiti)
    return as_table(book, name, notes)


def _is_list(start: list[str], name: str) -> bool:
    """Whether each line is a text, numbered or not."""
    sizes = list(accumulate(map(len, start)))
    lines = text_lines(start[: bisect(sizes, _SAMPLE_CHARACTERS) + 1])
    book = analyse(lines, name, None, may_be_wrapped=True)
    if book.layout == "paragraphs":
        return not (_has_chapters(book) or _has_fragments(book))
    return book.layout == "numbers" and len(book.numbers) == len(lines)


def _has_chapters(book: Book) -> bool:
    """Rather than a verse or two that start with "كتاب", or nothing but headings."""
    places = [at for at, line in enumerate(book.lines) if line.level]
    titles = {book.lines[at].text for at in places}
    if not places or len(places) > 0.7 * len(book.lines):
        return False
    is_early = places[0] < _TITLE_LINES or len(places) > len(book.lines) / 20
    return is_early and (len(titles) > 1 or any(line.opens for line in book.lines))


def _has_fragments(book: Book) -> bool:
    """Whether many lines are such as "Narrated Anas:" or "رواه مسلم", and no texts of their own."""
    short = (line for line in book.lines if len(line.text.split()) <= _FRAGMENT_WORDS)
    count = sum(
        cues.names_source(line.text) or (line.opens and cues.introduces(line.text))
        for line in short
    )
    return max(2, len(book.lines) / 5) <= count < len(book.lines)


def _one_to_a_line(texts: Iterable[str], notes: list[str]) -> Iterator[list[str]]:
    blank = 0
    for text in texts:
        if text.isspace():
            blank += 1
        else:
            yield [text.rstrip("\r\n")]
    notes += blank_rows_note(blank)
