import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib.errors import InputError
from tabwib.tables.reading import open_table
from tests.tables.books.six import CASES, CHAPTERS, SIX
from tests.tables.whole_table import read_table

SAYINGS = [text.partition(": ")[2] for text in SIX]
ENGLISH = [
    "Whoever forgets that he is fasting and eats or drinks should complete his fast, for it was "
    "Allah who fed him and gave him drink.",
    "The two parties to a sale may cancel it for as long as they have not parted, and if they are "
    "truthful they will be blessed.",
    "Whoever buys food should not sell it on to anybody until he has received it in full.",
]


@pytest.fixture
def read(tmp_path):
    def read(*lines, name="book.txt", **options):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return read_table(tmp_path / name, **options).to_pydict()

    return read


def wrapped(text, width=50):
    return textwrap.fill(text, width)


def test_a_numbered_book_says_how_it_was_cut():
    stream = open_table(CASES / "numbered_book.txt")
    assert stream.read_all().to_pydict() == {
        "number": list("١٢٣٤٥٦"),
        "heading": CHAPTERS,
        "text": SIX,
    }
    assert stream.notes == [
        "Cut numbered_book.txt at its numbers into 6 texts, under 2 headings. --layout sets this."
    ]


def test_wrapped_paragraphs():
    assert read_table(CASES / "wrapped.txt").to_pydict() == {"text": SIX}


@pytest.mark.parametrize("name", ["a.mARkdown", "a.txt", "0256Bukhari.Sahih.JK000110-ara1"])
def test_openiti_loses_only_its_tags(read, name):
    assert read((CASES / "openiti.mARkdown").read_text("utf-8"), name=name) == {
        "number": list("123456"),
        "heading": CHAPTERS,
        "text": SIX,
        "other_text": ["مثال", "", "", "", "", ""],
    }


@pytest.mark.parametrize("texts", [SIX, SAYINGS, ENGLISH])
@pytest.mark.parametrize(
    "mark",
    [
        *["{} - ", "{}- ", "{}. ", "({}) ", "[{}] ", "{}) ", "{}۔ ", "{} ", "**{}.** "],
        *["Hadith {}: ", "حديث رقم {}\n", "حدیث نمبر: {}\n", "**Hadith {}**\n"],
    ],
)
def test_any_way_of_numbering(read, texts, mark):
    book = read(*(mark.format(n) + wrapped(text) for n, text in enumerate(texts, 98)))
    assert book["text"] == texts
    assert book["number"] == [str(n + 98) for n in range(len(texts))]


def test_numbers_in_words(read):
    numbers = ["الأول", "الثاني عشر", "الحادي والعشرون", "الثلاثون"]
    book = read(*(f"الحديث {n}\n{text}" for n, text in zip(numbers, SIX, strict=False)))
    assert (book["number"], book["text"]) == (numbers, SIX[:4])


def test_numbers_begin_anew_under_each_of_two_levels_of_heading(read):
    book = read(
        "المختصر في الحديث",
        *["١ - كِتَابُ الصيام", "(1) باب النسيان", f"1 - {SAYINGS[0]}."],
        *["(2) باب الهلال", f"1 - {SAYINGS[1]}.", f"2 - {SAYINGS[2]}.", "(3) باب فارغ"],
        *["٢ - كتاب البيوع", "تمهيد قصير", f"1 - {SAYINGS[3]}."],
    )
    assert book == {
        "number": list("1121"),
        "heading": ["١ - كِتَابُ الصيام"] * 3 + ["٢ - كتاب البيوع"],
        "subheading": ["(1) باب النسيان", "(2) باب الهلال", "(2) باب الهلال", ""],
        "text": [f"{saying}." for saying in SAYINGS[:4]],
        "other_text": ["المختصر في الحديث", "", "", "(3) باب فارغ\nتمهيد قصير"],
    }


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("items", [2, 3, 5])
@pytest.mark.parametrize("mark", ["{}. ", "({}) "])
def test_a_list_inside_a_hadith_stays_in_it(read, place, items, mark):
    texts = [f"Narrated Anas: {text}" for text in [*ENGLISH, ENGLISH[0]]]
    texts[place] += " They are:" + "".join(f"\n{mark.format(n + 1)}alms" for n in range(items))
    book = read(*(f"{n}. {text}" for n, text in enumerate(texts, 1)))
    assert [text.split() for text in book["text"]] == [text.split() for text in texts]


def test_a_hadith_runs_over_a_page_and_keeps_its_footnotes(read):
    start, end = wrapped(f"2 - {SIX[1]} (1)", 60).split("\n")
    book = read(
        *["كتاب الصيام", wrapped(f"1 - {SIX[0]} (1)", 60), "", "- 7 -", "مختصر الصحيح", "", start],
        *["__________", "(1) أخرجه البخاري في كتاب الجنائز", "وفي كتاب الحج", "", "- 8 -"],
        *["مختصر الصحيح", "", end, wrapped(f"3 - {SIX[2]} [ص: 9]", 60), "(1) رواه مسلم."],
    )
    assert book["text"] == [f"{SIX[0]} (1)", f"{SIX[1]} (1)", SIX[2]]
    assert book["footnotes"] == [
        "(1) أخرجه البخاري في كتاب الجنائز وفي كتاب الحج",
        "(1) رواه مسلم.",
        "",
    ]
    assert book["other_text"] == ["- 7 -\nمختصر الصحيح", "- 8 -\nمختصر الصحيح", "[ص: 9]"]


def test_a_wrapped_line_is_no_heading_for_its_first_word(read):
    text = "قال رسول الله صلى الله عليه وسلم وهو واقف على\n"
    text += "باب المسجد: تركت فيكم ما لن تضلوا بعده أبدا\nكتاب الله"
    book = read(f"1 - {text}", wrapped(f"2 - {SIX[0]}"))
    assert book == {"number": ["1", "2"], "text": [text.replace("\n", " "), SIX[0]]}


def test_unnumbered_hadith_under_headings_keep_their_sources(read):
    book = read(
        "# Fasting", ENGLISH[0], "Reported by Muslim.", "# Trade", *ENGLISH[1:], name="a.md"
    )
    assert book == {
        "heading": ["Fasting", "Trade", "Trade"],
        "text": [f"{ENGLISH[0]}\nReported by Muslim.", *ENGLISH[1:]],
    }


def test_one_heading_above_hadith(read):
    assert read(CHAPTERS[0], *SIX[:3]) == {"heading": CHAPTERS[:3], "text": SIX[:3]}


def test_a_verse_number_that_starts_a_line_is_no_hadith_number(read):
    book = read(
        "(1) Narrated Anas: He recited the verse.", "(3.172) Then he prayed.", f"(2) {SIX[0]}"
    )
    assert book["number"] == ["1", "2"]


def test_headings_with_no_usual_word(read):
    parts = ["Fasting", f"1. {ENGLISH[0]}", "(Muslim)", "Trade", f"2. {ENGLISH[1]}"]
    assert read("\n\n".join(parts))["heading"] == ["Fasting", "Trade"]


@pytest.mark.parametrize(
    "lines",
    [
        SIX,
        [line for text in SIX for line in (text, "")],
        [*SIX[:2], "", *SIX[2:4], "", *SIX[4:]],
        [*SAYINGS[:3], "", *SAYINGS[3:]],
        [*ENGLISH, "", *ENGLISH, "", *ENGLISH],
        [f"{n}. {text}" for n, text in enumerate(SIX, 1)],
        ["40 days of prayer", *ENGLISH, "3 things follow the dead", "2:183 Fasting is prescribed"],
        ["وما أدراك ما سجين", "كتاب مرقوم", "ويل يومئذ للمكذبين", "كتاب مرقوم", "يشهده المقربون"],
        ["باب الصوم", "باب البيع", "كتاب الحج"],
    ],
)
def test_one_text_to_a_line_is_left_as_it_is(read, lines):
    assert read(*lines) == {"text": list(filter(None, lines))}


def test_an_unclear_layout_names_the_option_that_settles_it(read):
    lines = "\n".join(wrapped(f"{text}.") for text in SIX).split("\n")
    with pytest.raises(InputError, match=r"--layout paragraphs .* --layout lines"):
        read(*lines)
    assert read(*lines, layout="paragraphs")["text"] == [f"{text}." for text in SIX]
    assert read(*lines, layout="lines")["text"] == lines


def test_a_long_introduction_fits_the_cells_of_a_workbook(read):
    book = read(
        "مقدمة", *[f"{ENGLISH[0]} {ENGLISH[1]}"] * 400, *(f"{n + 1} - {SIX[n]}" for n in range(6))
    )
    assert list(filter(None, book["text"])) == SIX
    assert max(map(len, book["other_text"])) < 32_767
    assert "".join(book["other_text"]).count(ENGLISH[0]) == 400


PIECES = st.sampled_from(
    [
        *(wrapped(text) for text in [*SIX[:2], *ENGLISH[:2], f"{SIX[2]} (1) [ص: 3] ثم (2)"]),
        *(mark.format(n) + SIX[n] for n in (1, 2, 3) for mark in ("{} - ", "({}) ", "Hadith {}: ")),
        *[
            "",
            "",
            "كتاب الصيام",
            "باب النية",
            "# Trade",
            "## Loans",
            "Fasting",
            "رواه مسلم",
            "قال:",
        ],
        *[
            "Preface",
            "Notes",
            "3. Trade",
            "1. alms",
            "2. prayer",
            "______",
            "(1) a note",
            "(2) another",
            "- 4 -",
            "12",
            "\fA title",
        ],
        "باب ما جاء في فضل صوم شهر رمضان وقيام لياليه كلها",
    ]
)


@settings(max_examples=400, derandomize=True)
@given(
    st.lists(PIECES, min_size=1, max_size=25),
    st.sampled_from([None, None, "numbers", "headings", "blank-lines", "paragraphs"]),
)
def test_no_word_is_dropped(tmp_path_factory, pieces, layout):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text("\n".join(pieces), "utf-8")
    try:
        table = read_table(path, layout=layout).to_pydict()
    except InputError as error:
        assert re.search("--layout|no text|empty", str(error))  # noqa: PT017
        return

    def words(texts):
        return Counter(re.findall(r"[^\W_]+", " ".join(texts)))

    assert not words(pieces) - words(cell for column in table.values() for cell in column)
    assert not words(table["text"]) - words(pieces)


@pytest.mark.parametrize(
    "front",
    ["Contents\n1. Fasting ..... 3\n2. Trade ..... 5", "Preface\nI aim:\n1. to list\n2. to sort"],
)
def test_front_matter_gives_no_rows(read, front):
    book = read(front, "Chapter 1", f"1. {ENGLISH[0]}", "Chapter 2", f"2. {ENGLISH[1]}")
    assert (book["heading"], book["text"]) == (["Chapter 1", "Chapter 2"], ENGLISH[:2])
    assert book["other_text"] == [front, ""]


def test_an_introduction_may_have_hadith(read):
    book = read("المقدمة", f"1 - {SIX[0]}", "باب البيع", f"2 - {SIX[3]}", "الفهرس", "البيع 7")
    assert (book["heading"], book["text"]) == (["المقدمة", "باب البيع"], [SIX[0], SIX[3]])


def test_numbered_headings_over_unnumbered_hadith(read):
    book = read("\n\n".join(["1. الصيام", *SIX[:3], "2. البيوع", *SIX[3:]]))
    assert book == {"heading": ["1. الصيام"] * 3 + ["2. البيوع"] * 3, "text": SIX}


@pytest.mark.parametrize("titles", [["Fasting", "Trade"], ["FASTING", "TRADE"]])
def test_headings_with_nothing_to_mark_them(read, titles):
    first, second, third = (wrapped(f"{n}. {text}") for n, text in enumerate(ENGLISH, 1))
    book = read(titles[0], first, titles[1], second, third)
    assert (book["heading"], book["text"]) == ([*titles, titles[1]], ENGLISH)


def test_notes_at_the_end(read):
    book = read(f"1. {ENGLISH[0]} [1]", f"2. {ENGLISH[1]} [2]", "", "Notes", "1. Sound", "2. Weak")
    assert book["footnotes"] == ["1. Sound", "2. Weak"]


def test_double_spacing_and_loose_numbers(read):
    marks = ["1 -", "2/1904 -", "3، 4 -", "5-", "- 6 -", "7."]
    text = "\n".join(wrapped(f"{mark} {text}") for mark, text in zip(marks, SIX, strict=True))
    book = read(text.replace("\n", "\n\n"))
    assert [" ".join(text.split()) for text in book["text"]] == SIX


def test_one_wrapped_paragraph_among_short_ones(read):
    texts = [ENGLISH[0], "Pray on time", "Give alms"]
    assert read("\n\n".join(map(wrapped, texts))) == {"text": texts}


def test_a_hadith_with_no_number_under_a_heading(read):
    book = read(CHAPTERS[0], SIX[0], f"1 - {SIX[1]}", f"2 - {SIX[2]}")
    assert (book["number"], book["text"]) == (["", "1", "2"], SIX[:3])


@pytest.mark.parametrize("texts", [SIX, SAYINGS])
@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize(
    "mark",
    ["\u2067{}\u2069 - ", "\u061c{}\u202f- ", "**{}.** ", "«{}» ", "{{{}}} - ", "﴾{}﴿ ", "({}) "],
)
def test_one_number_in_other_signs(read, texts, place, mark):
    marks = [mark if at == place else "{} - " for at in range(6)]
    book = read(CHAPTERS[0], *(marks[n].format(n + 41) + text for n, text in enumerate(texts)))
    assert (book["number"], book["text"]) == ([str(n + 41) for n in range(6)], texts)


@pytest.mark.parametrize("mark", ["", "① ", "1@", "\x1b[32m1 - "])
def test_a_first_hadith_whose_number_cannot_be_read_has_a_row(read, mark):
    book = read("المختصر", mark + SIX[0], *(f"{n + 1} - {SIX[n]}" for n in range(1, 6)))
    assert book["text"] == [mark + SIX[0], *SIX[1:]]


def test_a_later_hadith_whose_number_cannot_be_read_has_a_row(read):
    lines = [f"{n} - {text}" for n, text in enumerate(SIX, 1)]
    lines[3] = f"<b>4</b> {SIX[3]}"
    assert read(CHAPTERS[0], *lines)["text"] == [*SIX[:3], lines[3], *SIX[4:]]


def test_a_chapter_that_opens_a_page_is_no_running_line(read):
    titles = [f"Chapter {n}: Sayings" for n in (1, 2, 3)]
    pages = [f"{titles[n]}\n\n{n + 1}. {ENGLISH[n]}\n\n- {n + 7} -\n" for n in range(3)]
    assert read(*pages)["heading"] == titles


def test_the_book_is_a_heading_only_before_an_ordinal(read):
    titles, verse = ["الكتاب الأول", "الكتاب العشرون"], "الكتاب إلا ليؤمنن به"
    book = read(titles[0], f"1 - {SIX[0]}", verse, titles[1], f"2 - {SIX[1]}")
    assert (book["heading"], book["text"][0].endswith(verse)) == (titles, True)


@pytest.mark.parametrize("mark", ["Volume 3, Book 31, Number {}", "Book 006, Number {}"])
def test_a_number_with_its_volume_and_book(read, mark):
    numbers = [mark.format(n) for n in (115, 116, 117)]
    book = read(*(f"{n}:\nNarrated Anas:\n{t}" for n, t in zip(numbers, ENGLISH, strict=True)))
    assert (book["number"], "heading" in book) == (numbers, False)
    assert [text.split()[2:] for text in book["text"]] == [text.split() for text in ENGLISH]


def test_a_number_with_no_space_after_it(read):
    book = read(CHAPTERS[0], *(f"{n}{text}" for n, text in enumerate(SIX, 1)))
    assert (book["number"], book["text"]) == (list("123456"), SIX)


@pytest.mark.parametrize(
    "shape", ["Narrated Anas:\n{}", "{}\nIn-book reference : Book 3, Hadith 1"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_narrator_or_source_on_its_own_line_is_no_text(read, shape, gap):
    texts = [shape.format(text) for text in ENGLISH]
    assert read("\n".join(texts).replace("\n", gap)) == {"text": texts}
