"""Label collections that run topic by topic but have no chapters, by the order of their rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows, Scorer, Scores
from tabwib.models.order import Section, smooth
from tabwib.models.self_training import NO_LABEL, ORIGINAL, WRITTEN_IN, PseudoLabelled
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.text.texts import Texts
from tabwib.text.tokens import encode

# Rows near a boundary fall below this.
CERTAIN = 0.95
SHORTEST = 15
# A section's rows must lean to its label this many times as much as all the rows do, or be sure.
LIFT, SURE = 3, 0.4


@dataclass(frozen=True)
class Judged(Section):
    own: float
    """The mean probability of its label, by the rows' own words."""
    doubt: str
    """Why its rows get no label: "short", "weak" or "digression". Empty if they get one."""


@dataclass(frozen=True, eq=False)
class Ordered:
    """The rows of such collections, beside some filed ones."""

    texts: dict[Language, Texts]
    collections: Indices
    originals: Texts
    """The filed rows, in the original language."""

    @classmethod
    def of(cls, table: pa.Table, originals: Texts) -> "Ordered":
        texts = {code: Texts(table[f"text_{code}"]) for code in WRITTEN_IN}
        return cls(texts, encode(table["collection"].to_pylist())[1], originals)

    @cached_property
    def same_report(self) -> Indices:
        """Pairs of a filed row, and a row here that tells its report."""
        return self.same_report_in(ORIGINAL, self.originals)

    def same_report_in(self, language: Language, filed: Texts) -> Indices:
        both = Texts(pa.concat_arrays([filed.raw, self.texts[language].raw]))
        pairs = near_duplicates({language: both}).same_report - np.array([0, len(filed)])
        return pairs[(pairs[:, 0] < len(filed)) & (pairs[:, 1] >= 0)]

    def labelled_by(self, labeller: Scorer) -> tuple[Indices, list[Judged]]:
        return label_by_order(labeller.score(Rows(self.texts)), self.collections)

    def pseudo_labelled(self, labels: Indices, same_report: Indices) -> PseudoLabelled:
        columns = {code: texts.raw for code, texts in self.texts.items()}
        return PseudoLabelled(columns, labels, self.originals, same_report)


def label_by_order(scores: Scores, collections: Indices) -> tuple[Indices, list[Judged]]:
    """Each row's label or `NO_LABEL`, and the sections. Each collection's rows stand together."""
    labels, judged = np.full(len(collections), NO_LABEL), []
    usual = scores.probabilities.mean(axis=0)
    edges = np.flatnonzero(np.diff(collections, prepend=-1, append=-1)).tolist()
    for start, stop in pairwise(edges):
        smoothed = smooth(scores.probabilities[start:stop], scores.known[start:stop])
        found = [Section(start + s.start, start + s.stop, s.label) for s in smoothed.sections]
        for place in range(len(found)):
            judged.append(section := _judge(found, place, scores.probabilities, usual))
            labels[section.start : section.stop] = NO_LABEL if section.doubt else section.label
        labels[start:stop][smoothed.certainty < CERTAIN] = NO_LABEL
    return np.where(scores.known, labels, NO_LABEL), judged


def _judge(sections: list[Section], place: int, probabilities: Floats, usual: Floats) -> Judged:
    section, around = sections[place], sections[max(place - 1, 0) : place + 2]
    own = float(probabilities[section.start : section.stop, section.label].mean())
    sizes = [one.stop - one.start for one in around]
    doubts = {
        "short": section.stop - section.start < SHORTEST,
        "weak": own < min(LIFT * usual[section.label], SURE),
        # Such as the wedding feast, which reads as food, within a book of marriage.
        "digression": len(around) == 3
        and around[0].label == around[2].label
        and sizes[1] == min(sizes),
    }
    doubt = next((name for name, holds in doubts.items() if holds), "")
    return Judged(section.start, section.stop, section.label, own, doubt)
