"""Adjust a model by a person's corrections, and leave the rest of what it knows as it is.

Ridge regression on the checked rows' residuals gives one more lexicon. What holds only for their
own book, such as how common each topic is there, is remembered for that book's texts alone.
"""

from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Floats, Mask
from tabwib.classifier.parts import languages_in
from tabwib.classifier.training import names
from tabwib.classifier.training.assessing import Fitted, Fold, HeldOut, beside
from tabwib.classifier.training.confidence import UNPROVEN, least_sure
from tabwib.classifier.training.joint import JointDesign
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.models.blend import Blend
from tabwib.models.component import Evidence
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.memory import Memory
from tabwib.models.widened import Widened, idf_of

# What the starting model's probabilities add to the kernel within the book. Words add about 1.
CONFUSION_SHARE = 0.1
# How much of a correction's weight its words keep in other books, unless its topic is a new one.
BEYOND_THE_BOOK = 0.5
# A score is scaled by its topic's share of the book to this power: about half of Bayes's rule,
# since the model's errors also go into the estimate of those shares.
SHIFT_POWER = 0.25
_EM_STEPS, _EM_ROWS = 8, 5_000
# The checked rows are the least sure ones, so they cannot show where a lower bar would be safe.
# Of other books they show nothing.
LEAST_SURE = 0.75


@dataclass(frozen=True, eq=False)
class Adjustment:
    examples: LabelledRows
    """Their labels are the starting model's, and then any new ones."""
    unchecked: Rows
    folds: list[Fold]
    settings: LinearSettings

    def fit(self, route: str, start: Linear) -> Fitted:
        labels, languages = self.examples.labels, languages_in(route)
        added, base = len(labels) - len(start.labels), _widened(start, labels)
        places = np.flatnonzero(self.examples.fits(route))
        checked, truth = self.examples.rows.take(places), self.examples.targets[places]
        unchecked = self.unchecked.take(np.flatnonzero(self.unchecked.fits(languages)))
        rest = unchecked.padded(languages).padded(base.languages)
        checked = checked.padded(languages).padded(base.languages)
        named, name_targets = names.name_rows(labels[len(start.labels) :], {}, languages)
        rows = Rows.joined([checked, named.padded(languages)])
        if not len(checked):
            nothing = base.score(checked)
            return Fitted(base, HeldOut(places, nothing.probabilities, nothing.chosen))

        own, others = base.blended(rows), base.blended(rest)
        shifted = _LabelShift(base, others, truth, added)
        targets = np.vstack([truth, np.pad(name_targets, ((0, 0), (len(start.labels), 0)))])
        is_new = targets[:, len(start.labels) :].any(axis=1)
        weights = np.where(is_new, names.WEIGHT, 1.0)
        idf = {code: idf_of(start.components, code) for code in languages}
        dense = _confusion_features(base, own)
        dense[len(checked) :] = 0
        design = JointDesign.of(
            rows.padded(languages), idf, 1 / len(languages), dense, self.settings
        )

        def solve(taught: Mask) -> tuple[Floats, Floats]:
            """The duals, and each label's factor."""
            factors = shifted.factors(taught)
            kept = weights * np.append(taught, np.ones(len(named)))
            return design.duals(targets - _scaled(own.scores, factors), kept), factors

        scores, tested = np.zeros_like(own.scores), np.zeros(len(rows), np.bool_)
        for fold in self.folds:
            duals, factors = solve(fold.taught[places])
            held = np.flatnonzero(fold.held[places])
            scores[held] = _scaled(own.scores + design.kernel(duals), factors)[held]
            tested[held] = True
        held = np.flatnonzero(tested)
        found = base.calibrated(Evidence(scores[held], own.known[held], own.lengths[held]))
        held_out = HeldOut(places[held], found.probabilities, found.chosen)
        held_out = beside(held_out, start, self.examples, route)
        proven = least_sure(held_out.probabilities, self.examples.targets[held_out.rows])

        duals, _ = solve(np.ones(len(checked), np.bool_))
        general = duals * np.where(is_new, 1, BEYOND_THE_BOOK).astype(np.float32)[:, None]
        lexicons = tuple(design.lexicon(code, general) for code in languages)
        scores = others.scores + sum(lexicon.evidence(rest).scores for lexicon in lexicons)
        in_book = others.scores + _confusion_features(base, others) @ design.dense_weights(duals)
        in_book += sum(design.lexicon(code, duals).evidence(rest).scores for code in languages)
        factors = replace(shifted, rest=replace(others, scores=in_book)).factors()
        memory = base.memory or Memory.empty(base.languages, len(labels))
        memory = memory.with_offsets(rest, _scaled(in_book, factors) - scores)
        shares = np.append(base.blend.shares, np.ones(len(lexicons), np.float32))
        adjusted = replace(
            base,
            components=(*base.components, *lexicons),
            blend=Blend(shares, base.blend.bias),
            memory=memory.with_decisions(checked, truth),
            least_sure=max(min(base.least_sure, proven), LEAST_SURE),
            least_sure_elsewhere=UNPROVEN,
        )
        return Fitted(adjusted, held_out)


@dataclass(frozen=True, eq=False)
class _LabelShift:
    """Label shift: the topics' shares of a book, by the EM method of Saerens and others."""

    model: Linear
    rest: Evidence
    checked: Mask
    added: int

    def factors(self, among: Mask | slice = slice(None)) -> Floats:
        factors = np.ones(len(self.model.labels))
        # EM needs calibrated probabilities. From timid ones it gives the commonest topic every row.
        is_timid = self.model.least_sure > LEAST_SURE
        if self.model.multi_label or is_timid or not self.checked[among].any():
            return factors
        rows = np.flatnonzero(self.rest.known)
        rows = rows[:: len(rows) // _EM_ROWS + 1]
        for _ in range(_EM_STEPS):
            scores = _scaled(self.rest.scores[rows], factors)
            guesses = self.model.calibrated(Evidence(scores, rows >= 0, self.rest.lengths[rows]))
            counts = guesses.probabilities.sum(axis=0) + self.checked[among].sum(axis=0) + 1
            shares = counts / counts.sum()
            factors = (shares / np.exp(shares @ np.log(shares))) ** SHIFT_POWER
            # The model has had no chance to find the rows of a topic that is new to it.
            factors[len(factors) - self.added :] = 1
        return factors


def _scaled(scores: Floats, factors: Floats) -> Floats:
    return np.where(scores > 0, scores * factors, scores).astype(np.float32)


def _confusion_features(model: Linear, evidence: Evidence) -> Floats:
    """With these, "where it says this, I say that" carries over to the book's other rows."""
    return np.asarray(np.sqrt(CONFUSION_SHARE * model.calibrated(evidence).probabilities))


def _widened(start: Linear, labels: tuple[str, ...]) -> Linear:
    if not (added := len(labels) - len(start.labels)):
        return start
    memory = start.memory and replace(
        start.memory, offsets=np.pad(start.memory.offsets, ((0, 0), (0, added)))
    )
    return replace(
        start,
        labels=labels,
        components=tuple(Widened(component, added) for component in start.components),
        blend=Blend(start.blend.shares, np.pad(start.blend.bias, (0, added))),
        memory=memory,
    )
