"""Asking chardet for the encoding of bytes that are not UTF-8."""

import re

from tabwib.errors import InputError

_WESTERN = "Windows-1252"

_WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = ["Windows-1256", "ISO-8859-6", _WESTERN]
# Offered so that it is not taken for Windows-1252, but too often mistaken for it to be believed.
_MAC = "MacRoman"
# chardet weighs every byte alike, so English texts would outvote their Arabic labels.
_NOT_LATIN = re.compile(rb"[\xc0-\xff]{3,}")
# Too short for chardet, such as the honorific "(ص)", yet no word in a Latin script.
_SHORT_WORD = re.compile(r"(?<!\w)[Á-ÖØ-ßáã-æìí]{1,2}(?!\w)")
# Right answers for a few words score 0.01 or more, and Russian in any of these scores 0.001.
_LEAST_CONFIDENCE = 0.005
_CLEAR_LEAD = 1.2


def wide_encoding(data: bytes, name: str) -> str:
    """Which kind of UTF-16 or UTF-32."""
    return _clear_winner(data, b"", _WIDE, name)


def code_page(data: bytes, name: str, so_far: str | None) -> str:
    """Which of the code pages that Arabic, English and Indonesian are saved in."""
    if so_far and so_far != _WESTERN:
        return so_far
    # English reads the same in Windows-1256, so a file's Arabic may come only in a later block.
    sample = b" ".join(_NOT_LATIN.findall(data)) or (b"" if so_far else data)
    found = _clear_winner(sample, data, [*_CODE_PAGES, _MAC], name) if sample else _WESTERN
    if found == _WESTERN and _SHORT_WORD.search(data.decode(_WESTERN, "replace")):
        raise _unsure(name)
    return found


def _clear_winner(sample: bytes, data: bytes, offered: list[str], name: str) -> str:
    """A close rival does no harm if it reads `data` the same way."""
    import chardet

    ranked = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=offered, no_match_encoding=None
    )
    best, confidence = ranked[0]["encoding"], ranked[0]["confidence"]
    close = [each["encoding"] for each in ranked if each["confidence"] * _CLEAR_LEAD >= confidence]
    readings = {data.decode(each, "replace") for each in close if each and each != _MAC}
    if not best or best == _MAC or confidence < _LEAST_CONFIDENCE or len(readings) > 1:
        raise _unsure(name)
    return best


def _unsure(name: str) -> InputError:
    return InputError(
        f"{name} is not UTF-8, and its encoding cannot be told for certain. Pass "
        "--encoding windows-1256 if it has Arabic, windows-1252 if it has not, or another such as "
        "mac-roman or utf-16-le."
    )
