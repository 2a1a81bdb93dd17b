"""`tabwib tag`."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabwib.cli import options, terminal
from tabwib.errors import InputError
from tabwib.reasons import REASONS

if TYPE_CHECKING:
    from tabwib.classifier.classifier import Classifier
    from tabwib.languages.registry import Language
    from tabwib.tagging.answers import Counts

_LOOKS_ORDERED = "The rows seem to run topic by topic. If so, --in-order gives better topics."
_NO_SECTIONS = "Found no sections: the rows are too few, or do not run topic by topic."


@click.command(
    epilog=terminal.examples(
        "tabwib tag musnad.xlsx -o tagged.xlsx",
        "tabwib tag sunan.docx -o tagged.xlsx --in-order --sources",
        "tabwib tag musnad.xlsx -o tagged.xlsx --topics chapters.txt",
        "tabwib tag hadith.csv -o tagged.csv --column arabic --column english",
        "tabwib tag parts/ -o tagged/ --scheduler tcp://127.0.0.1:8786",
    )
)
@options.file
@options.output("OUT", "A .csv, .tsv, .xlsx, .json, .jsonl or .parquet file, or a folder.")
@options.columns
@options.model
@options.topics
@options.language
@click.option(
    "--passage", metavar="NAME", help="The surah's column, for a model that reads neighbours."
)
@click.option("--in-order", is_flag=True, help="Use the order of a book that runs topic by topic.")
@click.option(
    "--sources", is_flag=True, help="Add each row's source, and the earlier row that it repeats."
)
@options.reading
@click.option("--scheduler", metavar="ADDRESS", help="Tag a folder on this Dask cluster.")
@options.force
@options.as_json
def tag(
    file: Path,
    output: Path,
    column: tuple[str, ...],
    model: str,
    topics: Path | None,
    language: "Language | None",
    passage: str | None,
    in_order: bool,
    sources: bool,
    scheduler: str | None,
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Copy a table, and add each row's topic.

    FILE is CSV, TSV, Excel, JSON, JSON Lines, Parquet, Word or text, or a folder of Parquet files.
    The columns added are topic, probability, two runners-up, other_topics, review and no_topic,
    then checked and a record of what the model said. Rows that a person has checked are kept.
    """
    from tabwib.classifier.loading import load
    from tabwib.tables.stream import ReadOptions
    from tabwib.tagging.cluster import cluster
    from tabwib.tagging.files import tag_file
    from tabwib.tagging.folders import tag_folder
    from tabwib.tagging.stamps import remember
    from tabwib.tagging.table import Choice

    choice = Choice(column, language, passage, in_order, sources)
    if topics and model != "topics":
        raise InputError("Give --model or --topics, but not both.")
    if topics:
        from tabwib.tables.writing import require_apart
        from tabwib.tagging.from_names import model_of_names

        require_apart(topics, output)
        classifier = model_of_names(topics, file, choice, ReadOptions(**reading))
    else:
        classifier = load(model)
    if Path(model).is_dir() and output.resolve().is_relative_to(Path(model).resolve()):
        raise InputError(f"{output} is in the model's folder, which is never changed.")
    if file.is_dir():
        with cluster(scheduler) if scheduler else nullcontext(map) as spread:
            counts = tag_folder(file, output, classifier, choice, spread, force=force)
    elif scheduler:
        raise InputError(f"--scheduler takes a folder of Parquet files, and {file} is not one.")
    else:
        counts = tag_file(
            file, output, classifier, choice, ReadOptions(**reading), watched=True, force=force
        )
    remember(classifier, topics or Path(model))
    counts.notes += classifier.about["report"]["notes"] if topics else []
    if counts.looks_ordered:
        counts.notes.append(_LOOKS_ORDERED)
    if in_order and counts.rows and not counts.sections:
        counts.notes.append(_NO_SECTIONS)
    terminal.tell(counts.notes)
    if as_json:
        sections = {"sections": [one.to_json() for one in counts.sections]} if in_order else {}
        terminal.show_json({**counts.to_json(), **sections, "notes": counts.notes})
    else:
        _show_counts(counts, classifier, output)
        _show_sections(counts, classifier)


def _show_sections(counts: "Counts", classifier: "Classifier") -> None:
    rows = []
    for one in counts.sections:
        place = f"{one.file or ''} rows {one.first_row:,} to {one.last_row:,}".lstrip()
        name = classifier.label_name(one.topic).ar
        rows.append((place, one.topic, "" if name == one.topic else name))
    if rows:
        terminal.show("", "Sections:")
        terminal.show_table(rows, "<<<")


def _show_counts(counts: "Counts", classifier: "Classifier", output: Path) -> None:
    from tabwib.wording import counted

    named = [(label, count, classifier.label_name(label).ar) for label, count in counts.ranked()]
    said = {why: reason.briefly for why, reason in REASONS.items()} | {"checked": "as checked"}
    named += [(f"no topic: {said[why]}", n, "") for why, n in sorted(counts.unanswered.items())]
    rows = [
        (label, f"{count:,}", f"{count / counts.rows:.1%}", "" if name == label else name)
        for label, count, name in named
    ]
    terminal.show_table(rows, "<>><")
    kept = f" Kept {counted(counts.checked, 'checked row')}." if counts.checked else ""
    wrote = f"Wrote {counted(counts.rows, 'row')} to {output}, {counts.review:,} to review."
    terminal.show(wrote + kept)
