"""Train a classifier on the user's own labels, and say honestly how good it is."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

import numpy as np

from tabwib.arrays import Indices, indicators
from tabwib.classifier.classifier import Classifier, TextsLike, as_texts
from tabwib.classifier.parts import Parts, every_route
from tabwib.classifier.training.assessing import assess
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.mixing import languages_of, spread
from tabwib.classifier.training.report import Report
from tabwib.errors import InputError
from tabwib.languages.registry import Language, require_language
from tabwib.models.interface import Rows, Scorer
from tabwib.models.linear_settings import DEFAULT, LinearSettings
from tabwib.store import column_hashes
from tabwib.tables.given_labels import Labels, label_lists
from tabwib.text.texts import Texts
from tabwib.version import __version__
from tabwib.wording import listed, under

FEWEST_EXAMPLES = 3


@dataclass(frozen=True)
class Trained:
    """The classifier, refitted on every row, and its scores from before that."""

    classifier: Classifier
    report: Report


def train(
    texts: TextsLike | Mapping[Language, TextsLike],
    labels: Iterable[Labels],
    *,
    language: Language | None = None,
    source: Mapping[str, str] | None = None,
    settings: LinearSettings = DEFAULT,
    seed: int = 0,
) -> Trained:
    """Learn `labels`: for each text one label, several, or none, in which case it is skipped.

    `texts` is one column in any of the languages, or in a mix of them. It may instead map
    languages to columns that translate each other. `source` is saved with the model, to say where
    the data came from. `seed` deals the rows into folds.
    """
    given = _columns(texts, language)
    named = [sorted(row) for row in label_lists(labels)]
    if any(len(column) != len(named) for column in given.values()):
        sizes = " and ".join(str(len(column)) for column in given.values())
        raise InputError(f"There are {sizes} texts but {len(named)} rows of labels.")
    worded = np.any([column.tokens_in(code).lengths > 0 for code, column in given.items()], axis=0)
    kept = np.flatnonzero(worded & np.array([bool(row) for row in named], np.bool_))
    used = [named[row] for row in kept]
    names = tuple(sorted({name for row in used for name in row}))
    targets = indicators(used, names)
    _require_enough(names, targets.sum(axis=0))
    multi_label = any(len(row) > 1 for row in used)
    examples = LabelledRows.of(Rows(given).take(kept), targets, names, multi_label)
    report = assess(examples, settings, seed, skipped=len(named) - len(kept))
    about = {
        "tabwib": __version__,
        "parameters": {**asdict(settings), "seed": seed},
        "data": {**(source or {}), **_hashes(examples.rows, used)},
        "report": report.to_json(),
    }
    parts = _fit_parts(examples, settings, parallel=isinstance(texts, Mapping))
    return Trained(Classifier("trained", parts, json.loads(json.dumps(about))), report)


def _columns(
    texts: TextsLike | Mapping[Language, TextsLike], language: Language | None
) -> dict[Language, Texts]:
    if isinstance(texts, Mapping):
        for name in list(texts) or [None]:
            require_language(name)
        return {name: as_texts(texts[name]) for name in sorted(texts)}
    column = as_texts(texts)
    if language:
        require_language(language)
    return spread(column, (language,) if language else languages_of(column))


def _require_enough(labels: tuple[str, ...], counts: Indices) -> None:
    if len(labels) < 2:
        found = f"only {labels[0]!r}" if labels else "no row with both a text and a label"
        raise InputError(f"Training needs two labels or more, and there is {found}.")
    if rare := listed(under(FEWEST_EXAMPLES, dict(zip(labels, counts, strict=True)))):
        raise InputError(
            f"Too few examples of {rare}. Each label needs at least {FEWEST_EXAMPLES}: "
            "add rows, merge it with another, or clear it."
        )


def _fit_parts(examples: LabelledRows, settings: LinearSettings, parallel: bool) -> Parts:
    languages = [name for name in examples.rows.texts if examples.written_in(name).any()]
    scorers: dict[str, Scorer] = {"all": examples.fit(settings, reading=languages).suggesting()}
    routes = dict.fromkeys(every_route(languages) if parallel else languages, "all")
    # A scorer that always saw translations side by side would be too unsure of one alone.
    for name in languages if parallel and len(languages) > 1 else ():
        scorers[name] = examples.fit(settings, examples.written_in(name), [name]).suggesting()
        routes[name] = name
    vocabularies = {
        name: np.unique(examples.rows.texts[name].tokens_in(name).compact().words.keys)
        for name in languages
    }
    return Parts(examples.labels, examples.multi_label, routes, scorers, vocabularies)


def _hashes(rows: Rows, labels: list[list[str]]) -> dict[str, str]:
    columns = {f"texts_{name}": texts.raw.to_pylist() for name, texts in rows.texts.items()}
    hashes = column_hashes({**columns, "labels": labels})
    return {f"{name}_sha256": digest for name, digest in hashes.items()}
