"""What Calamine does not tell of an .xlsx file, found in the XML inside it."""

import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from tabwib import limits
from tabwib.errors import LimitError

_CHUNK_BYTES = 1 << 22
# Excel allows a formula 8,192 characters, so no match is lost between chunks.
_OVERLAP_BYTES = 1 << 16
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')
_BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"(?![^<>]* t="str")[^<>/]*+>'
    rb"<f>([^<]++)</f>(?:<v ?/>|<v></v>)?</c>"
)
_STYLED_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>]*? s="(%s)"'
_ZEROS = re.compile("0{2,15}")
_ADVICE = "Save it as CSV, which has no such limit."


def check_limits(path: Path) -> None:
    """Before the workbook is opened, since running out of memory there ends the process."""
    limits.check_size(path.stat().st_size, limits.WORKBOOK_BYTES, path.name, _ADVICE)
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_size(unpacked, limits.WORKBOOK_BYTES, f"Unpacked, {path.name}", _ADVICE)
        for part in archive.namelist():
            if "worksheets/" in part and part.endswith(".xml"):
                _check_extent(archive, part, path.name)


def formulas_without_results(path: Path, sheet: str) -> dict[tuple[int, int], str]:
    """By row and column from 0. Scripts write such cells, and they would be read as empty."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        return {
            (int(row) - 1, _column_number(column) - 1): "=" + html.unescape(formula.decode())
            for part in _parts_of(archive, sheet)
            for chunk in _chunks(archive, part)
            if b"<f>" in chunk
            for column, row, formula in _BARE_FORMULA.findall(chunk)
        }


def padded_cells(path: Path, sheet: str) -> dict[tuple[int, int], int]:
    """How many digits each cell with a format such as 000 shows, by row and column from 0."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        digits = _padding_styles(archive)
        cell = re.compile(_STYLED_CELL % b"|".join(digits))
        return {
            (int(row) - 1, _column_number(column) - 1): digits[style]
            for part in (_parts_of(archive, sheet) if digits else [])
            for chunk in _chunks(archive, part)
            for column, row, style in cell.findall(chunk)
        }


def has_comments(path: Path, sheet: str) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        parts = map(PurePosixPath, _parts_of(archive, sheet))
        links = {f"{part.parent}/_rels/{part.name}.rels" for part in parts} & {*archive.namelist()}
        return any(b'relationships/comments"' in archive.read(link) for link in links)


def _padding_styles(archive: zipfile.ZipFile) -> dict[bytes, int]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % at: len(code) for at, code in enumerate(used) if _ZEROS.fullmatch(code)}


def _check_extent(archive: zipfile.ZipFile, part: str, name: str) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away can take gigabytes."""
    last_column, last_row = b"A", 1
    for chunk in _chunks(archive, part):
        if cells := _FILLED_CELL.findall(chunk):
            last_column = max({last_column, *(column for column, _ in cells)}, key=_column_number)
            last_row = max(last_row, int(cells[-1][1]))
    if _column_number(last_column) * last_row > limits.WORKBOOK_CELLS:
        raise LimitError(
            f"A sheet of {name} reaches to cell {last_column.decode()}{last_row}, past the limit "
            f"of {limits.WORKBOOK_CELLS:,} cells. Delete any stray cells, or save it as CSV."
        )


def _parts_of(archive: zipfile.ZipFile, sheet: str) -> list[str]:
    """The sheet's XML file, if this is an .xlsx file at all."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
        return []
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = [v for s in sheets if s.get("name") == sheet for k, v in s.items() if k.endswith("}id")]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = [PurePosixPath("/xl", to.get("Target", "")) for to in links if to.get("Id") in ids]
    return [part for part in archive.namelist() if PurePosixPath("/", part) in targets]


def _chunks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as xml:
        tail = b""
        while chunk := xml.read(_CHUNK_BYTES):
            yield tail + chunk
            tail = chunk[-_OVERLAP_BYTES:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
