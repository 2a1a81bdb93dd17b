"""A quotation that runs over several verses."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from tabwib.arrays import Indices, offsets_of
from tabwib.search.alignment import best_window
from tabwib.search.alphabet import Codes, lengths_of
from tabwib.search.evidence import Asked, Evidence
from tabwib.search.hits import Hits, ranks
from tabwib.search.matching import CLOSE, FEWEST_TERMS, Match, negations_in, quotation

# A run is sought around this many of a text's best verses, if either has half of the other.
SEEDS = 2


class Run(NamedTuple):
    match: Match
    share: float
    verses: Indices


def with_passages(asked: Asked, hits: Hits, evidence: Evidence) -> Hits:
    """The verses of each run, in place of whatever they were found as on their own."""
    unquoted = hits.best(len(asked.queries)) < Match.exact
    seeds = np.maximum(evidence.source_sequence, evidence.sequence) >= 0.5
    seeds &= (asked.queries.quotable & unquoted)[hits.texts] & (ranks(hits.texts) < SEEDS)
    kept, added = np.ones(len(hits.texts), np.bool_), {}
    for pair in np.flatnonzero(seeds).tolist():
        text = hits.texts[pair]
        if text not in added and (run := _run_around(asked, text, hits.rows[pair])):
            kept[hits.of(text)] = ~np.isin(hits.rows[hits.of(text)], run.verses)
            added[text] = own = hits.take(np.full(len(run.verses), pair))
            own.matches[:], own.shares[:], own.rows[:] = run
            own.runs_on[:], own.precedence[:] = True, -2
    return Hits.joined([hits.take(kept), *added.values()])


def _run_around(asked: Asked, text: int, verse: int) -> Run | None:
    surahs = asked.index.surahs
    assert surahs is not None
    rows = np.flatnonzero(surahs == surahs[verse])
    wordings = asked.index.wordings.take(rows)
    starts, reach = offsets_of(lengths_of(wordings)), len(asked.wholes[text])
    place = verse - rows[0]
    near = (starts[1:] > starts[place] - reach) & (starts[:-1] < starts[place + 1] + reach)
    rows, wordings = rows[near], [wordings[i] for i in np.flatnonzero(near)]
    run = _quoted(asked, text, wordings) or _close(asked, text, wordings)
    return run._replace(verses=rows[run.verses]) if run and len(run.verses) > 1 else None


def _quoted(asked: Asked, text: int, wordings: list[str]) -> Run | None:
    joined = "".join(wordings)
    for said in (asked.wholes[text], asked.wordings[text]):
        if said in joined:
            verses = np.unique(Codes.of(wordings).rows[joined.index(said) :][: len(said)])
            return Run(quotation(said, joined, negations_in(asked.index.alphabet)), 1, verses)
    return None


def _close(asked: Asked, text: int, wordings: list[str]) -> Run | None:
    weighted = asked.index.alphabet.weighted(asked.index.stems(wordings))
    said, joined = asked.weighted[text], "".join(weighted)
    long = asked.queries.terms[text] >= FEWEST_TERMS
    if not long or LCSseq.similarity(said, joined) < CLOSE * len(said):
        return None
    found = best_window(said, joined)
    if found.share < CLOSE:
        return None
    # The window is as long as the text, so it may overhang a verse that is not quoted.
    inside = np.bincount(Codes.of(weighted).rows[found.start : found.end])
    quoted = inside >= np.minimum(lengths_of(weighted)[: len(inside)] / 2, (1 - CLOSE) * len(said))
    return Run(Match.variant, found.share, np.flatnonzero(quoted))
