import os
import subprocess
import sys

import pytest

from tabwib.classifier.builtin import recipe
from tabwib.classifier.builtin.cache import cached, place
from tabwib.errors import OutputError
from tabwib.text.preparation import Preparation

FIRST_USE = """
import tabwib
print(tabwib.load("revelation").predict("Dan dirikanlah shalat dan tunaikanlah zakat")[0].to_json())
"""
STOPS_WHILE_SAVING = """
import os, sys
from tabwib.classifier.builtin import recipe
from tabwib.classifier.builtin.cache import cached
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


def test_the_recipe_follows_the_settings_and_the_text_path(tmp_path, monkeypatch):
    assert all(list(recipe.PACKAGE.glob(pattern)) for pattern in recipe.INGREDIENTS)
    monkeypatch.setattr(recipe, "PACKAGE", tmp_path)
    monkeypatch.setattr(recipe, "_code", recipe._code.__wrapped__)
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "stemming.py").write_text("before")
    before = recipe.recipe(1)
    assert recipe.recipe(1) == before != recipe.recipe(2)
    (tmp_path / "text" / "stemming.py").write_text("after")
    assert recipe.recipe(1) != before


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
