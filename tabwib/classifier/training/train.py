"""Train a classifier on the user's own labels, and say honestly how good it is."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np

from tabwib.arrays import indicators
from tabwib.classifier.classifier import Classifier, TextsLike
from tabwib.classifier.loading import lineage
from tabwib.classifier.training import methods
from tabwib.classifier.training.assessing import assess, folds_of
from tabwib.classifier.training.decisions import as_remembered, remembered
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.mixing import by_language
from tabwib.classifier.training.report import Report
from tabwib.errors import InputError, LimitError
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.interface import Rows
from tabwib.models.linear_settings import DEFAULT, LinearSettings
from tabwib.store import column_hashes
from tabwib.tables.given_labels import Labels, label_lists
from tabwib.version import __version__
from tabwib.wording import counted

# More than this, and the column is surely not one of topics: an id, say.
MOST_LONE_LABELS = 500


@dataclass(frozen=True)
class Trained:
    """The classifier, refitted on every row, and its scores from before that."""

    classifier: Classifier
    report: Report


def train(
    texts: TextsLike | Mapping[Language, TextsLike],
    labels: Iterable[Labels] | None = None,
    *,
    base: Classifier | None = None,
    topics: Mapping[str, str] | Iterable[str] | None = None,
    language: Language | None = None,
    source: Mapping[str, str] | None = None,
    settings: LinearSettings = DEFAULT,
    seed: int = 0,
) -> Trained:
    """Learn `labels`: for each text one label, several, or none.

    `texts` is one column in any of the languages, or in a mix of them. It may instead map
    languages to columns that translate each other. With a `base`, the labels are corrections to
    that model. `topics` names labels that need no row, or maps them to descriptions. `source` is
    saved with the model, to say where the data came from. `seed` deals the rows into folds.
    """
    if base and topics is not None:
        raise InputError("Give a model to start from, or a list of topics, but not both.")
    start = base.parts if base and methods.is_adjustable(base.parts) else None
    rows = by_language(texts, language, start)
    named = [[]] * len(rows) if labels is None else [sorted(row) for row in label_lists(labels)]
    if len(rows) != len(named):
        raise InputError(f"There are {len(rows)} texts but {len(named)} rows of labels.")
    labelled = np.array([bool(row) for row in named], np.bool_)
    kept = np.flatnonzero(rows.worded() & labelled)
    used, described = [named[row] for row in kept], _described(topics)
    known = start.labels if start else ()
    names = (*known, *sorted({name for row in [*used, described] for name in row} - set(known)))
    _require_sensible(names, used)
    multi_label = bool(start and start.multi_label) or any(len(row) > 1 for row in used)
    examples = LabelledRows.of(rows.take(kept), indicators(used, names), names, multi_label)
    unlabelled = rows.take(np.flatnonzero(rows.worded() & ~labelled))

    folds, parallel = folds_of(examples, seed), isinstance(texts, Mapping)
    job = methods.Job(examples, unlabelled, parallel, folds, settings)
    if base and start and _repeats_all_of(base, job, used):
        described = base.about["topics"]
        made = methods.learnt_again(job, described, start)
    elif start:
        made = methods.adjusted(job, start)
    else:
        made = methods.learnt(job, described, as_decisions=bool(base or described))
    if base and not start:
        made.notes.append(f"{base.name} cannot be adjusted, so the model knows only these rows.")
    if base and start and (unread := int(labelled.sum()) - len(kept)):
        languages = " or ".join(RECORDS[code].name for code in base.languages)
        made.notes.append(
            f"Left out {counted(unread, 'labelled row')} with no words in {languages}, "
            f"which is all that {base.name} reads."
        )
    report = assess(examples, folds, made.held_out, skipped=len(named) - len(kept))
    report = replace(report, notes=(*report.notes, *made.notes), method=made.method)
    about = {
        "tabwib": __version__,
        "parameters": {**asdict(settings), "seed": seed},
        "data": {**(source or {}), **_hashes(examples.rows, used)},
        "report": report.to_json(),
        **({"topics": described} if described else {}),
        **({"started_from": base.name, "ancestors": lineage(base.about)} if base else {}),
    }
    return Trained(Classifier("trained", made.parts, json.loads(json.dumps(about))), report)


def _repeats_all_of(base: Classifier, job: methods.Job, labels: list[list[str]]) -> bool:
    """Whether `base` was made of a list of topics, and of no text or language that `job` lacks."""
    if "topics" not in base.about or set(job.routes(job.languages())) != set(base.parts.routes):
        return False
    given = as_remembered(base.parts, job.examples.rows, labels)
    return remembered(base.parts).keys() <= given.keys()


def _described(topics: Mapping[str, str] | Iterable[str] | None) -> dict[str, str]:
    if isinstance(topics, str):
        raise InputError("Give a list of topics, not one string.")
    given = (
        topics if isinstance(topics, Mapping) else dict.fromkeys(() if topics is None else topics)
    )
    return {
        name: str(description or "")
        for cleaned, description in zip(label_lists(given), given.values(), strict=True)
        for name in cleaned
    }


def _require_sensible(labels: tuple[str, ...], rows: list[list[str]]) -> None:
    if len(labels) < 2:
        found = f"only {labels[0]!r}" if labels else "no row with both a text and a label"
        raise InputError(f"Training needs two labels or more, and there is {found}.")
    counts = Counter(label for row in rows for label in row)
    if (lone := sum(counts[label] < 2 for label in labels)) > MOST_LONE_LABELS:
        raise LimitError(
            f"{lone:,} labels have one row or none, and the limit is {MOST_LONE_LABELS}. "
            "Is that the column of topics?"
        )


def _hashes(rows: Rows, labels: list[list[str]]) -> dict[str, str]:
    columns = {f"texts_{name}": texts.raw.to_pylist() for name, texts in rows.texts.items()}
    hashes = column_hashes({**columns, "labels": labels})
    return {f"{name}_sha256": digest for name, digest in hashes.items()}
