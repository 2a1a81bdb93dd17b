"""The project's own classifier: a label's score is a sum over the text's words and phrases."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Mask
from tabwib.models.blend import Blend, Calibration, channels, curves, length_mix, probabilities_of
from tabwib.models.interface import Rows, Scorer, Scores, Trace, best_only
from tabwib.models.lexicon import Lexicon
from tabwib.languages.registry import Language
from tabwib.text.preparation import Preparation


@dataclass(frozen=True, eq=False)
class Linear(Scorer):
    lexicons: tuple[Lexicon, ...]
    windows: tuple[int, ...]
    blend: Blend
    calibration: Calibration
    threshold: float
    """Above it, a text also belongs to a label that is not its first."""
    always_labelled: bool

    @property
    def languages(self) -> tuple[Language, ...]:
        return tuple(lexicon.preparation.language for lexicon in self.lexicons)

    @property
    def reads_neighbours(self) -> bool:
        return bool(self.windows)

    def score(self, rows: Rows) -> Scores:
        read = map(Lexicon.score, self.lexicons, map(rows.written_in, self.languages))
        sums, known, lengths = zip(*read, strict=True)
        scores = self.blend.scores(channels(sums, rows.passages, self.windows))
        logits = self.calibration.logits(curves(scores), length_mix(np.mean(lengths, axis=0)))
        probabilities = probabilities_of(logits, self.multi_label)
        chosen: Mask = best_only(probabilities) & self.always_labelled
        if self.multi_label:
            chosen |= probabilities >= self.threshold
        return Scores(probabilities, chosen, np.any(known, axis=0))

    def trace(self, text: str, language: Language) -> Trace:
        """Stop words count too, though for little: they tell one phrase from another."""
        place, count = self.languages.index(language), len(self.lexicons)
        lexicon, shares = self.lexicons[place], self.blend.shares
        drop_chain = lexicon.preparation.drop_chain
        steps = Preparation(language, drop_chain=drop_chain, stemming="light").steps(text)
        contributions = np.zeros((len(steps), len(self.labels)))
        # A text that stands alone is the whole of each window around it.
        share = shares[place] + shares[count:].sum() / count
        read = np.flatnonzero([step.role != "chain" for step in steps])
        contributions[read] = share * lexicon.contributions(text)
        return Trace(steps, contributions, self.blend.bias)
