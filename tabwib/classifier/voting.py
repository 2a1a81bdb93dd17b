"""Letting a short saying's sources help its topic."""

from dataclasses import replace

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.parts import Parts, route_of
from tabwib.classifier.sources import are_sayings
from tabwib.corpora.names import TOPICS
from tabwib.models.interface import Rows, Scorer, Scores
from tabwib.models.linear import Linear


def votes_for(parts: Parts, rows: Rows) -> tuple[Indices, Floats, Mask]:
    """The rows that are sayings, what their sources add to each label, and whose source is sure.

    A row in several languages is a saying if it is one in each, and they share its vote.
    """
    texts = {code: texts for code, texts in rows.texts.items() if code in parts.sources}
    shorts = [are_sayings(own.tokens_in(code), code) for code, own in texts.items()]
    sayings = np.flatnonzero(np.all(shorts, axis=0) if shorts else [])
    if len(sayings) and len(parts.labels) > len(TOPICS):
        # No compiler could vote for a topic that an editor added, so none may vote against it.
        scorer = parts.scorer(route_of(rows.texts))
        own = scorer.score(rows.take(sayings).padded(scorer.languages))
        sayings = sayings[~own.chosen[:, len(TOPICS) :].any(axis=1)]
    if not len(sayings):
        return sayings, np.zeros((0, len(parts.labels)), np.float32), np.zeros(0, np.bool_)
    found = [parts.sources[x].votes(texts[x].take(sayings), len(parts.labels)) for x in texts]
    votes, sure = zip(*found, strict=True)
    return sayings, np.mean(votes, axis=0), np.any(sure, axis=0)


def with_votes(parts: Parts, scorer: Scorer, rows: Rows, own: Scores) -> tuple[Scores, Mask]:
    """The scores that the words gave, revised, and which rows were found in the corpus."""
    found = np.zeros(len(rows), np.bool_)
    sayings, votes, found[sayings] = votes_for(parts, rows)
    if not len(sayings) or not isinstance(scorer, Linear):
        return own, found
    revised = scorer.score(rows.take(sayings).padded(scorer.languages), votes)
    probabilities, chosen = own.probabilities.copy(), own.chosen.copy()
    probabilities[sayings], chosen[sayings] = revised.probabilities, revised.chosen
    return replace(own, probabilities=probabilities, chosen=chosen), found
