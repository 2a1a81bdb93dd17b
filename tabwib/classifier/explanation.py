"""Why a text got its answer."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from tabwib.arrays import Floats
from tabwib.classifier.neighbours import Neighbour
from tabwib.classifier.parts import Parts
from tabwib.classifier.predictions import Prediction
from tabwib.classifier.voting import votes_for
from tabwib.models.interface import Rows
from tabwib.search.catalogue import Filing
from tabwib.text.chain import split_chain
from tabwib.text.preparation import Role, Step
from tabwib.text.texts import Texts
from tabwib.text.tokens import places_of


@dataclass(frozen=True)
class Word:
    """The word typed as `text[start:end]`, and what it adds to the explained label's score.

    `weights` has what it adds to every label's. A model that does not add words up has neither.
    """

    start: int
    end: int
    typed: str
    normalised: str
    role: Role
    stem: str
    contribution: float | None = None
    weights: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Explanation:
    """The steps from `text` to its answer.

    `chain + body` is the text as typed. `bias` plus the words' contributions is `score`, the score
    of `label`, and `cumulative` has every label's score, highest first. For a short saying, the
    bias includes `votes`.
    """

    text: str
    prediction: Prediction
    chain: str
    body: str
    words: tuple[Word, ...] = ()
    label: str | None = None
    bias: float | None = None
    score: float | None = None
    cumulative: dict[str, float] = field(default_factory=dict)
    votes: dict[str, float] = field(default_factory=dict)
    """What the filings of a short saying's nearest hadith add to each label, highest first."""
    match: str | None = None
    """As `tabwib.find` gives it, with its `verdict`. None if there was no search."""
    verdict: str | None = None
    nearest: tuple[Neighbour, ...] = ()
    filings: tuple[Filing, ...] = ()
    """If the match is exact: where the text, and each other narration of it, is filed."""
    verses: tuple[Filing, ...] = ()
    """If a model of hadith was given a verse: where the Qur'an has it."""

    def words_for(self, count: int = 8) -> list[tuple[str, float]]:
        """The words that add most to the score, as first typed, with their repeats summed."""
        return [pair for pair in self._totals()[:count] if pair[1] > 0]

    def words_against(self, count: int = 8) -> list[tuple[str, float]]:
        """The words that take most from the score."""
        return [pair for pair in self._totals()[::-1][:count] if pair[1] < 0]

    def _totals(self) -> list[tuple[str, float]]:
        typed: dict[str, str] = {}
        totals: dict[str, float] = {}
        for word in self.words:
            first = typed.setdefault(word.normalised, word.typed.strip("'‘’"))
            totals[first] = totals.get(first, 0.0) + (word.contribution or 0.0)
        return sorted(totals.items(), key=lambda pair: -pair[1])

    def to_json(self, top: int | None = 3) -> dict[str, Any]:
        """The prediction's line, with the explanation added. Weights are for its topics only."""
        shown = [topic.label for topic in self.prediction.leading(top)]
        words = [
            {**vars(word), "weights": {k: word.weights[k] for k in shown if word.weights}}
            for word in self.words
        ]
        return {
            **self.prediction.to_json(top),
            "chain": self.chain,
            "body": self.body,
            "words": words,
            "label": self.label,
            "bias": self.bias,
            "score": self.score,
            "cumulative": self.cumulative,
            "votes": self.votes,
            "match": self.match,
            "verdict": self.verdict,
            "nearest": [neighbour.to_json() for neighbour in self.nearest],
            "filings": [asdict(filing) for filing in self.filings],
            "verses": [asdict(verse) for verse in self.verses],
        }


class _ByLabel(Mapping[str, float]):
    """One row of numbers by label. A dict for each word would take a gigabyte on a long text."""

    def __init__(self, columns: Mapping[str, int], row: Floats) -> None:
        self._columns, self._row = columns, row

    def __getitem__(self, label: str) -> float:
        return float(self._row[self._columns[label]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return repr(dict(self))


def explained(parts: Parts, text: str, prediction: Prediction, label: str | None) -> Explanation:
    """A text with no answer still has its steps, as long as its language can be read."""
    if prediction.language not in parts.routes:
        return Explanation(text, prediction, "", text)
    language = prediction.language
    trace = parts.scorer(language).trace(text, language)
    label = label or prediction.label
    given = text, prediction, *split_chain(text, language)
    if trace.contributions is None:
        return Explanation(*given, tuple(_word(text, step) for step in trace.steps), label)
    columns = places_of(parts.labels)
    weights = (_ByLabel(columns, row) for row in trace.contributions)
    words = tuple(
        _word(text, step, contribution=adds[label] if label else 0.0, weights=adds)
        for step, adds in zip(trace.steps, weights, strict=True)
    )
    bias = np.zeros(len(columns)) if trace.bias is None else trace.bias
    votes = votes_for(parts, Rows({language: Texts([text])}))[1].sum(axis=0)
    bias = bias + votes
    totals = _ByLabel(columns, bias + trace.contributions.sum(axis=0, dtype=float))
    return Explanation(
        *given,
        words,
        label,
        bias=float(bias[columns[label]]) if label else None,
        score=totals[label] if label else None,
        cumulative=dict(sorted(totals.items(), key=lambda pair: -pair[1])),
        votes={parts.labels[i]: float(votes[i]) for i in np.argsort(-votes) if votes[i] > 0},
    )


def _word(text: str, step: Step, **weighed: Any) -> Word:
    typed = text[step.start : step.end]
    return Word(step.start, step.end, typed, step.word, step.role, step.stem, **weighed)
