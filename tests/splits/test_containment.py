import random
from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pyarrow as pa
import pytest

import tabwib
from tabwib.splits.cleaning import with_groups
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.splits.partitioning import Protocol, partition
from tabwib.splits.protocols import apart_from
from tabwib.splits.selection import select
from tabwib.splits.task import Task
from tabwib.text.texts import Texts

WORDS = ["".join(letters) for letters in product("bdfgkptvz", "aeiou", "gkptvz", "aeiou")]


def reports(count, length=60, seed=0):
    draw = random.Random(seed)
    return [draw.choices(WORDS, k=length) for _ in range(count)]


def with_excerpts(count):
    """Each report, then eight words of each."""
    wholes = reports(count)
    return [" ".join(words) for words in [*wholes, *(whole[20:28] for whole in wholes)]]


def same_report(**columns):
    found = near_duplicates({language: Texts(texts) for language, texts in columns.items()})
    return set(map(tuple, found.same_report.tolist()))


@pytest.mark.parametrize("count", [1, 3, 400])
def test_an_excerpt_is_paired_with_its_report_but_joins_no_group(count):
    texts = with_excerpts(count)
    assert same_report(en=texts) == {(row, count + row) for row in range(count)}
    assert len(set(near_duplicates({"en": Texts(texts)}).groups)) == len(texts)


def test_either_language_is_enough():
    unlike = [" ".join(words) for words in reports(6, seed=1)]
    assert same_report(id=unlike, en=with_excerpts(3)) == {(0, 3), (1, 4), (2, 5)}


@pytest.mark.parametrize("seed", range(3))
def test_the_pairs_are_those_of_the_documented_rule(seed):
    draw, rows = random.Random(seed), reports(40, seed=seed)
    for whole, own in zip(rows[:40], reports(40, 10, seed + 9), strict=True):
        rows.append(whole[: draw.randint(3, 9)] + own[: draw.randint(2, 10)])
    sets = [set(pairwise(words)) for words in rows]
    counts = Counter(pair for pairs in sets for pair in pairs)
    lone = 0.6 * (1 - len(rows) / 20_000)
    sizes = [sum(lone if counts[pair] == 1 else 1 for pair in pairs) for pairs in sets]
    expected = {
        (a, b)
        for a, b in combinations(range(len(rows)), 2)
        if len(sets[a] & sets[b]) >= max(4, 0.4 * min(sizes[a], sizes[b]))
    }
    assert 10 < len(expected) < 40
    assert same_report(en=[" ".join(words) for words in rows]) == expected


def test_a_stock_phrase_pairs_nothing_in_a_small_table():
    stock = "i heard him say from the pulpit that "
    assert same_report(en=[stock + " ".join(words) for words in reports(12, 12)]) == set()


def test_every_one_of_many_copies_is_kept_from_its_excerpt():
    whole, excerpt = with_excerpts(1)
    pairs = near_duplicates({"en": Texts([*[whole] * 70, excerpt, "other words"])}).same_report
    assert np.flatnonzero(apart_from(np.arange(72) == 70, pairs)).tolist() == [71]


@pytest.mark.parametrize(("protocol", "leaks"), [("grouped", False), ("random", True)])
def test_only_a_random_split_trains_on_a_held_out_report(protocol, leaks, tmp_path):
    texts = with_excerpts(100)
    table = pa.table({"id": list(map(str, range(200))), "labels": [["x"], ["y"]] * 100})
    table = select(with_groups(table, {"en": Texts(texts)}), "labels", {})
    partition(table, Protocol(protocol, folds=3), 0).write(tmp_path / "split")
    (repeat,) = Task.read(tmp_path / "split").repeats
    for fit, held_out in [(repeat.train, repeat.test), *repeat.folds]:
        assert bool(set(fit % 100) & set(held_out % 100)) == leaks
        assert len(set(fit % 100)) > 25


def test_train_reports_chance_where_only_an_excerpt_gives_the_label_away():
    labels = random.Random(0).choices("xy", k=150) * 2
    assert tabwib.train(with_excerpts(150), labels, language="en").report.score < 0.62
