"""A model for `tag --topics`: from a list of names, and the texts that it is about to sort."""

from pathlib import Path

import pyarrow as pa

from tabwib.classifier.classifier import Classifier
from tabwib.classifier.training.train import train
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.tables.column_contents import wording
from tabwib.tables.columns import find_column, find_text_columns, require_letters, text_column
from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions
from tabwib.tables.topic_list import read_topic_list
from tabwib.tagging.added_columns import tag_columns
from tabwib.tagging.folders import parquet_files
from tabwib.tagging.table import Choice


def model_of_names(topics: Path, source: Path, choice: Choice, options: ReadOptions) -> Classifier:
    """It reads the first batch of `source`, or of its first file."""
    described = read_topic_list(topics)
    source = source / parquet_files(source)[0] if source.is_dir() else source
    table = next((batch for batch in open_table(source, options).batches if len(batch)), None)
    if table is None:
        raise InputError(f"{source.name} has no rows to sort.")
    added = list(tag_columns(table.column_names).values())
    places = list(dict.fromkeys(find_column(table, name) for name in choice.columns))
    places = places or find_text_columns(table, besides=added)
    languages = [require_letters(table, wording(table, place)).language for place in places]
    texts = as_one_input([text_column(table, place, source.name) for place in places], languages)
    trained = train(texts, topics=described, language=choice.language).classifier
    return Classifier(topics.name, trained.parts, trained.about)


def as_one_input(
    columns: list[pa.Array], languages: list[str]
) -> pa.Array | dict[Language, pa.Array]:
    """One column as it is, or translations by their language."""
    if len(columns) == 1:
        return columns[0]
    if len(set(languages) - {""}) < len(columns):
        raise InputError(
            "Each column of texts must be in one language, and each in a different one."
        )
    return dict(zip(languages, columns, strict=True))
