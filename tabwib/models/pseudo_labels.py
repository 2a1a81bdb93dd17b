"""Rows of other collections that a model has labelled, to be learnt from beside the filed ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.features.glossary import fit_glossary
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.text.strings import from_integers
from tabwib.text.texts import Texts

NO_LABEL = -1
ORIGINAL: Language = "ar"


@dataclass(frozen=True, eq=False)
class PseudoLabelled:
    texts: Mapping[Language, pa.Array]
    labels: Indices
    same_report: Indices
    """Pairs of a filed row, and a row here that tells its report."""

    def __len__(self) -> int:
        return len(self.labels)

    def beside(self, filed: Indices, held_out: Indices) -> "PseudoLabelled":
        """The labelled rows that tell no `held_out` row's report, to go with the `filed` ones."""
        theirs, ours = self.same_report.T
        usable = self.labels != NO_LABEL
        usable[ours[np.isin(theirs, held_out)]] = False
        rows, paired = np.flatnonzero(usable), np.isin(theirs, filed) & usable[ours]
        pairs = np.searchsorted(filed, theirs[paired]), np.searchsorted(rows, ours[paired])
        texts = {code: column.take(from_integers(rows)) for code, column in self.texts.items()}
        return PseudoLabelled(texts, self.labels[rows], np.column_stack(pairs))

    def glossed(self, language: Language, filed: Mapping[Language, Texts]) -> "PseudoLabelled":
        """With a language that they lack, word for word, as the filed rows translate it."""
        if language in self.texts:
            return self
        glossary = fit_glossary(filed[ORIGINAL], ORIGINAL, filed[language], language)
        glosses = glossary.translate(Texts(self.texts[ORIGINAL]))
        return replace(self, texts={**self.texts, language: glosses})

    def after(self, filed: Rows) -> Rows:
        """The filed rows and then these, in the filed ones' languages."""
        return Rows(
            {
                code: Texts(pa.concat_arrays([own.raw, Texts(self.texts[code]).raw]))
                for code, own in filed.texts.items()
            }
        )
