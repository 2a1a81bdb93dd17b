"""From a corpus as read to one that can be split."""

import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.languages.registry import RECORDS, Language
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.splits.task import links_within
from tabwib.splits.term_sets import distinct_pairs
from tabwib.text.chain import split_chains
from tabwib.text.texts import Texts


def clean_hadith(table: pa.Table) -> pa.Table:
    """Set cross-references aside, part each chain from its body, and group near-duplicates."""
    table = without_cross_references(table)
    texts = texts_of(table)
    for language in texts:
        parts = split_chains(table[f"text_{language}"].to_pylist(), language)
        table = table.append_column(f"chain_{language}", pa.array([p[0] for p in parts]))
        table = table.append_column(f"body_{language}", pa.array([p[1] for p in parts]))
    return with_groups(table, texts)


def texts_of(table: pa.Table) -> dict[Language, Texts]:
    """Each of a corpus's `text_*` columns, by its language."""
    columns = {code: f"text_{code}" for code in RECORDS}
    return {
        code: Texts(table[name]) for code, name in columns.items() if name in table.column_names
    }


def without_cross_references(table: pa.Table) -> pa.Table:
    return table.filter(pc.invert(table["cross_reference"])).drop_columns("cross_reference")


def with_groups(table: pa.Table, texts: dict[Language, Texts]) -> pa.Table:
    """Add each row's near-duplicate `group`, and the ids of its direct `duplicates`.

    `same_report` has the ids of the rows in other groups that contain it or that it contains.
    """
    found, ids = near_duplicates(texts), table["id"].to_pylist()
    first, second = found.groups[found.same_report.T]
    table = table.append_column("group", pa.array(found.groups, pa.int32()))
    table = table.append_column("duplicates", _partners(ids, found.links))
    return table.append_column("same_report", _partners(ids, found.same_report[first != second]))


def strict_in(table: pa.Table, language: Language) -> pa.Table:
    """Add to `same_report` the pairs that show only in a language that had no part in grouping."""
    if language not in (texts := texts_of(table)) or "same_report" not in table.column_names:
        raise InputError(f"strict_in has {language}, but the corpus has no hadith in it.")
    found = near_duplicates({language: texts[language]}).same_report
    first, second = table["group"].to_numpy()[found.T]
    pairs = distinct_pairs([links_within(table, "same_report"), found[first != second]], len(table))
    partners = _partners(table["id"].to_pylist(), pairs)
    return table.set_column(table.column_names.index("same_report"), "same_report", partners)


def _partners(ids: list[str], pairs: Indices) -> pa.Array:
    partners: list[list[str]] = [[] for _ in ids]
    for first, second in pairs.tolist():
        partners[first].append(ids[second])
        partners[second].append(ids[first])
    return pa.array(partners, pa.list_(pa.string()))


def clean_verses(verses: pa.Table) -> pa.Table:
    """A verse's `group` and `passage` are its surah, since neighbouring verses share labels."""
    surahs = verses["surah"].cast(pa.int32())
    none = pa.array([[]] * len(verses), pa.list_(pa.string()))
    verses = verses.append_column("group", surahs).append_column("passage", surahs)
    return verses.append_column("duplicates", none)


def with_urdu(hadith: pa.Table, cited: pa.Table) -> pa.Table:
    """Add `text_ur`, and the `languages` that each row has. Groups never depend on it."""
    urdu = cited["text_ur"].take(pc.index_in(hadith["id"], cited["id"]))
    others = list(texts_of(hadith))
    languages = [[*others, "ur"] if has else others for has in urdu.is_valid().to_pylist()]
    return hadith.append_column("text_ur", urdu).append_column("languages", pa.array(languages))
