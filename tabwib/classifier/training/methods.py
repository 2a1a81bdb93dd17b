"""The ways to train, the choice between them, and the parts of the model that each makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

import numpy as np

from tabwib.classifier.parts import Parts, every_route, languages_in
from tabwib.classifier.training.adjusting import Adjustment
from tabwib.classifier.training.assessing import SCARCE, Fitted, Fold, HeldOut, beside
from tabwib.classifier.training.corpus import corpus_features, has_corpus, look_like_hadith
from tabwib.classifier.training.decisions import with_decisions
from tabwib.classifier.training.from_scratch import fit_from_scratch
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.names import unknown_names
from tabwib.classifier.training.own_topics import OwnTopics
from tabwib.classifier.training.report import Method
from tabwib.errors import DownloadError, InputError
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.interface import Rows, Scorer
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.tables.labelled_rows import FEWEST_EXAMPLES

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Job:
    examples: LabelledRows
    unlabelled: Rows
    parallel: bool
    """Whether the languages' columns translate each other."""
    folds: list[Fold]
    settings: LinearSettings

    def languages(self, labelled_only: bool = False) -> list[Language]:
        every = [self.examples.rows, *([] if labelled_only else [self.unlabelled])]
        found = [code for code in every[0].texts if any(x.fits([code]).any() for x in every)]
        if not found:
            raise InputError("None of the texts has words in a language that the model reads.")
        return found

    def routes(self, languages: Sequence[Language]) -> list[str]:
        return every_route(languages) if self.parallel else list(languages)


@dataclass(frozen=True, eq=False)
class Made:
    method: Method
    parts: Parts
    held_out: dict[str, HeldOut]
    notes: list[str] = field(default_factory=list)


def is_adjustable(parts: Parts) -> bool:
    """A built-in model is, and is not loaded to find that out."""
    scorers = parts.scorers.values() if isinstance(parts.scorers, dict) else ()
    return not parts.reads_neighbours and all(isinstance(one, Linear) for one in scorers)


def adjusted(job: Job, start: Parts) -> Made:
    """It holds all that it needs of `start`: of a built-in model, just these texts' languages."""
    given = job.routes(job.languages())
    routes = [route for route in given if route in start.routes]
    if not routes:
        raise InputError(f"The model reads {', '.join(start.routes)}, not {', '.join(given)}.")
    routes = list(start.routes) if isinstance(start.scorers, dict) else routes
    adjustment = Adjustment(job.examples, job.unlabelled, job.folds, job.settings)
    fitted = {route: adjustment.fit(route, cast(Linear, start.scorer(route))) for route in routes}
    languages = sorted({code for route in routes for code in languages_in(route)})

    def own(parts: Mapping[Language, T]) -> dict[Language, T]:
        return {code: parts[code] for code in languages if code in parts}

    parts = replace(
        _parts(fitted),
        vocabularies=own(start.vocabularies),
        detectors=own(start.detectors),
        books=own(start.books),
        sources=own(start.sources),
        verses=own(start.verses),
    )
    return Made("adjusted", parts, _held_out({x: fitted[x] for x in routes if x in given}))


def learnt(job: Job, described: Mapping[str, str], as_decisions: bool) -> Made:
    """`as_decisions` makes each labelled text get its own labels from then on."""
    examples, notes = job.examples, []
    with_corpus = bool(described) or look_like_hadith(Rows.joined([examples.rows, job.unlabelled]))
    try:
        readable = [code for code in job.languages() if with_corpus and has_corpus(code)]
        with_corpus = bool([corpus_features(code) for code in readable])
    except DownloadError as error:
        if not len(examples.rows):
            raise
        with_corpus = False
        notes.append(f"Trained without the corpus, which would give a better model. {error}")
    languages = job.languages(labelled_only=not (with_corpus or described))
    routes = job.routes(languages)
    if with_corpus or described or _is_thin(examples, languages):
        own = OwnTopics(examples, job.unlabelled, described, job.folds, job.settings, with_corpus)
        together = [[route] for route in routes] if job.parallel else [routes]
        fitted = {route: one for some in together for route, one in own.fit(some).items()}
    else:
        read = replace(examples, rows=examples.rows.padded(languages))
        fitted = fit_from_scratch(read, routes, job.folds, job.settings)
    notes += _untested(fitted)
    notes += unknown_names(examples, described, languages) if with_corpus else []
    if as_decisions:
        fitted = {route: with_decisions(one, examples, route) for route, one in fitted.items()}
    seen = Rows.joined([examples.rows, job.unlabelled]) if with_corpus else examples.rows
    vocabularies = {
        code: np.unique(seen.texts[code].tokens_in(code).compact().words.keys) for code in languages
    }
    parts = replace(_parts(fitted), vocabularies=vocabularies)
    return Made("with_corpus" if with_corpus else "from_scratch", parts, _held_out(fitted), notes)


def learnt_again(job: Job, described: Mapping[str, str], start: Parts) -> Made:
    """For a model of a list whose every example is here. That does better than adjusting it."""
    made = learnt(job, described, as_decisions=True)
    held_out = {
        route: beside(held, cast(Linear, start.scorer(route)), job.examples, route)
        for route, held in made.held_out.items()
    }
    return replace(made, held_out=held_out)


def _is_thin(examples: LabelledRows, languages: Sequence[Language]) -> bool:
    """Whether a label needs its name as an example, or a language a calibration of its own."""
    counts = [examples.written_in(code).sum() for code in languages]
    rarest = examples.targets.sum(axis=0).min()
    return bool(rarest < FEWEST_EXAMPLES or min(counts) < SCARCE <= max(counts))


def _untested(fitted: Mapping[str, Fitted]) -> list[str]:
    untested = [RECORDS[x].name for x, one in fitted.items() if x in RECORDS and one.marks_all]
    note = (
        f"Too few rows in {' or '.join(untested)} have labels to test on, so every answer there is "
        "marked for review. Check a few rows of each topic, and train on them."
    )
    return [note] if untested else []


def _parts(fitted: Mapping[str, Fitted]) -> Parts:
    scorers: dict[str, Scorer] = {route: one.scorer for route, one in fitted.items()}
    first = next(iter(scorers.values()))
    return Parts(first.labels, first.multi_label, {route: route for route in scorers}, scorers)


def _held_out(fitted: Mapping[str, Fitted]) -> dict[str, HeldOut]:
    return {route: one.held_out for route, one in fitted.items()}
