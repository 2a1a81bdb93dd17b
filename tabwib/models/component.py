"""One kind of evidence for a label. `Linear` blends several, and calibrates the result."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows, Trace
from tabwib.splits.protocols import apart_from
from tabwib.store import Saved


@dataclass(frozen=True, eq=False)
class Evidence(Saved):
    scores: Floats
    """One row per text and one column per label, on about the scale of probabilities."""
    known: Mask
    """Whether the component had anything to go on."""
    lengths: Indices
    """The number of words read. Short and long texts are calibrated apart."""


class Component(Saved, ABC):
    @property
    @abstractmethod
    def languages(self) -> tuple[Language, ...]: ...

    @abstractmethod
    def evidence(self, rows: Rows) -> Evidence:
        """A row's own, whatever else is in the batch."""

    @abstractmethod
    def trace(self, text: str, language: Language) -> Trace:
        """The scores of one text: by word in `contributions`, and the rest in `bias`."""


@dataclass(frozen=True, eq=False)
class Fitted(Saved):
    """What a `Learner` gives, to keep."""

    component: Component
    out_of_fold: Evidence


@dataclass(frozen=True, eq=False)
class Problem:
    """What every component is fitted to."""

    soft_targets: Floats
    weights: Floats
    folds: list[Mask]
    """The rows that each fold holds out. Together they may be only some of the rows."""
    same_report: Indices
    """Pairs of rows of which neither is learnt from while the other is held out."""
    targets: Mask
    wanted: Mask
    """The labels that a row should be given, its runners-up included."""

    def weights_outside(self, fold: Mask) -> Floats:
        return np.asarray(self.weights * apart_from(fold, self.same_report))


class Learner(Protocol):
    def __call__(self, rows: Rows, problem: Problem, /) -> tuple[Component, Evidence]:
        """The component from all the rows, and each fold's evidence from the rows outside it."""
