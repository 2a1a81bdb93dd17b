import json
import os
import signal
import subprocess
import sys
import time

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tabwib.classifier.loading import load
from tabwib.errors import InputError, OutputError
from tabwib.tagging.folders import tag_folder
from tabwib.tagging.table import Choice, tag_table


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def parts(table, tmp_path):
    (tmp_path / "parts/deep").mkdir(parents=True)
    pq.write_table(table.slice(0, 40), tmp_path / "parts/a.parquet")
    pq.write_table(table.slice(0, 0), tmp_path / "parts/b.parquet")
    pq.write_table(table.slice(40), tmp_path / "parts/deep/a.parquet")
    return tmp_path / "parts"


def test_a_folder_gives_what_one_table_would(parts, table, classifier, tmp_path):
    for _ in range(2):
        counts = tag_folder(parts, tmp_path / "out", classifier, Choice())
    assert pq.read_table(tmp_path / "out").equals(tag_table(table, classifier).table)
    assert counts.topics == {"fasting": 30, "prayer": 30}


@pytest.mark.parametrize("target", ["parts", "parts/out", "parts/deep", ".", "link", "out"])
def test_no_folder_but_its_own_is_replaced(parts, classifier, tmp_path, target):
    (tmp_path / "link").symlink_to(parts)
    tag_folder(parts, tmp_path / "out", classifier, Choice())
    (tmp_path / "out/deep/mine.parquet").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(OutputError, match=r"overlaps the input|did not write"):
        tag_folder(parts, tmp_path / target, classifier, Choice())
    assert contents(tmp_path) == before


def test_a_damaged_file_is_named_and_the_earlier_result_stays(parts, classifier, tmp_path):
    tag_folder(parts, tmp_path / "out", classifier, Choice())
    (parts / "deep/a.parquet").write_text("cut short")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"deep/a\.parquet"):
        tag_folder(parts, tmp_path / "out", classifier, Choice())
    assert contents(tmp_path) == before


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, local_directory=tmp_path, **settings
        ) as two,
        Client(two) as client,
    ):
        yield two.scheduler_address, client


def test_a_cluster_gives_the_same_even_if_a_worker_is_killed(cluster, table, classifier, tmp_path):
    address, client = cluster
    parts = tmp_path / "parts"
    parts.mkdir()
    for number in range(8):
        many = pa.concat_tables([table.slice(number)] * 300)
        pq.write_table(many, parts / f"{number}.parquet")
    classifier.save(tmp_path / "model")
    expected = tag_folder(parts, tmp_path / "here", load(tmp_path / "model"), Choice())

    def start(output):
        arguments = ["tag", "parts", "-o", output, "-m", "model", "--json", "--scheduler", address]
        command = [sys.executable, "-m", "tabwib", *arguments]
        return subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE)

    with start("whole") as process:
        assert json.loads(process.stdout.read())["topics"] == expected.topics
    assert contents(tmp_path / "whole") == contents(tmp_path / "here")

    # Frozen first, it is sure to be holding unfinished files when it dies.
    worker, victim = next(iter(client.run(os.getpid).items()))
    os.kill(victim, signal.SIGSTOP)
    with start("killed") as process:
        try:
            while not (
                client.processing()[worker] and list(tmp_path.glob(".killed*/**/*.parquet"))
            ):
                assert process.poll() is None
                time.sleep(0.02)
        finally:
            os.kill(victim, signal.SIGKILL)
        assert json.loads(process.stdout.read())["topics"] == expected.topics
    assert contents(tmp_path / "killed") == contents(tmp_path / "here")


def test_a_changed_file_is_replaced_only_by_force(parts, table, classifier, tmp_path):
    out = tmp_path / "out"
    tag_folder(parts, out, classifier, Choice())
    written = contents(out)
    (out / "deep/.DS_Store").write_text("Finder's")
    tag_folder(parts, out, classifier, Choice())
    pq.write_table(table, out / "deep/a.parquet")
    with pytest.raises(OutputError, match=r"a\.parquet has been changed"):
        tag_folder(parts, out, classifier, Choice())
    tag_folder(parts, out, classifier, Choice(), force=True)
    assert contents(out) == written
