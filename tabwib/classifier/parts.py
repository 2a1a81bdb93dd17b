"""What a classifier is made of, which is also what `tabwib train` saves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import combinations
from typing import Any

from tabwib.arrays import Keys
from tabwib.classifier.books import BookClassifier
from tabwib.classifier.out_of_domain import DomainDetector
from tabwib.classifier.sources import Sources
from tabwib.languages.registry import Language
from tabwib.models.interface import Scorer
from tabwib.search.index import Index
from tabwib.store import Saved


def route_of(languages: Iterable[Language]) -> str:
    """The name of languages that are read together, such as "ar+en"."""
    return "+".join(sorted(languages))


def languages_in(route: str) -> list[Language]:
    return route.split("+")


def every_route(languages: Sequence[Language]) -> list[str]:
    """Each language, then each two of them, and so on."""
    sizes = range(1, len(languages) + 1)
    return [route_of(some) for size in sizes for some in combinations(languages, size)]


@dataclass(frozen=True, eq=False)
class Parts(Saved, tag="classifier"):
    """A built-in model's mappings load each value when it is first asked for."""

    labels: tuple[str, ...]
    multi_label: bool
    routes: Mapping[str, str]
    """For each language, or set of them, that the model takes: the name of its scorer."""
    scorers: Mapping[str, Scorer]
    vocabularies: Mapping[Language, Keys] = field(default_factory=dict)
    """The words of the training texts. They settle a doubt about the language."""
    detectors: Mapping[Language, DomainDetector] = field(default_factory=dict)
    books: Mapping[Language, BookClassifier] = field(default_factory=dict)
    reads_neighbours: bool = False
    sources: Mapping[Language, Sources] = field(default_factory=dict)
    """Where short sayings are looked up. A pipeline run has none: its test rows would be there."""
    verses: Mapping[Language, Index | None] = field(default_factory=dict)
    """For a model of hadith, the Qur'an, unless that could not be had."""

    def scorer(self, route: str) -> Scorer:
        return self.scorers[self.routes[route]]

    def whole(self) -> "Parts":
        """The same parts, all in memory."""
        values = {one.name: getattr(self, one.name) for one in fields(self)}
        loaded: dict[str, Any] = {
            name: dict(value) for name, value in values.items() if isinstance(value, Mapping)
        }
        return replace(self, **loaded)

    @classmethod
    def of(cls, scorer: Scorer) -> "Parts":
        """A scorer on its own, such as a pipeline run's."""
        route = route_of(scorer.languages)
        return cls(
            *(scorer.labels, scorer.multi_label, {route: route}, {route: scorer}),
            reads_neighbours=scorer.reads_neighbours,
        )
