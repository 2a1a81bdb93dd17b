"""Finding the columns that a user means. They go by place, as names may be blank or repeated."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import as_text
from tabwib.tables.column_contents import Wording, may_be_translations, wording
from tabwib.wording import excerpt, listed

_LISTED = 40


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
    # A header of two rows gives a column two names.
    parts = [map(column_names.plain, other.split(" / ")) for other in names]
    for found in (
        [at for at, other in enumerate(names) if other == name],
        [at for at, other in enumerate(titles) if other == name],
        [at for at, other in enumerate(names) if key and column_names.plain(other) == key],
        [at for at, other in enumerate(parts) if key and key in other],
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
    names = table.column_names
    plain = [each for each in every if not column_names.names_aside(names[each.place])]
    if any(each.words >= 3 or (each.is_named_text and each.words) for each in plain):
        every = plain
    most = max((each.words for each in every), default=0)
    named = [each for each in every if each.is_named_text and each.words >= most / 4]
    long = [each for each in every if each.words >= max(3, most / 3)]
    choice = named or long or [each for each in every if each.words] or every
    languages = {require_letters(table, each).language for each in choice} - {""}
    if len(choice) == 1 or (choice and len(languages) == len(choice)):
        _require_texts(table, choice, option)
        # A translation may have no rows yet in the first batch of a large file.
        later = [each for each in every if each.is_named_text and not each.words]
        for each in later if len(languages) == len(choice) else []:
            if each.language and each.language not in languages:
                choice = [*choice, each]
                languages.add(each.language)
        return sorted(each.place for each in choice)
    raise _not_obvious(table, option)


def _not_obvious(table: pa.Table, option: str) -> InputError:
    return InputError(f"Cannot tell which column has the texts: use {option}. {listing(table)}")


def find_label_column(table: pa.Table, *, option: str = "--label") -> int:
    names = table.column_names
    found = [
        at for at, name in enumerate(names) if column_names.is_made_of(name, column_names.LABEL)
    ]
    # A book of one chapter has its subjects in the headings below that.
    chapters = (names.index(name) for name in column_names.HEADINGS if name in names)
    found = found or [at for at in chapters if len(as_text(table.column(at)).unique()) > 1][:1]
    if len(found) != 1:
        raise InputError(f"Cannot tell which column has the labels: use {option}. {listing(table)}")
    return found[0]


def require_letters(table: pa.Table, found: Wording) -> Wording:
    if found.is_lost:
        raise InputError(
            f"The letters of {quoted_names(table, [found.place])} were lost when the file was "
            "saved in the wrong encoding, and signs such as ??? stand in their place. "
            'Save it again from its source, as "CSV UTF-8" or .xlsx.'
        )
    return found


def _require_texts(table: pa.Table, choice: list[Wording], option: str) -> None:
    for each in choice:
        if each.is_names:
            raise InputError(
                f"{quoted_names(table, [each.place])} seems to hold names of narrators, not texts. "
                f"Name the column of texts with {option}. {listing(table)}"
            )
        if table.num_columns > 1 and column_names.names_aside(table.column_names[each.place]):
            raise _not_obvious(table, option)
    for one, other in combinations(choice, 2):
        are_named = one.is_named_text and other.is_named_text
        if not (are_named or may_be_translations(table, one.place, other.place)):
            raise InputError(
                f"Cannot tell whether {quoted_names(table, [one.place, other.place])} are a text "
                f"and its translation. Give {option} for each that is to be read."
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
