import random
import re
from collections import Counter
from itertools import count

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tabwib.errors import InputError
from tests.tables.books.six import CHAPTERS, SIX
from tests.tables.whole_table import read_table

W = nsdecls("w")


@pytest.fixture
def document():
    return docx.Document()


@pytest.fixture
def read(document, tmp_path):
    def read(**options):
        document.save(tmp_path / "book.docx")
        return read_table(tmp_path / "book.docx", **options).to_pydict()

    return read


def append(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {W}>{xml}</w:p>"))


def test_styles_give_the_headings_and_word_gives_the_numbers(document, read):
    document.sections[0].header.paragraphs[0].text = "رأس الصفحة"
    document.add_heading("المختصر", 0)
    for at, text in enumerate(SIX):
        if not at % 3:
            document.add_heading(["الصيام", "البيوع"][at // 3], 1)
        document.add_paragraph(text, "List Number")
    document.add_paragraph("رواه مسلم", "List Bullet")
    assert read() == {
        "number": list("123456"),
        "heading": ["الصيام"] * 3 + ["البيوع"] * 3,
        "text": [*SIX[:5], f"{SIX[5]}\nرواه مسلم"],
        "other_text": ["رأس الصفحة\nالمختصر", *[""] * 5],
    }


def test_a_list_that_is_told_to_start_elsewhere(document, read):
    numbering = document.part.numbering_part.element
    usual = document.styles["List Number"].element.pPr.numPr.numId.val
    again = numbering.add_num(numbering.num_having_numId(usual).abstractNumId.val)
    again.add_lvlOverride(0).add_startOverride(40)
    for at, text in enumerate(SIX[:4]):
        paragraph = document.add_paragraph(text, "List Number")
        if at > 1:
            paragraph._p.pPr.get_or_add_numPr().get_or_add_numId().val = again.numId
    assert read()["number"] == ["1", "2", "40", "41"]


def test_footnotes_and_comments_stay_with_their_hadith(document, read):
    notes = f'<w:footnotes {W}><w:footnote w:id="2"><w:p><w:r><w:t>انظر كتاب الجنائز</w:t></w:r></w:p></w:footnote></w:footnotes>'  # noqa: E501
    name, package = PackURI("/word/footnotes.xml"), document.part.package
    part = Part(name, CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    paragraphs = [document.add_paragraph(text) for text in SIX[:3]]
    append(paragraphs[1], '<w:r><w:footnoteReference w:id="2"/></w:r>')
    document.add_comment(paragraphs[2].runs, "Check this")
    assert read() == {"text": SIX[:3], "footnotes": ["", "انظر كتاب الجنائز", "Check this"]}


def test_tracked_changes_links_and_text_boxes_read_as_word_shows_them(document, read):
    append(
        document.add_paragraph("Fasting "),
        "<w:del><w:r><w:delText>was</w:delText></w:r></w:del><w:ins><w:r><w:t>is</w:t></w:r></w:ins>"
        "<w:r><w:tab/><w:instrText>PAGE</w:instrText></w:r>"
        "<w:hyperlink><w:r><w:t>a shield</w:t></w:r></w:hyperlink><w:r><w:pict><w:txbxContent>"
        "<w:p><w:r><w:t>Pray on time</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>",
    )
    assert read() == {"text": ["Fasting is\ta shield", "Pray on time"]}


def test_bold_lines_are_headings_but_a_bold_saying_is_not(document, read):
    for title, text in [("الصيام", SIX[2]), ("البيوع", SIX[5])]:
        chain, saying = text.split(": ")
        document.add_paragraph().add_run(title).bold = True
        document.add_paragraph(f"{chain}:")
        document.add_paragraph().add_run(saying).bold = True
    assert read() == {
        "heading": ["الصيام", "البيوع"],
        "text": [text.replace(": ", ":\n") for text in (SIX[2], SIX[5])],
    }


def test_a_hadith_under_each_heading(document, read):
    for number, text in enumerate(SIX[:3], 1):
        document.add_heading(f"Saying {number}", 2)
        document.add_paragraph(text)
        document.add_paragraph("وزاد بعضهم فيه كلمة")
    assert read()["text"] == [f"{text}\nوزاد بعضهم فيه كلمة" for text in SIX[:3]]
    assert len(read(layout="paragraphs")["text"]) == 6


def test_a_number_in_a_heading_style(document, read):
    for number, text in enumerate(SIX, 1):
        document.add_heading(f"Hadith {number}", 2)
        document.add_paragraph(text)
    book = read()
    assert (book["number"], book["text"], "heading" in book) == (list("123456"), SIX, False)


def test_tables_give_their_columns(document, read):
    for start in (0, 3):
        document.add_paragraph(CHAPTERS[start])
        rows = [("م", "الحديث"), *((str(at), SIX[at]) for at in range(start, start + 3))]
        for row, texts in zip(document.add_table(4, 2).rows, rows, strict=True):
            row.cells[0].text, row.cells[1].text = texts
    book = read()
    assert (book["heading"], book["م"], book["الحديث"]) == (CHAPTERS, list("012345"), SIX)


def test_a_small_table_is_part_of_its_hadith(document, read):
    document.add_paragraph(f"1 - {SIX[0]}")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "الإبل", "شاة"
    document.add_paragraph(f"2 - {SIX[1]}")
    assert read()["text"] == [f"{SIX[0]}\nالإبل\tشاة", SIX[1]]


def test_what_is_no_book_is_refused(read, tmp_path):
    with pytest.raises(InputError, match="is empty"):
        read()
    (tmp_path / "old.docx").write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(InputError, match=r"Save it as \.docx"):
        read_table(tmp_path / "old.docx")


LINES = [
    *["", "عن {}", "1 - عن {}", "2 - عن {}", "(1) {}", "{} (1)", "Hadith 3: {}", "كتاب {}"],
    *["باب {}", "Preface", "Notes", "______", "- 4 -", "{}:", "رواه {}\n{}", "\n{}"],
]
STYLES = [None] * 6 + ["Heading 1", "Heading 2", "Title", "List Number", "List Bullet"]


@pytest.mark.parametrize("layout", [None, "numbers", "headings", "paragraphs", "lines"])
def test_no_word_is_dropped(document, read, layout):
    rng, numbers, typed = random.Random(layout or ""), count(), []

    def line(pattern):
        typed.append(pattern.format(*(f"word{next(numbers)}x" for _ in range(2))))
        return typed[-1]

    def fill(paragraph):
        run = paragraph.add_run(line(rng.choice(LINES)))
        run.bold = rng.random() < 0.2
        if rng.random() < 0.3:
            document.add_comment(run, line("{}"))

    def words(texts):
        return Counter(re.findall(r"word\d+x", " ".join(texts)))

    books = 0
    for _ in range(40):
        document.element.body.clear_content()
        typed.clear()
        for _ in range(rng.randint(1, 12)):
            if rng.random() < 0.2:
                table = document.add_table(rng.randint(1, 3), rng.randint(1, 3))
                for cell in (cell for row in table.rows for cell in row.cells):
                    fill(cell.paragraphs[0])
            else:
                fill(document.add_paragraph(style=rng.choice(STYLES)))
        try:
            book = read(layout=layout)
        except InputError as error:
            assert re.search("--layout|no text|empty", str(error))  # noqa: PT017
        else:
            assert not words(typed) - words(cell for cells in book.values() for cell in cells)
            books += 1
    assert books > 15
