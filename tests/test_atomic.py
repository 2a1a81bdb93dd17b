import os
import subprocess
import sys

import pytest

from tabwib.atomic import new_file
from tabwib.errors import OutputError, TabwibError

KILLED_WRITER = """
import os, pathlib, sys
from tabwib.atomic import new_file
with new_file(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os._exit(9)
"""


def age(folder):
    for lock in folder.glob(".*.partial/in-use"):
        os.utime(lock, (0, 0))


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    target = tmp_path / "out[1].csv"
    subprocess.run([sys.executable, "-c", KILLED_WRITER, target], check=False)
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]
    age(tmp_path)
    with new_file(target) as draft:
        draft.write_text("whole")
    assert list(tmp_path.iterdir()) == [target]


def test_a_slow_writer_keeps_its_draft_while_another_finishes(tmp_path):
    target = tmp_path / "out.csv"
    with new_file(target) as slow:
        slow.write_text("slow")
        age(tmp_path)
        with new_file(target) as quick:
            quick.write_text("quick")
    assert target.read_text() == "slow"


def test_a_fault_is_blamed_on_the_file_that_has_it(tmp_path):
    target = tmp_path / "out.csv"
    with pytest.raises(TabwibError, match=r"Cannot use .*in\.csv: No such"), new_file(target):
        (tmp_path / "in.csv").read_bytes()
    with pytest.raises(OutputError, match=r"Cannot write .*out\.csv"), new_file(target) as draft:
        (draft / "below").write_text("")
    assert list(tmp_path.iterdir()) == []
