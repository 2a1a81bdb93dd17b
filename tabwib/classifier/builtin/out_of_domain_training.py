"""Fit the out-of-domain detector on a corpus and a few unrelated sentences."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

import numpy as np
from sklearn.linear_model import LogisticRegression

from tabwib.arrays import Indices, offsets_of, ranges
from tabwib.classifier.out_of_domain import BAND_STARTS, BANDS, STOP_BAND, DomainDetector
from tabwib.languages.registry import Language
from tabwib.splits.protocols import grouped_folds
from tabwib.text.chain import in_matn
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens, encode
from tabwib.text.words import Words

LONGEST_SNIPPET = 15
# Each row's weight, which is the inverse of the penalty.
STRENGTH = 0.2
# The share of held-out snippets that each end of the bar refuses.
STRICT_SHARE, LENIENT_SHARE = 0.03, 0.003


def fit_detector(
    own: Tokens, groups: Indices, related: Sequence[Tokens], language: Language
) -> DomainDetector:
    """Learn from the model's `own` corpus. The words of `related` ones count as usual too.

    The weights and the bar come from groups whose words were left out of the counts, so they hold
    for texts that the corpus lacks.
    """
    held_out = grouped_folds(groups, 5, seed=0) == 4
    trial = _counted([own.take(np.flatnonzero(~held_out)), *related], language)
    whole = own.take(np.flatnonzero(held_out))
    bodies = whole.keep(in_matn(whole, language))
    snippets = trial.profile(_snippets(bodies))
    on_subject = np.vstack([trial.profile(bodies), snippets])
    off_subject = trial.profile(Texts(unrelated_sentences(language)).tokens_in(language))
    targets = np.repeat([True, False], [len(on_subject), len(off_subject)])
    regression = LogisticRegression(class_weight="balanced", max_iter=1000)
    regression.fit(np.vstack([on_subject, off_subject]), targets, np.full(len(targets), STRENGTH))
    trial = replace(trial, weights=regression.coef_[0], bias=float(regression.intercept_[0]))
    strict, lenient = np.quantile(trial.typicality(snippets), [STRICT_SHARE, LENIENT_SHARE])
    final = _counted([own, *related], language)
    return replace(final, weights=trial.weights, bias=trial.bias, strict=strict, lenient=lenient)


def unrelated_sentences(language: Language) -> list[str]:
    text = files(__package__).joinpath("unrelated", f"{language}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def _counted(corpora: Sequence[Tokens], language: Language) -> DomainDetector:
    corpora = [tokens.compact() for tokens in corpora]
    spelt, places = encode([word for tokens in corpora for word in tokens.words])
    words = Words(spelt)
    counts = np.bincount(places, np.concatenate([np.bincount(tokens.ids) for tokens in corpora]))
    stems, stem_of = np.unique(words.stem_keys(language), return_inverse=True)
    stem_bands = np.digitize(np.bincount(stem_of, counts), BAND_STARTS).astype(np.uint8)
    bands = np.column_stack([np.digitize(counts, BAND_STARTS), stem_bands[stem_of]])
    bands[words.places_in(stop_words(language)) >= 0] = STOP_BAND
    keys, order = np.unique(words.keys, return_index=True)
    word_bands = bands[order].astype(np.uint8)
    return DomainDetector(language, keys, word_bands, stems, stem_bands, np.zeros(2 * BANDS))


def _snippets(tokens: Tokens) -> Tokens:
    """A random run of a few words from each text, to stand for a short saying."""
    random = np.random.default_rng(0)
    lengths = np.minimum(random.integers(1, LONGEST_SNIPPET + 1, len(tokens)), tokens.lengths)
    starts = tokens.offsets[:-1] + random.integers(0, tokens.lengths - lengths + 1)
    return Tokens(tokens.words, tokens.ids[ranges(starts, lengths)], offsets_of(lengths))
