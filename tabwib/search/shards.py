"""The three shards that are searched. Each part is built into the cache when it is first needed.

They are apart so that the six collections need no other download, nor does the Qur'an.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from types import ModuleType
from typing import TypeVar

from scipy.sparse import csr_array

from tabwib.cache.parts import Lazy, cached
from tabwib.cache.recipe import recipe
from tabwib.corpora.collections import COLLECTIONS, keys_for
from tabwib.languages.registry import RECORDS, Language
from tabwib.search.catalogue import QURAN, Catalogue
from tabwib.search.entries import PackedEntries
from tabwib.search.index import Index
from tabwib.search.vectors import WindowVectors
from tabwib.store import Saved

S = TypeVar("S", bound=Saved)


class Shard:
    def __init__(self, name: str, collections: dict[Language, tuple[str, ...]]) -> None:
        self.name = name
        self.collections = {code: keys for code, keys in collections.items() if code in RECORDS}
        """By language, those that have it."""
        self.texts = self._parts("texts", PackedEntries, lambda *key: _building().texts(*key))
        self.indexes = self._parts("index", Index, lambda *key: _building().index(*key))

    def _parts(self, part: str, kind: type[S], build: Callable[..., S]) -> Lazy[S]:
        def make(language: Language) -> S:
            name = f"{self.name}-{part}-{language}"
            return cached(name, recipe(), partial(build, self.name, language), kind)

        return Lazy(self.collections, make)

    @property
    def catalogue(self) -> Catalogue:
        return _catalogue(self.name)


_SIX = keys_for("six")
_OTHERS = tuple(key for key in COLLECTIONS if key not in _SIX)

SIX = Shard("six", dict.fromkeys(("ar", "en", "ur"), _SIX))
OTHERS = Shard("others", {"ar": _OTHERS, "en": ("shamail",), "ur": _OTHERS})
VERSES = Shard(QURAN, dict.fromkeys(("ar", "en", "id"), (QURAN,)))
SHARDS = (SIX, OTHERS, VERSES)


@dataclass(frozen=True, eq=False)
class Narrations(Saved):
    """Which hadith tell the same report. The rows of `OTHERS` follow those of `SIX`."""

    links: csr_array
    first_other: int

    def of(self, shard: Shard, row: int) -> list[tuple[Shard, int]]:
        row += self.first_other if shard is OTHERS else 0
        linked = self.links.indices[self.links.indptr[row] : self.links.indptr[row + 1]].tolist()
        return [
            (SIX, n) if n < self.first_other else (OTHERS, n - self.first_other) for n in linked
        ]


@dataclass(frozen=True, eq=False)
class Spaces(Saved):
    """Window vectors that were fitted side by side."""

    by_language: dict[Language, WindowVectors]


@cache
def narrations() -> Narrations:
    return cached("narrations", recipe(), lambda: _building().narrations(), Narrations)


def window_vectors(language: Language) -> WindowVectors:
    """Fitted on the six collections. Arabic and English share one space."""
    return spaces("en" if language == "ar" else language).by_language[language]


@cache
def spaces(translation: Language) -> Spaces:
    return cached(
        f"six-vectors-{translation}", recipe(), lambda: _building().spaces(translation), Spaces
    )


@cache
def _catalogue(shard: str) -> Catalogue:
    return cached(f"{shard}-catalogue", recipe(), lambda: _building().catalogue(shard), Catalogue)


def _building() -> ModuleType:
    """Imported late, so that a search of the cache never pays for the code that builds it."""
    from tabwib.search import building

    return building
