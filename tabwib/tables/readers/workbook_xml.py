"""What Calamine does not tell of a sheet, found in the XML inside the workbook.

openpyxl would tell it too, but makes an object of every cell.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO, Any

from lxml import etree

from tabwib import limits
from tabwib.errors import LimitError

Place = tuple[int, int]
"""A cell's row and column, from 0."""

_BUILT_IN_FORMATS = {"2": "0.00"}
_HAS_VALUE = etree.XPath("*[*][last()]")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass(frozen=True)
class Formula:
    text: str
    result: str | None
    """As it was saved, if it was."""
    result_type: str


@dataclass
class Details:
    formulas: dict[Place, Formula] = field(default_factory=dict)
    formats: dict[Place, str] = field(default_factory=dict)
    """Of the numbers that have a format of their own."""
    has_comments: bool = False


def read_details(content: bytes, sheet: str, name: str) -> Details:
    """Nothing unless it is an .xlsx file. `name` is the file's."""
    details = Details()
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return details
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for part in _parts_of(archive, sheet):
            with archive.open(str(part)) as xml:
                _scan(xml, _number_formats(archive), details, name)
            links = _root(archive, f"{part.parent}/_rels/{part.name}.rels")
            details.has_comments = any(to.get("Type", "").endswith("/comments") for to in links)
    return details


def ods_merges(content: bytes, sheet: str) -> Iterator[tuple[Place, int]]:
    """The first cell and the last row of each merge in an OpenDocument sheet."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        tables = _root(archive, "content.xml").iter(f"{_ODS}table")
    for table in (each for each in tables if each.get(f"{_ODS}name") == sheet):
        top = 0
        for row in table.iter(f"{_ODS}table-row"):
            left = 0
            for cell in row:
                if height := cell.get(f"{_ODS}number-rows-spanned"):
                    yield (top, left), top + int(height) - 1
                left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            top += int(row.get(f"{_ODS}number-rows-repeated", 1))


def column_of_cell(cell: Any) -> int:
    """From 0. A cell that does not give its address follows the one before."""
    letters = cell.get("r", "").rstrip("0123456789")
    if not letters:
        return int(cell.getparent().index(cell))
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


def _scan(xml: IO[bytes], formats: dict[str, str], details: Details, name: str) -> None:
    number = width = 0
    for _, row in etree.iterparse(xml, tag="{*}row", resolve_entities=False):
        number = int(row.get("r", number + 1))
        for last in _HAS_VALUE(row):
            width = max(width, column_of_cell(last) + 1)
            # A sheet is read as a full rectangle, so one stray cell far away can take gigabytes.
            if number * width > limits.WORKBOOK_CELLS:
                raise LimitError(
                    f"A sheet of {name} reaches to cell {last.get('r', number)}, past the limit of "
                    f"{limits.WORKBOOK_CELLS:,} cells. Delete any stray cells, or save it as CSV."
                )
        for formula in row.iter("{*}f"):
            cell = formula.getparent()
            kind = cell.get("t", "n")
            result = cell.findtext("{*}v") or ("" if kind == "str" else None)
            place = number - 1, column_of_cell(cell)
            details.formulas[place] = Formula(formula.text or "", result, kind)
        for cell in row if formats else ():
            if code := formats.get(cell.get("s", "0")):
                details.formats[number - 1, column_of_cell(cell)] = code
        row.clear()


def _number_formats(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the number of the style."""
    styles = _root(archive, "xl/styles.xml")
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_FORMATS | {each.get("numFmtId"): each.get("formatCode") for each in own}
    used = (codes.get(style.get("numFmtId")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(at): code for at, code in enumerate(used) if code and code != "General"}


def _parts_of(archive: zipfile.ZipFile, sheet: str) -> list[PurePosixPath]:
    sheets = _root(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
    ids = [v for s in sheets if s.get("name") == sheet for k, v in s.items() if k.endswith("}id")]
    links = _root(archive, "xl/_rels/workbook.xml.rels")
    targets = [PurePosixPath("/xl", to.get("Target", "")) for to in links if to.get("Id") in ids]
    return [PurePosixPath(at) for at in archive.namelist() if PurePosixPath("/", at) in targets]


def _root(archive: zipfile.ZipFile, part: str) -> Any:
    content = archive.read(part) if part in archive.namelist() else b"<missing/>"
    return etree.fromstring(content, etree.XMLParser(resolve_entities=False))
