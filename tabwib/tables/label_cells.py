"""Labels as people type them into cells."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import pyarrow as pa

from tabwib.tables.cells import cell_text, values_of
from tabwib.tables.column_names import plain

SEPARATOR = "; "
"""Between the labels of a cell that tabwib writes."""

_FIRM = re.compile(r"[;|؛\n\r]")
_COMMA = re.compile(r"[,،]")
_LIST = re.compile(r"""\[\s*(?:(?:"[^"]*"|'[^']*')\s*,?\s*)*+\]""")
_GUARD = re.compile(r"^'(?=[=+\-@])")


def parse_labels(
    column: pa.Array | pa.ChunkedArray, separator: str | None = None
) -> list[list[str]]:
    """Each cell's labels. Those that differ only in case or spacing take the commonest spelling.

    `separator` is the only sign that parts a cell's labels, or "none". By default, several do.
    """
    cells = values_of(column)
    parts = [_split(cell, separator) for cell in cells]
    alone = {_key(part) for row in parts for part in row if not _COMMA.search(part)}
    rows = [
        row
        if separator or isinstance(cell, list)
        else [label for part in row for label in _commas(part, alone)]
        for cell, row in zip(cells, parts, strict=True)
    ]
    spelling: dict[str, str] = {}
    for label, _ in Counter(label for row in rows for label in row).most_common():
        spelling.setdefault(_key(label), label)
    return [list(dict.fromkeys(spelling[_key(label)] for label in row)) for row in rows]


def label_finder(
    labels: Iterable[str], names_of: Callable[[str], Iterable[str]]
) -> Callable[[str], str]:
    """From a label's name, in any case or language, to the label. Other text stays as it is."""
    by_name = {plain(name): label for label in labels for name in names_of(label)}
    return lambda typed: by_name.get(plain(typed), typed)


def _split(cell: Any, separator: str | None) -> list[str]:
    if isinstance(cell, list):
        parts = [cell_text(item) for item in cell]
    elif isinstance(cell, float):
        parts = [] if math.isnan(cell) else [str(cell).removesuffix(".0")]
    elif _LIST.fullmatch(text := _GUARD.sub("", cell_text(cell).strip())):
        parts = [quoted[1:-1] for quoted in re.findall(r""""[^"]*"|'[^']*'""", text)]
    elif separator:
        parts = [text] if separator == "none" else text.split(separator)
    else:
        parts = _FIRM.split(text)
    return list(filter(None, map(_trimmed, parts)))


def _commas(part: str, alone: set[str]) -> list[str]:
    """A comma parts labels, unless it only ever stands in a name such as "Loans, Debts"."""
    pieces = list(filter(None, map(_trimmed, _COMMA.split(part))))
    return pieces if len(pieces) < 2 or any(_key(piece) in alone for piece in pieces) else [part]


def _trimmed(label: str) -> str:
    return " ".join(label.split()).strip(" \u200b\u200e\u200f\u061c\ufeff")


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")
