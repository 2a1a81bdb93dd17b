"""What the benchmarks run on: the labelled hadith, and any number of texts made from them."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask, offsets_of, ranges
from tabwib.cache.corpora import corpus_table
from tabwib.classifier.builtin.corpus_rows import CorpusRows
from tabwib.languages.registry import Language
from tabwib.splits.cleaning import texts_of
from tabwib.splits.protocols import apart_from
from tabwib.splits.task import Task, links_within
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import tokenise
from tabwib.text.tokens import Tokens, encode

# The first part is about as long as an Arabic chain of narrators.
PARTS = np.array([0, 0.4, 0.55, 0.7, 0.85, 1])
NEW_WORDS = 0.01
RETOLD = 0.2


def labelled(scale: float = 1) -> pa.Table:
    """The hadith that have a topic, or a random share of them."""
    table = corpus_table("hadith")
    table = table.filter(table["topic"].is_valid())
    return table.take(sample(np.arange(len(table)), scale))


def sample(rows: Indices, scale: float) -> Indices:
    return rows[np.random.default_rng(0).random(len(rows)) < scale]


def rows_of(table: pa.Table) -> CorpusRows:
    """Rows as the built-in model learns from them, with nothing tokenised yet."""
    return CorpusRows(table, texts_of(table), table["group"].to_numpy())


def trainable(table: pa.Table, groups: Indices, held: Mask) -> Mask:
    """The rows that neither share a group with a held-out one, nor tell its report."""
    return apart_from(held, links_within(table, "same_report")) & ~np.isin(groups, groups[held])


def training_rows(rows: CorpusRows, held: Mask) -> CorpusRows:
    return rows.take(np.flatnonzero(trainable(rows.table, rows.groups, held)))


def split(name: str) -> Task:
    folder = Path(__file__).parent.parent / "data" / "splits" / name
    if not folder.is_dir():
        raise SystemExit(f"This needs data/splits/{name}. Run `dvc repro split@{name}` first.")
    return Task.read(folder)


def made_texts(language: Language, size: int) -> pa.Table:
    """Texts that differ, as long as hadith and typed like them, with an id and a topic.

    Each joins five parts of five hadith of one topic. One in five retells the text before it
    after another opening, and one word in a hundred is coined, so the vocabulary keeps growing.
    """
    random = np.random.default_rng(size)
    typed, vocabulary, names, topic_of = _corpus(language)
    topics, donors = _donors(topic_of, size, random)
    bounds = (typed.lengths[donors][..., None] * PARTS).astype(np.int64)
    starts, ends = bounds.diagonal(0, 1, 2), bounds.diagonal(1, 1, 2)
    ids = typed.ids[ranges((typed.offsets[donors] + starts).ravel(), (ends - starts).ravel())]

    coined = random.choice(len(ids), int(len(ids) * NEW_WORDS), replace=False)
    ids[coined] = len(typed.words) + np.arange(len(coined))
    pairs = random.choice(vocabulary, (len(coined), 2)).tolist()
    new = [first[: len(first) // 2] + second[len(second) // 2 :] for first, second in pairs]
    words = pa.array([*typed.words, *new], pa.large_string()).take(ids)
    lists = pa.LargeListArray.from_arrays(offsets_of((ends - starts).sum(axis=1)), words)
    texts = pc.binary_join(lists, pa.scalar(" ", pa.large_string()))
    return pa.table({"id": np.arange(size), "text": texts, "label": pa.array(names).take(topics)})


@cache
def _corpus(language: Language) -> tuple[Tokens, np.ndarray, list[str], Indices]:
    table = labelled()
    texts = Texts(table[f"text_{language}"])
    vocabulary = np.array(texts.tokens.compact().words.spelt, object)
    return tokenise(texts.raw, normalised=False), vocabulary, *encode(table["topic"].to_pylist())


def _donors(topic_of: Indices, size: int, random: np.random.Generator) -> tuple[Indices, Indices]:
    """Each text's topic, and the hadith that each of its parts comes from."""
    topics = random.choice(topic_of, size)
    draws = random.random((size, len(PARTS) - 1))
    retold = 2 * np.flatnonzero(random.random(size // 2) < 2 * RETOLD) + 1
    topics[retold], draws[retold, 1:] = topics[retold - 1], draws[retold - 1, 1:]
    counts = np.bincount(topic_of)
    places = offsets_of(counts)[topics, None] + (draws * counts[topics, None]).astype(np.int64)
    return topics, np.argsort(topic_of, kind="stable")[places]
