"""Learn a lexicon from model-labelled rows of other collections, beside the filed ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices, Mask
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
    """`NO_LABEL` for a row that is not to be learnt from."""
    originals: Texts
    """The filed rows, in the original language."""
    same_report: Indices
    """Pairs of a filed row, and a row here that tells its report."""

    def beside(self, filed: Indices, held_out: Indices) -> "PseudoLabelled":
        """For just the `filed` rows, and with no label on a row that tells a held-out report."""
        theirs, ours = self.same_report.T
        labels, paired = self.labels.copy(), np.isin(theirs, filed)
        labels[ours[np.isin(theirs, held_out)]] = NO_LABEL
        pairs = np.column_stack([np.searchsorted(filed, theirs[paired]), ours[paired]])
        return PseudoLabelled(self.texts, labels, self.originals.take(filed), pairs)

    def fit_lexicon(
        self, language: Language, settings: LinearSettings, rows: Rows, problem: Problem
    ) -> tuple[Lexicon, Evidence]:
        """As the plain `fit_lexicon`. These rows are only learnt from, never held out."""
        if language not in self.texts:
            taught = self._teacher_scores(settings, problem.targets.shape[1])
            mixed = problem.soft_targets + settings.distillation * (taught - problem.soft_targets)
            return fit_lexicon(language, settings, rows, replace(problem, soft_targets=mixed))
        texts, guessed = self._labelled(language, problem.targets.shape[1])
        filed, more, usable = len(rows), len(texts), self.labels != NO_LABEL
        theirs, ours = self.same_report[usable[self.same_report[:, 1]]].T
        across = np.column_stack([theirs, filed + np.cumsum(usable)[ours] - 1])
        targets = np.vstack([problem.targets, guessed])
        trust = np.repeat([1, settings.pseudo_label_weight], [filed, more])
        # These collections are mostly law, so their large labels need holding back the more.
        weights = class_weights(targets, min(2 * settings.balance, 1), trust)
        pooled = Problem(
            soft_targets=np.vstack([problem.soft_targets, guessed]),
            weights=weights / weights[:filed].mean(),
            folds=[np.pad(fold, (0, more)) for fold in problem.folds],
            same_report=np.vstack([problem.same_report, across]),
            targets=targets,
            wanted=targets,
        )
        texts = pa.concat_arrays([rows.written_in(language).raw, texts])
        # Fine-tuning on the filed rows restores what only compilers' own labels can teach.
        both, filed_alone = Rows({language: Texts(texts)}), np.pad(problem.weights, (0, more))
        lexicon, found = fit_lexicon(language, settings, both, pooled, filed_alone)
        return lexicon, Evidence(found.scores[:filed], found.known[:filed], found.lengths[:filed])

    def _labelled(self, language: Language, labels: int) -> tuple[pa.Array, Mask]:
        """The texts that have a label, and their targets."""
        rows = np.flatnonzero(self.labels != NO_LABEL)
        targets = np.eye(labels, dtype=np.bool_)[self.labels[rows]]
        return self.texts[language].take(from_integers(rows)), targets

    def _teacher_scores(self, settings: LinearSettings, labels: int) -> Floats:
        """Where these collections would file each filed row, judging by its original.

        Distilling that into a language that they lack gains as much as glossing them word for
        word does, and leaves the lexicon no larger.
        """
        texts, targets = self._labelled(ORIGINAL, labels)
        weights = settings.pseudo_label_weight * class_weights(targets, settings.balance)
        no_pairs = self.same_report[:0]
        problem = Problem(targets.astype(np.float32), weights, [], no_pairs, targets, targets)
        teacher, _ = fit_lexicon(ORIGINAL, settings, Rows({ORIGINAL: Texts(texts)}), problem)
        prior = np.average(targets, axis=0, weights=weights)
        return np.asarray(prior + teacher.evidence(Rows({ORIGINAL: self.originals})).scores, "f4")
