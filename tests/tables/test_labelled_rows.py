import pytest

from tabwib.errors import InputError
from tabwib.tables.labelled_rows import read_labelled


def test_rows_without_a_text_or_a_label_are_counted(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Text,Topic,more\nfast,a,b\npray,,\n,a,\ngive,,B\n")
    labelled = read_labelled(path, label=["topic", "more"])
    assert labelled.texts[0].to_pylist() == ["fast", "pray", "give"]
    assert labelled.labels == [["a", "b"], [], ["b"]]
    assert labelled.rows.tolist() == [0, 1, 3]
    assert labelled.notes == [
        'Read the texts from "Text" and the labels from "Topic" and "more".',
        "Left out 2 rows with no text or no label.",
    ]
    with pytest.raises(InputError, match="different columns"):
        read_labelled(path, ["text"], ["text"])
