"""The project's own classifier: components' scores under one blend, calibration and threshold."""

from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Mask
from tabwib.languages.registry import Language
from tabwib.models.blend import Blend, Calibration, channels
from tabwib.models.component import Component
from tabwib.models.interface import Rows, Scorer, Scores, Trace, best_only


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

    def score(self, rows: Rows) -> Scores:
        evidence = [component.evidence(rows) for component in self.components]
        inputs = channels([one.scores for one in evidence], rows.passages, self.windows)
        lengths = np.mean([one.lengths for one in evidence], axis=0)
        scores = self.blend.scores(inputs)
        probabilities = self.calibration.probabilities(scores, lengths, self.multi_label)
        chosen: Mask = best_only(probabilities) & self.always_labelled
        if self.runners_up:
            chosen |= probabilities >= self.threshold
        return Scores(probabilities, chosen, np.any([one.known for one in evidence], axis=0))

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
        return Trace(traces[0][1].steps, np.sum(by_word, axis=0), sum(rest, self.blend.bias))
