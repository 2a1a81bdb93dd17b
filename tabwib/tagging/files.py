"""Tagging one file, in flat memory."""

from itertools import chain
from pathlib import Path

from tabwib.classifier.classifier import Classifier
from tabwib.outputs import Corrections, new_output
from tabwib.progress import progress
from tabwib.tables.reading import open_table
from tabwib.tables.stream import AS_FOUND, ReadOptions
from tabwib.tables.writing import require_apart, require_writable, write_batches
from tabwib.tagging.added_columns import added_names
from tabwib.tagging.answers import Counts
from tabwib.tagging.table import Choice, tag_batches, topic_choices

_NO_CHOICE = Choice()


def tag_file(
    source: Path,
    target: Path,
    classifier: Classifier,
    choice: Choice = _NO_CHOICE,
    options: ReadOptions = AS_FOUND,
    *,
    watched: bool = False,
    force: bool = False,
) -> Counts:
    """Copy `source` to `target` with the answers added.

    `watched` shows progress, and `force` replaces a target that a person has changed.
    """
    require_apart(source, target)
    require_writable(target)
    stream = open_table(source, options)
    counts = Counts()
    with new_output(target, force, lambda: Corrections.of(counts.checked, source)) as draft:
        batches = tag_batches(stream, classifier, choice, source.name, counts)
        # The first is fetched before any bar is shown, as building a model shows bars of its own.
        first = next(batches)
        rest = progress(batches, "Tagging") if watched else batches
        choices = topic_choices(added_names(stream.schema.names), classifier)
        written = write_batches(chain([first], rest), draft, choices, stream.origin)
    # The writer repeats those that hold for its format.
    read = [note for note in stream.notes if not (stream.origin and note in stream.origin.left_out)]
    counts.notes = [*read, *counts.notes, *written]
    return counts
