"""Opening a user's workbook with openpyxl, and saving it with all that can be kept."""

import io
import threading
import warnings
import zipfile
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl.cell.rich_text import CellRichText
from openpyxl.reader.excel import ExcelReader

from tabwib.tables.origin import Origin
from tabwib.tables.readers.workbook_xml import Formula, Place, column_of_cell, read_details

# By a part of a file's name in the workbook.
_LOST_PARTS = {
    "vbaProject": "macros",
    "threadedComment": "the threads of comments (their text stays)",
    "xl/comments": "the size and fonts of comments",
    "slicer": "slicers",
    "timeline": "timelines",
    "ctrlProp": "buttons and other controls",
    "activeX": "buttons and other controls",
    "embeddings/": "embedded files",
    "diagrams/": "SmartArt",
    "richData/": "pictures inside cells",
    "connections": "connections to data",
    "xl/metadata": "the spilling of array formulas",
    "charts/chart": "some of the look of charts",
    "charts/chartEx": "the newer kinds of chart",
    "_xmlsignatures": "signatures",
}
# By a word of openpyxl's warning.
_LOST_FEATURES = {
    "onditional": "some conditional formatting",
    "Validation": "drop-down lists that refer to another sheet",
    "Sparkline": "sparklines",
    "Protected Range": "protected ranges",
    "image": "some pictures",
    "chart": "some charts",
    "header or footer": "a page's header or footer",
    "Print area": "a print area",
    "has a comment": "comments under merged cells",
}
# Catching warnings is not safe on two threads at once.
_OPENING = threading.Lock()


class CannotCopyError(Exception):
    """The message says what the user can do about it."""


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        # Dates stay the numbers that they are: openpyxl makes an error of any that Python lacks.
        self.wb._date_formats = set()
        super().read_worksheets()


class Copy:
    def __init__(self, origin: Origin) -> None:
        content = origin.content
        if not origin.header_row:
            raise CannotCopyError("To keep the original's layout, give it a row of column names.")
        try:
            with _OPENING, warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                reader = _Reader(io.BytesIO(content), rich_text=True)
                reader.read()
        except MemoryError:
            raise
        except Exception as error:  # openpyxl has no family of errors.
            raise CannotCopyError(
                "To keep the original's layout, save it anew as .xlsx."
            ) from error
        self.book = reader.wb
        self._content, self._strings = content, reader.shared_strings
        said = " ".join(str(warning.message) for warning in caught)
        lost = [what for word, what in _LOST_FEATURES.items() if word in said]
        self.lost = sorted({*lost, *_lost_parts(content)})
        """What the copy does not keep."""

    def save(self, path: Path) -> None:
        self.book.template = False
        self.book.calculation.fullCalcOnLoad = True
        # To memory first: on a full disk, openpyxl would leave its archive open.
        self.book.save(saved := io.BytesIO())
        formulas = {
            sheet.path[1:]: read_details(self._content, sheet.title, path.name).formulas
            for sheet in self.book.worksheets
            if any(
                cell.data_type == "f" or isinstance(cell.value, CellRichText)
                for cell in sheet._cells.values()
            )
        }
        if formulas:
            plain, saved = zipfile.ZipFile(saved), io.BytesIO()
            with plain, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as whole:
                for part in plain.namelist():
                    xml = plain.read(part)
                    found = formulas.get(part)
                    whole.writestr(part, xml if found is None else self._mended(xml, found))
        path.write_bytes(saved.getbuffer())

    def _mended(self, xml: bytes, formulas: dict[Place, Formula]) -> bytes:
        """openpyxl drops the results of formulas, and a space between words in mixed fonts."""
        sheet = etree.fromstring(xml)
        for text in sheet.iterfind(".//{*}r/{*}t"):
            text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        for cell in sheet.iterfind("{*}sheetData/{*}row/{*}c[{*}f]"):
            formula = formulas.get((int(cell.getparent().get("r")) - 1, column_of_cell(cell)))
            if formula and formula.result is not None:
                shared = formula.result_type == "s"
                cell.set("t", "str" if shared else formula.result_type)
                result: Any = self._strings[int(formula.result)] if shared else formula.result
                cell.find("{*}v").text = str(result)
        return bytes(etree.tostring(sheet, encoding="utf-8"))


def _lost_parts(content: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.namelist()
        drawings = [archive.read(part) for part in parts if part.startswith("xl/drawings/drawing")]
    lost = [what for word, what in _LOST_PARTS.items() if any(word in part for part in parts)]
    has_shapes = any(b"sp>" in xml or b"cxnSp>" in xml for xml in drawings)
    return lost + ["shapes and text boxes"] * has_shapes
