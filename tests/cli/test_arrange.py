import json
import random
from pathlib import Path

import docx
import pytest
from lxml import html

CASES = Path(__file__).parents[1] / "cases"
HEADER = ["number", "text", "source", "topic", "other_topics", "review", "no_topic"]
SELLING = "Whoever buys foodstuff should not sell it until he has received it in full measure"
ROWS = [
    ["7", SELLING, "Bukhari", "trade", "", "false", ""],
    ["2.10", "People remain well while they hasten to break the fast", "", "fasting", "", "", ""],
    ["9", "The buyer and seller may cancel <until> they part", "", "trade", "fasting", "true", ""],
    ["10", "A saying that nobody could place anywhere", "", "", "trade", "true", "subject"],
    ["11", f"{SELLING}, he said", "Muslim", "البيوع", "", "false", ""],
    ["12", "Cleanliness is one half of belief", "", "الطهارة", "", "false", ""],
]
ARABIC = "قال رسول الله ﷺ: صُومُوا لِرُؤْيَتِهِ (Bukhari 1909) وَأَفْطِرُوا لِرُؤْيَتِهِ"
URDU = "نبی کریم نے فرمایا کہ چاند دیکھ کر روزہ رکھو اور یہ تمہارے لیے بہتر ہے"
ENGLISH = "ﷺ Fast when you see it, and break the fast when you see it"


def lines(path):
    """Each paragraph's text, and whether it is a chapter's heading."""
    if path.endswith(".docx"):
        return [(p.text, p.style.name == "Heading 1") for p in docx.Document(path).paragraphs]
    found = html.parse(path).xpath("//h1|//h2|//h3|//li|//p")
    return [(node.text_content(), node.get("class") == "chapter") for node in found]


def titles(done):
    return [chapter["title"] for chapter in json.loads(done.stdout)["chapters"]]


@pytest.mark.parametrize("book", ["book.docx", "book.html"])
def test_a_book_in_chapters(tabwib, save, book):
    done = tabwib("arrange", save("Sayings.csv", HEADER, ROWS), "-o", book)
    assert "2 rows still marked" in done.stderr
    headings = ["Purification", "Fasting", "Trade and dealings", "Unplaced"]
    assert [text for text, is_heading in lines(book) if is_heading] == headings
    assert [text.strip() for text, _ in lines(book)] == [
        *["Sayings", "Contents"],
        *["Purification (1)", "Fasting (2)", "Trade and dealings (3–5)", "Unplaced (6)"],
        *["Purification", f"1. {ROWS[5][1]}", "Original no. 12"],
        *["Fasting", f"2. {ROWS[1][1]}", "Original no. 2.10"],
        *["See also", "Trade and dealings: 5"],
        *["Trade and dealings", f"3. {SELLING}", "Original no. 7  ·  Bukhari"],
        *[f"4. {SELLING}, he said", "Original no. 11  ·  Muslim  ·  Compare no. 3"],
        *[f"5. {ROWS[2][1]}", "Original no. 9"],
        *["Unplaced", f"6. {ROWS[3][1]}", "Original no. 10"],
    ]
    assert tabwib("arrange", "Sayings.csv", "-o", book).returncode == 0
    Path(book).write_bytes(Path(book).read_bytes() + b"edited")
    assert "--force" in tabwib("arrange", "Sayings.csv", "-o", book).stderr


def test_every_link_leads_somewhere(tabwib, save):
    for book in ["book.docx", "book.html"]:
        tabwib("arrange", save("in.csv", HEADER, ROWS), "-o", book)
    body, page = docx.Document("book.docx").element, html.parse("book.html")
    links = body.xpath("//w:hyperlink/@w:anchor")
    assert [f"#{link}" for link in links] == page.xpath("//a/@href")
    assert len(links) == 6
    assert set(links) <= set(body.xpath("//w:bookmarkStart/@w:name")) & set(page.xpath("//@id"))
    assert body.xpath("//w:instrText")[0].text.startswith("TOC")


def test_each_text_runs_in_its_own_direction(tabwib, save):
    save("in.csv", ["text", "topic"], [[text, "fasting"] for text in [URDU, URDU, ARABIC, ENGLISH]])
    for book in ["book.docx", "book.html"]:
        tabwib("arrange", "in.csv", "-o", book)
    shown = [(p.get("lang"), p.get("dir")) for p in html.parse("book.html").xpath("//p[@id]")]
    assert shown[1:] == [("ur", "rtl"), ("ar", "rtl"), ("en", "ltr")]
    assert ("روزہ", True) in lines("book.docx")
    *_, arabic, english = docx.Document("book.docx").paragraphs
    assert [p._p.xpath("w:pPr/w:bidi/@w:val") for p in (arabic, english)] == [["1"], ["0"]]
    assert [run.text for run in arabic.runs if not run.font.rtl] == ["Bukhari 1909"]
    assert [run.text for run in english.runs if run.font.rtl] == ["ﷺ"]


@pytest.mark.parametrize("book", ["book.docx", "book.html"])
def test_every_text_is_there_once_and_as_given(tabwib, save, book):
    rng = random.Random(0)
    signs = [*"ab قَالَ ہے<>&\"'{}\n\t\u200f\u00a0😀", "</p>", "&amp;", "  "]
    texts = [f"{n}:" + "".join(rng.choices(signs, k=30)) for n in range(60)]
    topics = ["", "hajj", "<i>mine</i>", "zakat; hajj"]
    save("in.csv", ["text", "topic"], [[text, rng.choice(topics)] for text in texts])
    tabwib("arrange", "in.csv", "-o", book)
    numbered = [text.split(". ", 1) for text, _ in lines(book) if ". " in text[:4]]
    assert [int(number) for number, _ in numbered] == list(range(1, 61))
    assert sorted(text for _, text in numbered) == sorted(texts)


def test_a_control_code_is_not_changed_in_silence(tabwib, save):
    Path("in.json").write_text(json.dumps([{"text": "fast \x07 and pray", "topic": "fasting"}]))
    assert "1 control code" in tabwib("arrange", "in.json", "-o", "book.docx").stderr


def test_the_users_own_order_and_titles(tabwib, save):
    save("in.csv", HEADER, ROWS)
    Path("list.txt").write_text("1. كتاب البيوع: buying\r\n\r\n2. Hajj\r\nfasting\ta: b", "utf-16")
    done = tabwib("arrange", "in.csv", "-o", "b.html", "--topics", "list.txt", "--json")
    assert titles(done) == ["كتاب البيوع", "Fasting", "Purification"]
    assert 'No row is under "Hajj"' in done.stderr
    assert 'not in the list: "purification"' in done.stderr


def test_topics_of_ones_own_keep_the_tables_order(tabwib, save):
    save("in.csv", ["text", "topic"], [[SELLING, topic] for topic in ["Parents", "Zakat", "Kin"]])
    done = tabwib("arrange", "in.csv", "-o", "b.html", "--json")
    assert titles(done) == ["Parents", "Zakat", "Kin"]
    assert [text for text, _ in lines("b.html") if "Compare" in text][1] == "Compare no. 1, 3"


def test_a_text_that_says_likewise_stays_behind_the_one_that_it_means(tabwib, save):
    likewise = "A similar hadith has been narrated through another chain of transmitters"
    texts = [SELLING, likewise, ROWS[2][1], likewise, SELLING]
    save("in.csv", ["text", "topic"], [[text, "trade"] for text in texts])
    tabwib("arrange", "in.csv", "-o", "b.html")
    shown = [node.text_content()[3:] for node in html.parse("b.html").xpath("//p[@id]")]
    assert shown == [SELLING, likewise, SELLING, ROWS[2][1], likewise]


def test_a_variant_is_not_given_as_the_source(tabwib, save):
    header = ["text", "footnotes", "topic", "review", "no_topic", "source", "match"]
    rows = [[SELLING, "A note", "trade", "", "", "Bukhari 2126", "variant"]]
    tabwib("arrange", save("in.csv", header, rows), "-o", "b.html")
    assert [text for text, _ in lines("b.html")[-2:]] == ["A note", "In other words: Bukhari 2126"]


def test_from_an_editors_workbook_to_a_book(tabwib, model, save):
    tabwib("tag", CASES / "formatted.xlsx", "-o", "tagged.xlsx", "-m", model)
    tabwib("arrange", "tagged.xlsx", "-o", "book.docx")
    texts = [text for text, _ in lines("book.docx")]
    assert {f"رقمه في الأصل {n}.10" for n in range(2, 8)} <= {text[:18] for text in texts}
    assert "draft" not in str(texts)


@pytest.mark.parametrize(
    ("header", "arguments", "listed", "message"),
    [
        (["text", "topic"], ["-o", "b.pdf"], "", ".docx or .html"),
        (["text", "other"], ["-o", "b.html"], "", "Run `tabwib tag` first"),
        (["text", "topic"], ["-o", "b.html", "--topics", "l.txt"], "\n", "names no topic"),
        (["text", "topic"], ["-o", "b.html", "--topics", "l.txt"], "Kin", "No topic of the list"),
        (["text", "topic"], ["-o", "b.html", "--topics", "l.txt"], "a: b\na: c", "Line 2 of l.txt"),
    ],
)
def test_a_refusal_writes_nothing(tabwib, save, header, arguments, listed, message):
    save("in.csv", header, [[SELLING, "trade"]])
    Path("l.txt").write_text(listed)
    done = tabwib("arrange", "in.csv", *arguments)
    assert (done.returncode, message in done.stderr) == (1, True)
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "l.txt"]


def test_rows_of_one_source_stand_together(tabwib, save):
    header = ["text", "topic", "review", "no_topic", "source", "match"]
    cited = [
        (SELLING, "Bukhari 2126"),
        (URDU, "Musnad"),
        (ENGLISH, "Bukhari 2126"),
        (ARABIC, "Musnad"),
    ]
    save("in.csv", header, [[text, "trade", "", "", at, "exact"] for text, at in cited])
    tabwib("arrange", "in.csv", "-o", "b.html")
    shown = [node.text_content()[3:] for node in html.parse("b.html").xpath("//p[@id]")]
    assert shown == [SELLING, ENGLISH, URDU, ARABIC]


@pytest.mark.parametrize("book", ["book.docx", "book.html"])
def test_a_whole_book_arrives(tabwib, model, save, records, book):
    fast, pray = "Fast in Ramadan from dawn (1)", "- Pray in the mosque behind the imam"
    preface = [f"Paragraph {n} of a preface that needs rows of its own." for n in range(500)]
    parts = ["Preface", *preface, "Chapter 1", f"Hadith 1: {fast}", "(1) A note", "Page 4"]
    Path("b.txt").write_text("\n\n".join([*parts, "Chapter 2", "A remark.", f"Hadith 2: {pray}"]))
    tabwib("tag", "b.txt", "-o", "day1.csv", "-m", model)
    rows = records("day1.csv")
    rows[-1]["topic"] = "zakat"
    save("day1.csv", list(rows[0]), [list(row.values()) for row in rows])
    tabwib("tag", "day1.csv", "-o", "day2.xlsx", "-m", model)
    assert "Left out" not in tabwib("arrange", "day2.xlsx", "-o", book).stderr
    assert [text for text, _ in lines(book)][5:] == [
        *["Zakat", f"1. {pray}", "Original no. 2  ·  Chapter 2"],
        *["Fasting", f"2. {fast}", "(1) A note", "Original no. 1  ·  Chapter 1"],
        *["The rest of the original", "Beside no. 2", "Preface", *preface],
        *["Beside no. 1", "A remark."],
    ]


def test_numbers_are_not_taken_for_the_texts(tabwib, save):
    save("in.csv", ["number", "topic"], [["1", "trade"]])
    assert "which column has the texts" in tabwib("arrange", "in.csv", "-o", "b.html").stderr
