"""A folder under data/features: fitted featurizers, and a copy of the split they were fitted on.

Transforming again is quicker than reading matrices back. The copy costs DVC's cache nothing, and
lets a model name only its features.
"""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Generic, TypeVar

from pydantic import BeforeValidator, Field

from stages.workspace.folders import FEATURES, SPLITS
from stages.workspace.params import only
from tabwib import store
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.features.interface import Examples, F, FeatureSet, Folded, fit_folded
from tabwib.languages.registry import Language
from tabwib.splits.task import Repeat, Task
from tabwib.text.preparation import Preparation
from tabwib.text.stemming import Stemming
from tabwib.text.tokens import Tokens

T = TypeVar("T")
# Values to search. A lone one needs no brackets, so that `dvc exp run -S` can sweep it.
OneOrMore = Annotated[
    list[T], Field(min_length=1), BeforeValidator(lambda v: v if isinstance(v, list) else [v])
]


@dataclass(frozen=True, kw_only=True)
class TextParams:
    """The keys that every featurizer of text takes."""

    split: str
    language: Language
    normalise: bool = True
    drop_chain: bool = False
    drop_stop_words: bool = True
    stemming: Stemming = "none"

    @property
    def preparation(self) -> Preparation:
        return only(Preparation, self)


@dataclass(frozen=True, eq=False)
class Features(Generic[F]):
    name: str
    task: Task
    fitted: FeatureSet[F]

    @cached_property
    def examples(self) -> Examples:
        """Preparing a text fits nothing, so doing it once serves every repeat."""
        task, preparation = self.task, self.fitted.first.preparation
        terms = preparation.terms(task.texts(preparation.language))
        return Examples(terms, task.targets, task.labels, task.multi_label)

    @property
    def split_folder(self) -> Path:
        return FEATURES / self.name / "split"

    def candidates(self, repeat: Repeat) -> tuple[Folded[F], ...]:
        return self.fitted.repeats[self.task.repeats.index(repeat)]

    def of(self, repeat: Repeat) -> Folded[F]:
        first, *others = self.candidates(repeat)
        if others:
            raise InputError(f"features: {self.name} has several sizes, and this model takes one.")
        return first


def read_features(name: str, *kinds: type[F]) -> Features[F]:
    """`name` is such as "tfidf/six". `kinds` are the featurizers that the caller can use."""
    folders = [kind.__module__.rpartition(".")[2] for kind in kinds]
    if name.partition("/")[0] not in folders:
        accepted = " or ".join(f"{folder}/NAME" for folder in folders)
        raise InputError(f"features is {name!r}, but it should be {accepted}.")
    fitted = store.load(FEATURES / name / "featurizers", FeatureSet)
    return Features(name, Task.read(FEATURES / name / "split"), fitted)


def write_features(name: str, split: Path, repeats: Sequence[tuple[Folded[F], ...]]) -> None:
    with new_folder(FEATURES / name) as draft:
        shutil.copytree(split, draft / "split", copy_function=shutil.copyfile)
        store.save(FeatureSet(tuple(repeats)), draft / "featurizers")


def featurize(name: str, params: TextParams, fit: Callable[[Tokens, Preparation], F]) -> None:
    """Fit once for each repeat and fold, on its training rows alone."""
    preparation, split = params.preparation, SPLITS / params.split
    task = Task.read(split)
    terms = preparation.terms(task.texts(params.language))
    repeats = [
        (fit_folded(lambda own: fit(own, preparation), terms, repeat.train, repeat.folds),)
        for repeat in task.repeats
    ]
    write_features(name, split, repeats)
