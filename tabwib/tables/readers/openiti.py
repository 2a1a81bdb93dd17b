"""Reading OpenITI mARkdown, without its tags."""

import re
from collections.abc import Iterable

from tabwib.tables.books.lines import Line

MAGIC = "######OpenITI#"
_META = re.compile(r"#META#(?:Header#End#|.*?::)?\s*(.*)")
_HEADING = re.compile(r"### (\|+)(?:(EDITOR|PARATEXT|APPENDIX)\|)?")
_PARAGRAPH = re.compile(r"#+ *(?:[$@]+(?:[A-Z_]+[$@])?)?")
_TAGS = re.compile(r"PageV\w+P\d+[ABab]?|\bms[A-Z]?\d+\b|Milestone\d+|@[A-Z]+(?:@|\d+)|%~%")
_NO_DATA = ("", "NODATA", "NOTGIVEN", "NOCODE")


def openiti_lines(texts: Iterable[str]) -> list[Line]:
    """One for each paragraph or heading."""
    parts: list[tuple[Line, list[str]]] = []
    by_editor = False
    for text in texts:
        if text.startswith(MAGIC):
            continue
        if meta := _META.match(text):
            if meta[1].strip() not in _NO_DATA:
                parts.append((Line("", aside=True), [meta[1]]))
        elif mark := _HEADING.match(text):
            by_editor = bool(mark[2])
            line = Line("", aside=by_editor, level=0 if by_editor else len(mark[1]))
            parts.append((line, [text[mark.end() :]]))
        elif (mark := _PARAGRAPH.match(text)) and _TAGS.sub("", text[mark.end() :]).strip():
            parts.append((Line("", after_blank=True, aside=by_editor), [text[mark.end() :]]))
        elif not mark:
            parts += [] if parts else [(Line(""), [])]
            parts[-1][1].append(text.removeprefix("~~"))
    for line, pieces in parts:
        line.text = " ".join(_TAGS.sub(" ", " ".join(pieces)).split())
    return [line for line, _ in parts if line.text]
