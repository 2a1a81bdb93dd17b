import pytest

from tabwib.search.grades import without_grades


@pytest.mark.parametrize(
    ("language", "text", "remark"),
    [
        ("en", "Or a Sa' of rye.", " (Sahih Mawquf)"),
        ("en", "He prayed.", " (Da'if Jiddan)"),
        ("ur", "وہ خاموش رہے ۔", "    اسنادہ ضعیف جذا و الحدیث ضعیف ،  ۔"),
        ("ur", "وہ خاموش رہے ۔", "   ضعیف ۔"),
        ("ur", "وہ خاموش رہے", "  ( ورنہ اصلاً تو ضعیف ہی ہے )"),
    ],
)
def test_a_grade_is_cut(language, text, remark):
    assert without_grades(text + remark, language) == text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "He carried him (Hasan) and sat down (due to weakness)."),
        ("ur", "جب آپ ضعیف ہو گئے تو   حسن رضی اللہ عنہ آئے (مثلاً ضعیف والدین)"),
    ],
)
def test_the_same_words_stay_where_they_are_no_grade(language, text):
    assert without_grades(text, language) == text
