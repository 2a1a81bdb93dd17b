import json
import re
import subprocess
import sys
import zlib
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.sparse import csr_array

from tabwib import store
from tabwib.atomic import new_file, new_folder
from tabwib.errors import ModelError, OutputError
from tabwib.search.entries import Entries

# The system refuses to let any file grow past the cap, as it does on a full disk.
ON_A_FULL_DISK = """
import pathlib, resource, sys
from tabwib import atomic, errors, store
from tabwib.search.entries import Entries
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
target = pathlib.Path(sys.argv[1])
try:
    if target.is_dir():
        store.save(Entries.of(["long" * 9000]), target)
    else:
        with atomic.new_file(target) as draft:
            draft.write_text("long" * 9000)
except errors.OutputError as error:
    print(error)
"""


@pytest.fixture
def folder(tmp_path):
    store.save(Entries.of(["first", "ثان"]), tmp_path / "model", {"seed": 1})
    return tmp_path / "model"


def rewrite(folder, change):
    """Edit a manifest and give it the checksum that it then needs."""
    body = json.loads((folder / store.MANIFEST).read_bytes())
    version, _ = body.pop("tabwib_format"), body.pop("checksum")
    change(body)
    checked = {"tabwib_format": version, "checksum": zlib.crc32(json.dumps(body).encode()), **body}
    (folder / store.MANIFEST).write_text(json.dumps(checked))


def test_every_kind_of_field_comes_back(tmp_path):
    plain = {"words": ["NA", "صوم"], "nested": (1, 2.5, None, ("x", True))}
    store.save(Entries(csr_array(np.eye(2, dtype="f4")), plain), tmp_path / "model")
    back = store.load(tmp_path / "model", Entries)
    assert (back.data.toarray().tolist(), back.data.dtype) == ([[1, 0], [0, 1]], np.float32)
    assert back.offsets == plain


def test_what_was_said_about_a_model_comes_back(folder):
    assert (store.about(folder), store.load(folder, Entries).take(np.array([1]))[0]) == (
        {"seed": 1},
        "ثان",
    )


@pytest.mark.parametrize("name", ["000.npy", "001.npy", store.MANIFEST])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-30] + b"\x07" + data[-29:]],
)
def test_a_damaged_model_is_refused_by_name(folder, name, damage):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ModelError, match=re.escape(f"{folder} is damaged: {name}")):
        store.load(folder, Entries)


def test_a_missing_file_is_named(folder):
    (folder / "001.npy").unlink()
    with pytest.raises(ModelError, match=r"damaged.*001\.npy"):
        store.load(folder, Entries)


def test_a_newer_model_is_refused_by_name(folder):
    (folder / store.MANIFEST).write_text(json.dumps({"tabwib_format": store.FORMAT + 1}))
    with pytest.raises(ModelError, match=re.escape(f"{folder} has format {store.FORMAT + 1}")):
        store.load(folder, Entries)


@pytest.mark.parametrize("name", ["path", "store.save", "__main__", "models.lr"])
def test_only_parts_of_models_can_be_named(folder, name):
    rewrite(folder, lambda body: body["content"].update({"part": name}))
    with pytest.raises(ModelError, match="damaged"):
        store.load(folder, store.Saved)


def test_a_part_opens_under_its_tag_after_its_class_is_renamed(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_PARTS", {})

    @dataclass
    class Before(store.Saved):
        size: int

    store.save(Before(3), tmp_path / "model")
    with pytest.raises(TypeError, match="Two classes are saved as before"):
        type("Other", (store.Saved,), {}, tag="before")
    store._PARTS.clear()

    @dataclass
    class After(store.Saved, tag="before"):
        size: int

    assert store.load(tmp_path / "model", After) == After(3)


def test_an_array_of_pickled_objects_is_not_loaded(folder):
    np.save(folder / "000.npy", np.array([{}], object), allow_pickle=True)
    checksum = zlib.crc32((folder / "000.npy").read_bytes())
    rewrite(folder, lambda body: body["files"].update({"000.npy": checksum}))
    with pytest.raises(ModelError, match="allow_pickle"):
        store.load(folder, Entries)


def test_saving_replaces_a_model_but_nothing_else(folder):
    store.save(Entries.of(["second"]), folder)
    (folder / "notes.txt").write_text("mine")
    for taken in (folder, folder / "notes.txt"):
        with pytest.raises(OutputError, match="Name a new folder"):
            store.save(Entries.of(["third"]), taken)
    assert store.load(folder, Entries).take(np.array([0])) == ["second"]
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a cap on file size")
@pytest.mark.parametrize("name", ["model", "table.csv"])
def test_a_full_disk_leaves_the_earlier_output_whole(folder, tmp_path, name):
    (tmp_path / "table.csv").write_text("earlier")
    command = [sys.executable, "-B", "-c", ON_A_FULL_DISK, tmp_path / name]
    assert f"Cannot write {tmp_path / name}" in subprocess.check_output(command, text=True)
    assert store.load(folder, Entries).take(np.array([0])) == ["first"]
    assert (tmp_path / "table.csv").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {"model", "table.csv"}


@pytest.mark.parametrize("new", [new_file, new_folder])
def test_an_interrupted_output_does_not_appear(tmp_path, new):
    def interrupted():
        with new(tmp_path / "out") as draft:
            (draft / "part" if draft.is_dir() else draft).write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    with new_file(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
