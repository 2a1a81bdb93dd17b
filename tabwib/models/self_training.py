"""Learn a lexicon from model-labelled rows of other collections, beside the filed ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices
from tabwib.languages.registry import Language
from tabwib.models.component import Evidence, Problem
from tabwib.models.interface import Rows
from tabwib.models.lexicon import Lexicon
from tabwib.models.lexicon_training import fit_lexicon
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import class_weights
from tabwib.text.strings import from_integers
from tabwib.text.texts import Texts

NO_LABEL = -1
WRITTEN_IN: tuple[Language, ...] = ("ar", "ur")
ORIGINAL = WRITTEN_IN[0]


@dataclass(frozen=True, eq=False)
class PseudoLabelled:
    texts: Mapping[Language, pa.Array]
    labels: Indices
    originals: Texts
    """The filed rows, in the original language."""
    same_report: Indices
    """Pairs of a filed row, and a row here that tells its report."""

    def beside(self, filed: Indices, held_out: Indices) -> "PseudoLabelled":
        """The labelled rows that tell no `held_out` row's report, to go with the `filed` ones."""
        theirs, ours = self.same_report.T
        usable = self.labels != NO_LABEL
        usable[ours[np.isin(theirs, held_out)]] = False
        rows, paired = np.flatnonzero(usable), np.isin(theirs, filed) & usable[ours]
        pairs = np.searchsorted(filed, theirs[paired]), np.searchsorted(rows, ours[paired])
        texts = {code: column.take(from_integers(rows)) for code, column in self.texts.items()}
        originals = self.originals.take(filed)
        return PseudoLabelled(texts, self.labels[rows], originals, np.column_stack(pairs))

    def fit_lexicon(
        self, language: Language, settings: LinearSettings, rows: Rows, problem: Problem
    ) -> tuple[Lexicon, Evidence]:
        """As the plain `fit_lexicon`. These rows are only learnt from, never held out."""
        if language not in self.texts:
            taught = self._teacher_scores(settings, problem.targets.shape[1])
            mixed = problem.soft_targets + settings.distillation * (taught - problem.soft_targets)
            return fit_lexicon(language, settings, rows, replace(problem, soft_targets=mixed))
        filed, more = len(rows), len(self.labels)
        guessed = np.eye(problem.targets.shape[1], dtype=np.bool_)[self.labels]
        targets = np.vstack([problem.targets, guessed])
        trust = np.repeat([1, settings.pseudo_label_weight], [filed, more])
        weights = class_weights(targets, settings.balance, trust)
        pooled = Problem(
            soft_targets=np.vstack([problem.soft_targets, guessed]),
            weights=weights / weights[:filed].mean(),
            folds=[np.pad(fold, (0, more)) for fold in problem.folds],
            same_report=np.vstack([problem.same_report, self.same_report + np.array([0, filed])]),
            targets=targets,
            wanted=targets,
        )
        texts = Texts(pa.concat_arrays([rows.written_in(language).raw, self.texts[language]]))
        lexicon, found = fit_lexicon(language, settings, Rows({language: texts}), pooled)
        return lexicon, Evidence(found.scores[:filed], found.known[:filed], found.lengths[:filed])

    def _teacher_scores(self, settings: LinearSettings, labels: int) -> Floats:
        """Where these collections would file each filed row, judging by its original.

        Distilling that into a language that they lack gains as much as glossing them word for
        word does, and leaves the lexicon no larger.
        """
        targets = np.eye(labels, dtype=np.bool_)[self.labels]
        weights = settings.pseudo_label_weight * class_weights(targets, settings.balance)
        no_pairs = self.same_report[:0]
        problem = Problem(targets.astype(np.float32), weights, [], no_pairs, targets, targets)
        own = Rows({ORIGINAL: Texts(self.texts[ORIGINAL])})
        teacher, _ = fit_lexicon(ORIGINAL, settings, own, problem)
        prior = np.average(targets, axis=0, weights=weights)
        return np.asarray(prior + teacher.evidence(Rows({ORIGINAL: self.originals})).scores, "f4")
