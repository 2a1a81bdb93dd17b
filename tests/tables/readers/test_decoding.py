import re
from contextlib import suppress

import pyarrow as pa
import pytest

from tabwib.errors import InputError, LimitError
from tabwib.tables.readers import decoding
from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions
from tabwib.tables.writing import write_table
from tests.tables.whole_table import read_table

ARABIC = ["الصيام في رمضان واجب على كل مسلم", "الصَّلَاةُ فِي المَسْجِدِ أَفْضَلُ", "زكاة المال"]
ACCENTED = ["José Müller’s résumé", "a naïve “café” – and so on"]
TURKISH = ["Oruç bir kalkandır", "Müslüman kardeşinin satışı üzerine satış yapmasın"]
ENGLISH = "Allah’s Messenger said: “Whoever fasts in Ramadan is forgiven what he did before”"


def lines_of(data):
    batches = decoding.line_batches(iter([data]), "the text", None, [])
    return [line for batch in batches for line in batch]


def saved(folder, texts, encoding):
    path = folder / "texts.csv"
    rows = "".join(f"{number},{text}\r\n" for number, text in enumerate(texts))
    path.write_bytes(f"id,text\r\n{rows}".encode(encoding))
    return path


@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        *(
            (ARABIC, e)
            for e in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
        ),
        (["ق" * 100], "utf-8"),
        (["وَالْمُسْتَغْفِرِينَ بِالْأَسْحَارِ " * 200], "utf-16-le"),
        (ARABIC, "cp1256"),
        (ARABIC, "iso8859_6"),
        (["بسم الله الرحمن الرحيم"], "iso8859_6"),
        (["Whoever fasts in Ramadan is forgiven what he did before"] * 30 + ["الصيام"], "cp1256"),
        (ACCENTED, "cp1252"),
        (["não há oração", "ação de graças"], "cp1252"),
        ([ENGLISH] * 1500 + ARABIC, "cp1256"),
        ([ENGLISH] * 30, "cp1252"),
        (TURKISH, "cp1254"),
        ([ENGLISH] * 30 + ["Alışveriş"], "cp1254"),
        (["Молитва в мечети лучше чем дома"], "cp1251"),
        (["It’s “quoted”"], "cp1252"),
        (["The Prophet (صلى الله عليه وسلم) said", "and so on"], "cp1256"),
    ],
)
def test_the_encoding_is_found(tmp_path, texts, encoding):
    table = read_table(saved(tmp_path, texts, encoding))
    assert table.column_names == ["id", "text"]
    assert table["text"].to_pylist() == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256", "utf-16"])
def test_arabic_may_come_long_after_plain_letters_and_curly_quotes(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 1024)
    texts = ["plain words"] * 300 + ["“curly” words"] * 300 + ARABIC
    assert read_table(saved(tmp_path, texts, encoding))["text"].to_pylist() == texts


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "text\n%s\n"),
        ("t.tsv", "id\ttext\n1\t%s\n"),
        ("t.txt", "%s\n"),
        ("t.json", '["%s"]'),
        ("t.jsonl", '{"text": "%s"}\n'),
        ("t.jsonl", '"%s"\n'),
    ],
)
def test_a_code_page_that_was_not_named_is_noted_once(tmp_path, name, content):
    (tmp_path / name).write_bytes((content % ARABIC[0]).encode("cp1256"))
    for encoding, notes in [
        (None, [f"Read {name} as Windows-1256. If that is wrong, pass --encoding."]),
        ("cp1256", []),
    ]:
        stream = open_table(tmp_path / name, ReadOptions(encoding=encoding))
        assert (stream.read_all()["text"].to_pylist(), stream.notes) == (ARABIC[:1], notes)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Allah’s Messenger said “Fasting is a shield” and the Prophet’s wife agreed", "mac_roman"),
        ("Abû Mûsá said: pay the zakât", "cp1252"),
        ("The Prophet (ص) said that “fasting is a shield”", "cp1256"),
    ],
)
def test_too_little_to_go_on_asks_for_the_encoding(tmp_path, text, encoding):
    path = saved(tmp_path, [text], encoding)
    with pytest.raises(InputError, match="--encoding"):
        read_table(path)
    assert read_table(path, encoding=encoding)["text"].to_pylist() == [text]


@pytest.mark.parametrize("texts", [ARABIC, ["Allah’s", "a", "b"], ["Allâh", "a", "b"]])
def test_one_bad_byte_does_not_garble_the_rest(tmp_path, texts):
    path = saved(tmp_path, texts, "utf-8")
    path.write_bytes(path.read_bytes().replace(b"2,", b"2,\xd8 "))
    with pytest.raises(InputError, match="--encoding"):
        read_table(path)
    with pytest.raises(InputError, match=r"Line 4 of texts\.csv"):
        read_table(path, encoding="utf-8")


def test_a_late_change_of_encoding_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "FIRST_BYTES", 1024)
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 1024)
    for early in [ARABIC, ["plain", "Latin", "letters"]]:
        path = saved(tmp_path, early * 50, "utf-8")
        path.write_bytes(path.read_bytes() + f"9,{ARABIC[0]}\r\n".encode("cp1256"))
        with pytest.raises(InputError, match=r"Line 152 of texts\.csv"):
            read_table(path)


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "Line 2"), ("klingon", "not an encoding"), ("zlib", "not an encoding")],
)
def test_a_wrong_encoding_is_refused(tmp_path, encoding, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(tmp_path, ARABIC, "cp1256"), encoding=encoding)


@pytest.mark.parametrize(("count", "share"), [(1, 0.7), (2, 0.9), (4, 0.98)])
def test_a_few_arabic_words_are_never_garbled_and_seldom_refused(quran, count, share):
    texts = [text for text in quran["text_ar"].to_pylist()[::20] if len(text.split()) > 3]
    read = 0
    for text in texts:
        words = re.sub("[^ء-ي ]", "", text).split()[-count:]
        data = " ".join(words).encode("cp1256")
        with suppress(InputError):
            assert lines_of(data) == [data.decode("cp1256")]
            read += 1
    assert read > share * len(texts)


def test_a_short_last_line_is_read_like_those_before_it():
    text = "He said: “Fasting is a shield”, and he didn’t eat until the sunset.\nAllah’s"
    assert "".join(lines_of(text.encode("cp1252"))) == text


def test_a_workbook_under_another_suffix_is_not_read_as_text(tmp_path):
    write_table(pa.table({"text": ARABIC}), tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="suffix"):
        read_table((tmp_path / "t.xlsx").rename(tmp_path / "t.csv"))


def test_an_endless_line_is_refused_without_being_read():
    chunks = iter(lambda: b"a" * 1_000_000, None)
    with pytest.raises(LimitError, match="Line 1 of the pipe"):
        list(decoding.line_batches(chunks, "the pipe", None, []))
