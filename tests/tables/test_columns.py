import pyarrow as pa
import pytest

from tabwib.errors import InputError
from tabwib.tables.columns import column_titles, find_column, find_text_columns
from tests.tables.books.six import CASES, SIX
from tests.tables.whole_table import read_table

EN = ["whoever fasts in the month of Ramadan is forgiven", "the prayer is at its stated time"]
AR = ["من صام في شهر رمضان غفر له", "الصلاة على وقتها من أفضل الأعمال"]
UR = ["جس نے رمضان کے روزے رکھے وہ بخشا گیا", "نماز اپنے وقت پر پڑھنا سب سے اچھا ہے"]
NAMES = ["Abu Hurayra", "Anas ibn Malik"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": ["1", "2"], "narrator": NAMES, "whatever": EN}, [2]),
        ({"Hadith": ["12", "13"], "wording": EN}, [1]),
        ({"comment": EN, " TEXT ": EN}, [1]),
        ({"الشرح": AR, "نَصُّ الحديث": AR}, [1]),
        ({"حاشیہ": UR, "اردو ترجمہ": UR, "حوالہ": UR}, [1]),
        ({"عربی": AR, "اردو ترجمہ": UR}, [0, 1]),
        ({"a": AR, "n": [1, 2], "b": EN}, [0, 2]),
        ({"text_ar": AR, "text_en": ["", ""]}, [0, 1]),
        ({"id": [1, 2], "word": ["fasting", "prayer"]}, [1]),
        ({"id": ["1", "2"], "text": ["", ""]}, [1]),
    ],
)
def test_the_text_column_is_found(columns, expected):
    assert find_text_columns(pa.table(columns)) == expected


def test_the_columns_are_listed_when_it_is_not_obvious():
    with pytest.raises(InputError, match=r"--column\. The columns are: id, first, second\."):
        find_text_columns(pa.table({"id": [1, 2], "first": EN, "second": EN}))


def test_a_column_by_name_title_or_number():
    table = pa.table([[1]] * 5, names=["Text ", "x", "x", "", "الآية"])
    assert column_titles(table.column_names) == ["Text ", "x", "x 3", "column 4", "الآية"]
    assert [find_column(table, n) for n in ["text", "x 3", "column 4", "2", "الايه"]] == [
        0,
        2,
        3,
        1,
        4,
    ]
    with pytest.raises(InputError, match="2 or 3"):
        find_column(table, "x")
    with pytest.raises(InputError, match='no column "y"'):
        find_column(table, "y")


def test_notes_are_not_read_as_a_translation():
    table = read_table(CASES / "notes_column.csv")
    assert find_text_columns(table) == [0]
    assert find_text_columns(table.rename_columns(["a", "My notes"])) == [0]
    with pytest.raises(InputError, match=r"a text and its translation\. Give --column"):
        find_text_columns(table.rename_columns(["a", "b"]))


def test_a_translation_is_known_by_its_lengths():
    columns = {"a": [AR[0] * n for n in (1, 4, 2, 3)], "b": [EN[0] * n for n in (1, 5, 2, 3)]}
    assert find_text_columns(pa.table(columns)) == [0, 1]


@pytest.mark.parametrize("names", [["id", "book", "text"], ["a", "b", "c"]])
def test_lost_letters_are_refused_by_their_cause(names):
    lost = read_table(CASES / "lost_arabic.csv")
    garbled = [text.encode().decode("latin-1") for text in SIX]
    for table in (lost, lost.set_column(2, "text", pa.array(garbled))):
        with pytest.raises(InputError, match=f'letters of "{names[2]}" were lost'):
            find_text_columns(table.rename_columns(names))


@pytest.mark.parametrize(
    "columns",
    [
        {"id": [1, 2], "who": NAMES},
        {"narrator": ["Aisha", "Jabir"]},
        {"text": ["أبو هريرة", "عبد الله بن عمر", "عائشة"]},
    ],
)
def test_names_of_narrators_are_not_taken_for_texts(columns):
    with pytest.raises(InputError, match="names of narrators"):
        find_text_columns(pa.table(columns))


@pytest.mark.parametrize("columns", [{"id": [1, 2], "note": EN}, {"book": EN, "text": ["", ""]}])
def test_notes_and_titles_do_not_stand_in_for_missing_texts(columns):
    with pytest.raises(InputError, match="use --column"):
        find_text_columns(pa.table(columns))
