"""Telling where a book's hadith start, and saying so where that is unclear."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from tabwib.errors import InputError
from tabwib.tables.books import cues
from tabwib.tables.books.lines import Line, runs_on
from tabwib.tables.books.numbers import Number
from tabwib.tables.layouts import Layout

_MOST_LINES_TO_A_NUMBER = 40
# Signs, digits and lone letters, as in "<b>12</b>".
_BEFORE_WORDS = re.compile(r"^(?:[\W\d_]|\w(?![^\W\d_]|[\u064b-\u0652])){1,40}")


def find_layout(
    lines: Sequence[Line], numbers: dict[Line, Number], width: int, name: str
) -> Layout:
    body = [line for line in lines if not line.level]
    if _is_numbered(body, numbers, width, name):
        return "numbers"
    if _blank_lines_part(lines, width, name):
        return "blank-lines"
    if _headings_part(lines):
        return "headings"
    if _is_wrapped(body, width):
        raise _unclear(name, "Its lines seem to be wrapped", "paragraphs")
    return "paragraphs"


def starts(
    lines: Sequence[Line], layout: Layout, numbers: dict[Line, Number], width: int
) -> set[Line]:
    """The lines at which a hadith starts."""
    if layout == "numbers":
        return {*numbers, *_oddly_numbered(lines, numbers, width)}

    def is_start(before: Line, line: Line) -> bool:
        if layout == "lines" or before.level:
            return True
        if layout == "headings" or line.continues or cues.names_source(line.text):
            return False
        if layout == "blank-lines":
            return line.after_blank and not cues.introduces(before.text)
        if width and not line.after_blank and before.length >= 0.75 * width:
            return before.ends_sentence and line.opens
        return not cues.introduces(before.text)

    pairs = pairwise([Line("", level=1), *lines])
    return {line for before, line in pairs if not line.level and is_start(before, line)}


def _oddly_numbered(
    lines: Sequence[Line], numbers: dict[Line, Number], width: int
) -> Iterator[Line]:
    """Hadith whose number cannot be read, and those with none above their chapter's first."""
    is_above = True
    for before, line in pairwise([Line(""), *lines]):
        is_above = bool(line.level) or (is_above and line not in numbers)
        if line.level or line.continues or line in numbers:
            continue
        rest = _BEFORE_WORDS.sub("", line.text)
        has_digit = any(map(str.isdigit, line.text.removesuffix(rest)))
        in_sentence = runs_on(before, width) and not line.after_blank
        may_start = (is_above and not in_sentence) or (has_digit and not line.number)
        if may_start and (cues.opens_hadith(rest) or line.opens_after_number):
            yield line


def _share(flags: Iterable[object]) -> float:
    return fmean([bool(flag) for flag in flags] or [False])


def _is_numbered(body: list[Line], numbers: dict[Line, Number], width: int, name: str) -> bool:
    """Rather than unnumbered, with a list in one of its texts."""
    if not numbers:
        return False
    first = next(at for at, line in enumerate(body) if line in numbers)
    unnumbered = sum(
        line not in numbers and before not in numbers and line.opens
        for before, line in pairwise([Line(""), *body])
        if line.after_blank or not (line.continues or runs_on(before, width))
    )
    sure = _share(
        number.style == "word" or line.opens_after_number for line, number in numbers.items()
    )
    if sure >= 0.5 and len(numbers) > 1 and unnumbered > 2 * len(numbers):
        raise _unclear(name, f"Only {len(numbers):,} of its hadith have numbers", "numbers")
    if len(numbers) == 1:
        return bool(sure) and not unnumbered and first == 0
    is_one_run = len(numbers) == len({number.printed for number in numbers.values()}) < 10
    is_list = is_one_run and first > 0 and cues.introduces(body[first - 1].text)
    are_enough = len(numbers) > max(unnumbered, len(body) / _MOST_LINES_TO_A_NUMBER)
    return sure >= 0.5 or (are_enough and not is_list)


def _blank_lines_part(lines: Sequence[Line], width: int, name: str) -> bool:
    """Rather than stand here and there in a list of texts."""
    groups: list[list[Line]] = []
    for before, line in pairwise([Line("", level=1), *lines]):
        if not line.level:
            groups += [[]] if before.level or (line.after_blank and not line.continues) else []
            groups[-1].append(line)
    long = [group for group in groups if len(group) > 1]
    breaks = [pair for group in long for pair in pairwise(group)]
    inner_openings = _share(line.opens for _, line in breaks)
    if not long or inner_openings >= 0.5 or not any(g[0].after_blank for g in groups[1:]):
        return False
    lower_case = _share(line.text.lstrip()[:1].islower() for _, line in breaks)
    if lower_case >= 0.5 and not any(group[0].text.lstrip()[:1].islower() for group in groups):
        return True
    openings = _share(group[0].opens for group in (long if long[1:] else groups))
    if openings > 0.7 and inner_openings <= 0.25 and (long[1:] or groups[2:]):
        return True
    if len(long) < 2 or _share(runs_on(line, width) for line, _ in breaks) < 0.6:
        return False
    full = [line.length for line, _ in breaks]
    last = fmean(group[-1].length for group in long)
    if _share(length >= 0.75 * width for length in full) >= 0.8 and last < 0.8 * fmean(full):
        return True
    if len(long) < 3:
        return False
    raise _unclear(name, "Blank lines part it into groups of lines", "blank-lines")


def _headings_part(lines: Sequence[Line]) -> bool:
    """Whether each heading has one hadith under it, in several paragraphs."""
    parts = [list(run) for level, run in groupby(lines, lambda line: line.level) if not level]
    openings = [[line.opens for line in part] for part in parts]
    single = _share(part[0] for part in openings) > 0.7 and not any(any(p[1:]) for p in openings)
    return len(parts) > 2 and single and any(len(part) > 1 for part in parts)


def _is_wrapped(body: list[Line], width: int) -> bool:
    openings = [line.opens for line in body]
    broken = (
        runs_on(before, width) and before.length >= 0.75 * width and not opens
        for before, opens in zip(body, openings[1:], strict=False)
    )
    return sum(openings) >= max(3, len(body) / 20) and _share(broken) >= 0.45


def _unclear(name: str, why: str, layout: Layout) -> InputError:
    return InputError(
        f"Cannot tell where each text of {name} starts. {why}. Pass --layout {layout} to go by "
        "those, or --layout lines if each line or paragraph is one text."
    )
