"""Tables. The server keeps none, so each request brings its file with it."""

import json
from contextlib import suppress
from typing import Annotated, Literal

import pyarrow as pa
from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from tabwib.errors import InputError
from tabwib.limits import MEGABYTE, check_size, check_texts
from tabwib.reasons import REASONS, Reason
from tabwib.tables.cells import as_text
from tabwib.tables.columns import column_titles, find_text_columns
from tabwib.tables.label_cells import SEPARATOR
from tabwib.tables.writing import write_table
from tabwib.tagging.added_columns import RANKS
from tabwib.tagging.inputs import find_inputs
from tabwib.tagging.table import Tagged, tag_table, topic_choices
from tabwib.text.strings import to_arrow
from tabwib.web.api.fields import Label
from tabwib.web.catalogue import Models
from tabwib.web.corrections import corrected, parse_corrections
from tabwib.web.uploads import Upload, scratch_file

PREVIEW_ROWS, PREVIEW_CHARACTERS = 3, 200
NOTE_CHARACTERS = 500
# A browser holds every row's text while they are checked.
REVIEW_BYTES = 200 * MEGABYTE

router = APIRouter(prefix="/files", tags=["Files"])

Format = Literal["csv", "xlsx", "tsv", "json", "jsonl", "parquet"]
Columns = Annotated[
    list[str] | None,
    Form(description="The text's column, or one for each language. Found if it is obvious."),
]
ModelField = Annotated[str | None, Form()]


class FirstText(BaseModel):
    text: str
    rows: int = Field(description="How many texts the file has.")


class Outline(BaseModel):
    columns: list[str]
    text_columns: list[str] = Field(description="Empty unless they are obvious.")
    rows: int
    preview: list[list[str]] = Field(description="The start of each cell in the first rows.")
    notes: list[str] = Field(description="How the file was read.")


class Suggestion(BaseModel):
    label: str
    probability: float


class Row(BaseModel):
    row: int = Field(description="Counted from 1, below the header.")
    texts: list[str]
    topics: list[Suggestion] = Field(description="The likeliest three, or none.")
    chosen: list[str] = Field(description="The top topic, then `other_topics`.")
    reason: Reason | None = Field(description="Why there is no topic.")
    review: bool


class TaggedRows(BaseModel):
    labels: list[Label]
    multi_label: bool
    label_columns: list[str] = Field(description="The download's main and other topics.")
    notes: list[str]
    rows: list[Row]


@router.post("/text")
def first_text(upload: Upload) -> FirstText:
    """The whole of a plain text file, or the first text of a table."""
    if upload.name.lower().endswith(".txt"):
        cells = to_arrow([upload.read_text()])
    else:
        table, _ = upload.read_table()
        cells = as_text(table.column(find_text_columns(table)[0]))
    check_texts(cells, f"Text {{}} of {upload.name}")
    texts = [text for text in cells.to_pylist() if text.strip()]
    if not texts:
        raise InputError(f"{upload.name} has no text.")
    return FirstText(text=texts[0], rows=len(texts))


@router.post("/outline")
def outline(upload: Upload) -> Outline:
    """A table's columns and first rows."""
    table, notes = upload.read_table()
    titles = column_titles(table.column_names)
    places: list[int] = []
    with suppress(InputError):
        places = find_text_columns(table)
    first = [as_text(cells).to_pylist() for cells in table.slice(0, PREVIEW_ROWS).columns]
    return Outline(
        columns=titles,
        text_columns=[titles[place] for place in places],
        rows=len(table),
        preview=[[cell[:PREVIEW_CHARACTERS] for cell in row] for row in zip(*first, strict=True)],
        notes=notes,
    )


@router.post("/tag")
def tag(
    upload: Upload, models: Models, column: Columns = None, model: ModelField = None
) -> TaggedRows:
    """Each row's texts and suggested topics, as `tabwib tag` finds them."""
    classifier = models.take(model)
    table, _ = upload.read_table()
    places = find_inputs(table, classifier, column or ()).texts.values()
    texts = [as_text(table.column(place)) for place in places]
    size = sum(cells.nbytes for cells in texts)
    check_size(size, REVIEW_BYTES, f"The text in {upload.name}", "Use `tabwib tag` for it.")
    tagged = tag_table(table, classifier, column or ())
    return TaggedRows(
        labels=[Label.of(label, classifier.label_name) for label in classifier.labels],
        multi_label=classifier.multi_label,
        label_columns=[tagged.names["topic"], tagged.names["other_topics"]],
        notes=tagged.counts.notes,
        rows=_rows(tagged, texts, classifier.labels),
    )


@router.post(
    "/download",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
def download(
    upload: Upload,
    models: Models,
    column: Columns = None,
    model: ModelField = None,
    format: Annotated[Format, Form()] = "csv",
    corrections: Annotated[
        str, Form(description='Topics by row number, such as `{"3": ["hajj", "dress"], "7": []}`.')
    ] = "{}",
) -> Response:
    """The table that `tabwib tag` writes, with corrections.

    The `Tabwib-Notes` header is a JSON list of what the format made it necessary to change.
    """
    decisions = parse_corrections(corrections)
    with upload.opened() as stream:
        table = stream.read_all()
    classifier = models.take(model)
    tagged = tag_table(table, classifier, column or ())
    choices = topic_choices(tagged.names, classifier)
    with scratch_file(f"tagged.{format}") as path:
        notes = write_table(corrected(tagged, decisions), path, choices, stream.origin)
        content = path.read_bytes()
    headers = {
        "Content-Disposition": f'attachment; filename="{path.name}"',
        "Tabwib-Notes": json.dumps([note[:NOTE_CHARACTERS] for note in notes]),
    }
    return Response(content, headers=headers, media_type="application/octet-stream")


def _rows(tagged: Tagged, texts: list[pa.Array], labels: tuple[str, ...]) -> list[Row]:
    cells = {name: tagged.table[used].to_pylist() for name, used in tagged.names.items()}
    return [
        Row(
            row=at + 1,
            texts=list(own),
            topics=[
                Suggestion(label=label, probability=cells[f"probability{rank}"][at])
                for rank in RANKS
                # A row that was checked earlier has whatever a person left in it.
                if (label := cells[f"topic{rank}"][at]) in labels
                and cells[f"probability{rank}"][at] is not None
            ],
            chosen=[
                label
                for label in (cells["topic"][at], *cells["other_topics"][at].split(SEPARATOR))
                if label
            ],
            reason=why if (why := cells["no_topic"][at]) in REASONS else None,
            review=cells["review"][at],
        )
        for at, own in enumerate(zip(*(each.to_pylist() for each in texts), strict=True))
    ]
