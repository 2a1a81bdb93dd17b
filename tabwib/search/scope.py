"""The collections and topics that a search is narrowed to."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from tabwib.arrays import Mask
from tabwib.corpora.collections import COLLECTIONS, keys_for
from tabwib.corpora.names import TOPICS
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.search.catalogue import QURAN
from tabwib.search.references import collection_named
from tabwib.search.shards import OTHERS, SHARDS, VERSES, Shard

_GROUPS = {"six": keys_for("six"), "hadith": tuple(COLLECTIONS), QURAN: (QURAN,)}


@dataclass(frozen=True)
class Scope:
    collections: frozenset[str]
    topics: frozenset[str]
    """With none, a row may have any topic or none."""

    @classmethod
    def of(cls, collections: str | Iterable[str], topics: str | Iterable[str]) -> "Scope":
        keys = {key for name in _each(collections) for key in _collections(name)}
        labels = frozenset(map(_topic, _each(topics)))
        keys = keys or {*COLLECTIONS, QURAN}
        if labels:
            keys -= set(OTHERS.collections["ar"])
            if not keys:
                raise InputError("Only the six collections and the Qur'an have topics.")
        return cls(frozenset(keys), labels)

    def shards(self, language: Language) -> list[Shard]:
        return [shard for shard in SHARDS if self._on(shard, language)]

    def collections_in(self, language: Language) -> tuple[str, ...]:
        return tuple(key for shard in SHARDS for key in self._on(shard, language))

    def among(self, shard: Shard) -> Mask | None:
        """The rows that may be found, unless that is all of them."""
        if not self.topics and self.collections.issuperset(shard.collections["ar"]):
            return None
        return shard.catalogue.among(self.collections, self.topics)

    def _on(self, shard: Shard, language: Language) -> list[str]:
        return [key for key in shard.collections.get(language, ()) if key in self.collections]


def _each(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _collections(name: str) -> tuple[str, ...]:
    if group := _GROUPS.get(name.lower().replace("'", "")):
        return group
    if key := collection_named(name):
        return (key,)
    raise InputError(f"There is no collection {name!r}: {', '.join([*_GROUPS, *COLLECTIONS])}.")


def _topic(name: str) -> str:
    label = "_".join(name.lower().split())
    if label in TOPICS or label in VERSES.catalogue.topics:
        return label
    near = get_close_matches(label, [*TOPICS, *VERSES.catalogue.topics])
    raise InputError(
        f"There is no topic {name!r}. "
        + (f"Did you mean {' or '.join(near)}?" if near else f"Hadith have {', '.join(TOPICS)}.")
    )
