"""Finding the sign between a delimited file's cells."""

import csv
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tabwib.errors import InputError
from tabwib.tables.readers import header

NONE = "\x1f"
_USUAL = ",;\t|"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": NONE}


def given_separator(given: str | None) -> str | None:
    separator = given and _NAMED.get(given.lower(), given)
    if separator and (len(separator) > 1 or separator in '"\r\n\0'):
        raise InputError(f"--separator takes one sign, or tab or none, not {given!r}.")
    return separator


def guess_separator(lines: Sequence[str], header_row: int | None = None) -> str:
    """The one that gives most rows as many cells as the header, if any does."""

    def fit(separator: str) -> tuple[float, int]:
        rows = first_rows(lines, dialect_of(lines, separator), header_row)
        if not any(map(header.filled, rows)):
            return 0, 0
        at = header.likely_header(rows) if header_row is None else max(header_row - 1, 0)
        names = rows[at] if at < len(rows) else []
        below = [len(row) for row in rows[at + 1 :] if header.filled(row)]
        if len(names) < 2:
            return 0, 0
        share = below.count(len(names)) / len(below) if below else float(not any(rows[:at]))
        if header.could_be_names(names) and header.has_usual_name(names):
            return 1 + share, len(names)
        return 0 if _is_prose(rows, at, share) else share, len(names)

    score, separator = max((fit(separator), separator) for separator in _USUAL)
    return separator if score[0] >= 0.5 else NONE


def _is_prose(rows: list[list[str]], at: int, share: float) -> bool:
    """Whether the signs in row `at` and below are the punctuation of a single column."""
    lone = [row for row in rows[:at] if len(row) == 1 and header.filled(row)]
    is_named = any(map(header.has_usual_name, lone))
    clauses = [all(len(cell.split()) > 1 for cell in row) for row in rows[at:] if row]
    are_clauses = 2 * sum(clauses) >= len(clauses)
    if all(cell.startswith(" ") for cell in rows[at][1:]):
        return share < 1 or is_named or are_clauses
    return bool(lone) and not header.could_be_names(rows[at]) and (is_named or are_clauses)


def has_columns(lines: Sequence[str]) -> bool:
    """Whether a .txt file is a table, as Excel saves "Unicode Text"."""
    if guess_separator(lines) != "\t":
        return False
    rows = first_rows(lines, {"delimiter": "\t"})
    names = rows[header.likely_header(rows)]
    return header.filled(names) > 1 and header.could_be_names(names)


def dialect_of(lines: Sequence[str], separator: str) -> dict[str, Any]:
    """Spaces are part of the cells, unless they stand between a separator and a quoted cell."""
    rows = [row for row in first_rows(lines, {"delimiter": separator}) if len(row) > 1]
    before_quote = any(cell.startswith(' "') for row in rows for cell in row[1:])
    padded = before_quote and all(row[1][:1] == " " for row in rows)
    return {"delimiter": separator, "skipinitialspace": padded}


def first_rows(
    lines: Sequence[str], dialect: dict[str, Any], header_row: int | None = None
) -> list[list[str]]:
    return list(islice(csv.reader(lines, **dialect), header.SAMPLE_ROWS + max(header_row or 0, 0)))
