"""A batch's distinct words, and what is worked out once for each of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices, Keys, offsets_of
from tabwib.languages.registry import Language
from tabwib.text.hashing import word_keys
from tabwib.text.stemming import stem
from tabwib.text.strings import POOL, from_integers, integers, to_arrow, to_buffer

_NOWHERE = from_integers(np.array([-1], np.int32))[0]


class Words:
    """They stay in Arrow, since work on Python's strings holds the interpreter's lock."""

    def __init__(self, words: pa.LargeStringArray | Iterable[str]) -> None:
        self.strings = words if isinstance(words, pa.Array) else to_arrow(list(words))
        self._source: tuple[Words, Indices] | None = None
        self._stems: dict[Language, Keys] = {}

    def __len__(self) -> int:
        return len(self.strings)

    def __iter__(self) -> Iterator[str]:
        return iter(self.spelt)

    def __getitem__(self, place: int) -> str:
        return self.spelt[place]

    @cached_property
    def spelt(self) -> list[str]:
        return list(self.strings.to_pylist())

    @cached_property
    def letters(self) -> tuple[Indices, Indices]:
        """Every code point, and where each word's own start."""
        joined = to_buffer(self.strings)[0].tobytes().decode().encode("utf-32-le")
        lengths = integers(pc.utf8_length(self.strings, memory_pool=POOL))
        return np.frombuffer(joined, np.uint32), offsets_of(lengths)

    @cached_property
    def keys(self) -> Keys:
        if self._source:
            whole, places = self._source
            return whole.keys.take(places)
        return word_keys(*self.letters)

    @cached_property
    def key_order(self) -> Indices:
        return self.keys.argsort()

    def stem_keys(self, language: Language, places: Indices | slice = slice(None)) -> Keys:
        """The keys of the light stems. No word is stemmed twice, whoever takes it and asks."""
        if self._source:
            whole, own = self._source
            return whole.stem_keys(language, own[places])
        wanted = np.arange(len(self))[places]
        keys = self._stems.setdefault(language, np.zeros(len(self), np.uint64))
        if len(new := wanted[keys[wanted] == 0]):
            keys[new] = Words(stem(self.take(new).spelt, language, "light")).keys
        return keys[wanted]

    def take(self, places: Indices) -> "Words":
        taken = Words(pc.take(self.strings, from_integers(places), memory_pool=POOL))
        taken._source = self, places
        return taken

    def places_in(self, others: "Words") -> Indices:
        """Each word's place among `others`, or -1 where it has none."""
        places = pc.index_in(self.strings, value_set=others.strings, memory_pool=POOL)
        return integers(pc.coalesce(places, _NOWHERE, memory_pool=POOL))


class WordClasses:
    """A small number for each of some words, which a whole batch's words are looked up in."""

    def __init__(self, classes: dict[str, int], unlisted: int) -> None:
        self._listed = Words(classes)
        self._classes = np.array([*classes.values(), unlisted], np.uint8)

    def of(self, words: Words) -> Indices:
        return self._classes.take(words.places_in(self._listed))
