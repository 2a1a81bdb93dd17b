"""Read a researcher's own labelled table into the form of the project's corpora."""

from pathlib import Path

import pyarrow as pa
from pydantic import Field

from stages.workspace.params import Params, key, plain_errors, read
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.parquet import write_parquet
from tabwib.progress import say
from tabwib.splits.cleaning import with_groups
from tabwib.tables.labelled_rows import read_labelled
from tabwib.tables.stream import ReadOptions
from tabwib.text.texts import Language, Texts

BUILT_IN = ("hadith", "quran", "quran_basmala", "themes")


class Corpus(Params):
    file: Path
    text: dict[Language, str] = Field(min_length=1)
    """The column of each language."""
    label: str
    label_separator: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None


@plain_errors()
def main() -> None:
    if key() in BUILT_IN:
        raise InputError(f"corpus.{key()} needs another name. Taken: {', '.join(BUILT_IN)}.")
    corpus = read(Corpus, "corpus", key())
    options = ReadOptions(sheet=corpus.sheet, encoding=corpus.encoding, separator=corpus.separator)
    found = read_labelled(
        corpus.file, list(corpus.text.values()), [corpus.label], options, corpus.label_separator
    )
    for note in found.notes:
        say(note)
    texts = {language: Texts(raw) for language, raw in zip(corpus.text, found.texts, strict=True)}
    columns = {f"text_{language}": batch.raw for language, batch in texts.items()}
    ids = [f"{key()}:{row + 1}" for row in found.rows]
    table = with_groups(pa.table({"id": ids, **columns, "labels": found.labels}), texts)
    with new_folder(Path("data/clean") / key()) as draft:
        write_parquet(table, draft / "rows.parquet")


if __name__ == "__main__":
    main()
