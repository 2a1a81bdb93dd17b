"""Fit a `Lexicon`: ridge regression over the TF-IDF of one language's subwords and phrases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csc_array, csr_array

from tabwib.arrays import Floats, Indices, Keys
from tabwib.features.idf import Idf
from tabwib.features.subwords import CharNgrams
from tabwib.features.vocabulary import count_words
from tabwib.features.word_ngrams import WordNgrams
from tabwib.languages.registry import Language
from tabwib.models.component import Evidence, Problem
from tabwib.models.interface import Rows
from tabwib.models.lexicon import Lexicon, SubwordWeights, Weights, norms, sqrt_tf, squared_norms_of
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.ridge import solve, solve_primal
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tabwib.text.words import Words

# From each of these numbers of texts, a phrase needs one text more to be worth its memory.
MANY_TEXTS = (2_000, 50_000, 70_000)
PRIMAL_FROM = 15_000
# Times the first fit's penalty.
FINE_TUNING_PENALTY = 3
# Above 1, rare words count for still more than IDF makes them.
IDF_POWER = 1.2
_COMMON = 50


def fit_lexicon(
    language: Language,
    settings: LinearSettings,
    rows: Rows,
    problem: Problem,
    fine_tuning: Floats | None = None,
) -> tuple[Lexicon, Evidence]:
    """A `Learner`, once it is given its language and settings.

    `fine_tuning` weighs the rows for a second, gentler fit, to what the first one left of them.
    """
    design = DesignMatrix.of(rows.written_in(language), language, settings)
    weights, penalty = problem.weights, 1 / settings.strength
    centred = problem.soft_targets - np.average(problem.soft_targets, axis=0, weights=weights)
    fit: Callable[..., Floats]
    scores_of: Callable[[Floats], Floats]
    if len(weights) < PRIMAL_FROM:
        fit, scores_of, size = partial(solve, design.kernel), design.kernel, len(weights)
    else:
        fit, scores_of, size = partial(solve_primal, design), design.times, design.features
    out_of_fold = np.zeros(centred.shape, np.float32)
    nothing = np.broadcast_to(np.float32(0), (size, centred.shape[1]))

    def tuned(solution: Floats, seen: Floats) -> Floats:
        if fine_tuning is None:
            return solution
        left, again = centred - scores_of(solution), fine_tuning * (seen > 0)
        left -= np.average(left, axis=0, weights=again)
        return solution + fit(left, again, FINE_TUNING_PENALTY * penalty, nothing)

    solution: Floats = nothing
    for fold in problem.folds:
        # Each fold starts afresh: the last one's solution has seen its rows.
        seen = problem.weights_outside(fold)
        solution = fit(centred, seen, penalty, nothing)
        out_of_fold[fold] = scores_of(tuned(solution, seen))[fold]
    solution = tuned(fit(centred, weights, penalty, solution), weights)
    lexicon = design.lexicon(solution) if len(weights) < PRIMAL_FROM else design.weighted(solution)
    return lexicon, Evidence(out_of_fold, design.lengths > 0, design.lengths)


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    """X = [by_word · by_subword, by_phrase], texts by features, and what its columns stand for.

    It is kept as a product, so that character n-grams are counted once per word.
    """

    by_word: csc_array
    by_subword: csr_array
    by_phrase: csc_array
    lengths: Indices
    preparation: Preparation
    char_ngrams: CharNgrams
    word_ngrams: WordNgrams
    words: Words
    subword_keys: Keys
    subword_idf: Floats
    phrase_keys: Keys
    phrase_idf: Floats
    corpus: Idf | None = None

    @classmethod
    def of(
        cls, texts: Texts, language: Language, settings: LinearSettings, corpus: Idf | None = None
    ) -> "DesignMatrix":
        preparation = Preparation(language, drop_chain=settings.drop_chain, drop_stop_words=False)
        char_ngrams = CharNgrams(language, settings.gram_sizes)
        word_ngrams = WordNgrams(settings.longest_run, settings.reach)
        tokens = preparation.kept(texts).in_key_order()
        counts, subwords = count_words(tokens), char_ngrams.subwords(tokens.words)

        # The sum of its words' document frequencies stands in for a subword's, which costs more.
        subword_df = subwords.shares.sign().T @ np.diff(counts.indptr)
        subword_idf = _idf(np.append(subword_df, 0), len(texts))
        if corpus:
            subword_idf[:-1] = corpus.of(subwords.keys)
        shrink = 1 / norms(counts, squared_norms_of(subwords.shares, subword_idf[:-1]))

        phrase_keys, phrases = word_ngrams.count(tokens, subwords.stems)
        phrase_df = np.diff(phrases.indptr)
        kept = np.flatnonzero(phrase_df > np.searchsorted(MANY_TEXTS, len(texts), side="right"))
        phrase_idf = settings.phrase_weight * _idf(phrase_df[kept], len(texts))

        as_they_are = np.ones(len(tokens.words), np.float32)
        return cls(
            _scaled(sqrt_tf(counts), shrink, as_they_are),
            _scaled(subwords.shares, as_they_are, subword_idf[:-1]).tocsr(),
            _scaled(sqrt_tf(phrases[:, kept]), shrink, phrase_idf),
            *(tokens.lengths, preparation, char_ngrams, word_ngrams, tokens.words),
            *(subwords.keys, subword_idf, phrase_keys[kept], phrase_idf, corpus),
        )

    @property
    def features(self) -> int:
        return len(self.subword_keys) + len(self.phrase_keys)

    def times(self, coefficients: Floats) -> Floats:
        of_subwords, of_phrases = np.split(coefficients, [len(self.subword_keys)])
        sums = self.by_word @ (self.by_subword @ of_subwords) + self.by_phrase @ of_phrases
        return np.asarray(sums)

    def transposed_times(self, by_row: Floats) -> Floats:
        return np.vstack([self.by_subword.T @ (self.by_word.T @ by_row), self.by_phrase.T @ by_row])

    def diagonal(self, weights: Floats) -> Floats:
        """Of Xᵀ W X, as if no two words of a text shared a subword."""
        of_subwords = self.by_subword.power(2).T @ (self.by_word.power(2).T @ weights)
        return np.concatenate([of_subwords, self.by_phrase.power(2).T @ weights])

    def kernel(self, duals: Floats) -> Floats:
        """X Xᵀ duals."""
        return self.times(self.transposed_times(duals))

    def gram(self) -> Floats:
        """X Xᵀ itself, which is quicker than `kernel` for up to a few thousand texts."""
        by_subword = csr_array(self.by_word) @ self.by_subword
        # The common subwords make most of the products, and a dense matrix does those faster.
        common = np.bincount(by_subword.indices, minlength=by_subword.shape[1]) > _COMMON
        dense, rare = by_subword[:, common].toarray(), by_subword[:, ~common]
        sparse = rare @ rare.T + self.by_phrase @ self.by_phrase.T
        return np.asarray(dense @ dense.T + sparse.toarray(), np.float32)

    def lexicon(self, duals: Floats) -> Lexicon:
        """The weights that give each text the scores `kernel(duals)`."""
        return self.weighted(self.transposed_times(duals))

    def weighted(self, coefficients: Floats) -> Lexicon:
        """Those that give it `times(coefficients)`. It overwrites them."""
        of_subwords, of_phrases = np.split(coefficients, [len(self.subword_keys)])
        of_subwords *= self.subword_idf[:-1, None]
        of_phrases *= self.phrase_idf[:, None]
        weights = Weights.rounded(self.subword_keys, of_subwords)
        subwords = SubwordWeights(self.char_ngrams, weights, self.subword_idf, self.corpus)
        words = subwords.describe(self.words)
        return Lexicon(
            preparation=self.preparation,
            ngrams=self.word_ngrams,
            subwords=subwords,
            phrases=Weights.rounded(self.phrase_keys, of_phrases),
            words=Weights.rounded(self.words.keys, words.weights),
            stems=words.stems,
            squared_norms=words.squared_norms,
        )


def _idf(df: Indices, texts: int) -> Floats:
    smooth = np.log((texts + 1) / (np.minimum(df, texts) + 1)) + 1
    return np.asarray(smooth**IDF_POWER, np.float32)


def _scaled(matrix: csc_array, by_row: Floats, by_column: Floats) -> csc_array:
    """diag(by_row) · matrix · diag(by_column)."""
    data = matrix.data * by_row[matrix.indices] * np.repeat(by_column, np.diff(matrix.indptr))
    return csc_array((data, matrix.indices, matrix.indptr), matrix.shape)
