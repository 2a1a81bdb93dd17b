"""The numbers of a book's hadith, told from those of lists, footnotes and pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tabwib.tables.books import cues
from tabwib.tables.books.lines import Line, runs_on
from tabwib.tables.books.numbers import Number


@dataclass(frozen=True)
class _Candidate:
    line: Line
    number: Number
    before: Line
    chapter: int
    opens: bool
    """Whether the words after it open like a hadith."""


def hadith_numbers(lines: Sequence[Line], width: int) -> dict[Line, Number]:
    """The lines at which a hadith starts, if the book numbers them."""
    candidates, chapter = [], 0
    for at, line in enumerate(lines):
        chapter += bool(line.level)
        if not line.level and (number := line.number):
            is_alone = number.end == len(line.text) and at + 1 < len(lines)
            opens = lines[at + 1].opens if is_alone else line.opens_after_number
            before = lines[at - 1] if at else Line("")
            candidates.append(_Candidate(line, number, before, chapter, opens))
    styles = defaultdict(list)
    for each in candidates:
        styles[each.number.style].append(each)
    if not _are_bare_hadith_numbers(styles[""]):
        del styles[""]
    if not styles:
        return {}
    style = max(styles, key=lambda style: _weight(styles[style]))
    chosen = _without_lists(styles[style], width)
    # A typist may change the sign now and then.
    starts: dict[Line, Number] = {}
    last = 0
    for each, after in zip(candidates, [*candidates[1:], None], strict=True):
        value = each.number.value or 0
        leads = after and after.line in chosen and after.number.value == value + 1
        fills_gap = leads and (value == last + 1 or not starts) and bool(each.number.style)
        if each.line in chosen or fills_gap or (each.opens and last < value <= last + 3):
            starts[each.line], last = each.number, value
    return starts


def _weight(candidates: list[_Candidate]) -> int:
    """Lists and footnotes use the same few numbers again and again, and open otherwise."""
    sure = sum(each.opens or each.number.style == "word" for each in candidates)
    return 3 * sure + len({each.number.printed for each in candidates})


def _are_bare_hadith_numbers(candidates: list[_Candidate]) -> bool:
    """Rather than those of pages, or the first words of sentences such as "40 days"."""
    steps = [b.number.value == (a.number.value or 0) + 1 for a, b in pairwise(candidates)]
    led = [each.opens or each.number.end < len(each.line.text) for each in candidates]
    return bool(steps) and sum(steps) >= 0.6 * len(steps) and sum(led) >= 0.8 * len(led)


def _without_lists(candidates: list[_Candidate], width: int) -> set[Line]:
    values = [each.number.value or 0 for each in candidates]
    chosen: set[Line] = set()
    last, chapter, list_end = 0, -1, 0
    for at, each in enumerate(candidates):
        if not (each.opens or each.number.style == "word") and each.chapter == chapter:
            if values[at] == 1 and at >= list_end:
                list_end = _list_end(candidates, values, at, last)
            in_sentence = not each.number.style or runs_on(each.before, width)
            out_of_step = values[at] not in (1, last + 1) and not each.line.after_blank
            following = values[at + 1 : at + 2]
            is_stray = following == [last + 1] or (in_sentence and following != [values[at] + 1])
            if at < list_end or (out_of_step and is_stray):
                continue
        chosen.add(each.line)
        last, chapter = values[at], each.chapter
    return chosen


def _list_end(candidates: list[_Candidate], values: list[int], start: int, last: int) -> int:
    """Past the list that a 1 begins within hadith `last`. `start`, if the numbering begins anew."""
    end = start + 1
    while end < len(values) and values[end] == values[end - 1] + 1:
        if candidates[end].opens or candidates[end].chapter != candidates[start].chapter:
            break
        end += 1
    if values[end : end + 1] == [last + 1]:
        return end
    if not cues.introduces(candidates[start].before.text):
        return start
    # A list of two in hadith 2 runs straight on into hadith 3.
    runs_into_hadith = values[end : end + 1] == [values[end - 1] + 1]
    return end if candidates[start - 1].opens and not runs_into_hadith else min(end, start + last)
