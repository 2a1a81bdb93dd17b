from itertools import chain
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tabwib.text.texts import Texts
from tabwib.text.words import Words

BATCHES = st.lists(st.lists(st.sampled_from(["ab", "ac", "b", "cd"]), max_size=5), max_size=5)


def texts_of(batch):
    return Texts(map(" ".join, batch))


@given(BATCHES)
def test_keep_and_compact_equal_a_filter(batch):
    tokens = texts_of(batch).tokens
    kept = tokens.keep(~tokens.among(Words(["ac", "b"]))).compact()
    expected = [[word for word in text if word not in {"ac", "b"}] for text in batch]
    assert kept.lists() == expected
    assert sorted(kept.words) == sorted({word for text in expected for word in text})


@given(BATCHES)
def test_map_merges_words_that_become_one(batch):
    mapped = texts_of(batch).tokens.map(lambda words: [word[0] for word in words])
    assert mapped.lists() == [[word[0] for word in text] for text in batch]
    assert len(set(mapped.words)) == len(mapped.words)


@given(BATCHES.filter(len), st.data())
def test_take_equals_indexing(batch, data):
    rows = data.draw(st.lists(st.integers(0, len(batch) - 1), max_size=6))
    taken = texts_of(batch).take(np.array(rows, np.int64))
    assert taken.tokens.lists() == [batch[row] for row in rows]
    assert taken.raw.to_pylist() == [" ".join(batch[row]) for row in rows]


@given(BATCHES, st.integers(4, 40))
def test_the_size_of_a_block_changes_nothing(batch, size):
    with patch("tabwib.arrays._BLOCK_BYTES", size):
        tokens = texts_of(batch).tokens
        blocks = list(tokens.blocks())
    assert tokens.lists() == batch
    assert [text for _, block in blocks for text in block.lists()] == batch
    assert all(block.lists() == batch[first:][: len(block)] for first, block in blocks)


@given(BATCHES)
def test_key_order_keeps_the_texts_and_only_their_words(batch):
    ordered = texts_of([*batch, ["unused"]]).tokens.take(np.arange(len(batch))).in_key_order()
    assert ordered.lists() == batch
    assert ordered.words.keys.tolist() == sorted({*Words(chain(*batch)).keys.tolist()})


@given(BATCHES, st.integers(4, 40))
def test_spread_gives_each_token_its_words_value(batch, size):
    tokens = texts_of(batch).tokens
    with patch("tabwib.arrays._BLOCK_BYTES", size):
        lengths = tokens.spread(np.array([len(word) for word in tokens.words], np.uint8))
    assert lengths.tolist() == [len(word) for word in chain(*batch)]


@given(BATCHES)
def test_count_gives_each_texts_marked_tokens(batch):
    tokens = texts_of(batch).tokens
    counts = tokens.count(tokens.among(Words(["b"])))
    assert counts.tolist() == [text.count("b") for text in batch]
