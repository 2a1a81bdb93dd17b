"""The one table writer. A file's suffix gives its format, and it appears whole or not at all."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa

from tabwib.atomic import new_file
from tabwib.errors import OutputError
from tabwib.tables.cells import MIXED, as_text
from tabwib.tables.columns import column_titles
from tabwib.tables.origin import Origin
from tabwib.tables.stream import BATCH_ROWS, TableStream
from tabwib.tables.writers.csv_and_json import json_objects, write_rows
from tabwib.text.strings import to_arrow
from tabwib.wording import counted

Writer = Callable[[Path, pa.Schema, Iterator[pa.Table]], list[str]]
Choices = Mapping[str, Sequence[str]]
"""By column, the values that a workbook offers in a drop-down list."""


def write_table(
    table: pa.Table, path: Path, choices: Choices | None = None, origin: Origin | None = None
) -> list[str]:
    """Write the table, and return what the user should be told of how it was written.

    With an `origin`, whose rows the table must have, a workbook is a copy of that one.
    """
    require_writable(path)
    starts = range(0, max(len(table), 1), BATCH_ROWS)
    with new_file(path) as draft:
        batches = (table.slice(start, BATCH_ROWS) for start in starts)
        return write_batches(batches, draft, choices, origin)


def write_batches(
    batches: Iterable[pa.Table],
    draft: Path,
    choices: Choices | None = None,
    origin: Origin | None = None,
) -> list[str]:
    """Likewise into a draft, for a table in batches: at least one, if only an empty one."""
    batches = iter(batches)
    first = next(batches)
    filled = (batch for batch in chain([first], batches) if len(batch))
    write = _WRITERS[draft.suffix.lower()]
    if write is _write_workbook:
        if origin:
            return _write_copy(draft, first.schema, filled, choices or {}, origin)
        write = partial(_write_workbook, choices=choices)
    return [*(origin.left_out if origin else []), *write(draft, first.schema, filled)]


def require_writable(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise OutputError(
            f"Cannot tell which format {path} should have. Use {', '.join(SUFFIXES)}."
        )
    if path.exists() and not path.is_file():
        raise OutputError(f"{path} is a folder or a device, and a file's name is needed.")


def require_apart(source: Path, target: Path) -> None:
    """Refuse to write over the input, under whatever name or link."""
    with suppress(OSError):
        if target.resolve().samefile(source):
            raise OutputError(f"{target} is the input, which is never overwritten. Name another.")


def _write_delimited(
    separator: str, path: Path, schema: pa.Schema, batches: Iterator[pa.Table]
) -> list[str]:
    guarded = 0
    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8)  # Without it, Excel garbles Arabic.
        header = [to_arrow([name]) for name in schema.names]
        for columns in chain([header], (batch.columns for batch in batches)):
            guarded += write_rows(file, columns, separator)
    note = (
        f"Put an apostrophe before {counted(guarded, 'cell')} that a spreadsheet would run as a "
        "formula (=, +, - or @ first). The .xlsx format needs none."
    )
    return [note] if guarded else []


def _write_json(
    as_list: bool, path: Path, schema: pa.Schema, batches: Iterator[pa.Table]
) -> list[str]:
    keys, renamed = _distinct(schema.names, "JSON")
    objects = chain.from_iterable(json_objects(batch, keys) for batch in batches)
    with path.open("w", encoding="utf-8", newline="") as file:
        if as_list:
            file.write("[")
            file.writelines(f"{',' if at else ''}\n{each}" for at, each in enumerate(objects))
            file.write("\n]\n")
        else:
            file.writelines(f"{each}\n" for each in objects)
    return renamed


def _write_parquet(path: Path, schema: pa.Schema, batches: Iterator[pa.Table]) -> list[str]:
    import pyarrow.parquet as pq

    keys, renamed = _distinct(schema.names, "Parquet")
    fields = [
        field.with_name(key).with_type(pa.large_string() if field.type == MIXED else field.type)
        for key, field in zip(keys, schema, strict=True)
    ]
    written = pa.schema(fields, schema.metadata)
    with path.open("wb") as file, pq.ParquetWriter(file, written) as writer:
        for batch in batches:
            columns = [as_text(cells) if cells.type == MIXED else cells for cells in batch.columns]
            writer.write_table(pa.Table.from_arrays(columns, schema=written))
    mixed = ", ".join(key for key, field in zip(keys, schema, strict=True) if field.type == MIXED)
    notes = [f"Parquet has one type to a column, so these became text: {mixed}."] if mixed else []
    return notes + renamed


def _write_workbook(
    path: Path, schema: pa.Schema, batches: Iterator[pa.Table], choices: Choices | None = None
) -> list[str]:
    from tabwib.tables.writers.workbook import new_sheet

    with new_sheet(path, schema) as sheet:
        for column, values in (choices or {}).items():
            sheet.offer(column, values)
        for batch in batches:
            sheet.write(batch)
    return []


def _write_copy(
    path: Path, schema: pa.Schema, batches: Iterator[pa.Table], choices: Choices, origin: Origin
) -> list[str]:
    from tabwib.tables.writers.workbook_columns import SourceSheet
    from tabwib.tables.writers.workbook_copy import CannotCopyError, Copy

    try:
        copy = Copy(origin)
    except CannotCopyError as error:
        _write_workbook(path, schema, batches, choices)
        return [*origin.left_out, f"Wrote the table's values into a new workbook. {error}"]
    sheet = SourceSheet(copy.book, origin)
    sheet.write(TableStream(schema, batches).read_all())
    for column, values in choices.items():
        sheet.offer(column, values)
    copy.save(path)
    return [f"The copy of the workbook lacks: {'; '.join(copy.lost)}."] if copy.lost else []


def _distinct(names: list[str], format_: str) -> tuple[list[str], list[str]]:
    """The names with none repeated, and a note of the new ones."""
    if len(set(names)) == len(names):
        return names, []
    keys = column_titles(names)
    new = ", ".join(key for name, key in zip(names, keys, strict=True) if key != name)
    return keys, [f"{format_} needs distinct column names, so these are new: {new}."]


_WRITERS: dict[str, Writer] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".json": partial(_write_json, True),
    ".jsonl": partial(_write_json, False),
    ".ndjson": partial(_write_json, False),
    ".parquet": _write_parquet,
}
SUFFIXES = tuple(_WRITERS)
