"""The project's own classifier: components' scores under one blend, calibration and threshold."""

from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Floats, Mask
from tabwib.languages.registry import Language
from tabwib.models.blend import Blend, Calibration, channels
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, Scorer, Scores, Trace, best_only
from tabwib.models.memory import Memory
from tabwib.text.texts import Texts


@dataclass(frozen=True, eq=False)
class Linear(Scorer):
    components: tuple[Component, ...]
    windows: tuple[int, ...]
    blend: Blend
    calibration: Calibration
    threshold: float
    always_labelled: bool
    """Whether the top label is chosen however unlikely it is."""
    runners_up: bool
    """Whether every label that reaches the threshold is."""
    memory: Memory | None = None
    least_sure: float = 0.0
    least_sure_elsewhere: float = 0.0
    """The bar for a text that is not in `memory`, if it is the higher."""

    @property
    def languages(self) -> tuple[Language, ...]:
        return tuple(dict.fromkeys(code for part in self.components for code in part.languages))

    @property
    def reads_neighbours(self) -> bool:
        return bool(self.windows)

    def suggesting(self) -> "Linear":
        """For a person, who always gets the top label, and others unless there are only two."""
        runners_up = self.multi_label or len(self.labels) != 2
        return replace(self, always_labelled=True, runners_up=runners_up)

    def blended(self, rows: Rows) -> Evidence:
        """The scores before memory and calibration."""
        evidence = [component.evidence(rows) for component in self.components]
        inputs = channels([one.scores for one in evidence], rows.passages, self.windows)
        lengths = np.mean([one.lengths for one in evidence], axis=0)
        known = np.any([one.known for one in evidence], axis=0)
        return Evidence(self.blend.scores(inputs), known, lengths)

    def score(self, rows: Rows, votes: Floats | None = None) -> Scores:
        """`votes` are added to the blend: evidence from outside the model, on its scale."""
        evidence = self.blended(rows)
        if votes is not None:
            evidence = replace(evidence, scores=evidence.scores + votes)
        if not self.memory:
            return self.calibrated(evidence)
        offsets, decided = self.memory.recall(rows)
        scores = self.calibrated(replace(evidence, scores=evidence.scores + offsets))
        elsewhere = max(self.least_sure, self.least_sure_elsewhere)
        bars = np.where(offsets.any(axis=1), self.least_sure, elsewhere)
        return replace(scores, decided=decided, least_sure=bars)

    def calibrated(self, evidence: Evidence) -> Scores:
        lengths = np.asarray(evidence.lengths, float)
        probabilities = self.calibration.probabilities(evidence.scores, lengths, self.multi_label)
        chosen: Mask = best_only(probabilities) & self.always_labelled
        if self.runners_up:
            chosen |= probabilities >= self.threshold
        return Scores(probabilities, chosen, evidence.known, least_sure=self.least_sure)

    def trace(self, text: str, language: Language) -> Trace:
        count, shares = len(self.components), self.blend.shares
        # A text that stands alone is the whole of each window around it.
        shares = shares[:count] + shares[count:].sum() / count
        traces = [
            (share, component.trace(text, language))
            for share, component in zip(shares, self.components, strict=True)
            if language in component.languages
        ]
        by_word = [s * one.contributions for s, one in traces if one.contributions is not None]
        rest = [share * one.bias for share, one in traces if one.bias is not None]
        if self.memory:
            alone = Rows({language: Texts([text])}).padded(self.languages)
            rest.append(self.memory.recall(alone)[0][0])
        return Trace(traces[0][1].steps, np.sum(by_word, axis=0), sum(rest, self.blend.bias))
