"""`tabwib map`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabwib.cli import options, terminal
from tabwib.errors import OutputError
from tabwib.maps.sizes import SIZES

if TYPE_CHECKING:
    from tabwib.languages.registry import Language


@click.command(
    "map",
    epilog=terminal.examples(
        "tabwib map hadith.csv -o map.html",
        "tabwib map tagged.xlsx -o map.html --label topic --size 8",
    ),
)
@options.file
@options.output("OUT.html", "The page to write.")
@click.option("-c", "--column", metavar="NAME", help="The texts' column.")
@click.option("--label", metavar="COL", help="A column of labels to colour the nodes by.")
@options.label_separator
@click.option(
    "--size", type=click.IntRange(SIZES[0], SIZES[-1]), metavar="N", help="Nodes along each side."
)
@click.option("--title", help="By default, the file's name.")
@options.language
@options.reading
@options.force
@options.as_json
def map_texts(
    file: Path,
    output: Path,
    column: str | None,
    label: str | None,
    label_separator: str | None,
    size: int | None,
    title: str | None,
    language: "Language | None",
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Draw a self-organising map of your texts.

    Writes one page that needs no network. A click on a node shows its keywords and texts.
    """
    from tabwib.maps.page import write_map
    from tabwib.tables.column_contents import wording
    from tabwib.tables.columns import find_column, find_text_columns, text_column
    from tabwib.tables.label_cells import parse_labels
    from tabwib.tables.reading import open_table
    from tabwib.tables.stream import ReadOptions
    from tabwib.tables.writing import require_apart
    from tabwib.tagging.checking import review_column
    from tabwib.tagging.topic_names import as_topics
    from tabwib.wording import counted

    require_apart(file, output)
    if output.suffix.lower() not in (".html", ".htm") or output.is_dir():
        raise OutputError(f"The map is a web page, so it needs an .html file, not {output}.")
    stream = open_table(file, ReadOptions(**reading))
    table = stream.read_all()
    places = find_text_columns(table) if column is None else [find_column(table, column)]
    place = next((at for at in places if wording(table, at).language == language), places[0])
    if len(places) > 1:
        stream.notes.append(f'Mapped "{table.column_names[place]}". --column takes another.')
    labels = None
    if label is not None:
        label_place = find_column(table, label)
        parsed = parse_labels(table.column(label_place), label_separator)
        was_tagged = review_column(table.column_names, label_place) is not None
        labels, notes = as_topics(parsed.rows) if was_tagged else (parsed.rows, [])
        stream.notes += parsed.notes + notes
    drawn = write_map(
        text_column(table, place, file.name).to_pylist(),
        output,
        labels=labels,
        title=title or file.stem,
        language=language,
        size=size,
        force=force,
    )
    terminal.tell(stream.notes)
    if as_json:
        terminal.show_json({"size": drawn.size, "placed": drawn.placed, "unplaced": drawn.unplaced})
        return
    why = "with no keyword, or in another language than the map's (see --language)"
    apart = f" It lists {drawn.unplaced:,} more apart: {why}." if drawn.unplaced else ""
    terminal.show(
        f"Wrote a map of {counted(drawn.placed, 'text')} on {drawn.size} × {drawn.size} nodes "
        f"to {output}.{apart}"
    )
