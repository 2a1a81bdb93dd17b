"""What every classifier is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices, Mask
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.store import Saved
from tabwib.text.preparation import Step
from tabwib.text.texts import Texts


@dataclass(frozen=True)
class Rows:
    """Things to classify, each in one or more languages.

    Adjacent rows with the same `passages` number, such as a surah's verses, are neighbours.
    """

    texts: Mapping[Language, Texts]
    passages: Indices | None = None

    def __len__(self) -> int:
        return len(next(iter(self.texts.values())))

    def written_in(self, language: Language) -> Texts:
        if language not in self.texts:
            raise InputError(f"This model reads {language} texts, not {', '.join(self.texts)}.")
        return self.texts[language]

    def padded(self, languages: Iterable[Language]) -> "Rows":
        """In just these languages. The texts of one that is missing are empty."""
        texts = {code: self.texts.get(code) or Texts([""] * len(self)) for code in languages}
        return Rows(texts, self.passages)

    def fits(self, languages: Iterable[Language]) -> Mask:
        """The rows that have words in each of these languages."""
        columns = self.padded(languages).texts.items()
        return np.all([texts.tokens_in(code).lengths > 0 for code, texts in columns], axis=0)

    def worded(self) -> Mask:
        """The rows that have words in any language."""
        return np.any([self.fits([code]) for code in self.texts], axis=0)

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> "Rows":
        """One after another, in every language that any of them has."""
        languages = dict.fromkeys(code for part in parts for code in part.texts)
        padded = [part.padded(languages).texts for part in parts]
        return cls({x: Texts(pa.concat_arrays([one[x].raw for one in padded])) for x in languages})

    def take(self, rows: Indices) -> "Rows":
        texts = {language: texts.take(rows) for language, texts in self.texts.items()}
        return Rows(texts, None if self.passages is None else self.passages[rows])


@dataclass(frozen=True)
class Scores:
    """One row per text and one column per label."""

    probabilities: Floats
    chosen: Mask
    """The model's answer: exactly one label per row unless it is multi-label."""
    known: Mask
    """Per text, whether the model knew any of its terms."""
    decided: Mask | bool = False
    """Per text, whether its answer is a person's."""
    least_sure: Floats | float = 0.0
    """The model's own bar: an answer that is less likely needs checking."""


@dataclass(frozen=True)
class Trace:
    """How one text was scored.

    For an additive model, `bias + contributions.sum(axis=0)` is each label's score, with one row
    of contributions per step. Other models give the steps alone.
    """

    steps: list[Step]
    contributions: Floats | None = None
    bias: Floats | None = None


@dataclass(frozen=True, eq=False)
class Scorer(Saved, ABC):
    """A fitted classifier with its featurizers, from raw text to scores."""

    labels: tuple[str, ...]
    multi_label: bool

    @property
    @abstractmethod
    def languages(self) -> tuple[Language, ...]:
        """The languages that it reads together."""

    @property
    def reads_neighbours(self) -> bool:
        """Whether `Rows.passages` changes its answers."""
        return False

    @abstractmethod
    def score(self, rows: Rows) -> Scores: ...

    @abstractmethod
    def trace(self, text: str, language: Language) -> Trace:
        """The steps for one text that stands alone."""


def best_only(probabilities: Floats) -> Mask:
    """Choose each row's likeliest label."""
    return np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1)[:, None]
