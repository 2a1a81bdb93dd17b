import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tabwib.imports import code_of
from workflows.deps import deps_of, is_code, rewrite, stages_of

ROOT = Path(__file__).parents[2]
STAGES = list(stages_of(yaml.safe_load((ROOT / "dvc.yaml").read_text("utf-8"))))
MODULES = [module for module, _ in STAGES]

FILES = {
    "stages/__init__.py": "",
    "stages/count.py": "import json\nfrom tabwib.text import stems\nfrom tabwib.words import A",
    "tabwib/__init__.py": "def load():\n    import tabwib.everything",
    "tabwib/everything.py": "",
    "tabwib/hints.py": "",
    "tabwib/words.py": "if TYPE_CHECKING:\n    import tabwib.hints",
    "tabwib/text/__init__.py": "",
    "tabwib/text/stems.py": "def stem():\n    from .roots import find",
    "tabwib/text/roots.py": "import tabwib.text.stems\nread(f'lists/roots_{language}.txt')",
    "tabwib/text/lists/roots_ar.txt": "",
    "tabwib/text/lists/names.txt": "",
    "tabwib/text/unused.py": "",
}
NEEDED = [
    "stages/__init__.py",
    "stages/count.py",
    "tabwib/__init__.py",
    "tabwib/text/__init__.py",
    "tabwib/text/lists/roots_ar.txt",
    "tabwib/text/roots.py",
    "tabwib/text/stems.py",
    "tabwib/words.py",
]


def covers(stage, file):
    return any(Path(file).is_relative_to(dep) for dep in stage["deps"])


@pytest.fixture
def tree(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def test_lazy_imports_and_data_files_count_and_nothing_else(tree):
    assert code_of("stages.count", tree) == NEEDED


def test_a_registry_imports_its_whole_subpackage_but_never_the_whole_library(tree):
    (tree / "stages/count.py").write_text(
        'def find(name):\n    import_module(f"tabwib.text.{name}"), import_module(f"tabwib.{name}")'
    )
    files = code_of("stages.count", tree)
    assert {"tabwib/text/unused.py", "tabwib/text/lists/roots_ar.txt"} <= set(files)
    assert "tabwib/everything.py" not in files


@pytest.mark.parametrize(
    ("other", "whole"), [("a.pyc", True), ("unused.py", False), ("unused.txt", False)]
)
def test_a_folder_is_one_dep_only_if_all_of_it_is_used(tree, other, whole):
    used = ["tabwib/set/__init__.py", "tabwib/set/a.py", "tabwib/set/b.py"]
    (tree / "tabwib/set").mkdir()
    for name in (*used, f"tabwib/set/{other}"):
        (tree / name).touch()
    (tree / "stages/count.py").write_text("from tabwib.set import a, b")
    assert deps_of("stages.count", tree) == [*NEEDED[:3], *(["tabwib/set"] if whole else used)]


def test_rewriting_replaces_only_the_code(tree):
    (tree / "dvc.yaml").write_text(
        "stages:\n  # A reason.\n  count:\n    foreach: ${count}\n    do:\n"
        "      cmd: python -m stages.count ${key}\n"
        '      deps: ["data/${item.split}", tabwib/gone.py]\n'
    )
    rewrite(tree)
    text = (tree / "dvc.yaml").read_text()
    assert yaml.safe_load(text)["stages"]["count"]["do"]["deps"] == [
        "data/${item.split}",
        *deps_of("stages.count", tree),
    ]
    assert "# A reason." in text
    rewrite(tree)
    assert (tree / "dvc.yaml").read_text() == text


@pytest.mark.parametrize(("module", "stage"), STAGES, ids=MODULES)
def test_a_stage_depends_on_the_code_that_it_imports_and_no_other(module, stage):
    declared = list(filter(is_code, stage["deps"]))
    assert declared == deps_of(module, ROOT), "Run: python -m workflows.deps"
    assert stage["desc"]


@pytest.mark.parametrize(("module", "stage"), STAGES, ids=MODULES)
def test_python_itself_loads_no_project_module_outside_deps(module, stage):
    script = (
        f"import sys, {module}\nfor m in list(sys.modules.values()): print(vars(m).get('__file__'))"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    paths = [Path(line) for line in result.stdout.splitlines()]
    inside = [path.relative_to(ROOT).as_posix() for path in paths if path.is_relative_to(ROOT)]
    loaded = set(filter(is_code, inside))
    assert f"{module.replace('.', '/')}.py" in loaded
    assert [file for file in loaded if not covers(stage, file)] == []


@pytest.mark.parametrize(
    ("file", "users"),
    [
        ("tabwib/models/knn.py", {"train_knn"}),
        ("tabwib/models/cnn.py", {"train_cnn"}),
        ("tabwib/models/som.py", {"train_som", "evaluate_som"}),
        ("tabwib/features/w2v.py", {"featurize_w2v", "train_cnn"}),
        ("stages/figures/classifier_figures.py", {"evaluate"}),
        ("tabwib/tables/reading.py", {"clean_own"}),
        ("tabwib/intake/detection.py", {"clean_own"}),
        ("tabwib/cli/app.py", set()),
        ("tabwib/web/app.py", set()),
    ],
)
def test_an_edit_reruns_only_the_stages_that_it_concerns(file, users):
    assert (ROOT / file).is_file()
    assert {name.removeprefix("stages.") for name, stage in STAGES if covers(stage, file)} == users
