from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tabwib.features.keys import BloomFilter, find, tally, with_rows
from tabwib.features.word_ngrams import STOP, WordNgrams
from tabwib.text.hashing import gram_keys
from tabwib.text.texts import Texts
from tabwib.text.words import Words

words = st.lists(st.text("abcاب", max_size=6), unique=True, max_size=30)


@given(words)
def test_a_word_has_its_own_key_whatever_its_batch(some):
    keys = Words(some).keys.tolist()
    assert keys == [Words([word]).keys[0] for word in some]
    assert len(set(keys)) == len(some)


@given(words)
def test_runs_of_letters_share_a_key_only_if_they_are_equal(some):
    spelt = [
        (row, f"<{word}>"[start : start + size])
        for size in (3, 4)
        for row, word in enumerate(some)
        for start in range(len(word) + 3 - size)
    ]
    keys, owners = gram_keys(*Words(some).letters, (3, 4))
    assert owners.tolist() == [row for row, _ in spelt]
    pairs = set(zip(keys.tolist(), (gram for _, gram in spelt), strict=True))
    assert len(pairs) == len(set(keys.tolist())) == len({gram for _, gram in spelt})


@given(st.lists(st.tuples(st.sampled_from([0, 5, 2**39, 2**40 - 1]), st.integers(0, 3))))
def test_tally_counts_as_a_counter_does(cells):
    keys = np.array([key for key, _ in cells], np.uint64)
    distinct, counts = tally([with_rows(keys, np.array([row for _, row in cells], np.int32))], 4)
    dense = counts.toarray()
    found = {(int(distinct[j]), i): dense[i, j] for i, j in np.argwhere(dense)}
    assert found == Counter(cells)
    assert counts.nnz == len(found)
    assert distinct.tolist() == sorted({key for key, _ in cells})


def test_find_marks_keys_that_are_not_there():
    places, found = find(np.array([7, 1, 9, 3], np.uint64), np.array([3, 7], np.uint64))
    assert found.tolist() == [True, False, False, True]
    assert places[found].tolist() == [1, 0]


def phrases(texts, longest_run, reach):
    tokens = Texts(texts).tokens
    keys = tokens.words.keys
    stems = np.where([word == "the" for word in tokens.words], STOP, keys)
    return WordNgrams(longest_run, reach).count(tokens, stems)[1].toarray()


def test_runs_keep_their_order_and_never_span_two_texts():
    counts = phrases(["a b a b", "b a", "", "c"], longest_run=3, reach=0)
    # ab twice; ba in both texts; aba; bab.
    assert sorted(counts.T.tolist()) == [[1, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [2, 0, 0, 0]]


def test_near_stems_ignore_order_and_stop_words():
    counts = phrases(["night the prayer", "prayer night", "night"], longest_run=1, reach=1)
    assert counts.tolist() == [[1], [1], [0]]


def test_a_sieve_passes_all_its_keys_and_few_others():
    own, others = np.random.default_rng(0).integers(2**40, size=(2, 5000), dtype=np.uint64)
    assert BloomFilter(own).may_have(own).all()
    assert BloomFilter(own).may_have(others).mean() < 0.01
