"""What a column holds, judged from a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import StatisticsError, correlation

import pyarrow as pa
import pyarrow.compute as pc

from tabwib.intake.detection import detect
from tabwib.tables import column_names
from tabwib.tables.cells import MIXED, as_text, is_text
from tabwib.text.texts import Texts

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 600
# What a code page leaves of the letters that it lacks, or UTF-8 Arabic that was read in one.
_LOST = re.compile(r"[?\ufffd]{2}|(?:[ØÙ].){2}|(?:[طظ][^\sء-ْ]){2}")
_IN_A_NAME = column_names.word_set("ibn bin bint abu abi umm al abd بن ابن بنت أبو أبي أم عبد")
_NAME_WORDS = 5
_LEAST_CORRELATION = 0.6
_FEWEST_PAIRS = 4


@dataclass(frozen=True)
class Wording:
    place: int
    words: float
    """Per cell that is not empty."""
    language: str
    """Of most of its cells, or "" where they differ or have none."""
    is_named_text: bool
    is_lost: bool = False
    """Whether most of its words are question marks, or the like."""
    is_names: bool = False
    """Whether it lists people."""


def wording(table: pa.Table, place: int) -> Wording:
    column, name = table.column(place), table.column_names[place]
    cells: list[str] = []
    if is_text(column.type) or column.type == MIXED:
        texts = as_text(column)
        for start in range(0, len(texts), _SAMPLE_ROWS):
            some = texts.slice(start, _SAMPLE_ROWS).to_pylist()
            cells += [cell[:_SAMPLE_CHARACTERS] for cell in some if cell.strip()]
            if len(cells) >= _SAMPLE_ROWS:
                break
    pieces = " ".join(cells).split()
    lost = sum(map(bool, map(_LOST.search, pieces)))
    words = max(lost, sum(any(map(str.isalpha, piece)) for piece in pieces))
    is_named, promised = column_names.names_text(name), column_names.language_of(name)
    if not words:
        return Wording(place, 0, promised, is_named)
    languages = Counter(filter(None, detect(Texts(cells)).tolist()))
    common = (key for key, count in languages.items() if count >= 0.8 * languages.total())
    is_names = words <= _NAME_WORDS * len(cells) and (
        column_names.is_made_of(name, column_names.NARRATOR)
        or 2 * sum(map(_is_name, cells)) >= len(cells)
    )
    is_lost = 2 * lost > words
    return Wording(place, words / len(cells), next(common, promised), is_named, is_lost, is_names)


def may_be_translations(table: pa.Table, one: int, other: int) -> bool:
    """A long text has a long translation, but not a long note."""
    first = table.slice(0, _SAMPLE_ROWS)
    lengths = [pc.utf8_length(as_text(first.column(at))).to_pylist() for at in (one, other)]
    pairs = [pair for pair in zip(*lengths, strict=True) if all(pair)]
    if len(pairs) < _FEWEST_PAIRS:
        return len(pairs) == len(first)
    try:
        return correlation(*zip(*pairs, strict=True)) >= _LEAST_CORRELATION
    except StatisticsError:  # One has the same length in every row.
        return False


def _is_name(cell: str) -> bool:
    """Such as "Anas ibn Malik", but not "Ibn Umar prayed two rak'ahs"."""
    words = column_names.plain(cell).split()
    others = [word for word in words if word not in _IN_A_NAME]
    return 0 < len(others) <= 2 * (len(words) - len(others))
