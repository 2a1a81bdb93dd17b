"""`tabwib train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabwib.cli import options, terminal
from tabwib.errors import InputError, OutputError

if TYPE_CHECKING:
    from tabwib.classifier.training.report import Report
    from tabwib.languages.registry import Language
    from tabwib.tables.labelled_rows import Labelled


@click.command(
    epilog=terminal.examples(
        "tabwib train corrected.xlsx --text hadith --label topic -o my_model",
        "tabwib train tagged.csv --label topic --label other_topics -o my_model",
        "tabwib tag more.csv -o tagged.csv --model my_model",
    )
)
@options.file
@options.output("DIR", "The folder to save the model in.")
@click.option(
    "--text", multiple=True, metavar="COL", help="The texts' column. Repeat it for a translation."
)
@click.option(
    "--label", multiple=True, metavar="COL", help="The labels' column. Repeat it for several."
)
@options.label_separator
@click.option(
    "--skip-rare",
    is_flag=True,
    help="Leave out labels with too few rows, as in the output of `tag`.",
)
@click.option(
    "--skip-unchecked",
    is_flag=True,
    help="Leave out the rows of a tagged file whose review is still true.",
)
@options.language
@options.reading
@options.force
@options.as_json
def train(
    file: Path,
    output: Path,
    text: tuple[str, ...],
    label: tuple[str, ...],
    label_separator: str | None,
    skip_rare: bool,
    skip_unchecked: bool,
    language: "Language | None",
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Train, score and save a model of your own labels.

    A row may have one label or several. Rows without a label are left out. The scores come from
    held-out rows, whose near-duplicates and excerpts are kept out of training.
    """
    from tabwib.classifier.training import train as training
    from tabwib.outputs import sha256
    from tabwib.store import require_own
    from tabwib.tables.labelled_rows import read_labelled, without_rare_labels
    from tabwib.tables.stream import ReadOptions
    from tabwib.tagging.lessons import ready_to_learn

    require_own(output)
    labelled = read_labelled(file, text, label, ReadOptions(**reading), label_separator)
    labelled = ready_to_learn(labelled, skip_unchecked=skip_unchecked, skip_rare=skip_rare)
    source = {"file": file.name, "sha256": sha256(file), **_rows_hash(labelled)}
    if not force:
        _require_same_rows(output, source)
    texts = _texts(labelled)
    try:
        trained = training.train(texts, labelled.labels, language=language, source=source)
    except InputError as error:
        if without_rare_labels(labelled, training.FEWEST_EXAMPLES) is labelled:
            raise
        raise InputError(f"{error} --skip-rare leaves out the labels with too few rows.") from error
    trained.classifier.save(output)
    notes = [*labelled.notes, *trained.report.notes]
    terminal.tell(notes)
    if as_json:
        terminal.show_json({**trained.report.to_json(), "notes": notes})
    else:
        _show_report(trained.report)
        terminal.show("", f"Saved the model. Use it with --model {output}")


def _rows_hash(labelled: "Labelled") -> dict[str, str]:
    from tabwib.store import column_hashes

    texts = [column.to_pylist() for column in labelled.texts]
    return column_hashes({"rows_sha256": [*texts, labelled.labels]})


def _require_same_rows(output: Path, source: dict[str, str]) -> None:
    """A model may be all that is left of the rows that it learnt from."""
    from tabwib.store import MANIFEST, about

    if not (output / MANIFEST).exists():
        return
    earlier = about(output).get("data", {})
    if earlier.get("rows_sha256") != source["rows_sha256"]:
        origin = f", from {earlier['file']}" if "file" in earlier else ""
        raise OutputError(
            f"{output} holds a model of other texts or labels{origin}. "
            "Name a new folder, or pass --force to replace it."
        )


def _texts(labelled: "Labelled") -> Any:
    columns = labelled.texts
    if len(columns) == 1:
        return columns[0]
    if len(set(labelled.languages) - {""}) < len(columns):
        raise InputError("Each --text column must be in one language, and each in a different one.")
    return dict(zip(labelled.languages, columns, strict=True))


def _show_report(report: "Report") -> None:
    per_label = [
        (f"{s.examples:,}", f"{s.precision:.2f}", f"{s.recall:.2f}", f"{s.f1:.2f}", s.label)
        for s in report.per_label
    ]
    terminal.show_table([("rows", "precision", "recall", "F1", "label"), *per_label], ">>>><")
    metric = "Micro-F1" if report.multi_label else "Accuracy"
    kind = "several labels to a row" if report.multi_label else "one label to a row"
    terminal.show(
        "",
        f"{metric} {report.score:.3f}, majority baseline {report.baseline:.3f}, "
        f"macro-F1 {report.macro_f1:.3f}.",
        f"Trained on {report.rows:,} rows with {kind}. The scores are from {report.tested:,} of "
        "them, each held out with its near-duplicates and excerpts.",
    )
