"""Git and DVC, run in the checkout that is the current folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tabwib.errors import TabwibError

HERE = Path()
_FOLDER_SETTINGS = ("TABWIB_MIRROR", "TABWIB_CACHE")


class WorkflowError(TabwibError):
    """Git or DVC failed, or a check did."""


def git(*arguments: str, folder: Path = HERE) -> str:
    return _run("git", ["git", *arguments], folder, subprocess.PIPE).rstrip("\n")


def dvc(*arguments: str, folder: Path = HERE) -> str:
    """What a DVC command prints."""
    return _run("dvc", [sys.executable, "-m", "dvc", *arguments], folder, subprocess.PIPE)


def dvc_aloud(*arguments: str, folder: Path = HERE) -> None:
    """Run a long DVC command with its output on standard error, as progress."""
    _run("dvc", [sys.executable, "-m", "dvc", *arguments], folder, sys.stderr.fileno())


def files_at(revision: str, path: str) -> list[str]:
    """The committed file at `path`, or those directly inside it if it ends with a slash."""
    lines = git("ls-tree", "-z", revision, "--", path).split("\0")
    return [line.partition("\t")[2] for line in lines if " blob " in line]


def read_at(revision: str, path: str) -> str:
    return git("show", f"{revision}:./{path}")


def experiments() -> dict[str, str]:
    """The commit of each finished experiment on HEAD, by name."""
    listed = re.findall(r"^\s+([0-9a-f]+) \[(.+)\]$", dvc("exp", "list"), re.MULTILINE)
    return {name: commit for commit, name in listed}


def _run(program: str, command: list[str], folder: Path, output: int) -> str:
    # Stages call `python`, which must be this one, and may run in another folder than this.
    settings = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}
    for name in _FOLDER_SETTINGS:
        if os.environ.get(name):
            settings[name] = str(Path(os.environ[name]).expanduser().resolve())
    done = subprocess.run(
        command, cwd=folder, env=os.environ | settings, stdout=output, encoding="utf-8", check=False
    )
    if done.returncode:
        arguments = command[command.index(program) :]
        raise WorkflowError(f"`{' '.join(arguments)}` failed. Its own message is above.")
    return done.stdout or ""
