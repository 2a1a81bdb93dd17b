"""The numbers that Word shows before the paragraphs of a list, which are not in their text."""

import re
from collections import defaultdict
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def setting(element: Any, path: str) -> str | None:
    """The value at a path such as "pPr/outlineLvl"."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", "true")


class ListNumbers:
    def __init__(self, numbering: Any) -> None:
        """From the root of numbering.xml, if the document has one."""
        every = [] if numbering is None else list(numbering)
        self._lists = {each.get(f"{W}numId"): each for each in every if each.tag == f"{W}num"}
        self._kinds = {each.get(f"{W}abstractNumId"): each for each in every}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def next_label(self, list_id: str | None, depth: int) -> str:
        """Such as "12. ", or "" for a bullet or a letter."""
        own = self._lists.get(list_id)
        kind = setting(own, "abstractNumId")
        if own is None or kind is None or kind not in self._kinds:
            return ""
        override = own.find(f"{W}lvlOverride[@{W}ilvl='{depth}']")
        level = None if override is None else override.find(f"{W}lvl")
        if level is None:
            level = self._kinds[kind].find(f"{W}lvl[@{W}ilvl='{depth}']")
        # Lists of one kind count on from each other, unless one says where it starts.
        counts = {at: count for at, count in self._counts[kind].items() if at <= depth}
        restart = None if (list_id, depth) in self._begun else setting(override, "startOverride")
        following = counts[depth] + 1 if depth in counts else setting(level, "start") or 1
        self._counts[kind] = counts = {**counts, depth: int(restart or following)}
        self._begun.add((list_id, depth))
        if not re.match("decimal|hindiNumbers", setting(level, "numFmt") or "decimal"):
            return ""
        pattern = setting(level, "lvlText") or ""
        label = re.sub(r"%(\d)", lambda place: str(counts.get(int(place[1]) - 1, 1)), pattern)
        return f"{label}. " if label.isdecimal() else label and f"{label} "
