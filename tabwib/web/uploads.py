"""An uploaded file, which is on disk only for as long as it takes to read it."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated

import pyarrow as pa
from fastapi import Depends, Form, UploadFile

from tabwib.atomic import scratch_beside
from tabwib.errors import OutputError
from tabwib.tables.layouts import Layout
from tabwib.tables.readers.decoding import file_text
from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions, TableStream

NAME_CHARACTERS = 60
LAST_HEADER_ROW = 1_000_000


@contextmanager
def scratch_file(name: str) -> Iterator[Path]:
    """A path in a private folder, which is gone once the block ends."""
    with scratch_beside(Path(gettempdir(), "tabwib-upload")) as folder:
        yield folder / name


def clear_abandoned_uploads() -> None:
    """Making a scratch folder clears those that a killed server left."""
    with suppress(OutputError), scratch_file("nothing"):
        pass


@dataclass(frozen=True)
class Uploaded:
    file: UploadFile
    options: ReadOptions

    @property
    def name(self) -> str:
        """Enough of the file's name to tell its format and to know it in a message."""
        plain = re.sub(r"[^\w .-]", "_", self.file.filename or "")
        return plain[-NAME_CHARACTERS:].strip(". ") or "upload"

    def read_table(self) -> tuple[pa.Table, list[str]]:
        """The table, and the notes on how it was read."""
        with self.opened() as stream:
            return stream.read_all(), stream.notes

    @contextmanager
    def opened(self) -> Iterator[TableStream]:
        with self._on_disk() as path:
            yield open_table(path, self.options)

    def read_text(self) -> str:
        with self._on_disk() as path:
            return file_text(path, self.options.encoding, [])

    @contextmanager
    def _on_disk(self) -> Iterator[Path]:
        with scratch_file(self.name) as path:
            with path.open("wb") as copy:
                shutil.copyfileobj(self.file.file, copy)
            yield path


async def _uploaded(
    file: UploadFile,
    sheet: Annotated[str | None, Form()] = None,
    header_row: Annotated[int | None, Form(ge=0, le=LAST_HEADER_ROW)] = None,
    separator: Annotated[str | None, Form()] = None,
    encoding: Annotated[str | None, Form(pattern=r"^[\w .:-]*$")] = None,
    layout: Annotated[Layout | None, Form()] = None,
) -> Uploaded:
    return Uploaded(file, ReadOptions(sheet, encoding, separator, header_row, layout))


Upload = Annotated[Uploaded, Depends(_uploaded)]
