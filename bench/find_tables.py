"""The benchmark tables for `find`: even rows to develop on, and odd rows to report."""

import csv
from dataclasses import dataclass
from pathlib import Path

from tabwib.cache.corpora import corpus_table

DEVELOP, REPORT = 0, 1


@dataclass(frozen=True)
class Task:
    """Texts, and for each the rows of the six collections that are right."""

    name: str
    texts: list[str]
    right: list[set[int]]


def tasks(folder: Path, half: int) -> dict[str, Task]:
    rows_of = {name: row for row, name in enumerate(corpus_table("cited")["id"].to_pylist())}

    def task(table: str, column: str) -> Task:
        with (folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))[half::2]
        right = [{rows_of[name] for name in row.get("sources", "").split()} for row in rows]
        return Task(f"{table}, {column}", [row[column] for row in rows], right)

    return {
        "whole": task("other_translation", "text"),
        "saying": task("other_translation", "saying"),
        "heading": task("headings", "heading_en"),
        "heading_ar": task("headings", "heading_ar"),
        "absent": task("not_in_the_six", "text"),
        "adab": task("own_topics", "text_ar"),
    }
