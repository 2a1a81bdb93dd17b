from dataclasses import fields

import numpy as np
import pyarrow.parquet as pq
import pytest

from stages.evaluation.predictions import HeldOut


@pytest.mark.parametrize("passages", [None, np.arange(400) // 7])
@pytest.mark.parametrize("multi_label", [False, True])
def test_a_run_comes_back_as_it_was_written(noisy, tmp_path, multi_label, passages):
    run = noisy(3, multi_label, passages=passages, labels=["صلاة", "b, c", "NA"])
    run.write(tmp_path / "run.parquet")
    read = HeldOut.read(tmp_path / "run.parquet")
    for field in fields(HeldOut):
        written = getattr(run, field.name)
        written = written.astype(np.float32) if field.name == "scores" else written
        np.testing.assert_array_equal(getattr(read, field.name), written)


def test_the_file_names_labels_so_that_any_tool_can_read_it(held_out, tmp_path):
    first = held_out([[1, 1], [0, 1]], [[0.75, 0.25], [0, 0]], labels="ab")
    second = held_out([[1, 0]], [[1, 1]], labels="ab", repeats=np.array([1]))
    HeldOut.join([first, second]).write(tmp_path / "run.parquet")
    table = pq.read_table(tmp_path / "run.parquet").to_pydict()
    assert table["repeat"] == [0, 0, 1]
    assert table["true"] == [["a", "b"], ["b"], ["a"]]
    assert table["predicted"] == [["a"], [], ["a", "b"]]
    assert table["scores"] == [[0.75, 0.25], [0, 0], [1, 1]]
