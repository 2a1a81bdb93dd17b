"""How each part of a built-in model is made from the corpora."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Indices, indicators
from tabwib.cache.corpora import collections_table, corpus_table
from tabwib.cache.parts import cached
from tabwib.cache.recipe import recipe
from tabwib.classifier.books import BookClassifier
from tabwib.classifier.builtin.corpus_rows import CorpusRows, corpus_rows
from tabwib.classifier.builtin.out_of_domain_training import fit_detector
from tabwib.classifier.builtin.plans import BUILT_IN, BuiltIn, Scripture
from tabwib.classifier.out_of_domain import DomainDetector
from tabwib.corpora.collections import keys_for
from tabwib.corpora.themes import with_themes
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.component import Fitted, Problem
from tabwib.models.interface import Rows
from tabwib.models.lexicon_training import fit_lexicon
from tabwib.models.linear import Linear
from tabwib.models.linear_training import LexiconLearner, fit_linear, pose, stack
from tabwib.models.order_labelling import Ordered
from tabwib.models.self_training import ORIGINAL, PseudoLabelled
from tabwib.progress import say
from tabwib.splits.cleaning import texts_of
from tabwib.store import Saved


@dataclass(frozen=True, eq=False)
class OrderLabels(Saved):
    """The fields of `PseudoLabelled` that take long to work out."""

    labels: Indices
    same_report: Indices


def lexicon(name: str, language: Language) -> Fitted:
    whole = corpus_rows(BUILT_IN[name].scripture)
    more = _more_hadith(whole) if name == "topics" else None
    say(f"Training the {name} model for {RECORDS[language].name}. This happens only once.")
    taught, problem, learn = _posed(whole.in_only(language), name, more)
    return Fitted(*learn(language, BUILT_IN[name].settings, Rows(taught.texts), problem))


def head(name: str, fitted: Sequence[Fitted]) -> Linear:
    """The scorer of these lexicons, less the lexicons themselves, which other scorers share."""
    plan = BUILT_IN[name]
    return replace(
        _stacked(plan, fitted, _posed(corpus_rows(plan.scripture).in_only(), name)[1]),
        components=(),
    )


def fit_scorer(
    whole: CorpusRows, name: str, languages: list[Language], more: PseudoLabelled | None = None
) -> Linear:
    """Fit a built-in model's scorer afresh, on those of the rows that have labels."""
    plan, (taught, problem, learn) = BUILT_IN[name], _posed(whole.in_only(*languages), name, more)
    rows = Rows(taught.texts)
    fitted = [Fitted(*learn(code, plan.settings, rows, problem)) for code in languages]
    return _stacked(plan, fitted, problem)


def ordered_hadith(filed: CorpusRows) -> Ordered:
    return Ordered.of(collections_table(keys_for("ordered")), filed.texts[ORIGINAL])


def _more_hadith(filed: CorpusRows) -> PseudoLabelled:
    ordered = ordered_hadith(filed)

    def label() -> OrderLabels:
        say("Labelling seven more collections by the order of their hadith.")
        labels, _ = ordered.labelled_by(fit_scorer(filed, "topics", [ORIGINAL]))
        return OrderLabels(labels, ordered.same_report)

    found = cached("order-labels", recipe(BUILT_IN["topics"]), label, OrderLabels)
    return ordered.pseudo_labelled(found.labels, found.same_report)


def _posed(
    whole: CorpusRows, name: str, more: PseudoLabelled | None = None
) -> tuple[CorpusRows, Problem, LexiconLearner]:
    plan, labelled = BUILT_IN[name], _labels(name, whole)
    rows = np.flatnonzero([bool(labels) for labels in labelled])
    taught, targets = whole.take(rows), indicators(labelled, plan.labels)[rows]
    ties = taught.groups, taught.pairs(), taught.pairs("same_report")
    learn = more.beside(rows, rows[:0]).fit_lexicon if more else fit_lexicon
    return taught, pose(targets, plan.multi_label, plan.settings, *ties), learn


def _stacked(plan: BuiltIn, fitted: Sequence[Fitted], problem: Problem) -> Linear:
    # Some hadith have no Urdu, and would teach the calibration that short texts say nothing.
    written = np.all([one.out_of_fold.known for one in fitted], axis=0)
    problem = replace(problem, folds=[fold & written for fold in problem.folds])
    pairs = [(one.component, one.out_of_fold) for one in fitted]
    return stack(pairs, problem, plan.labels, plan.multi_label)


def books(plan: BuiltIn, language: Language) -> BookClassifier:
    hadith = corpus_rows("hadith")
    say(f"Learning Bukhari's books in {RECORDS[language].name}.")
    return fit_books(hadith, language, plan)


def fit_books(hadith: CorpusRows, language: Language, plan: BuiltIn) -> BookClassifier:
    """Learn to tell apart those of Bukhari's books that share a topic."""
    books = hadith.books()
    about = zip(*map(hadith.column, ("topic", "book_en", "book_ar")), strict=True)
    filed = {
        book: row
        for book, row in zip(books, about, strict=True)
        if book.startswith("bukhari:") and row[0]
    }
    in_topic = Counter(topic for topic, _, _ in filed.values())
    rivals = tuple(book for book in filed if in_topic[filed[book][0]] > 1)
    written = hadith.texts[language].tokens_in(language).lengths > 0
    rows = np.flatnonzero(np.isin(books, rivals) & written)
    taught, targets = (
        hadith.in_only(language).take(rows),
        indicators([[books[i]] for i in rows], rivals),
    )
    own = Rows({language: taught.texts[language]})
    linear = fit_linear(own, targets, rivals, False, plan.settings, taught.groups, taught.pairs())
    topics, english, arabic = zip(*map(filed.get, dict.fromkeys([*rivals, *filed])), strict=True)
    return BookClassifier(linear, english, arabic, np.array([plan.labels.index(t) for t in topics]))


def detector(scripture: Scripture, language: Language) -> DomainDetector:
    return fit_corpus_detector(corpus_rows(scripture), scripture, language)


def fit_corpus_detector(
    own: CorpusRows, scripture: Scripture, language: Language
) -> DomainDetector:
    """The verses are too few to show every word that another translation of them may use."""
    hadith = texts_of(corpus_table("hadith")) if scripture == "quran" else {}
    related = [hadith[language].tokens_in(language)] if language in hadith else []
    tokens = own.texts[language].tokens_in(language)
    rows = np.flatnonzero(tokens.lengths)
    return fit_detector(tokens.take(rows), own.groups[rows], related, language)


def _labels(name: str, rows: CorpusRows) -> list[list[str]]:
    if name == "themes":
        themes = with_themes(rows.table, corpus_table("themes"))["labels"].to_pylist()
        return [labels or [] for labels in themes]
    column = {"topics": "topic", "revelation": "revelation"}[name]
    return [[label] if label else [] for label in rows.column(column)]
