"""The one table reader. A file's suffix gives its format."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.readers.delimited import read_delimited
from tabwib.tables.readers.json_records import read_json, read_json_lines
from tabwib.tables.readers.parquet import read_parquet
from tabwib.tables.readers.plain_text import read_plain_text
from tabwib.tables.readers.word import read_word
from tabwib.tables.readers.workbook import read_workbook
from tabwib.tables.stream import AS_FOUND, ReadOptions, TableStream

# OpenITI ends a file's name with its language and version, and then its stage if it has one.
_OPENITI = re.compile(r"-[a-z]{3}\d(\.(completed|inProgress))?$")


def open_table(path: Path, options: ReadOptions = AS_FOUND) -> TableStream:
    """The table in batches. CSV, JSON Lines, Parquet and plain text are read as needed."""
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if not path.is_file():
        raise InputError(f"{path} is a folder or a pipe, and a file is needed.")
    read = read_plain_text if _OPENITI.search(path.name) else _READERS.get(path.suffix.lower())
    if read is None:
        raise InputError(f"Cannot tell the format of {path.name}. Use {', '.join(SUFFIXES)}.")
    with _named_errors(path):
        stream = read(path, options)
    limits.check_columns(len(stream.schema), path.name)
    return replace(stream, batches=_guarded(stream.batches, path))


@contextmanager
def _named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except pa.ArrowMemoryError:
        raise
    except (OSError, pa.ArrowException, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().rstrip(".")
        raise InputError(f"Cannot read {path.name}: {cause}.") from error


def _guarded(batches: Iterator[pa.Table], path: Path) -> Iterator[pa.Table]:
    with _named_errors(path):
        yield from batches


_READERS: dict[str, Callable[[Path, ReadOptions], TableStream]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], read_workbook),
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".parquet": read_parquet,
    **dict.fromkeys([".txt", ".md", ".markdown"], read_plain_text),
    ".docx": read_word,
}
SUFFIXES = tuple(_READERS)
