"""Stated limits, set well above real use. Past one comes a quick refusal that names the place."""

import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from tabwib.errors import LimitError

MEGABYTE = 1_000_000

TEXT_CHARACTERS = 1_000_000
ROW_BYTES = 16 * MEGABYTE
UPLOAD_BYTES = 100 * MEGABYTE
JSON_BYTES = 500 * MEGABYTE
BOOK_BYTES = 200 * MEGABYTE
WORKBOOK_BYTES = 500 * MEGABYTE
WORKBOOK_CELLS = 20_000_000
COLUMNS = 16_384
PASSAGE_ROWS = 100_000


def check_texts(texts: pa.Array | pa.ChunkedArray, place: str = "Text {}", first: int = 1) -> None:
    """Refuse the first text that is too long, calling it `place` with its number for the `{}`."""
    # Bytes are counted for free, and a character takes at least one.
    if (pc.max(pc.binary_length(texts)).as_py() or 0) <= TEXT_CHARACTERS:
        return
    for number, length in enumerate(pc.utf8_length(texts).to_pylist(), first):
        if (length or 0) > TEXT_CHARACTERS:
            raise LimitError(
                f"{place.replace('{}', str(number), 1)} has {length:,} characters, "
                f"and the limit for one text is {TEXT_CHARACTERS:,}."
            )


def check_size(size: int, limit: int, what: str, advice: str = "") -> None:
    """Refuse `what` if it has more bytes than the limit."""
    if size > limit:
        raise LimitError(f"{what} is over the limit of {limit // MEGABYTE} MB. {advice}".strip())


def check_unpacked(path: Path, limit: int, advice: str) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist())
    check_size(size, limit, f"Unpacked, {path.name}", advice)


def check_columns(count: int, what: str) -> None:
    if count > COLUMNS:
        raise LimitError(f"{what} has {count:,} columns, and the limit is {COLUMNS:,}.")
