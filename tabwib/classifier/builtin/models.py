"""The built-in models. Each part is built into the user's cache when a text first needs it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from types import ModuleType
from typing import TypeVar

from tabwib.cache.parts import Lazy, cached
from tabwib.cache.recipe import recipe
from tabwib.classifier.books import BookClassifier
from tabwib.classifier.builtin.filing import filed
from tabwib.classifier.builtin.plans import BUILT_IN, LANGUAGES, Scripture
from tabwib.classifier.out_of_domain import DomainDetector
from tabwib.classifier.parts import Parts, every_route, languages_in
from tabwib.classifier.sources import Filed, Sources
from tabwib.corpora import names
from tabwib.errors import DownloadError
from tabwib.languages.registry import Language
from tabwib.models.component import Fitted
from tabwib.models.linear import Linear
from tabwib.progress import say
from tabwib.search.index import Index
from tabwib.search.shards import SIX, VERSES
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
        scorers=_scorers(name, languages),
        vocabularies=Lazy(languages, lambda language: detectors[language].words),
        detectors=detectors,
        books=_cached_each(
            "books",
            languages if name == "topics" else (),
            BookClassifier,
            lambda language: _building().books(plan, language),
            plan,
        ),
        sources=Lazy(languages if name == "topics" else (), _sources),
        verses=Lazy([x for x in languages if name == "topics" and x in VERSES.indexes], _quran),
    )


def _scorers(name: str, languages: Sequence[Language]) -> Lazy[Linear]:
    """Each language's lexicon is kept once, for every route that reads it."""
    plan, routes = BUILT_IN[name], every_route(languages)
    lexicons = _cached_each(
        f"{name}-lexicon", languages, Fitted, lambda code: _building().lexicon(name, code), plan
    )

    def fitted(route: str) -> list[Fitted]:
        return [lexicons[code] for code in languages_in(route)]

    heads = _cached_each(name, routes, Linear, lambda r: _building().head(name, fitted(r)), plan)

    def scorer(route: str) -> Linear:
        components = tuple(one.component for one in fitted(route))
        return replace(heads[route], components=components).suggesting()

    return Lazy(routes, scorer)


def _sources(language: Language) -> Sources:
    labels = BUILT_IN["topics"].labels
    return Sources(
        SIX.indexes[language], cached("six-filed", recipe(), partial(filed, labels), Filed)
    )


def _quran(language: Language) -> Index | None:
    """A hadith's answer must not fail for want of a package of verses."""
    try:
        return VERSES.indexes[language]
    except DownloadError as error:
        say(f"Verses will not be told from hadith. {error}")
        return None


def scripture_of(labels: Iterable[str]) -> Scripture | None:
    """The corpus that a model with these labels is about, if they are the project's own."""
    verses = names.SUBJECTS | names.EIGHT_THEMES | names.FIFTEEN_THEMES | names.REVELATION
    if set(labels) <= (names.TOPICS | names.BOOKS).keys() or set(labels) >= names.TOPICS.keys():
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
