"""From a file's bytes to blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.text.strings import from_buffer

BLOCK_BYTES = 16 * 1024 * 1024

_CR, _LF = b"\r\n"
_SAMPLE_WORDS = 1000
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# How .xlsx, .xls, Parquet and PDF files start.
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"%PDF-")
_ABOVE_ASCII = re.compile(rb"[\xc0-\xff][\x80-\xff]*")
# The two code pages agree on punctuation, and on the accented letters of French.
_TELLING = re.compile(
    b"[%s][\x80-\xff]{0,40}"
    % bytes(n for n in range(0xC0, 0x100) if bytes([n]).decode("cp1256") != chr(n))
)
_ARABIC_IN_UTF8 = re.compile(rb"(?:[\xd8\xd9][\x80-\xbf]){4}")
_ARABIC = re.compile("[\u0621-\u0652]+")
_ARABIC_ALONE = re.compile("(?<![A-Za-zà-ÿ\u0621-\u0652])[\u0621-\u0652]++(?![A-Za-zà-ÿ])")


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
    path: Path, encoding: str | None, longest_line: int = limits.ROW_BYTES
) -> Iterator[Block]:
    with path.open("rb") as file:
        chunks = iter(partial(file.read, BLOCK_BYTES), b"")
        yield from decode(chunks, path.name, encoding, longest_line)


def decode(
    chunks: Iterator[bytes], name: str, encoding: str | None, longest_line: int = limits.ROW_BYTES
) -> Iterator[Block]:
    """The encoding is settled by the first block that tells, however late that comes."""
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if first.startswith(_NOT_TEXT):
        raise InputError(f"{name} is not text. Give it the suffix of its format, such as .xlsx.")
    if encoding is None and _is_wide(first[:4096]):
        encoding = _wide_encoding(first, name)
    if encoding is not None:
        chunks, encoding = _transcoded(chunks, name, encoding), "utf-8"
    for number, block in enumerate(_whole_lines(chunks, name, longest_line)):
        if encoding == "utf-8":
            _check(block, name)
        elif not block.data.isascii():
            encoding = _narrow_encoding(block, name, encoding)
            text = block.data.decode(encoding or "cp1252", "surrogateescape")
            block = Block(text.encode("utf-8", "surrogatepass"), block.first_line)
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


def _readings(sample: bytes, encodings: list[str]) -> list:
    from charset_normalizer import from_bytes

    return list(from_bytes(sample, cp_isolation=encodings, threshold=10, enable_fallback=False))


def _is_wide(start: bytes) -> bool:
    """In UTF-16, every other byte is 0 for Latin letters and 6 for Arabic ones."""
    has_mark = start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return has_mark or start.count(0) + start.count(6) > len(start) / 4


def _wide_encoding(data: bytes, name: str) -> str:
    readings = _readings(data[: min(len(data), 65536) // 4 * 4], _WIDE)
    if not readings or (readings[0].chaos > 0.2 and not readings[0].bom):
        raise InputError(f"{name} may be UTF-16. If so, pass --encoding utf-16-le or utf-16-be.")
    return readings[0].encoding


def _narrow_encoding(block: Block, name: str, so_far: str | None) -> str | None:
    """None while the file reads the same in both code pages."""
    if so_far is None:
        runs = [match[0] for match in islice(_ABOVE_ASCII.finditer(block.data), _SAMPLE_WORDS)]
        # Even with a few bad bytes, which a code page would hide by garbling all the rest.
        if sum(map(_is_utf8, runs)) > len(runs) / 4:
            return "utf-8"
    if stray := _ARABIC_IN_UTF8.search(block.data):
        raise _misfit(block.line_at(stray.start()), name)
    if so_far == "cp1256":
        return so_far
    found = _code_page(block.data, name)
    if so_far and found and found != so_far:
        raise _misfit(block.first_line, name)
    return found or so_far


def _code_page(data: bytes, name: str) -> str | None:
    matches = islice(_TELLING.finditer(data), _SAMPLE_WORDS)
    sample = b" ".join(data[max(0, match.start() - 3) : match.end() + 3] for match in matches)
    if not sample:
        return None
    as_arabic = sample.decode("cp1256")
    # The library mistakes each for the other on short samples, so it is offered only the code
    # pages that give whole words: read as Arabic, an accented word keeps its Latin letters.
    alone = _ARABIC_ALONE.findall(as_arabic)
    if 2 * len(alone) <= len(_ARABIC.findall(as_arabic)):
        offered = ["cp1252"]
    else:
        offered = ["cp1256"] if max(map(len, alone)) > 2 else []
    if offered and (readings := _readings(sample, offered)):
        return readings[0].encoding
    raise InputError(
        f"{name} is not UTF-8, and its encoding cannot be told for certain. Pass "
        "--encoding windows-1256 if it has Arabic, or --encoding windows-1252 if it has not."
    )
