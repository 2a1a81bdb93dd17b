import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib.errors import InputError
from tabwib.tables.readers import decoding
from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions
from tests.tables.whole_table import read_table

ROWS = [
    ["id", "text", "note"],
    ["007", 'He said, "fast; and pray"\non two lines', "NA"],
    ["1.50", "الصلاة، والزكاة", "null"],
    ["-3", " spaces stay ", ""],
]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content.encode())
        return rows_of(read_table(tmp_path / name, **options))

    return read


def rows_of(table):
    return [
        table.column_names,
        *map(list, zip(*(c.to_pylist() for c in table.columns), strict=True)),
    ]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
def test_any_separator_and_line_end(read, separator, line_end, quoting):
    content = as_csv(ROWS, delimiter=separator, lineterminator=line_end, quoting=quoting)
    assert read(content) == read(content.rstrip("\r\n")) == ROWS


@pytest.mark.parametrize(
    "above",
    [
        "Musnad\n",
        "Musnad,,\n,,\n",
        "\n\nHadith\nExported, by me\n\n",
        "Exported:,2026\n",
        "sep=,\n",
        "Subject:,Musnad\n",
    ],
)
def test_a_title_above_the_header(read, above):
    assert read(above + as_csv(ROWS)) == ROWS


def test_a_title_above_names_that_mean_nothing_to_us(read):
    assert read("Report\n\nfoo;bar\na;b\nc;d\n") == [["foo", "bar"], ["a", "b"], ["c", "d"]]


@pytest.mark.parametrize(
    "rows",
    [
        [["kind", "wording"], ["hadith", "fast in Ramadan"], ["verse", "pray"]],
        [["id", "kind"], ["a", "text"], ["b", "hadith"]],
        [["text"], ["fasting"], ["hadith"], ["prayer"]],
        [["text", "", ""], ["whoever fasts the month of Ramadan is forgiven", "a", "b"]],
    ],
)
def test_a_usual_name_among_the_data_does_not_move_the_header(read, rows):
    assert read(as_csv(rows)) == rows


def test_blank_rows_are_left_out_and_said_to_be(tmp_path):
    (tmp_path / "t.csv").write_text(as_csv([ROWS[0], [], ROWS[1], ["", "", ""], [" "], *ROWS[2:]]))
    stream = open_table(tmp_path / "t.csv")
    assert rows_of(stream.read_all()) == ROWS
    assert stream.notes == ["Left out 3 blank rows."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "lines", "texts"),
    [
        ("t.csv", ["text,id", "a,1", "", "", "NA,2"], ["a", "NA"]),
        ("t.csv", ["text,id", "a", "", "", "b,2"], ["a", "b"]),
        ("t.csv", ["text", "NA", "", '""', "", "b"], ["NA", "", "b"]),
        ("t.csv", ["text", "\ufeffa", "", '""', "", "b"], ["\ufeffa", "", "b"]),
        ("t.txt", ["a", "", " ", "b"], ["a", "b"]),
    ],
)
def test_no_empty_line_is_left_out_in_silence(tmp_path, line_end, name, lines, texts):
    (tmp_path / name).write_bytes("".join(line + line_end for line in lines).encode())
    stream = open_table(tmp_path / name)
    assert stream.read_all()["text"].to_pylist() == texts
    assert stream.notes == ["Left out 2 blank rows."]


def test_blank_and_repeated_names_stay(read):
    rows = [["", "text", "text", "x"], ["0", "a", "b", "c"]]
    assert read(as_csv(rows)) == rows
    assert read(",words\n0,a\n1,b\n") == [["", "words"], ["0", "a"], ["1", "b"]]


def test_short_rows_are_filled_and_long_ones_refused(read):
    assert read("id,text,x\n1,a\n2,b,c,,\n")[1:] == [["1", "a", ""], ["2", "b", "c"]]
    with pytest.raises(InputError, match=r"Line 4 of t\.csv has 3 cells"):
        read('id,text\n1,"a\nb"\n2,he said, go\n')


@pytest.mark.parametrize("title", ["", "My hadith\n\n"])
def test_commas_in_a_single_column_are_text(read, title):
    texts = ["He said, go", "Pray, and give", "Fast, he said"]
    assert read(title + "\n".join(["text", *texts])) == [["text"], *([text] for text in texts)]


def test_an_empty_text_in_a_single_column_is_a_row(read):
    assert read('text\na\n""\nb\n') == [["text"], ["a"], [""], ["b"]]


def test_a_first_row_of_data_is_not_taken_for_the_header(read):
    content = "a1,whoever fasts the month of Ramadan is forgiven\na2,pray\n"
    with pytest.raises(InputError, match="--header-row 0"):
        read(content)
    assert read(content, header_row=0)[:2] == [
        ["column 1", "column 2"],
        content.splitlines()[0].split(","),
    ]
    assert read(content, header_row=1)[1:] == [["a2", "pray"]]


def test_a_short_first_verse_is_not_taken_for_the_header(read):
    verses = ["بسم الله الرحمن الرحيم", "الحمد لله رب العالمين", "مالك يوم الدين"]
    content, rows = "\n".join(verses), [[verse] for verse in verses]
    with pytest.raises(InputError, match="--header-row 0"):
        read(content)
    assert read(content, header_row=0)[1:] == rows
    assert read(content, "t.txt", separator="none")[1:] == rows
    assert read("Cleaned text\n" + content)[1:] == rows


@pytest.mark.parametrize(
    ("content", "shown"), [("الم\nذلك الكتاب\n", "الم"), ("a1,pray\na2,fast\n", "a1, pray")]
)
def test_a_header_that_may_be_data_is_noted(tmp_path, content, shown):
    (tmp_path / "t.csv").write_bytes(content.encode())
    assert open_table(tmp_path / "t.csv").notes == [
        f'Read row 1 as the header: "{shown}". If it is data, pass --header-row 0.'
    ]
    assert open_table(tmp_path / "t.csv", ReadOptions(header_row=1)).notes == []


@pytest.mark.parametrize("rest", ["3,c\n", '3,"c"\n4,d\n'])
def test_an_unclosed_quote_swallows_no_rows(read, rest):
    with pytest.raises(InputError, match=r"line 3 of t\.csv opens with a quotation mark"):
        read('id,text\n1,a\n2,"b\n' + rest)


def test_quotation_marks_in_unquoted_tsv_are_text(read):
    rows = [["id", "text"], ["1", '"Fast" he said'], ["2", '"and then'], ["3", 'a 5" nail']]
    assert read("\n".join(map("\t".join, rows)), "t.tsv") == rows


def test_a_space_before_a_quoted_cell(read):
    assert read('id, text\n1, "a, b"\n2, c\n') == [["id", "text"], ["1", "a, b"], ["2", "c"]]


def test_plain_text_is_one_text_to_a_line(read):
    assert read('a, "b\r\n\r\nc\u2028d\x0ce\nNA', "t.txt") == [
        ["text"],
        ['a, "b'],
        ["c\u2028d\x0ce"],
        ["NA"],
    ]


def test_excels_unicode_text_is_a_table(read):
    assert read(as_csv(ROWS, delimiter="\t"), "t.txt") == ROWS


CELLS = st.text(st.sampled_from('ab ق,;\t"\r\n=\\\ufeff'), max_size=8)


@settings(max_examples=150)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=30), st.integers(16, 90), st.sampled_from(",;\t"))
def test_rows_do_not_depend_on_where_blocks_end(tmp_path_factory, cells, block, separator):
    rows = [["id", "text", "note"], *([str(n), *row] for n, row in enumerate(cells))]
    path = tmp_path_factory.getbasetemp() / "blocks.csv"
    path.write_bytes(as_csv(rows, delimiter=separator).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK_BYTES", block)
        assert rows_of(read_table(path)) == rows


@settings(max_examples=300)
@given(
    st.binary(max_size=60) | st.text('a1 ,;\t"\n\r{}[]:\0é', max_size=40).map(str.encode),
    st.sampled_from([".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".parquet"]),
)
def test_any_bytes_give_a_table_or_a_typed_error(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"noise{suffix}"
    path.write_bytes(content)
    try:
        read_table(path).validate(full=True)
    except InputError as error:
        message = str(error)
    else:
        return
    assert path.name in message


def test_a_table_copied_with_its_markdown_fences(tmp_path):
    (tmp_path / "plain.csv").write_text(as_csv(ROWS), "utf-8")
    (tmp_path / "fenced.csv").write_text(f"```csv\n{as_csv(ROWS)}```\n", "utf-8")
    assert read_table(tmp_path / "fenced.csv").equals(read_table(tmp_path / "plain.csv"))


CLAUSES = [
    "Whoever forgets and eats while he is fasting, let him complete his fast",
    "Whoever buys food from another man, let him not sell it on",
    "Fast when you see the new moon, and stop when you see it",
]


@pytest.mark.parametrize("texts", [CLAUSES, [text.replace(", ", ",") for text in CLAUSES]])
@pytest.mark.parametrize("name", ["text", "hadith", "Sayings"])
def test_one_comma_in_every_text_makes_no_second_column(read, name, texts):
    assert read("\n".join([name, *texts])) == [[name], *([text] for text in texts)]


def test_one_column_with_commas_and_no_header(read):
    assert read("\n".join(CLAUSES), header_row=0)[1:] == [[text] for text in CLAUSES]


@pytest.mark.parametrize(
    ("upper", "lower", "names"),
    [
        (["id", "text"], ["الرقم", "النص"], ["id / الرقم", "text / النص"]),
        (["No", "Hadith"], ["", "English"], ["No", "Hadith / English"]),
        (["id", "text"], ["Serial", "The wording of the hadith"], None),
    ],
)
def test_a_header_of_two_rows(read, upper, lower, names):
    rows = [[str(number), text] for number, text in enumerate(CLAUSES)]
    names = names or [" / ".join(pair) for pair in zip(upper, lower, strict=True)]
    assert read(as_csv([upper, lower, *rows])) == [names, *rows]
    assert read(as_csv([upper, lower, *rows]), header_row=1) == [upper, lower, *rows]
