"""Which rows of a tagged table a person has changed or confirmed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tabwib.arrays import Mask
from tabwib.classifier.predictions import Predictions
from tabwib.errors import InputError
from tabwib.tables.cells import as_text
from tabwib.tables.label_cells import unguarded
from tabwib.tagging.added_columns import ADDED, RANKS, Places, tag_rounds
from tabwib.wording import excerpt

# With the words in which Excel saves them to CSV in some other languages.
_TRUE = {"true", "1", "1.0", "wahr", "vrai", "verdadero", "doğru"}
_FALSE = {"", "false", "0", "0.0", "falsch", "faux", "falso", "yanlış", "yanliş"}
# Under `review` these could mean that the row was checked, or that it needs to be.
_YES, _NO = {"yes", "y", "x", "ok", "done", "✓", "✔", "نعم", "تم", "ya"}, {"no", "n", "لا"}
# Every model marks an answer that is less likely than this.
_ALWAYS_MARKED = 0.5
UNRECORDED = (
    "This table has no record of what the model said, so a change that left `review` as it was "
    "may have been missed. To be sure of a row, put true in a last column named checked."
)

Cells = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Checks:
    cells: Cells
    """The text of each column of `ADDED`, which is empty where the table lacks the column."""
    checked: Mask
    pending: Mask
    """The rows that are marked for review, and not yet checked."""
    was_marked: Mask
    recorded: bool
    """Whether the table has what the model said. The first release did not write that."""

    @classmethod
    def of(cls, table: pa.Table, now: Predictions | None = None, first_row: int = 1) -> "Checks":
        """`now`, a model's answers for the rows, shows more of the changes that have no record."""
        first, *later = tag_rounds(table.column_names) or [{}]
        checks = _Round(table, first, first_row).checks(now)
        for places in later:
            newer = _Round(table, places, first_row).checks(now)
            for row in np.flatnonzero(newer.checked):
                checks.checked[row], checks.pending[row] = True, False
                for name, cells in checks.cells.items():
                    cells[row] = newer.cells[name][row]
        return checks


def review_column(names: Sequence[str], labels: int) -> int | None:
    """The one that `tag` added with the column `labels`. None if that is the user's own."""
    added = (places for places in tag_rounds(names) if places["topic"] == labels)
    return next((places.get("review") for places in added), None)


def probability_in(cell: str) -> float | None:
    with suppress(ValueError):
        return float(cell.replace(",", "."))
    return None


class _Round:
    def __init__(self, table: pa.Table, places: Places, first_row: int) -> None:
        self.places, self.first_row, self.titles = places, first_row, table.column_names
        self.cells = {name: [""] * len(table) for name in ADDED.names}
        for name, place in places.items():
            self.cells[name] = list(map(unguarded, as_text(table.column(place)).to_pylist()))

    def checks(self, now: Predictions | None) -> Checks:
        recorded = "model_topic" in self.places
        checked = self._flags("checked", _TRUE | _YES, _FALSE | _NO)
        checked |= self._changed() if recorded else self._overwritten(now)
        marked = self._flags("review", _TRUE, _FALSE, unless=checked)
        was_marked = self._was_marked()
        checked |= was_marked & ~marked & ("review" in self.places)
        return Checks(self.cells, checked, marked & ~checked, was_marked, recorded)

    def _changed(self) -> Mask:
        changed = np.zeros(len(self.cells["topic"]), np.bool_)
        for pair in ("topic", "model_topic"), ("other_topics", "model_others"):
            if self.places.keys() >= set(pair):
                now, said = (np.array(self.cells[name], object) for name in pair)
                changed |= now != said
        return changed

    def _was_marked(self) -> Mask:
        if "model_review" in self.places:
            return self._flags("model_review", _TRUE, _FALSE)
        shares = (probability_in(cell) or 0 for cell in self.cells["probability"])
        rows = zip(shares, self.cells["topic"], self.cells["no_topic"], strict=True)
        return np.array([p < _ALWAYS_MARKED and bool(a or b) for p, a, b in rows], np.bool_)

    def _overwritten(self, now: Predictions | None) -> Mask:
        """The rows whose topic cannot be the one that the model wrote there."""
        ranked = list(zip(*(self.cells[f"topic{rank}"] for rank in RANKS), strict=True))
        rows = zip(ranked, self.cells["no_topic"], strict=True)
        found = np.array(
            [bool(own) and (own in rest or bool(why)) for (own, *rest), why in rows], np.bool_
        )
        runners_up = {label for _, *rest in ranked for label in rest if label}
        if now is None or not runners_up or not runners_up <= set(now.labels):
            return found
        likeliest = np.array(now.labels)[np.argsort(-now.probabilities, axis=1)[:, : len(RANKS)]]
        for row in np.flatnonzero(now.answered):
            (own, *rest), best = ranked[row], likeliest[row].tolist()
            # The model's favourite is nowhere in the row, and something unlikely is in its place.
            is_gone = best[0] not in rest and own not in best
            found[row] |= bool(rest[0]) and (own not in now.labels or is_gone)
        return found

    def _flags(self, name: str, yes: set[str], no: set[str], unless: Mask | None = None) -> Mask:
        marks, known = [cell.casefold() for cell in self.cells[name]], yes | no
        for row, mark in enumerate(marks):
            if mark not in known and (unless is None or not unless[row]):
                means = "is checked" if name == "checked" else "is still to be checked"
                raise InputError(
                    f"Data row {row + self.first_row:,} has {excerpt(self.cells[name][row])} under "
                    f'"{self.titles[self.places[name]]}". Write true if the row {means}, and '
                    "false or nothing if not."
                )
        return np.array([mark in yes for mark in marks], np.bool_)
