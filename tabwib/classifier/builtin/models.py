"""The built-in models. Each part is built into the user's cache when a text first needs it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from types import ModuleType
from typing import TypeVar

from tabwib.cache.parts import Lazy, cached
from tabwib.cache.recipe import recipe
from tabwib.classifier.books import BookClassifier
from tabwib.classifier.builtin.plans import BUILT_IN, LANGUAGES, Scripture
from tabwib.classifier.nearest import Index
from tabwib.classifier.out_of_domain import DomainDetector
from tabwib.classifier.parts import Parts, every_route
from tabwib.corpora import names
from tabwib.models.linear import Linear
from tabwib.store import Saved

S = TypeVar("S", bound=Saved)
NAMES = tuple(BUILT_IN)


@cache
def built_in(name: str) -> Parts:
    """The model of that name, with none of its parts loaded yet."""
    plan = BUILT_IN[name]
    languages = LANGUAGES[plan.scripture]
    routes = every_route(languages)
    detectors = _cached_each(
        f"{plan.scripture}-detector",
        languages,
        DomainDetector,
        lambda language: _building().detector(plan.scripture, language),
    )
    return Parts(
        plan.labels,
        plan.multi_label,
        routes={route: route for route in routes},
        scorers=_cached_each(name, routes, Linear, lambda key: _building().scorer(name, key), plan),
        vocabularies=Lazy(languages, lambda language: detectors[language].words),
        detectors=detectors,
        books=_cached_each(
            "books",
            languages if name == "topics" else (),
            BookClassifier,
            lambda language: _building().books(plan, language),
            plan,
        ),
    )


@cache
def indexes(scripture: Scripture) -> Mapping[str, Index]:
    """By language, the index that finds a text's nearest hadith or verses."""
    return _cached_each(
        f"{scripture}-index",
        LANGUAGES[scripture],
        Index,
        lambda language: _building().index(scripture, language),
    )


def scripture_of(labels: Iterable[str]) -> Scripture | None:
    """The corpus that a model with these labels is about, if they are the project's own."""
    verses = names.SUBJECTS | names.EIGHT_THEMES | names.FIFTEEN_THEMES | names.REVELATION
    if set(labels) <= (names.TOPICS | names.BOOKS).keys():
        return "hadith"
    return "quran" if set(labels) <= verses.keys() else None


def _cached_each(
    name: str, keys: Iterable[str], kind: type[S], build: Callable[[str], S], *settings: object
) -> Lazy[S]:
    return Lazy(
        keys, lambda key: cached(f"{name}-{key}", recipe(*settings), partial(build, key), kind)
    )


def _building() -> ModuleType:
    """Imported late, so that a text answered from the cache never pays for the training code."""
    from tabwib.classifier.builtin import building

    return building
