"""How time and memory grow with the rows, and what each way of using tabwib costs.

python -m bench.scaling [growth formats single cluster] [--scale 0.1]
"""

import argparse
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from bench import markdown, own_work
from bench.inputs import made_texts
from bench.markdown import duration, memory
from bench.stopwatch import Trial, best, call_timed, tabwib
from tabwib.languages.registry import Language
from tabwib.tables.writing import write_table

# Arabic is the harder case: twice the bytes, and over twice the distinct words.
LANGUAGE: Language = "ar"
TAGGED, TRAINED, MAPPED, SINGLES = 32_000, 5_000, 5_000, 200
STREAMED = {"CSV": "csv", "JSON Lines": "jsonl", "Parquet": "parquet"}
FORMATS = {**STREAMED, "TSV": "tsv", "JSON": "json", "Excel": "xlsx", "Plain text": "txt"}
FILES_IN_FOLDER = 8

texts_of = cache(partial(made_texts, LANGUAGE))


class Bench:
    """One method for each table."""

    def __init__(self, folder: Path, scale: float) -> None:
        self.folder = folder
        self.tagged, self.trained, self.mapped = (
            round(size * scale) for size in (TAGGED, TRAINED, MAPPED)
        )
        self.text = texts_of(self.tagged)["text"][0].as_py()
        tabwib("explain", self.text)  # Builds what is missing, so that no timed run does.

    def growth(self) -> None:
        jobs: dict[str, tuple[Callable[[int], Trial], int]] = {
            f"`tag`, {name}": (partial(self._tag, suffix), self.tagged)
            for name, suffix in STREAMED.items()
        }
        jobs["`train`"] = self._train, self.trained
        jobs["Near-duplicate grouping"] = self._group, self.tagged
        markdown.header("Work", "Rows", "Time", "Time grows", "Peak memory")
        for name, (job, size) in jobs.items():
            small, large = best(3, partial(job, size), partial(job, 10 * size))
            markdown.row(
                name,
                f"{size:,} → {10 * size:,}",
                f"{duration(small.seconds)} → {duration(large.seconds)}",
                f"{large.seconds / small.seconds:.1f}×",
                f"{memory(small)} → {memory(large)}",
            )

    def formats(self) -> None:
        markdown.header(f"`tag` on {self.tagged:,} rows", "File", "Time", "Peak memory")
        for name, suffix in FORMATS.items():
            trial = self._tag(suffix, self.tagged)
            megabytes = self._file(suffix, self.tagged).stat().st_size / 1e6
            markdown.row(name, f"{megabytes:.0f} MB", duration(trial.seconds), memory(trial))

    def single(self) -> None:
        source, page = self.folder / "singles.json", self.folder / "map.html"
        source.write_text(json.dumps(texts_of(self.tagged)["text"][:SINGLES].to_pylist()))
        in_python = partial(call_timed, own_work.one_at_a_time, source)
        jobs: dict[str, Callable[[], Trial]] = {
            "One text in Python: its topics": partial(in_python, "predict"),
            "One text in Python: its topics and book": partial(in_python, "book"),
            "One text in Python: `explain`": partial(in_python, "explain"),
            "`tabwib predict`, whole process": partial(tabwib, "predict", self.text),
            "`tabwib explain`, whole process": partial(tabwib, "explain", self.text),
            f"`tabwib map` on {self.mapped:,} rows": partial(
                tabwib, "map", self._file("csv", self.mapped), "--column", "text", "-o", page
            ),
        }
        markdown.header("Work", "Time", "Peak memory")
        for name, job in jobs.items():
            (trial,) = best(2, job)
            markdown.row(name, duration(trial.seconds), memory(trial))

    def cluster(self) -> None:
        from distributed import LocalCluster

        here, there = self.folder / "here", self.folder / "there"
        titles = "Local", "Two Dask workers", "Local / Dask", "Same output"
        markdown.header(f"Rows, in {FILES_IN_FOLDER} Parquet files", *titles)
        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=2, **options) as workers:
            on_dask = "-o", there, "--scheduler", workers.scheduler_address
            for size in (self.tagged, 10 * self.tagged):
                tag = partial(tabwib, "tag", self._parts(size), "--column", "text")
                # On the second try the workers have loaded the model, as a standing cluster's have.
                local, spread = best(2, partial(tag, "-o", here), partial(tag, *on_dask))
                markdown.row(
                    f"{size:,}",
                    duration(local.seconds),
                    duration(spread.seconds),
                    f"{local.seconds / spread.seconds:.2f}×",
                    "yes" if pq.read_table(here).equals(pq.read_table(there)) else "NO",
                )

    def _tag(self, suffix: str, size: int) -> Trial:
        target = self.folder / f"tagged.{'csv' if suffix == 'txt' else suffix}"
        return tabwib("tag", self._file(suffix, size), "--column", "text", "-o", target)

    def _train(self, size: int) -> Trial:
        columns = "--text", "text", "--label", "label", "--skip-rare"
        return tabwib(
            "train", self._file("csv", size), *columns, "-o", self.folder / "model", "--force"
        )

    def _group(self, size: int) -> Trial:
        return call_timed(own_work.group, self._file("parquet", size), LANGUAGE)

    def _file(self, suffix: str, size: int) -> Path:
        path, table = self.folder / f"{size}.{suffix}", texts_of(size)
        if suffix == "txt":
            path.write_text("\n".join(table["text"].to_pylist()), "utf-8")
        elif not path.exists():
            write_table(table, path)
        return path

    def _parts(self, size: int) -> Path:
        folder, step = self.folder / f"parts-{size}", -(-size // FILES_IN_FOLDER)
        folder.mkdir(exist_ok=True)
        table: pa.Table = texts_of(size)
        for number, start in enumerate(range(0, size, step)):
            pq.write_table(table.slice(start, step), folder / f"{number}.parquet")
        return folder


TABLES = ("growth", "formats", "single", "cluster")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(TABLES)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="the share of each full size")
    given = parser.parse_args()
    if unknown := set(given.tables) - set(TABLES):
        parser.error(f"no table {', '.join(sorted(unknown))}: choose from {', '.join(TABLES)}")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), given.scale)
        for name in given.tables or TABLES:
            getattr(bench, name)()


if __name__ == "__main__":
    main()
