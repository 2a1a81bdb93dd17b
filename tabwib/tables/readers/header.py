"""Finding the row of column names, in a sheet or a delimited file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_low

from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.wording import counted, excerpt

SAMPLE_ROWS = 60
_MOST_TITLE_ROWS = 20
_NAME_WORDS = 6
_USUAL_WORDS = column_names.TEXT | column_names.LANGUAGE | column_names.LABEL | column_names.NUMBER
_SMALL_WORDS = {"the", "of", "in", "full", "original", "باللغه", "كاملا"}

Row = Sequence[str]


@dataclass(frozen=True)
class Header:
    names: list[str]
    rows_taken: int
    """The rows before the data: the header, and any title above it."""
    notes: list[str]


def find_header(rows: Sequence[Row], name: str, header_row: int | None) -> Header:
    """`rows` are the first of the file, blank ones included."""
    if not any(map(filled, rows)):
        raise InputError(f"{name} is empty.")
    if header_row == 0:
        return Header([f"column {n + 1}" for n in range(max(map(len, rows)))], 0, [])
    at = likely_header(rows) if header_row is None else header_row - 1
    if not (0 <= at < len(rows) and filled(rows[at])):
        raise InputError(f"Row {header_row} of {name} has no column names. Check --header-row.")
    if header_row is None and (not could_be_names(rows[at]) or _is_lone_phrase(rows[at])):
        raise InputError(
            f"Row {at + 1} of {name} looks like data, not column names: "
            f"{excerpt(max(rows[at], key=len))}. Pass --header-row 0 if the file has no header, "
            "or else the number of its row."
        )
    titles = [" ".join(row) for row in rows[:at] if filled(row)]
    left_out = f"Left out {counted(len(titles), 'row')} above the header"
    notes = [f"{left_out}: {excerpt(title)}." for title in titles[:1]]
    if header_row is None and not has_usual_name(rows[at]):
        notes.append(
            f"Read row {at + 1} as the header: {excerpt(', '.join(filter(None, rows[at])))}. "
            "If it is data, pass --header-row 0."
        )
    if header_row is None and _has_second_row(rows[at:]):
        both = zip_longest(rows[at], rows[at + 1], fillvalue="")
        names = [" / ".join(dict.fromkeys(filter(str.strip, pair))) for pair in both]
        return Header(names, at + 2, [*notes, f"Read rows {at + 1} and {at + 2} as the header."])
    return Header(list(rows[at]), at + 1, notes)


def _has_second_row(rows: Sequence[Row]) -> bool:
    """Whether the row under the header, which comes first, has names where the rest have data."""
    if len(rows) < 3 or not filled(rows[1]) or _most_words(rows[1]) > _NAME_WORDS:
        return False
    if any(re.search(r"\d", cell) for cell in rows[1]):
        return False
    over_texts = over_numbers = False
    for cell, *cells in zip_longest(*rows[1:], fillvalue=""):
        below = [each.split() for each in cells if each.strip()]
        words = set(column_names.plain(cell).split()) - _SMALL_WORDS
        if words and below and median_low(map(len, below)) > max(3, len(cell.split())):
            if words <= _USUAL_WORDS:
                return True
            over_texts |= bool(words & _USUAL_WORDS)
        over_numbers |= bool(words and below) and all(each[0].isdecimal() for each in below)
    return over_numbers and (over_texts or has_usual_name(rows[1]))


def likely_header(rows: Sequence[Row]) -> int:
    """The widest row with a usual column name, or else the first that is as wide as the data."""
    used = [at for at, row in enumerate(rows) if filled(row)]
    # The upper rows may be titles, so the lower ones say how wide the table is.
    width = median_low(filled(rows[at]) for at in used[len(used) // 2 :])
    wide = [at for at in used if _extent(rows[at]) >= min(width, 2)]
    full = next(at for at in wide if 2 * filled(rows[at]) > width or _has_blank_first(rows[at]))
    named = [
        at
        for at in used[:_MOST_TITLE_ROWS]
        if has_usual_name(rows[at])
        and could_be_names(rows[at])
        and (at in wide or (at + 1 == full and not could_be_names(rows[full])))
        and (at <= full or _are_titles(rows[full:at], rows[at]))
    ]
    return max(named, key=lambda at: (filled(rows[at]), at), default=full)


def _are_titles(above: Sequence[Row], names: Row) -> bool:
    """Rather than a header and its first rows, one of which has a cell such as "hadith"."""
    if _most_words(names) > _NAME_WORDS:
        return False
    if filled(names) == 1:
        return sum(map(filled, above)) <= 3 and not (
            len(above) > 1 and _is_header(above[0], above[1])
        )
    return all(
        filled(row) < filled(names) or row[0].strip().endswith(":") for row in above
    ) or not (filled(above[-1]) or has_usual_name(above[0]))


def _is_header(row: Row, below: Row) -> bool:
    return has_usual_name(row) and bool(filled(below))


def could_be_names(row: Row) -> bool:
    """Whether the row is free of sentences, and does not start with a row number."""
    if re.fullmatch(r"[1-9]\d*", row[0].strip()):
        return False
    # A form's export has whole questions among its names.
    return _most_words(row) <= (30 if has_usual_name(row) and filled(row) > 1 else _NAME_WORDS)


def _is_lone_phrase(row: Row) -> bool:
    """Such as the basmala, which opens many a list of verses and is as short as a name."""
    words = column_names.plain(" ".join(row)).split()
    return filled(row) == 1 and _most_words(row) > 1 and _USUAL_WORDS.isdisjoint(words)


def _most_words(row: Row) -> int:
    return max(len(cell[:1000].split()) for cell in row)


def has_usual_name(row: Row) -> bool:
    return any(column_names.is_made_of(cell, _USUAL_WORDS) for cell in row)


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _extent(row: Row) -> int:
    return 2 if _has_blank_first(row) else filled(row)


def _has_blank_first(row: Row) -> bool:
    """pandas leaves its index column without a name."""
    return len(row) == 2 and not row[0] and bool(row[1])
