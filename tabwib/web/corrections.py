"""A person's decisions, written over a tagged table's suggestions."""

from collections.abc import Mapping

import pyarrow as pa
from pydantic import TypeAdapter, ValidationError

from tabwib.errors import InputError
from tabwib.tables.label_cells import SEPARATOR
from tabwib.tagging.added_columns import ANSWERS
from tabwib.tagging.table import Tagged

_CORRECTIONS = TypeAdapter(dict[int, str | list[str]])


def parse_corrections(text: str) -> dict[int, list[str]]:
    try:
        given = _CORRECTIONS.validate_json(text)
    except ValidationError as error:
        raise InputError(
            'corrections must be a JSON object of topics by row number, such as {"3": "fasting"}.'
        ) from error
    lists = {row: [each] if isinstance(each, str) else each for row, each in given.items()}
    return {row: list(dict.fromkeys(filter(None, labels))) for row, labels in lists.items()}


def corrected(tagged: Tagged, corrections: Mapping[int, list[str]]) -> pa.Table:
    """`corrections` gives rows, counted from 1, all their topics, the main one first."""
    table = tagged.table
    strays = [row for row in corrections if not 1 <= row <= len(table)]
    if strays:
        raise InputError(f"Cannot correct row {strays[0]}: the rows are 1 to {len(table)}.")
    cells = {name: table[used].to_pylist() for name, used in tagged.names.items()}
    for row, labels in corrections.items():
        label, *others = labels or [""]
        if label != (cells["topic"][row - 1] or ""):
            # The model's probabilities and runners-up would mislead beside another topic.
            for name in ANSWERS.names:
                cells[name][row - 1] = None
            cells["topic"][row - 1] = label or None
        cells["other_topics"][row - 1] = SEPARATOR.join(others)
        cells["review"][row - 1], cells["checked"][row - 1] = False, True
    for name, values in cells.items():
        place = table.schema.get_field_index(tagged.names[name])
        field = table.field(place)
        table = table.set_column(place, field, pa.array(values, field.type))
    return table
