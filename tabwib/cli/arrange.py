"""`tabwib arrange`."""

from pathlib import Path
from typing import Any

import click

from tabwib.cli import options, terminal


@click.command(
    epilog=terminal.examples(
        "tabwib arrange tagged.xlsx -o book.docx",
        'tabwib arrange tagged.csv -o book.html --topics chapters.txt --title "Forty hadith"',
    )
)
@options.file
@options.output("OUT", "The .docx or .html file to write.")
@click.option(
    "--topics",
    type=click.Path(path_type=Path),
    metavar="LIST",
    help="A text file with your order of chapters, one to a line.",
)
@click.option("--title", help="By default, the file's name.")
@click.option(
    "--language",
    type=click.Choice(["ar", "en", "ur"]),
    help="Of the headings. By default, that of the texts.",
)
@options.columns
@click.option("--label", metavar="COL", help="The topics' column.")
@options.label_separator
@click.option("--number", metavar="COL", help="The column of the texts' own numbers.")
@click.option(
    "--source", multiple=True, metavar="COL", help="A column to print under each text. Repeatable."
)
@options.reading
@options.force
@options.as_json
def arrange(
    file: Path,
    output: Path,
    topics: Path | None,
    title: str | None,
    language: str | None,
    column: tuple[str, ...],
    label: str | None,
    label_separator: str | None,
    number: str | None,
    source: tuple[str, ...],
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Write a tagged table as a book in chapters.

    It has a table of contents, each text with its number and source, repeats of a report together,
    cross-references from other topics, and last the texts that have no topic.
    """
    from tabwib.arranging.books import arrange_file
    from tabwib.arranging.entries import Columns
    from tabwib.tables.stream import ReadOptions
    from tabwib.tables.topic_list import read_topic_list
    from tabwib.tables.writing import require_apart
    from tabwib.wording import counted

    if topics:
        require_apart(topics, output)
    arranged = arrange_file(
        file,
        output,
        Columns(column, label, label_separator, number, source),
        ReadOptions(**reading),
        own_order=list(read_topic_list(topics)) if topics else [],
        title=title,
        language=language,
        force=force,
    )
    terminal.tell(arranged.notes)
    sizes = [(chapter.title, len(chapter.rows)) for chapter in arranged.chapters]
    if as_json:
        chapters = [{"title": name, "texts": size} for name, size in sizes]
        terminal.show_json(
            {"chapters": chapters, "unplaced": arranged.unplaced, "notes": arranged.notes}
        )
        return
    terminal.show_table([(f"{size:,}", name) for name, size in sizes], "><")
    terminal.show(
        f"Wrote {counted(sum(size for _, size in sizes), 'text')} in "
        f"{counted(len(sizes), 'chapter')} to {output}, and {arranged.unplaced:,} unplaced."
    )
