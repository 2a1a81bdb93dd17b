"""The columns that `tag --sources` adds: each row's source, and the earlier row that it repeats."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices
from tabwib.languages.registry import Language
from tabwib.progress import progress
from tabwib.search.catalogue import Filing
from tabwib.search.finding import find
from tabwib.search.matching import Match
from tabwib.search.results import Finding
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.tables.cells import as_text
from tabwib.tagging.added_columns import free_names, tag_columns
from tabwib.text.texts import Texts

CITED = pa.schema(
    {"source": pa.string(), "source_url": pa.string(), "match": pa.string(), "repeats": pa.int64()}
)
_STEP = 2048

Columns = Mapping[Language | None, pa.Array]


def with_sources(table: pa.Table, texts: Columns, row_numbers: Sequence[int]) -> pa.Table:
    """`table` is tagged. Earlier source columns are refreshed, except in checked rows."""
    cells = list(_cited(texts, len(table)))
    earlier = _repeated(texts, cells)
    added = pa.Table.from_pylist(cells, CITED).drop_columns("repeats")
    repeats = [row_numbers[row] if row >= 0 else None for row in earlier.tolist()]
    added = added.append_column("repeats", pa.array(repeats, pa.int64()))
    places, free = _earlier_columns(table.column_names), free_names(CITED.names, table.column_names)
    for name, column in zip(CITED.names, added.columns, strict=True):
        if name not in places:
            table = table.append_column(free[name], column)
            continue
        if name != "repeats":
            checked = table.column(tag_columns(table.column_names)["checked"])
            column = pc.if_else(checked, as_text(table.column(places[name])).cast("string"), column)
        table = table.set_column(places[name], table.column_names[places[name]], column)
    return table


def _cited(texts: Columns, size: int) -> Iterator[dict[str, str | None]]:
    """Of a row's languages the one with the best match counts, and of equals the Arabic."""
    languages = sorted(texts, key=lambda language: language != "ar")
    for start in progress(range(0, size, _STEP), "Finding sources"):
        found = [find(texts[code].slice(start, _STEP), code) for code in languages]
        for findings in zip(*found, strict=True):
            yield _cells(max(findings, key=lambda finding: Match[finding.match]))


def _cells(finding: Finding) -> dict[str, str | None]:
    """What is only similar is no source, so it is not named."""
    cited = finding.cited
    return {
        "source": _worded(cited) if cited else None,
        "source_url": cited[0].url if cited else None,
        "match": finding.match,
        "language": finding.language,
    }


def _worded(cited: Sequence[Filing]) -> str:
    first, last = cited[0], cited[-1]
    if len(cited) == 1 or not (first.reference and last.reference):
        return first.citation
    verses = f"{first.reference}-{last.reference.partition(':')[2]}"
    return first.citation.replace(first.reference, verses)


def _repeated(texts: Columns, cells: Sequence[Mapping[str, str | None]]) -> Indices:
    """For each row, the first that is nearly the same or has the same source, or else -1."""
    by_language = {code: Texts(column) for code, column in texts.items() if code}
    if None in texts:
        detected = np.array([cell["language"] or "" for cell in cells])
        by_language = {
            code: Texts(pc.if_else(detected == code, texts[None], None))
            for code in sorted(set(detected.tolist()) - {""})
        }
    first = np.arange(len(cells))
    if by_language:
        links = near_duplicates(by_language).links
        np.minimum.at(first, links[:, 1], links[:, 0])
    seen: dict[str, int] = {}
    for row, cell in enumerate(cells):
        # A hadith with no number is cited by its collection alone.
        if (source := cell["source"]) and re.search(r"\d", source):
            first[row] = min(first[row], seen.setdefault(source, row))
    return np.where(first < np.arange(len(cells)), first, -1)


def _earlier_columns(names: Sequence[str]) -> dict[str, int]:
    """Those of an earlier run, which stand together after the topics."""
    for start in range(tag_columns(names)["topic"], len(names) - len(CITED) + 1):
        pairs = zip(CITED.names, names[start:], strict=False)
        if all(re.fullmatch(rf"(suggested_)?{usual}(_\d+)?", name) for usual, name in pairs):
            return {name: start + place for place, name in enumerate(CITED.names)}
    return {}
