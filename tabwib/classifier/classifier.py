"""The object that `tabwib.load` and `tabwib.train` give."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tabwib import store
from tabwib.arrays import Indices
from tabwib.classifier.builtin.models import built_in, scripture_of
from tabwib.classifier.explanation import Explanation, explained
from tabwib.classifier.inference import answer
from tabwib.classifier.neighbours import nearby
from tabwib.classifier.ordering import revised_in_order
from tabwib.classifier.parts import Parts, languages_in, route_of
from tabwib.classifier.predictions import Predictions
from tabwib.classifier.routing import route_as_given, route_by_detection
from tabwib.corpora.names import LabelName, label_names
from tabwib.errors import InputError
from tabwib.intake.batches import TextsLike, as_column, as_texts
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.text.texts import Texts


class Classifier:
    """Sorts raw texts by topic. It is safe to share between threads."""

    def __init__(self, name: str, parts: Parts, about: Mapping[str, Any] | None = None) -> None:
        self.name = name
        self.about = dict(about or {})
        """The parameters, data hashes and scores that were saved with the model."""
        self.labels = parts.labels
        self.multi_label = parts.multi_label
        self.languages = tuple(sorted({x for key in parts.routes for x in languages_in(key)}))
        """The languages that it takes."""
        self.needs = () if self.languages[0] in parts.routes else self.languages
        """The languages that it must be given together, if one is not enough."""
        self.reads_neighbours = parts.reads_neighbours
        self._parts = parts

    @property
    def parts(self) -> Parts:
        return self._parts

    def label_name(self, label: str) -> LabelName:
        """What to call a label in English and in Arabic."""
        return label_names(label)

    def predict(
        self, texts: TextsLike, language: Language | None = None, *, in_order: bool = False
    ) -> Predictions:
        """Rank the labels for each text, finding its language unless `language` is given.

        `in_order` says that the texts stand as in their book, so that neighbours count as evidence.
        """
        if language is not None:
            return self.predict_together({language: texts}, in_order=in_order)
        self._require(self.languages[:1])
        column = as_column(texts)

        def take(part: slice) -> Texts:
            return as_texts(column[part], part.start + 1)

        route = partial(route_by_detection, self._parts)
        own = answer(self._parts, len(column), take, route, self._names)
        return revised_in_order(own) if in_order else own

    def predict_together(
        self,
        texts: Mapping[Language, TextsLike],
        passages: ArrayLike | None = None,
        *,
        in_order: bool = False,
    ) -> Predictions:
        """Rank the labels for rows that each have the same text in several languages.

        For a model that `reads_neighbours`, adjacent rows with equal `passages` are neighbours.
        """
        self._require(texts)
        columns = {language: as_column(texts[language]) for language in sorted(texts)}
        runs = None if passages is None else _runs(passages)
        sizes = {len(column) for column in (*columns.values(), runs) if column is not None}
        if len(sizes) > 1:
            raise InputError(f"The columns must be equally long, not {sorted(sizes)} rows.")

        def take(part: slice) -> Rows:
            first = part.start + 1
            batches = {name: as_texts(column[part], first) for name, column in columns.items()}
            return Rows(batches, None if runs is None else runs[part])

        route = partial(route_as_given, self._parts)
        own = answer(self._parts, sizes.pop(), take, route, self._names)
        return revised_in_order(own) if in_order else own

    def explain(
        self,
        text: str,
        language: Language | None = None,
        *,
        label: str | None = None,
        nearest: int = 3,
    ) -> Explanation:
        """Each step from one text to the score of its top label, or of `label`.

        A model with the corpora's labels also gives the `nearest` hadith or verses. With 0 it
        skips that search, and so needs no more of the corpus than the model does.
        """
        if label is not None and label not in self.labels:
            raise InputError(f"{self.name} has no label {label!r}: {', '.join(self.labels)}.")
        prediction = self.predict([text], language)[0]
        explanation = explained(self._parts, text or "", prediction, label)
        scripture = scripture_of(self.labels)
        if scripture == "quran":
            explanation = replace(explanation, chain="", body=explanation.text)
        if nearest <= 0 or not scripture or prediction.language not in self.languages:
            return explanation
        found = nearby(text or "", prediction, scripture == "hadith", nearest)
        return replace(explanation, **found._asdict())

    def word_weights(self, word: str, language: Language | None = None) -> dict[str, float]:
        """What a word on its own adds to each label's score, highest first. Empty if unknown."""
        words = self.explain(word, language, nearest=0).words
        if any(part.contribution is None for part in words):
            raise InputError(f"{self.name} does not add up weights, so a word has none.")
        totals = {label: sum(part.weights[label] for part in words) for label in self.labels}
        ranked = sorted(totals.items(), key=lambda pair: -pair[1])
        return dict(ranked) if any(totals.values()) else {}

    def prepare(self) -> None:
        """Build and load now what single texts would otherwise wait for."""
        for language in () if self.needs else self.languages:
            self._parts.scorer(language)
            self._parts.detectors.get(language)
            self._parts.books.get(language)
            self._parts.sources.get(language)
            self._parts.verses.get(language)

    def save(self, folder: str | Path) -> None:
        """Write a folder that `tabwib.load` and `--model` accept."""
        store.save(self._parts.whole(), Path(folder), self.about)

    def __reduce__(self) -> tuple[Any, ...]:
        """A built-in model travels to another process as its name."""
        if isinstance(self._parts.scorers, dict):
            return Classifier, (self.name, self._parts, self.about)
        return built_in_classifier, (self.name,)

    def __repr__(self) -> str:
        return f"<Classifier {self.name}: {len(self.labels)} labels; {', '.join(self.languages)}>"

    @cached_property
    def _names(self) -> tuple[LabelName, ...]:
        return tuple(map(self.label_name, self.labels))

    def _require(self, given: Iterable[str]) -> None:
        if not given or not set(given) <= set(self.languages):
            takes, asked = ", ".join(self.languages), ", ".join(map(str, given)) or "none"
            raise InputError(f"{self.name} takes the languages {takes}, and was given {asked}.")
        if self.needs and route_of(given) != route_of(self.needs):
            raise InputError(
                f"{self.name} reads each text in {' and '.join(self.needs)} together. Give it a "
                "table with a column for each: `tabwib tag`, or predict_together in Python."
            )


def built_in_classifier(name: str) -> Classifier:
    return Classifier(name, built_in(name))


def _runs(passages: ArrayLike) -> Indices:
    """A number for each run of equal values, whatever their type."""
    values = np.asarray(passages).ravel()
    return np.cumsum(np.concatenate([[False], values[1:] != values[:-1]]))[: len(values)]
