"""From bytes to lines of text."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tabwib import limits
from tabwib.errors import InputError

FIRST_BYTES = 16 * 1024 * 1024
"""Of a file, which tell its encoding."""
BLOCK_BYTES = 32 * 1024

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# With the least confidence for each. A few words of Windows-1256 can pass for the last two.
_CODE_PAGES = {
    "windows-1256": 0.01,
    "windows-1252": 0.01,
    "windows-1254": 0.01,
    "windows-1251": 0.2,
    "iso-8859-6": 0.4,
}
_SAMPLE_WORDS = 5_000


def file_lines(path: Path, encoding: str | None, notes: list[str]) -> Iterator[str]:
    """Each line with its end. Only CR and LF end one."""
    with path.open("rb") as file:
        encoding = encoding or _detected(file.read(FIRST_BYTES), path.name, notes)
        file.seek(0)
        chunks = iter(partial(file.read, BLOCK_BYTES), b"")
        yield from chain.from_iterable(line_batches(chunks, path.name, encoding, notes))


def file_text(path: Path, encoding: str | None, notes: list[str]) -> str:
    return "".join(_decoded(iter([path.read_bytes()]), path.name, encoding, notes))


def line_batches(
    chunks: Iterator[bytes], name: str, encoding: str | None, notes: list[str]
) -> Iterator[list[str]]:
    """The lines that each chunk completes."""
    pending, count = "", 0
    for text in _decoded(chunks, name, encoding, notes):
        pending, lines = pending + text, []
        if "\n" in text or "\r" in text:
            lines = io.StringIO(pending, newline="").readlines()
            pending = "" if text.endswith("\n") else lines.pop()
        count += len(lines)
        limits.check_size(len(pending), limits.ROW_BYTES, f"Line {count + 1:,} of {name}")
        yield lines
    yield [pending] if pending else []


def _decoded(
    chunks: Iterator[bytes], name: str, encoding: str | None, notes: list[str]
) -> Iterator[str]:
    first, line = next(chunks, b""), 1
    encoding = encoding or _detected(first, name, notes)
    try:
        "a".encode(encoding)  # Refuses codecs that are not for text, such as "zlib".
        for at, text in enumerate(codecs.iterdecode(chain([first], chunks), encoding)):
            line += text.count("\n")
            if text := text if at else text.removeprefix("\ufeff"):
                yield text
    except LookupError as error:
        raise InputError(f"{encoding} is not an encoding. Try utf-8 or windows-1256.") from error
    except UnicodeDecodeError as error:
        line += error.object[: error.start].count(b"\n")
        raise InputError(
            f"Line {line:,} of {name} is damaged, or is not in {encoding}. "
            "Mend it, or name the encoding with --encoding."
        ) from error


def _detected(start: bytes, name: str, notes: list[str]) -> str:
    import chardet

    # Only letters from 0xC0 differ between code pages. English would outvote its Arabic labels.
    words = (word for line in io.BytesIO(start) if not line.isascii() for word in line.split())
    telling = islice(
        (word for word in words if not word.isascii() and max(word) >= 0xC0), _SAMPLE_WORDS
    )
    sample = b" ".join(dict.fromkeys(telling))
    found = chardet.detect(
        sample or start, include_encodings=[*_UNICODE, *_CODE_PAGES], no_match_encoding=None
    )
    encoding = found["encoding"]
    if not encoding or found["confidence"] < _CODE_PAGES.get(encoding.lower(), 0):
        raise InputError(
            f"Cannot tell the encoding of {name}. Pass --encoding windows-1256 if it has Arabic, "
            "or another such as utf-8 or windows-1252. If it is not text, give it the suffix of "
            "its format, such as .xlsx."
        )
    note = f"Read {name} as {encoding}. If that is wrong, pass --encoding."
    if encoding.lower() in _CODE_PAGES and note not in notes:
        notes.append(note)
    return "utf-8" if encoding == "ascii" else encoding
