"""From a file's bytes to blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.readers import encodings
from tabwib.text.strings import from_buffer

BLOCK_BYTES = 16 * 1024 * 1024

_CR, _LF = b"\r\n"
# How .xlsx, .xls, Parquet and PDF files start.
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"%PDF-")
# Arabic letters, a curly quote or dash, or an accented letter after a plain one.
_SURELY_UTF8 = re.compile(
    rb"(?:[\xd8\xd9][\x80-\xbf]){3}|\xe2\x80[\x90-\xa6]|\xc3(?<=[A-Za-z].)[\xa0-\xbf]"
)


@dataclass(frozen=True)
class Block:
    data: bytes
    first_line: int

    def line_at(self, offset: int) -> int:
        data = np.frombuffer(self.data, np.uint8, offset)
        return self.first_line + int(np.count_nonzero(data == _LF) or np.count_nonzero(data == _CR))

    def lines(self) -> list[str]:
        """Only CR and LF end a line: `str.splitlines` would also cut at other characters."""
        return [line.decode() for line in self.data.splitlines()]

    def split(self, offset: int) -> tuple["Block", "Block"]:
        before = Block(self.data[:offset], self.first_line)
        return before, Block(self.data[offset:], self.line_at(offset))


def file_blocks(
    path: Path, encoding: str | None, notes: list[str], longest_line: int = limits.ROW_BYTES
) -> Iterator[Block]:
    with path.open("rb") as file:
        chunks = iter(partial(file.read, BLOCK_BYTES), b"")
        yield from decode(chunks, path.name, encoding, notes, longest_line)


def decode(
    chunks: Iterator[bytes],
    name: str,
    encoding: str | None,
    notes: list[str],
    longest_line: int = limits.ROW_BYTES,
) -> Iterator[Block]:
    """A code page that was not named is added to `notes`, however late it is found."""
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if first.startswith(_NOT_TEXT):
        raise InputError(f"{name} is not text. Give it the suffix of its format, such as .xlsx.")
    if encoding is None and _is_wide(first[:4096]):
        encoding = encodings.wide_encoding(first, name)
    if encoding is not None:
        chunks, encoding = _transcoded(chunks, name, encoding), "utf-8"
    for number, block in enumerate(_whole_lines(chunks, name, longest_line)):
        if encoding == "utf-8":
            _check(block, name)
        elif not block.data.isascii():
            encoding = _encoding_of(block, name, encoding)
            if encoding != "utf-8":
                block = _from_code_page(block, encoding)
                note = f"Read {name} as {encoding}. If that is wrong, pass --encoding."
                notes += [note] if note not in notes else []
            _check(block, name)
        has_mark = not number and block.data.startswith(codecs.BOM_UTF8)
        yield block.split(len(codecs.BOM_UTF8))[1] if has_mark else block


def last_line_end(data: bytes, before: int) -> int:
    """Just past the last line end. A final CR does not count, as its LF may be yet to come."""
    return max(data.rfind(b"\n", 0, before), data.rfind(b"\r", 0, min(before, len(data) - 1))) + 1


def _whole_lines(chunks: Iterable[bytes], name: str, longest: int) -> Iterator[Block]:
    pending, line = bytearray(), 1
    for chunk in chunks:
        end = last_line_end(chunk, len(chunk))
        if end:
            block = Block(b"".join([pending, memoryview(chunk)[:end]]), line)
            pending, line = bytearray(chunk[end:]), block.line_at(len(block.data))
            yield block
        else:
            pending += chunk
            limits.check_size(len(pending), longest, f"Line {line:,} of {name}")
    if pending:
        yield Block(bytes(pending), line)


def _transcoded(chunks: Iterable[bytes], name: str, encoding: str) -> Iterator[bytes]:
    try:
        "a".encode(encoding)  # Refuses codecs that are not for text, such as "zlib".
        # Bytes that do not decode are carried along, for `_check` to name their line.
        for text in codecs.iterdecode(chunks, encoding, "surrogateescape"):
            yield text.encode("utf-8", "surrogatepass")
    except LookupError as error:
        raise InputError(
            f"{encoding} is not an encoding. Try utf-8, utf-16, windows-1256 or windows-1252."
        ) from error
    except UnicodeError as error:
        raise InputError(f"{name} is not {encoding} text, or is cut short: {error}.") from error


def _is_utf8(data: bytes) -> bool:
    try:
        from_buffer(data, np.array([0, len(data)])).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _check(block: Block, name: str) -> None:
    if not _is_utf8(block.data):
        try:
            block.data.decode()
        except UnicodeDecodeError as error:
            raise _misfit(block.line_at(error.start), name) from error


def _misfit(line: int, name: str) -> InputError:
    return InputError(
        f"Line {line:,} of {name} is damaged, or is in another encoding than the file was read in. "
        "Mend it, or name the encoding with --encoding."
    )


def _is_wide(start: bytes) -> bool:
    """UTF-16 can pass for UTF-8, but every other byte is 0 for Latin letters and 6 for Arabic."""
    has_mark = start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return has_mark or start.count(0) + start.count(6) > len(start) / 4


def _encoding_of(block: Block, name: str, so_far: str | None) -> str:
    # Even with a few bad bytes, which a code page would hide by garbling all the rest.
    if so_far is None and (_is_utf8(block.data) or _SURELY_UTF8.search(block.data)):
        return "utf-8"
    if so_far and (stray := _SURELY_UTF8.search(block.data)):
        raise _misfit(block.line_at(stray.start()), name)
    return encodings.code_page(block.data, name, so_far)


def _from_code_page(block: Block, encoding: str) -> Block:
    text = block.data.decode(encoding, "surrogateescape")
    return Block(text.encode("utf-8", "surrogatepass"), block.first_line)
