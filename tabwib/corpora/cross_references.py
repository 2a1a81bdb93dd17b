"""Rows that only point to another hadith, and so say nothing of their own topic.

A row is set aside on less evidence than a user's text is refused on, in `intake.pointers`.
"""

import pyarrow as pa
import pyarrow.compute as pc

from tabwib.languages.pointers import ENGLISH

LONGEST = 200
_POINTER = ENGLISH.phrase
_WORDING = "|".join(
    [
        r'["“] ?(?:[^ "”]+ ){2}[^ "”]',  # Three quoted words.
        rf"(?:{_POINTER}).*(?::|\bthat) (?:\S+ ){{4}}",  # A clause that the pointer leads to.
        rf"(?:prophet|messenger|apostle).{{50,}}(?:{_POINTER})",  # A report that a pointer follows.
    ]
)
# Tirmidhi's closing remark is no part of the report.
_REMARK = r"\[?Abu .?Eisa said.*"


def is_cross_reference(table: pa.Table) -> pa.ChunkedArray:
    """Whether each row's English is missing, or is a short pointer with no wording of its own."""
    text = pc.utf8_trim_whitespace(table["text_en"])
    is_short = pc.less(pc.utf8_length(text), LONGEST)
    short = pc.replace_substring_regex(pc.if_else(is_short, text, ""), rf"{_REMARK}|\s+", " ")
    points = pc.match_substring_regex(short, _POINTER, ignore_case=True)
    tells = pc.match_substring_regex(short, _WORDING, ignore_case=True)
    return pc.or_(pc.and_not(points, tells), pc.equal(text, ""))
