"""Read a researcher's own labelled table into the form of the project's corpora."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pyarrow as pa
from pydantic import Field

from stages.workspace.folders import CLEAN
from stages.workspace.params import key, plain_errors, read
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.parquet import write_parquet
from tabwib.progress import say
from tabwib.splits.cleaning import with_groups
from tabwib.tables.labelled_rows import FEWEST_EXAMPLES, read_labelled, without_rare_labels
from tabwib.tables.stream import ReadOptions
from tabwib.tagging.added_columns import tag_columns
from tabwib.tagging.training_tables import ready_to_learn
from tabwib.text.texts import Texts
from tabwib.wording import counted, listed, under

BUILT_IN = ("hadith", "quran", "quran_basmala", "themes")


@dataclass(frozen=True, kw_only=True)
class Corpus(ReadOptions):
    file: Path
    text: Annotated[dict[Language, str], Field(min_length=1)]
    """The column of each language."""
    label: str
    label_separator: str | None = None
    skip_unchecked: bool = False
    skip_rare: bool = False


def describe(labels: list[list[str]]) -> str:
    """A misspelt label would otherwise pass for a class of its own, and lower macro-F1."""
    counts = Counter(label for row in labels for label in row)
    summary = f"{counted(len(labels), 'row')}, with {counted(len(counts), 'label')}."
    if not (rare := listed(under(FEWEST_EXAMPLES, counts))):
        return summary
    return f"{summary} Too rare to learn: {rare}. Correct them, or add `skip_rare: true`."


@plain_errors()
def main() -> None:
    if key() in BUILT_IN:
        raise InputError(f"corpus.{key()} needs another name. Taken: {', '.join(BUILT_IN)}.")
    corpus = read(Corpus, "corpus", key())
    found = read_labelled(
        corpus.file, list(corpus.text.values()), [corpus.label], corpus, corpus.label_separator
    )
    found = ready_to_learn(found, skip_unchecked=corpus.skip_unchecked)
    # `tag` gives some topics to a row or two, and its output is to be accepted as it is.
    if corpus.skip_rare or tag_columns(found.table.column_names).get("topic") == found.label_place:
        found = without_rare_labels(found)
    for note in found.notes:
        say(note)
    kept = [at for at, labels in enumerate(found.labels) if labels]
    if not kept:
        raise InputError(f"Every row of {corpus.file.name} was left out.")
    texts = {
        language: Texts(raw.take(kept))
        for language, raw in zip(corpus.text, found.texts, strict=True)
    }
    columns = {f"text_{language}": batch.raw for language, batch in texts.items()}
    ids = [f"{key()}:{row + 1}" for row in found.rows[kept]]
    labels = [found.labels[at] for at in kept]
    say(describe(labels))
    table = with_groups(pa.table({"id": ids, **columns, "labels": labels}), texts)
    with new_folder(CLEAN / key()) as draft:
        write_parquet(table, draft / "rows.parquet")


if __name__ == "__main__":
    main()
