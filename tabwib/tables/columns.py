"""Finding the columns that a user means. They go by place, as names may be blank or repeated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import MIXED, as_text, is_text
from tabwib.text.detection import detect
from tabwib.text.texts import Texts
from tabwib.wording import excerpt, listed

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 600
_LISTED = 40


@dataclass(frozen=True)
class Wording:
    """What a sample of one column holds."""

    place: int
    words: float
    """Per cell that is not empty."""
    language: str
    """Of most of its cells, or "" where they differ or have none."""
    is_named_text: bool


def column_titles(names: Sequence[str]) -> list[str]:
    """A distinct title for each column, which `find_column` accepts."""
    titles: dict[str, None] = {}
    taken = set(names)
    for number, name in enumerate(names, 1):
        title = name
        while not title.strip() or title in titles or (title != name and title in taken):
            title = f"{title.strip() or 'column'} {number}"
        titles[title] = None
    return list(titles)


def find_column(table: pa.Table, name: str) -> int:
    """By its name, whatever the case and spacing, or by its number from 1."""
    names = table.column_names
    titles = column_titles(names)
    key = column_names.plain(name)
    for found in (
        [at for at, other in enumerate(names) if other == name],
        [at for at, other in enumerate(titles) if other == name],
        [at for at, other in enumerate(names) if key and column_names.plain(other) == key],
        [at for at in range(len(names)) if str(at + 1) == name.strip()],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            numbers = " or ".join(str(at + 1) for at in found)
            raise InputError(f'Several columns are named "{name}". Give its number: {numbers}.')
    raise InputError(f'There is no column "{name}". {listing(table)}')


def find_text_columns(
    table: pa.Table, *, option: str = "--column", besides: Sequence[int] = ()
) -> list[int]:
    """The one column of texts, or one for each language where the texts have translations."""
    every = [wording(table, at) for at in range(table.num_columns) if at not in besides]
    most = max((each.words for each in every), default=0)
    named = [each for each in every if each.is_named_text and each.words >= most / 4]
    long = [each for each in every if each.words >= max(3, most / 3)]
    choice = named or long or [each for each in every if each.words] or every
    languages = {each.language for each in choice} - {""}
    if len(choice) == 1 or (choice and len(languages) == len(choice)):
        # A translation may have no rows yet in the first batch of a large file.
        later = [each for each in every if each.is_named_text and not each.words]
        for each in later if len(languages) == len(choice) else []:
            if each.language and each.language not in languages:
                choice = [*choice, each]
                languages.add(each.language)
        return sorted(each.place for each in choice)
    raise InputError(f"Cannot tell which column has the texts: use {option}. {listing(table)}")


def find_label_column(table: pa.Table, *, option: str = "--label") -> int:
    names = table.column_names
    found = [
        at for at, name in enumerate(names) if column_names.is_made_of(name, column_names.LABEL)
    ]
    if len(found) != 1:
        raise InputError(f"Cannot tell which column has the labels: use {option}. {listing(table)}")
    return found[0]


def wording(table: pa.Table, place: int) -> Wording:
    column, name = table.column(place), table.column_names[place]
    cells: list[str] = []
    if is_text(column.type) or column.type == MIXED:
        texts = as_text(column)
        for start in range(0, len(texts), _SAMPLE_ROWS):
            some = texts.slice(start, _SAMPLE_ROWS).to_pylist()
            cells += [cell[:_SAMPLE_CHARACTERS] for cell in some if cell.strip()]
            if len(cells) >= _SAMPLE_ROWS:
                break
    words = sum(any(map(str.isalpha, word)) for cell in cells for word in cell.split())
    is_named = column_names.names_text(name)
    if not words:
        return Wording(place, 0, column_names.language_of(name), is_named)
    languages = Counter(filter(None, detect(Texts(cells)).tolist()))
    common = (key for key, count in languages.items() if count >= 0.8 * languages.total())
    return Wording(
        place, words / len(cells), next(common, column_names.language_of(name)), is_named
    )


def quoted_names(table: pa.Table, places: Iterable[int]) -> str:
    return " and ".join(excerpt(column_titles(table.column_names)[place]) for place in places)


def listing(table: pa.Table) -> str:
    titles = [title.strip()[:60] for title in column_titles(table.column_names)]
    return f"The columns are: {listed(titles, _LISTED)}."


def text_column(table: pa.Table, place: int, name: str, first_row: int = 1) -> pa.LargeStringArray:
    """A column's texts, within the limit on their length. `name` is the file's."""
    texts = as_text(table.column(place))
    limits.check_texts(texts, f"The text in data row {{}} of {name}", first_row)
    return texts
