"""From queries to the rows that match them, best first, a block of the batch on each core."""

import os
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tabwib.arrays import Floats, Mask
from tabwib.search import ranking
from tabwib.search.evidence import Asked, Evidence, weigh
from tabwib.search.hits import Hits, ranks
from tabwib.search.index import Index
from tabwib.search.matching import Match, highest, matches
from tabwib.search.passages import SEEDS, with_passages
from tabwib.search.postings import Shortlist
from tabwib.search.queries import Queries

# How many rows of each index are compared with a text. A subject fits more of them equally well.
DEPTH, SUBJECT_DEPTH = 24, 60
# Past the first index, a row is compared only if its BM25 is this share of the text's best.
CONTENDER = 0.55
# What those rows lose in score. Of two that fit as well, the six collections are the ones cited.
HANDICAP = 3
# A chain of this many words is that of one narration, which then comes first.
OWN_CHAIN = 12
_BLOCK = 128
_MOST_THREADS = 4


def search(
    queries: Queries,
    indexes: Sequence[Index],
    among: Sequence[Mask | None] | None = None,
    breadth: float = 1,
) -> Hits:
    """`among` marks the rows of each index's shard that may be found. `breadth` scales DEPTH."""
    masks = [
        None if mask is None else mask[index.rows]
        for index, mask in zip(indexes, among or [None] * len(indexes), strict=True)
    ]

    def work(bounds: tuple[int, int]) -> Hits:
        hits = _search(queries.part(*bounds), indexes, masks, breadth)
        hits.texts[:] += bounds[0]
        return hits

    blocks = list(pairwise([*range(0, len(queries), _BLOCK), len(queries)]))
    if len(blocks) == 1:
        return work(blocks[0])
    from concurrent.futures import ThreadPoolExecutor

    queries.whole.words.stem_keys(queries.language)  # Once, rather than on each thread.
    # SciPy, NumPy and RapidFuzz release the interpreter's lock for most of the work.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return Hits.joined(list(pool.map(work, blocks)))


def shortlists(
    asking: Sequence[Asked], masks: Sequence[Mask | None], breadth: float = 1
) -> list[tuple[Shortlist, Evidence]]:
    """For each index, the rows that are worth comparing, and how they compare."""
    queries = asking[0].queries
    depths = (breadth * np.where(queries.subject, SUBJECT_DEPTH, DEPTH)).astype(np.int64)
    lists = [asked.shortlist(depths, mask) for asked, mask in zip(asking, masks, strict=True)]
    best = np.max([highest(one.scores, one.texts, len(queries), 0) for one in lists], axis=0)
    least = np.where(queries.subject, 0, CONTENDER * best)
    for shard, one in enumerate(lists[1:], 1):
        kept = one.scores >= least[one.texts]
        if asking[shard].index.surahs is not None:
            # Each verse of a run has only a part of the text.
            kept |= ranks(one.texts) < SEEDS
        lists[shard] = one.take(kept)
    return [(one, weigh(asked, one, best)) for asked, one in zip(asking, lists, strict=True)]


def _search(
    queries: Queries, indexes: Sequence[Index], masks: Sequence[Mask | None], breadth: float
) -> Hits:
    asking = [Asked(index, queries) for index in indexes]
    compared = shortlists(asking, masks, breadth)
    scores = [ranking.scores(evidence) for _, evidence in compared]
    texts = np.concatenate([shortlist.texts for shortlist, _ in compared])
    best = highest(np.concatenate(scores), texts, len(queries), -np.inf)
    hits = Hits.joined(
        [_hits(asked, n, *compared[n], scores[n], best) for n, asked in enumerate(asking)]
    )
    return hits.take(hits.matches > Match.none).in_order()


def _hits(
    asked: Asked, shard: int, shortlist: Shortlist, evidence: Evidence, scores: Floats, best: Floats
) -> Hits:
    texts, of_verses = shortlist.texts, asked.index.surahs is not None
    chained = asked.queries.whole.lengths - asked.stems.lengths >= OWN_CHAIN
    own_narration = chained[texts] & (evidence.words == 1)
    hits = Hits(
        texts,
        np.full(len(texts), shard),
        asked.index.rows[shortlist.rows],
        matches(asked, shortlist, evidence, best[texts] - scores),
        scores - HANDICAP * (shard > 0),
        evidence.sequence,
        evidence.coverage,
        np.zeros(len(texts), np.bool_),
        np.where(own_narration | of_verses, -1, shard),
    )
    return with_passages(asked, hits, evidence) if of_verses else hits
