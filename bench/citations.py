"""Compare the hadith's numbers with those that sunnah.com prints.

python -m bench.citations cited_numbers.csv

The rules were developed on the file's even rows, counting from 0.
"""

import argparse
import csv
import re
from pathlib import Path

from bench.markdown import header, row
from tabwib.cache.corpora import corpus_table
from tabwib.corpora.collections import COLLECTIONS, USUAL


def agrees(number: str, printed: str) -> bool:
    """The site prints "272, 273" for a text with two numbers, and "2129 b" for a second chain."""
    return number in re.findall(r"\d+", printed)


def _share(hits: list[bool]) -> str:
    return f"{sum(hits) / len(hits):.2%} ({sum(hits):,} of {len(hits):,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", type=Path, help="a CSV file with the columns id and number")
    with parser.parse_args().numbers.open(encoding="utf-8") as file:
        printed = [(line["id"], line["number"]) for line in csv.DictReader(file)]
    hadith = corpus_table("cited").select(["id", "collection", "number"]).to_pylist()
    usual = [key for key, collection in COLLECTIONS.items() if collection.numbering == USUAL]
    header("Collection", "Rows with a number", "Agree, even rows", "Agree, odd rows")
    for name, keys in [*((COLLECTIONS[key].en, [key]) for key in usual), ("All four", usual)]:
        numbers = {one["id"]: one["number"] for one in hadith if one["collection"] in keys}
        halves = [
            [agrees(numbers[id_], number) for id_, number in half if numbers.get(id_)]
            for half in (printed[::2], printed[1::2])
        ]
        row(name, _share([bool(number) for number in numbers.values()]), *map(_share, halves))


if __name__ == "__main__":
    main()
