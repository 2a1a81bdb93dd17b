import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_in_the_manual_run_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 20) == (0, True)


def test_the_example_of_a_search_runs_as_shown():
    page = str(PAGE.with_name("find.md"))
    assert doctest.testfile(page, module_relative=False, encoding="utf-8") == (0, 4)
