import pyarrow as pa
import pytest

from tabwib.tables.label_cells import parse_labels


def test_spacing_case_and_the_apostrophe_make_no_new_label():
    cells = ["prayer", " Prayer\u00a0", "prayer\u200f", "'-other", "-other", "NA", "", None]
    expected = [["prayer"]] * 3 + [["-other"]] * 2 + [["NA"], [], []]
    assert parse_labels(pa.array(cells)).rows == expected


@pytest.mark.parametrize("cell", ["a; b", "a|b|a", "a, b", "a، b", "a؛b;", "a\nb", "['a', \"b\"]"])
def test_several_labels_in_a_cell(cell):
    assert parse_labels(pa.array([cell, "a"])).rows == [["a", "b"], ["a"]]


def test_a_comma_may_be_part_of_a_name():
    cells = pa.array(["Loans, Debts", "Loans, Debts; Sales"])
    assert parse_labels(cells).rows == [["Loans, Debts"], ["Loans, Debts", "Sales"]]
    assert parse_labels(cells, ",").rows[0] == ["Loans", "Debts"]
    assert parse_labels(cells, "none").rows[1] == ["Loans, Debts; Sales"]


def test_lists_and_numbers():
    assert parse_labels(pa.array([["a; b", " c"], None])).rows == [["a; b", "c"], []]
    assert parse_labels(pa.array([1.0, 2.5, float("nan")])).rows == [["1"], ["2.5"], []]


def test_labels_that_only_ever_come_in_pairs_are_parted():
    parsed = parse_labels(pa.array(["prayer, fasting", "fasting, zakat", "Loans, Debts"]))
    assert parsed.rows == [["prayer", "fasting"], ["fasting", "zakat"], ["Loans, Debts"]]
    assert parsed.notes == [
        'Read "prayer, fasting", "fasting, zakat" as several labels. '
        'If that is wrong, pass --label-separator ";".',
        'Read "Loans, Debts" as a label with a comma in it. '
        'If that is wrong, pass --label-separator ",".',
    ]
    assert parse_labels(pa.array(["Loans, Debts", "Debts"]), ";").notes == []


def test_arabic_spellings_are_one_label_and_signs_still_count():
    cells = ["الصلاة", "الصَّلاة", "الصلاه", "الإيمان", "الايمان", "C", "c", "C++"]
    parsed = parse_labels(pa.array(cells))
    assert parsed.rows == [["الصلاة"]] * 3 + [["الإيمان"]] * 2 + [["C"]] * 2 + [["C++"]]
    assert parsed.notes == [
        'Merged spellings of a label: "الصَّلاة" as "الصلاة", "الصلاه" as "الصلاة", '
        '"الايمان" as "الإيمان".'
    ]


def test_a_hamza_above_and_one_below_make_two_labels():
    parsed = parse_labels(pa.array(["الإيمان", "الإيمان", "الأيمان", "الايمان", "الأَيمان"]))
    assert [label for (label,) in parsed.rows] == [
        "الإيمان",
        "الإيمان",
        "الأيمان",
        "الإيمان",
        "الأيمان",
    ]
