"""A user's labelled rows, ready for the learner."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.classifier.parts import languages_in
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import fit_linear
from tabwib.splits.near_duplicates import near_duplicates


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """Labelled rows, with the near-duplicate group that each is in."""

    rows: Rows
    targets: Mask
    labels: tuple[str, ...]
    multi_label: bool
    groups: Indices
    links: Indices
    same_report: Indices

    @classmethod
    def of(cls, rows: Rows, targets: Mask, labels: tuple[str, ...], multi: bool) -> "LabelledRows":
        found = near_duplicates(rows.texts)
        return cls(rows, targets, labels, multi, found.groups, found.links, found.same_report)

    def fit(
        self, settings: LinearSettings, among: Mask | None = None, reading: Sequence[Language] = ()
    ) -> Linear:
        """Fit on the marked rows and in the given languages, or else on all of both."""
        among = np.ones(len(self.rows), np.bool_) if among is None else among
        texts = self.rows.take(np.flatnonzero(among)).texts
        read = {name: texts[name] for name in reading or texts}
        links, same_report = (
            (np.cumsum(among) - 1)[pairs[among[pairs].all(axis=1)]]
            for pairs in (self.links, self.same_report)
        )
        targets, groups = self.targets[among], self.groups[among]
        return fit_linear(
            Rows(read),
            targets,
            self.labels,
            self.multi_label,
            settings,
            groups,
            links,
            same_report=same_report,
        )

    def written_in(self, language: Language) -> Mask:
        return self.rows.fits([language])

    def fits(self, route: str) -> Mask:
        return self.rows.fits(languages_in(route))
