import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from tabwib.corpora.download import fetch
from tabwib.errors import DownloadError, OutputError


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sources").mkdir()
    return tmp_path / "sources"


@pytest.fixture(params=["wheel", "web_file"])
def publish(request, index):
    return getattr(index, request.param)


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def whole(index, source):
    return {source.file: index.files[f"/{source.file}"]}


def test_a_source_is_fetched_once_and_again_when_damaged(index, publish, folder):
    source = publish("sayings")
    fetch([source], folder)
    assert held(folder) == whole(index, source)
    index.asked.clear()
    fetch([source], folder)
    assert index.asked == []
    (folder / source.file).write_bytes(b"a co")
    fetch([source], folder)
    assert held(folder) == whole(index, source)


def test_an_altered_download_is_named_and_not_kept(index, publish, folder):
    sound, source = publish("verses"), publish("sayings")
    publish("sayings", b"another corpus")
    with pytest.raises(DownloadError, match=f"{source.file} .* is not the pinned file") as caught:
        fetch([source, sound], folder)
    assert sound.file not in str(caught.value)
    assert held(folder) == whole(index, sound)


@pytest.mark.parametrize("fault", ["missing", "cut short"])
def test_a_failed_download_is_named_and_spares_earlier_ones(index, publish, folder, fault):
    earlier, source = index.web_file("verses"), publish("sayings")
    fetch([earlier], folder)
    if fault == "missing":
        del index.files[f"/{source.file}"]
    index.cut_short = True
    with pytest.raises(DownloadError, match=source.file):
        fetch([earlier, source], folder)
    assert held(folder) == whole(index, earlier)


def test_what_arrives_is_kept_when_another_is_missing(index, folder):
    absent, present = index.wheel("verses"), index.wheel("sayings")
    del index.pages["/simple/verses/"]
    with pytest.raises(DownloadError, match=f"404.*Needed: {absent.file}\\. "):
        fetch([absent, present], folder)
    assert held(folder) == whole(index, present)


def test_with_no_network_the_message_says_what_to_supply_and_that_works(
    index, publish, folder, dead_address, monkeypatch, tmp_path
):
    source = publish("sayings")
    monkeypatch.setenv("PIP_INDEX_URL", dead_address)
    if hasattr(source, "url"):
        source = replace(source, url=dead_address)
    with pytest.raises(
        DownloadError, match=f"refused.*Needed: {source.file}.*TABWIB_MIRROR"
    ) as caught:
        fetch([source], folder)
    assert "\n" not in str(caught.value)
    assert held(folder) == {}
    (tmp_path / source.file).write_bytes(whole(index, source)[source.file])
    monkeypatch.setenv("TABWIB_MIRROR", str(tmp_path))
    fetch([source], folder)
    assert held(folder) == whole(index, source)


def test_a_mirrors_file_is_checked_too(publish, folder, monkeypatch, tmp_path):
    source = publish("sayings")
    (tmp_path / source.file).write_bytes(b"another corpus")
    monkeypatch.setenv("TABWIB_MIRROR", str(tmp_path))
    with pytest.raises(DownloadError, match=f"{source.file} from TABWIB_MIRROR"):
        fetch([source], folder)
    assert held(folder) == {}


def test_a_mirror_that_is_no_folder_is_named(index, folder, monkeypatch):
    monkeypatch.setenv("TABWIB_MIRROR", str(folder / "absent"))
    with pytest.raises(DownloadError, match="absent, which is not a folder"):
        fetch([index.web_file("sayings")], folder)


def test_a_place_that_cannot_be_written_is_named(index, folder):
    (folder / "taken").touch()
    with pytest.raises(OutputError, match="taken"):
        fetch([index.web_file("sayings")], folder / "taken")


@pytest.mark.skipif(sys.platform == "win32", reason="Needs process groups.")
def test_a_killed_fetch_stage_leaves_no_output_and_the_next_recovers(index, publish, tmp_path):
    source = publish("sayings")
    script = (
        "import stages.fetch as stage; from tabwib.corpora.sources import WebFile, Wheel;"
        f"stage.HADITH, stage.NUMBERED = ({source!r},), (); stage.main()"
    )
    command = [sys.executable, "-c", script, "hadith"]
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}}
    index.stall = True
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        reached = index.midway.wait(60)
        os.killpg(process.pid, signal.SIGKILL)
    assert reached
    assert not (tmp_path / "data/raw/hadith").exists()
    index.stall = False
    subprocess.run(command, check=True, **options)
    assert held(tmp_path / "data/raw/hadith") == whole(index, source)
