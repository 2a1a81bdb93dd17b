"""`tabwib train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabwib.cli import options, terminal
from tabwib.errors import InputError

if TYPE_CHECKING:
    from tabwib.languages.registry import Language
    from tabwib.tables.labelled_rows import Labelled


@click.command(
    epilog=terminal.examples(
        "tabwib train checked.xlsx -o my_model",
        "tabwib train volume1.xlsx volume2.xlsx -o my_model",
        "tabwib train examples.csv --text hadith --label chapter --topics chapters.txt -o my_model",
        "tabwib tag more.csv -o tagged.csv --model my_model",
    )
)
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, readable=False),
)
@options.output("DIR", "The folder to save the model in.")
@click.option(
    "--text", multiple=True, metavar="COL", help="The texts' column. Repeat it for a translation."
)
@click.option(
    "--label", multiple=True, metavar="COL", help="The labels' column. Repeat it for several."
)
@options.label_separator
@click.option(
    "-m",
    "--model",
    metavar="NAME",
    help="The model to adjust. By default, the one that tagged FILE.",
)
@options.topics
@click.option("--skip-rare", is_flag=True, help="Leave out new labels with under three rows.")
@click.option("--skip-unchecked", is_flag=True, help="Refuse a file that `tag` did not write.")
@options.language
@options.reading
@options.force
@options.as_json
def train(
    files: tuple[Path, ...],
    output: Path,
    text: tuple[str, ...],
    label: tuple[str, ...],
    label_separator: str | None,
    model: str | None,
    topics: Path | None,
    skip_rare: bool,
    skip_unchecked: bool,
    language: "Language | None",
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Learn from your corrections, or from labels of your own.

    From a tagged file it learns only the rows that a person has changed or confirmed, and adjusts
    the model that tagged it. The scores come from held-out rows.
    """
    from tabwib.classifier.loading import load
    from tabwib.classifier.training.replacing import require_nothing_lost
    from tabwib.classifier.training.train import train as learn
    from tabwib.cli.training_report import show_report
    from tabwib.outputs import sha256
    from tabwib.store import require_own
    from tabwib.tables.labelled_rows import without_rare_labels
    from tabwib.tables.stream import ReadOptions
    from tabwib.tables.topic_list import read_topic_list
    from tabwib.tagging.from_names import as_one_input
    from tabwib.tagging.training_tables import Columns, Start, read_training_tables

    if model and topics:
        raise InputError("Give --model or --topics, but not both.")
    require_own(output)
    given = Start(load(model) if model else None, read_topic_list(topics) if topics else None)
    columns = Columns(text, label, label_separator, ReadOptions(**reading), skip_unchecked)
    labelled, start = read_training_tables(files, columns, given, [Path(), output.parent])
    if skip_rare:
        labelled = without_rare_labels(labelled, besides=start.labels)
    source = {
        "file": ", ".join(file.name for file in files),
        "sha256": ", ".join(map(sha256, files)),
        **_rows_hash(labelled),
    }
    texts = as_one_input(labelled.texts, labelled.languages)
    if not force:
        require_nothing_lost(output, source, start.model, texts, labelled.labels, language)
    trained = learn(
        texts,
        labelled.labels,
        base=start.model,
        topics=start.topics,
        language=language,
        source=source,
    )
    trained.classifier.save(output)
    notes = [*labelled.notes, *trained.report.notes]
    terminal.tell(notes)
    if as_json:
        terminal.show_json({**trained.report.to_json(), "notes": notes})
    else:
        saved = f"Saved the model. Use it with --model {output}"
        show_report(trained.report, start.model.name if start.model else "the names alone", saved)


def _rows_hash(labelled: "Labelled") -> dict[str, str]:
    from tabwib.store import column_hashes

    rows = [row for row, labels in enumerate(labelled.labels) if labels]
    columns = [*(column.to_pylist() for column in labelled.texts), labelled.labels]
    return column_hashes({"rows_sha256": [[column[row] for row in rows] for column in columns]})
