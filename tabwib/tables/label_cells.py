"""Labels as people type them into cells."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from tabwib.tables.cells import cell_text, values_of
from tabwib.tables.column_names import folded
from tabwib.wording import excerpt, listed

SEPARATOR = "; "
"""Between the labels of a cell that tabwib writes."""

_NAMED = 5
_FIRM = re.compile(r"[;|؛\n\r]")
_COMMA = re.compile(r"[,،]")
_LIST = re.compile(r"""\[\s*(?:(?:"[^"]*"|'[^']*')\s*,?\s*)*+\]""")
_ALIF = re.compile("[اأإآ]")
GUARD = re.compile(r"^'(?=[=+\-@])")


@dataclass(frozen=True)
class ParsedLabels:
    rows: list[list[str]]
    notes: list[str]
    """What was decided of commas and spellings, which depends on the whole column."""


def parse_labels(column: pa.Array | pa.ChunkedArray, separator: str | None = None) -> ParsedLabels:
    """Each cell's labels. Those that differ only in how they are typed take the commonest spelling.

    `separator` is the only sign that parts a cell's labels, or "none". By default, several do.
    """
    cells = values_of(column)
    rows = [_split(cell, separator) for cell in cells]
    notes: list[str] = []
    if not separator:
        cut = _cut_at_commas(rows)
        typed = [at for at, cell in enumerate(cells) if not isinstance(cell, list)]
        notes += _comma_notes([part for at in typed for part in rows[at]], cut)
        for at in typed:
            rows[at] = [label for part in rows[at] for label in cut.get(part, [part])]
    spellings: dict[str, list[str]] = {}
    for label, _ in Counter(label for row in rows for label in row).most_common():
        spellings.setdefault(_key(label), []).append(label)
    groups = [same for alike in spellings.values() for same in _by_hamza(alike)]
    meant = {label: same[0] for same in groups for label in same}
    rows = [list(dict.fromkeys(meant[label] for label in row)) for row in rows]
    return ParsedLabels(rows, notes + _spelling_notes(groups))


def hamzas_differ(first: str, second: str) -> bool:
    """A hamza may be left out, but not moved: الإيمان is faith, and الأيمان is oaths."""
    # From the end, as one of them may have a heading before it.
    alifs = zip(_ALIF.findall(first)[::-1], _ALIF.findall(second)[::-1], strict=False)
    return any(set(pair) == {"أ", "إ"} for pair in alifs)


def unguarded(cell: str) -> str:
    """Trimmed, and without the apostrophe that keeps it from being a formula in a CSV file."""
    return GUARD.sub("", cell.strip())


def _split(cell: Any, separator: str | None) -> list[str]:
    if isinstance(cell, list):
        parts = [cell_text(item) for item in cell]
    elif isinstance(cell, float):
        parts = [] if math.isnan(cell) else [str(cell).removesuffix(".0")]
    elif _LIST.fullmatch(text := unguarded(cell_text(cell))):
        parts = [quoted[1:-1] for quoted in re.findall(r""""[^"]*"|'[^']*'""", text)]
    elif separator:
        parts = [text] if separator == "none" else text.split(separator)
    else:
        parts = _FIRM.split(text)
    return list(filter(None, map(_trimmed, parts)))


def _cut_at_commas(rows: list[list[str]]) -> dict[str, list[str]]:
    """A comma parts labels, unless its sides only ever stand together, as in "Loans, Debts"."""
    pieces = {part: _pieces(part) for part in {part for row in rows for part in row}}
    combinations = {tuple(map(_key, some)) for some in pieces.values()}
    uses = Counter(key for keys in combinations for key in keys)
    return {
        part: some
        for part, some in pieces.items()
        if len(some) < 2 or any(uses[_key(piece)] > 1 for piece in some)
    }


def _pieces(part: str) -> list[str]:
    return list(filter(None, map(_trimmed, _COMMA.split(part))))


def _comma_notes(parts: list[str], cut: dict[str, list[str]]) -> list[str]:
    several = [part for part in dict.fromkeys(parts) if len(_pieces(part)) > 1]
    parted = [part for part in several if part in cut]
    whole = [part for part in several if part not in cut]
    return [
        f"Read {listed(map(excerpt, some), _NAMED)} as {how}. "
        f'If that is wrong, pass --label-separator "{sign}".'
        for some, how, sign in [
            (parted, "several labels", ";"),
            (whole, "a label with a comma in it", ","),
        ]
        if some
    ]


def _by_hamza(spellings: list[str]) -> list[list[str]]:
    usual = next((label for label in spellings if {"أ", "إ"} & set(label)), "")
    others = [label for label in spellings if hamzas_differ(label, usual)]
    apart = set(others)
    same = [label for label in spellings if label not in apart]
    return [same, others] if others else [same]


def _spelling_notes(spellings: Iterable[list[str]]) -> list[str]:
    """Case needs no mention, but vowels may be all that tells two Arabic words apart."""
    merged = [
        f"{excerpt(other)} as {excerpt(usual)}"
        for usual, *others in spellings
        for other in others
        if other.casefold().rstrip(".") != usual.casefold().rstrip(".")
    ]
    return [f"Merged spellings of a label: {listed(merged, _NAMED)}."] if merged else []


def _trimmed(label: str) -> str:
    return " ".join(label.split()).strip(" \u200b\u200e\u200f\u061c\ufeff")


def _key(label: str) -> str:
    return folded(label).rstrip(".")
