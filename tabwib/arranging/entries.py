"""What a book shows of each row of a tagged table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from tabwib.corpora.names import TOPICS
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import as_text
from tabwib.tables.column_names import is_made_of, word_set
from tabwib.tables.columns import (
    find_column,
    find_label_column,
    find_text_columns,
    quoted_names,
    text_column,
)
from tabwib.tables.label_cells import GUARD, parse_labels
from tabwib.tagging.added_columns import tag_columns
from tabwib.tagging.checking import Checks
from tabwib.tagging.topic_names import as_topics
from tabwib.wording import counted

_NUMBER = column_names.NUMBER | word_set("ref n nomor")
_OF_HADITH = word_set("hadith hadis حديث الحديث")
_SOURCE = word_set(
    "source sources reference citation collection book volume chapter heading subheading "
    "surah narrator takhrij sumber مصدر المصدر مرجع المرجع تخريج التخريج كتاب الكتاب الراوي "
    "حوالہ ماخذ"
)
_FOOTNOTE = word_set("footnote footnotes حاشية الحاشية هامش الهامش")
_ADDED = re.compile(r"(?:suggested_)?(source|match)(?:_\d+)?")


@dataclass(frozen=True)
class Columns:
    """What a user can say about a table's columns. What is left out is looked for."""

    texts: Sequence[str] = ()
    label: str | None = None
    label_separator: str | None = None
    number: str | None = None
    sources: Sequence[str] = ()


@dataclass(frozen=True)
class Entry:
    texts: list[str]
    """One for each column of texts, of which some may be blank."""
    topics: list[str]
    """The first is its chapter. With none it is unplaced."""
    number: str = ""
    sources: Sequence[str] = ()
    variant_of: str = ""
    """A source that has the report in other words, and so must not be given as its own."""
    footnotes: Sequence[str] = ()
    found: str = ""
    """The source that `tag --sources` found for it, in the same words or not."""
    other_text: list[str] = field(default_factory=list)
    """What stood beside it in the original, such as an introduction."""


def read_entries(table: pa.Table, columns: Columns, name: str) -> tuple[list[Entry], list[str]]:
    """The entries, and notes on how they were read. `name` is the file's."""
    names = table.column_names
    label = find_column(table, columns.label) if columns.label else _topic_column(table)
    tagged = tag_columns(names)
    was_tagged = tagged.get("topic") == label
    added = _source_columns(names, tagged["topic"]) if tagged else {}
    found = added.get("source") if "match" in added else None
    texts = [find_column(table, each) for each in columns.texts]
    own = [at for at in range(len(names)) if at not in (label, found, *texts)]
    numbers = [at for at in own if _names_number(names[at])][:1]
    numbers = [find_column(table, columns.number)] if columns.number else numbers
    sources = [find_column(table, each) for each in columns.sources] or [
        at
        for at in [*own, found]
        if at is not None and (at == found or is_made_of(names[at], _SOURCE))
    ]
    footnotes = [at for at in own if is_made_of(names[at], _FOOTNOTE)]
    aside = [at for at in own if names[at] == column_names.OTHER_TEXT]
    besides = [label, *tagged.values(), *added.values(), *sources, *numbers, *footnotes, *aside]
    texts = texts or find_text_columns(table, besides=besides)

    others = tagged.get("other_topics") if was_tagged else None
    topics, notes = _topics(table, label, others, columns, was_tagged)
    cells = {at: text_column(table, at, name).to_pylist() for at in {*texts, *besides}}
    if was_tagged:  # `tag` put it there if the table has ever been CSV.
        cells = {at: [GUARD.sub("", cell) for cell in column] for at, column in cells.items()}

    def filled(places: Sequence[int], row: int) -> list[str]:
        return [cells[at][row] for at in places if cells[at][row].strip()]

    entries, waiting, blank = [], [], 0
    for row in range(len(table)):
        waiting += filled(aside, row)
        if not filled(texts, row):
            waiting += filled(footnotes, row)
            blank += not filled([*aside, *footnotes], row)
            continue
        is_variant = found in sources and cells[added["match"]][row] == "variant"
        variant = found if is_variant else None
        entries.append(
            Entry(
                [cells[at][row] for at in texts],
                topics[row],
                "".join(filled(numbers, row)),
                filled([at for at in sources if at != variant], row),
                "" if variant is None else cells[variant][row],
                filled(footnotes, row),
                "" if found is None else cells[found][row],
                waiting,
            )
        )
        waiting = []
    if not entries:
        raise InputError(f"{name} has no text to arrange.")
    entries[-1].other_text.extend(waiting)
    used = {"texts": texts, "topics": [label], "numbers": numbers, "sources": sources}
    read = [f"{what} from {quoted_names(table, at)}" for what, at in used.items() if at]
    notes.insert(0, f"Read the {'; '.join(read)}.")
    if blank:
        notes.append(f"Left out {counted(blank, 'row')} with no text.")
    if was_tagged and (marked := int(Checks.of(table).pending.sum())):
        notes.append(f"{name} has {counted(marked, 'row')} still marked for review.")
    return entries, notes


def _topic_column(table: pa.Table) -> int:
    names = table.column_names
    if tagged := tag_columns(names):
        return tagged["topic"]
    if not any(is_made_of(name, column_names.LABEL) for name in names):
        raise InputError("The table has no topics. Run `tabwib tag` first, or name --label.")
    return find_label_column(table)


def _source_columns(names: list[str], label: int) -> dict[str, int]:
    """Those that `tag --sources` added after the topics in column `label`."""
    found = ((_ADDED.fullmatch(names[at]), at) for at in reversed(range(label, len(names))))
    return {match[1]: at for match, at in found if match}


def _topics(
    table: pa.Table, label: int, others: int | None, columns: Columns, was_tagged: bool
) -> tuple[list[list[str]], list[str]]:
    # Parsed as one, so that a topic is spelt the same way whichever column it is in.
    cells = table.column(label)
    if others is not None:
        cells = pa.chunked_array([as_text(cells), as_text(table.column(others))])
    parsed, size = parse_labels(cells, columns.label_separator), len(table)
    # A cleared topic is a decision, which the model's other topics must not undo.
    rows = [
        list(dict.fromkeys(topic for cell in parsed.rows[row::size] for topic in cell))
        if parsed.rows[row]
        else []
        for row in range(size)
    ]
    if not was_tagged:
        return rows, parsed.notes
    # A row may be corrected to the name of a built-in topic that no other row has.
    built_in = 2 * sum(row[0] in TOPICS for row in rows if row) > sum(map(bool, rows))
    meant, notes = as_topics([*rows, list(TOPICS) if built_in else []])
    return meant[:size], parsed.notes + notes


def _names_number(name: str) -> bool:
    return name.strip() == "#" or (
        is_made_of(name, _NUMBER | _OF_HADITH) and not is_made_of(name, _OF_HADITH)
    )
