import pyarrow as pa
import pytest

from tabwib.tables.label_cells import parse_labels


def test_spacing_case_and_the_apostrophe_make_no_new_label():
    cells = ["prayer", " Prayer\u00a0", "prayer\u200f", "'-other", "-other", "NA", "", None]
    expected = [["prayer"]] * 3 + [["-other"]] * 2 + [["NA"], [], []]
    assert parse_labels(pa.array(cells)) == expected


@pytest.mark.parametrize("cell", ["a; b", "a|b|a", "a, b", "a، b", "a؛b;", "a\nb", "['a', \"b\"]"])
def test_several_labels_in_a_cell(cell):
    assert parse_labels(pa.array([cell, "a"])) == [["a", "b"], ["a"]]


def test_a_comma_may_be_part_of_a_name():
    cells = pa.array(["Loans, Debts", "Loans, Debts; Sales"])
    assert parse_labels(cells) == [["Loans, Debts"], ["Loans, Debts", "Sales"]]
    assert parse_labels(cells, ",")[0] == ["Loans", "Debts"]
    assert parse_labels(cells, "none")[1] == ["Loans, Debts; Sales"]


def test_lists_and_numbers():
    assert parse_labels(pa.array([["a; b", " c"], None])) == [["a; b", "c"], []]
    assert parse_labels(pa.array([1.0, 2.5, float("nan")])) == [["1"], ["2.5"], []]
