"""Add to a split the hadith of seven more collections, labelled by a model and by their order."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa

from stages.workspace.folders import CLEAN, SPLITS
from stages.workspace.params import Params, key, plain_errors, read
from stages.workspace.pseudo_labels import write_pseudo_labels
from tabwib.atomic import new_folder
from tabwib.corpora.names import TOPICS
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.models import linear_settings
from tabwib.models.interface import Rows
from tabwib.models.linear_training import fit_linear
from tabwib.models.order_labelling import Judged, Ordered
from tabwib.models.self_training import NO_LABEL, ORIGINAL, WRITTEN_IN
from tabwib.parquet import read_parquet
from tabwib.progress import say
from tabwib.splits.task import Task


class Order(Params):
    split: str
    strict_in: Language | None = None
    """Look for a test row's report in their translation too, and not only in their Arabic."""


def write_sections(sections: list[Judged], rows: pa.Table, task: Task, path: Path) -> None:
    """For a person to read: where each section starts and ends, and why it was left out."""
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["first", "last", "label", "own_probability", "doubt"])
        for one in sections:
            ids = rows["id"][one.start], rows["id"][one.stop - 1]
            table.writerow([*ids, task.labels[one.label], f"{one.own:.2f}", one.doubt])


@plain_errors()
def main() -> None:
    order = read(Order, "order", key())
    if order.strict_in not in (None, *WRITTEN_IN):
        raise InputError(f"strict_in must be {' or '.join(WRITTEN_IN)}, as these collections are.")
    split = SPLITS / order.split
    task, table = Task.read(split), read_parquet(CLEAN / "hadith" / "ordered.parquet")
    if set(task.labels) != TOPICS.keys():
        raise InputError("its split must have all thirty topics, as these collections do.")
    ordered, labels = Ordered.of(table, task.texts(ORIGINAL)), []
    with new_folder(SPLITS / key()) as draft:
        shutil.copytree(split, draft, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for number, repeat in enumerate(task.repeats):
            # The labeller sees neither the test rows nor the first validation fold.
            rows = repeat.folds[0][0]
            examples = Rows({ORIGINAL: ordered.originals.take(rows)}), task.targets[rows]
            ties = task.groups[rows], task.links(rows)
            labeller = fit_linear(*examples, task.labels, False, linear_settings.TOPICS, *ties)
            found, sections = ordered.labelled_by(labeller)
            labels.append(found)
            write_sections(sections, table, task, draft / f"sections_{number}.csv")
        pairs = ordered.same_report
        if code := order.strict_in:
            pairs = np.vstack([pairs, ordered.same_report_in(code, task.texts(code))])
        write_pseudo_labels(draft, table, labels, pairs)
    say(f"{key()}: labelled {(labels[0] != NO_LABEL).sum():,} of {len(table):,} rows")


if __name__ == "__main__":
    main()
