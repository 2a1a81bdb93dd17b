"""The corpora that the built-in models learn from, read once into the user's cache."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tabwib.cache.parts import cached
from tabwib.cache.recipe import recipe
from tabwib.corpora.collections import keys_for
from tabwib.corpora.download import cache_folder, fetch
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.numbered import read_numbered
from tabwib.corpora.quran import read_quran
from tabwib.corpora.sources import HADITH, NUMBERED, QURAN, THEMES, Source
from tabwib.corpora.themes import read_themes
from tabwib.progress import say
from tabwib.store import Saved
from tabwib.text.texts import Texts

Corpus = Literal["hadith", "cited", "quran", "themes"]


@dataclass(frozen=True, eq=False)
class PackedTable(Saved):
    """A table in Arrow's stream format, so that it is checked and healed as a model is."""

    stream: NDArray[np.uint8]

    @classmethod
    def of(cls, table: pa.Table) -> "PackedTable":
        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
            writer.write_table(table)
        return cls(np.frombuffer(sink.getvalue(), np.uint8))

    def unpack(self) -> pa.Table:
        return pa.ipc.open_stream(pa.py_buffer(self.stream)).read_all()


@cache
def corpus_table(name: Corpus) -> pa.Table:
    """One of these, having downloaded only what it needs.

    - hadith: the six collections with their groups, and without cross-references.
    - cited: every row of the six, with its Urdu and its citation.
    - quran, themes: the verses, and their themes from the subject index.
    """
    return _kept(name, _READERS[name])


def collections_table(keys: Iterable[str]) -> pa.Table:
    """`read_numbered`, from the cache. It is large, so it is held only as long as it is used."""
    return pa.concat_tables(_kept(f"numbered-{key}", partial(_numbered, key)) for key in keys)


def _kept(name: str, read: Callable[[], pa.Table]) -> pa.Table:
    return cached(name, recipe(), lambda: PackedTable.of(read()), PackedTable).unpack()


def fetched(*sources: Source) -> Path:
    folder = cache_folder() / "sources"
    fetch(sources, folder)
    return folder


def _hadith() -> pa.Table:
    from tabwib.splits.cleaning import with_groups, without_cross_references

    folder = fetched(*HADITH)
    say("Reading the six collections, and grouping their near-duplicates.")
    table = without_cross_references(read_hadith(folder))
    return with_groups(table, {"ar": Texts(table["text_ar"]), "en": Texts(table["text_en"])})


def _cited() -> pa.Table:
    from tabwib.corpora.citations import with_citations

    folder = fetched(*HADITH, *NUMBERED)
    say("Finding the numbers and the Urdu of the six collections.")
    return with_citations(read_hadith(folder), read_numbered(folder, keys_for("six")))


def _numbered(key: str) -> pa.Table:
    return read_numbered(fetched(*NUMBERED), [key])


_READERS: dict[Corpus, Callable[[], pa.Table]] = {
    "hadith": _hadith,
    "cited": _cited,
    "quran": lambda: read_quran(fetched(*QURAN)),
    "themes": lambda: read_themes(fetched(*THEMES["subjects"])),
}
