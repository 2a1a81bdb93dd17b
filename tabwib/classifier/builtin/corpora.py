"""The corpora that the built-in models learn from, read once into the user's cache."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tabwib.classifier.builtin.cache import cached
from tabwib.classifier.builtin.recipe import recipe
from tabwib.corpora.download import cache_folder, fetch
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.quran import read_quran
from tabwib.corpora.sources import HADITH, QURAN
from tabwib.corpora.themes import read_themes
from tabwib.progress import say
from tabwib.store import Saved
from tabwib.text.texts import Texts

Corpus = Literal["hadith", "quran", "themes"]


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
    """The hadith with their groups, the verses, or the verses' themes from the subject index."""
    return cached(name, recipe(), lambda: PackedTable.of(_read(name)), PackedTable).unpack()


def sources() -> Path:
    """Both corpora come at once, so that no later command needs the network."""
    folder = cache_folder() / "sources"
    fetch([*HADITH, *QURAN], folder)
    return folder


def _read(name: Corpus) -> pa.Table:
    folder = sources()
    if name != "hadith":
        return read_quran(folder) if name == "quran" else read_themes(folder)
    from tabwib.splits.cleaning import with_groups, without_cross_references

    say("Reading the six collections, and grouping their near-duplicates.")
    table = without_cross_references(read_hadith(folder))
    return with_groups(table, {"ar": Texts(table["text_ar"]), "en": Texts(table["text_en"])})
