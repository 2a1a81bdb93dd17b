"""Measure `tabwib.find` beside bm25s: its ranks, its claims and its speed.

python -m bench.find FOLDER

FOLDER has other_translation.csv, headings.csv, not_in_the_six.csv and own_topics.csv. The search
was developed on their even rows, counting from 0, so the odd ones are reported.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import bm25s
import numpy as np
import Stemmer

from bench.find_tables import DEVELOP, REPORT, Task, tasks
from bench.markdown import header, row
from tabwib.cache.corpora import corpus_table
from tabwib.search.finding import find
from tabwib.search.results import Finding
from tabwib.search.shards import SIX


class Peer:
    """bm25s as its manual shows it, on the English of the six collections."""

    def __init__(self) -> None:
        self._terms = partial(bm25s.tokenize, stopwords="en", show_progress=False)
        self._stemmer, self._index = Stemmer.Stemmer("english"), bm25s.BM25()
        corpus = corpus_table("cited")["text_en"].to_pylist()
        self._index.index(self._terms(corpus, stemmer=self._stemmer), show_progress=False)

    def firsts(self, texts: list[str], threads: int = 0) -> list[int]:
        terms = self._terms(texts, stemmer=self._stemmer)
        found, _ = self._index.retrieve(terms, k=10, n_threads=threads, show_progress=False)
        return list(found[:, 0].tolist())


def are_right(findings: list[Finding], task: Task) -> list[bool]:
    """By the first source itself, not by the narrations under it."""
    return [
        bool(one.sources) and one.sources[0].filing() in map(SIX.catalogue.filing, right)
        for one, right in zip(findings, task.right, strict=True)
    ]


def per_second(work: Callable[[list[str]], object], texts: list[str]) -> float:
    """The best of three."""
    seconds = []
    for _ in range(3):
        start = perf_counter()
        work(texts)
        seconds.append(perf_counter() - start)
    return len(texts) / min(seconds)


def _ranks(tables: dict[str, Task], found: dict[str, list[Finding]], peer: Peer) -> None:
    header("Right at rank one", "Texts", "tabwib", "bm25s")
    for name in ("whole", "saying", "heading"):
        task = tables[name]
        theirs = map(set.__contains__, task.right, peer.firsts(task.texts))
        shares = np.mean(are_right(found[name], task)), np.mean(list(theirs))
        row(task.name, len(task.texts), *(f"{share:.3f}" for share in shares))


def _claims(tables: dict[str, Task], found: dict[str, list[Finding]]) -> None:
    header("Called exact or a variant", "Texts", "Claims", "Claims that the table lists")
    for name in ("whole", "saying", "absent", "adab"):
        task, claimed = tables[name], np.array([one.found for one in found[name]])
        listed = np.array(are_right(found[name], task))[claimed]
        agreed = f"{listed.sum()} ({listed.mean():.1%})" if any(task.right) else ""
        row(task.name, len(claimed), f"{claimed.sum()} ({claimed.mean():.1%})", agreed)


def _speeds(tables: dict[str, Task], peer: Peer) -> None:
    header("Texts a second, from raw text", "tabwib", "with every source read", "bm25s")
    for name in ("whole", "saying", "adab"):
        texts = tables[name].texts * 4
        read = per_second(lambda texts: [one.sources for one in find(texts)], texts[:200])
        theirs = ""
        if name != "adab":
            best = max(per_second(partial(peer.firsts, threads=n), texts) for n in (0, -1))
            theirs = f"{best:,.0f}"
        row(tables[name].name, f"{per_second(find, texts):,.0f}", f"{read:,.0f}", theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of the benchmark tables")
    parser.add_argument("--even", action="store_true", help="measure the even rows instead")
    parser.add_argument("--no-speed", action="store_true", help="leave out the timings")
    arguments = parser.parse_args()
    tables, peer = tasks(arguments.folder, DEVELOP if arguments.even else REPORT), Peer()
    found = {name: find(task.texts) for name, task in tables.items() if name != "heading_ar"}
    _ranks(tables, found, peer)
    _claims(tables, found)
    if not arguments.no_speed:
        _speeds(tables, peer)


if __name__ == "__main__":
    main()
