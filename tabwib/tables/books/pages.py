"""What a printed page adds to a text: its number, its running line and its footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

from tabwib.tables.books import cues
from tabwib.tables.books.lines import Line, runs_on

PAGE_IN_LINE = re.compile(r" ?\[(?:ص|p\.|page)\s?:?\s?\d+\]", re.IGNORECASE)
_PAGE = re.compile(
    r"[\W_]*(?:(?:الجزء\W+\d+\W+)?(?:ص|صفحة|الصفحة|page|p\.)\W*\d+(?: of \d+)?|\d+ ?/ ?\d+[)\]])"
    r"[\W_]*|\s*[-–—]+ ?\d+ ?[-–—]+\s*",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*(?:[-_=*ـ—─] ?){3,}+\s*")
_NOTES = re.compile(r"\W*(?:(?:foot|end)?notes|الهوامش|الحواشي)\W*", re.IGNORECASE)
_CONTENTS_LINE = re.compile(r"[.…]{4} ?\d+\s*$")
_MARK = r"[(\[][¬^]?(\d{1,3})[)\]]|([¹²³⁴⁵⁶⁷⁸⁹⁰]{1,3})"
_REFERENCE, _FOOTNOTE = re.compile(_MARK), re.compile(rf"\s*(?:{_MARK})")
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹⁰", "1234567890")
_AT_THE_ENDS = re.compile(r"^\d+ ?| ?\d+$")
_RUNNING_WORDS = 12
_FOOTNOTE_CHARACTERS = 20_000


def is_page_mark(text: str) -> bool:
    return bool(_PAGE.fullmatch(text) or _CONTENTS_LINE.search(text[-20:]))


def set_pages_aside(lines: Sequence[Line]) -> None:
    """Mark page numbers, the lines that recur beside them, and those of a table of contents."""
    for line in lines:
        line.aside |= bool(_CONTENTS_LINE.search(line.text[-20:]))
    bare = [at for at, line in enumerate(lines[:-1]) if line.text.strip(cues.SPACES).isdecimal()]
    if sum(lines[at + 1].opens for at in bare) >= 0.8 * len(bare):
        bare = []  # They number the hadith.
    numbers = {*bare, *(at for at, line in enumerate(lines) if _PAGE.fullmatch(line.text))}
    near = {at + step for at in numbers for step in (-1, 1)} - numbers
    near |= {at for at, line in enumerate(lines) if line.text.startswith("\f")}
    wordings = [re.sub(r"[\d\s]+", " ", line.text).strip() for line in lines] if near else []
    counts = Counter(wording for at, wording in enumerate(wordings) if at in near)
    seen: set[str] = set()
    for at, wording in enumerate(wordings):
        # A page's number stands at either end of a running line, and a chapter's within its title.
        title = _AT_THE_ENDS.sub("", " ".join(lines[at].text[:200].split()))
        if at in near and len(wording.split()) <= _RUNNING_WORDS:
            if cues.heading_level(wording):
                lines[at].aside |= title in seen and len(wording.split()) > 1
            elif not (cues.names_source(wording) or cues.opens_hadith(wording)):
                lines[at].aside |= counts[wording] >= max(2, len(near) / 6) and len(wording) > 2
        lines[at].aside |= at in numbers
        seen.add(title)


def without_footnotes(lines: Sequence[Line], width: int) -> list[Line]:
    """Each footnote is handed to the line that refers to it. Rules count as blank lines."""
    kept: list[Line] = []
    referring: dict[int, Line] = {}
    owner: Line | None = None
    rule, last = "", Line("")
    for line in lines:
        if not (line.cells or line.footnotes) and _RULE.fullmatch(line.text):
            rule, owner = line.text, None
            continue
        if referring and _NOTES.fullmatch(line.text):
            line.aside, rule, owner = True, "_", None
            kept.append(line)
            continue
        mark, number = _FOOTNOTE.match(line.text), line.number
        rest = line.text[mark.end() if mark else number.end if number else 0 :]
        value = _value(mark) if mark else number.value if number and rule else None
        is_known = value in referring or bool(mark and ("_" in rule or owner))
        # A wrapped line may start with a reference.
        in_sentence = not (rule or owner or line.after_blank) and runs_on(last, width)
        if kept and is_known and not in_sentence and not cues.opens_hadith(rest):
            owner = referring.pop(value or 0, owner or kept[-1])
            owner.footnotes += [*line.footnotes, line.text.strip()]
        elif owner and not number and _goes_on(line, last, bool(rule), width, owner):
            owner.footnotes[-1] += f" {line.text.strip()}"
        else:
            line.after_blank |= bool(rule)
            line.continues |= _resumes(kept, line, interrupted=bool(owner), width=width)
            found = _REFERENCE.finditer(line.text if in_sentence and mark else rest)
            referring |= {_value(each): line for each in found}
            kept.append(line)
            rule, owner = "", None
        last = line
    return kept


def _value(mark: re.Match[str]) -> int:
    return int(mark[1] or mark[2].translate(_SUPERSCRIPTS))


def _goes_on(line: Line, last: Line, under_rule: bool, width: int, owner: Line) -> bool:
    """Whether it is more of the footnote before it."""
    if line.after_blank or line.aside or line.level or line.footnotes or line.text[:1] == "\f":
        return False
    if len(owner.footnotes[-1]) > _FOOTNOTE_CHARACTERS:
        return False
    is_new = cues.heading_level(line.text) or line.opens
    return runs_on(last, width) or (under_rule and not is_new)


def _resumes(kept: list[Line], line: Line, interrupted: bool, width: int) -> bool:
    """Whether it takes up a sentence that the end of a page broke off."""
    if not (interrupted or line.text.startswith("\f") or (kept and kept[-1].aside)):
        return False
    before = next((each for each in kept[:-10:-1] if not each.aside), None)
    is_title = cues.heading_level(line.text) and not runs_on(line, width)
    return before is not None and runs_on(before, width) and not (line.opens or is_title)
