import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tabwib.cache import recipe
from tabwib.cache.parts import cached, place
from tabwib.classifier.builtin import models
from tabwib.errors import OutputError
from tabwib.text.preparation import Preparation

FIRST_USE = """
import tabwib
print(tabwib.load("revelation").predict("Dan dirikanlah shalat dan tunaikanlah zakat")[0].to_json())
"""
BUILDER = """
from tabwib.cache.parts import cached
from tabwib.text.preparation import Preparation
cached("steps", "one", lambda: print("built") or Preparation("ar"), Preparation)
"""
STOPS_WHILE_SAVING = """
import os, sys
from tabwib.cache import recipe
from tabwib.cache.parts import cached
from tabwib.text.preparation import Preparation
os.fsync = lambda _: (print("saving", flush=True), sys.stdin.read())
cached("steps", "one", lambda: Preparation("ar"), Preparation)
"""


@pytest.fixture
def cache(sources, tmp_path, monkeypatch):
    monkeypatch.setenv("TABWIB_CACHE", str(tmp_path))
    monkeypatch.setenv("TABWIB_MIRROR", str(sources))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return tmp_path


def start(program):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", program], encoding="utf-8", **pipes)


def steps(made_with, language):
    return cached("steps", made_with, lambda: Preparation(language), Preparation).language


def test_a_thing_is_built_again_only_when_its_recipe_changes(cache):
    assert [steps("one", "ar"), steps("one", "en"), steps("two", "en")] == ["ar", "ar", "en"]
    assert list(place("steps", "two").parent.iterdir()) == [place("steps", "two")]


def test_a_thing_is_built_again_only_after_an_edit_to_what_its_builder_imports(cache):
    copy = shutil.copytree(recipe.ROOT / "tabwib", cache / "install" / "tabwib")
    (copy / "builder.py").write_text(BUILDER)

    def builds_after_editing(file):
        with (copy / file).open("a") as source:
            source.write("# An edit.\n")
        run = [sys.executable, "-c", "import tabwib.builder"]
        done = subprocess.run(run, cwd=copy.parent, capture_output=True, check=True)
        assert not done.stderr
        return b"built" in done.stdout

    edits = ["builder.py", "models/cnn.py", "text/stemming.py", "cli/app.py"]
    assert list(map(builds_after_editing, edits)) == [True, False, True, False]


def test_the_built_in_models_depend_on_their_learner_and_data_and_on_no_published_method():
    files = recipe.ingredients(partial(models.built_in, "topics"))
    names = {Path(file).name for file in files}
    assert {"ridge.py", "stemming.py", "book_topics.csv", "data-wheels.txt", "ar.txt"} <= names
    assert not {"cnn.py", "knn.py", "som.py", "app.py"} & names


def test_a_killed_build_blocks_nobody_and_leaves_nothing(cache):
    with start(STOPS_WHILE_SAVING) as build:
        assert build.stdout.readline() == "saving\n"
        build.kill()
    assert not place("steps", "one").exists()
    assert steps("one", "en") == "en"
    assert not list(cache.rglob("*.partial"))


def test_a_cache_that_cannot_be_written_is_named(cache):
    (cache / "built").write_text("in the way")
    with pytest.raises(OutputError, match="Set TABWIB_CACHE"):
        steps("one", "ar")


def test_two_first_uses_build_once_and_damage_is_mended_offline(cache, monkeypatch):
    both = [start(FIRST_USE), start(FIRST_USE)]
    (first, said), (second, also_said) = (process.communicate() for process in both)
    assert "'label': 'me" in first
    assert first == second
    assert (said + also_said).count("Training the revelation model") == 1
    assert not list(cache.glob("built/topics*"))

    monkeypatch.delenv("TABWIB_MIRROR")
    assert start(FIRST_USE).communicate() == (first, "")
    for name in ("revelation-id", "quran"):
        os.truncate(max(cache.glob(f"built/{name}/*/*.npy"), key=os.path.getsize), 200)
    again, said = start(FIRST_USE).communicate()
    assert again == first
    assert said.count("is damaged") == 2


def test_with_no_network_the_first_use_says_what_it_needs(cache, monkeypatch):
    monkeypatch.delenv("TABWIB_MIRROR")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    last_line = start(FIRST_USE).communicate()[1].splitlines()[-1]
    assert "DownloadError" in last_line
    assert "TABWIB_MIRROR" in last_line
