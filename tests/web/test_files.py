import csv
import io
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import openpyxl
import pytest

from tabwib.web.uploads import clear_abandoned_uploads, scratch_file
from tests.tables.books.six import CASES

TABLE = (
    "no,text,topic\n"
    '007,"They saw the moon,\nand then a star",mine\n'
    "008,They saw the fish and the coral,=1+1\n"
    "009,,NA\n"
)


@pytest.fixture
def send(client, server):
    def post(path, content=TABLE, name="table.csv", **fields):
        files = {"file": (name, content)}
        return client.post(f"/api/files/{path}", files=files, data={"model": server.own, **fields})

    return post


def rows_of(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"), newline="")))


def test_the_outline_finds_the_text(send):
    outline = send("outline").json()
    assert outline["columns"] == ["no", "text", "topic"]
    assert (outline["text_columns"], outline["rows"]) == (["text"], 3)
    assert outline["preview"][2] == ["009", "", "NA"]


def test_rows_come_with_their_texts_and_suggestions(send):
    tagged = send("tag").json()
    first, second, blank = tagged["rows"]
    assert first["texts"] == ["They saw the moon,\nand then a star"]
    assert [row["topics"][0]["label"] for row in (first, second)] == ["sky", "sea"]
    nothing = {"texts": [""], "topics": [], "chosen": []}
    assert blank == {"row": 3, **nothing, "reason": "empty", "review": True}
    assert (first["chosen"], tagged["multi_label"]) == (["sky"], False)
    assert tagged["label_columns"] == ["suggested_topic", "other_topics"]


def test_the_download_is_the_file_that_the_command_writes(send, server, command_line, tmp_path):
    (tmp_path / "in.csv").write_bytes(TABLE.encode())
    command_line("tag", tmp_path / "in.csv", "-o", tmp_path / "out.csv", "--model", server.own)
    answer = send("download")
    assert answer.content == (tmp_path / "out.csv").read_bytes()
    assert "apostrophe before 1 cell" in json.loads(answer.headers["Tabwib-Notes"])[0]


def test_corrections_replace_the_suggestion_and_nothing_of_the_users(send):
    before = rows_of(send("download"))
    kept, cleared, filled = rows_of(send("download", corrections='{"1":"sky","2":"","3":"sea"}'))
    assert kept == before[0] | {"review": "false", "checked": "true"}
    assert (cleared["suggested_topic"], cleared["probability"], cleared["no"]) == ("", "", "008")
    assert (filled["suggested_topic"], filled["topic"]) == ("sea", "NA")
    assert (filled["review"], filled["no_topic"]) == ("false", "")


def test_a_row_can_be_given_several_topics(send):
    first, second, _ = rows_of(send("download", corrections='{"1":["sky","sea","sky"],"2":[]}'))
    assert (first["suggested_topic"], first["other_topics"]) == ("sky", "sea")
    assert first["probability"]
    assert (second["suggested_topic"], second["other_topics"]) == ("", "")


def test_a_workbook_keeps_text_as_text(send):
    answer = send("download", format="xlsx", corrections='{"2": "=2+2"}')
    sheet = openpyxl.load_workbook(io.BytesIO(answer.content)).active
    assert [(cell.value, cell.data_type) for cell in sheet[3][:4]] == [
        ("008", "s"),
        ("They saw the fish and the coral", "s"),
        ("=1+1", "s"),
        ("=2+2", "s"),
    ]


def test_a_workbook_comes_back_as_a_copy_of_itself(send):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["My book"], ["no", "text"], [2.1, "They saw the fish and the coral"]]:
        book.active.append(row)
    book.active["A3"].number_format = "0.00"
    book.save(content)
    answer = send(
        "download", content.getvalue(), "a.xlsx", format="xlsx", corrections='{"1":"sky"}'
    )
    sheet = openpyxl.load_workbook(io.BytesIO(answer.content)).active
    assert (sheet["A1"].value, sheet["A3"].number_format, sheet["C3"].value) == (
        "My book",
        "0.00",
        "sky",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_a_text_file_opens_whole_however_it_was_saved(send, encoding):
    text = "كان يصوم رمضان,\tويفطر على تمرات\n\nثم يصلي المغرب,\tفي المسجد مع الناس\n"
    answer = send("text", text.encode(encoding), "حديث.TXT")
    assert answer.json() == {"text": text, "rows": 1}


def test_a_book_is_cut_as_the_command_cuts_it(send):
    content = (CASES / "numbered_book.txt").read_bytes()
    outline = send("outline", content, "book.txt").json()
    assert (outline["columns"], outline["rows"]) == (["number", "heading", "text"], 6)
    assert send("outline", content, "book.txt", layout="lines").json()["rows"] == 14


def test_a_sheet_can_be_named(send):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, text in [
        (book.active, "the first sheet"),
        (book.create_sheet("b"), "the other one"),
    ]:
        sheet.append(["text"])
        sheet.append([text])
    book.save(content)
    assert "sheet" in send("text", content.getvalue(), "a.xlsx").json()["detail"]
    assert send("text", content.getvalue(), "a.xlsx", sheet="b").json()["text"] == "the other one"


@pytest.mark.parametrize(
    ("path", "given", "cause"),
    [
        ("outline", {"name": "picture.png"}, "format of picture.png"),
        ("outline", {"name": ".."}, "format"),
        ("outline", {"name": "a.xlsx"}, "a.xlsx"),
        ("outline", {"name": "a.parquet"}, "a.parquet"),
        ("outline", {"encoding": "klingon"}, "klingon"),
        ("outline", {"header_row": "first"}, "header_row"),
        ("outline", {"header_row": 10**30}, "header_row"),
        ("outline", {"encoding": "a\0b"}, "encoding"),
        ("text", {"content": "text\n"}, "no text"),
        ("tag", {"column": "matn"}, "The columns are: no, text, topic"),
        ("download", {"format": "exe"}, "format"),
        ("download", {"corrections": "[1"}, "JSON object"),
        ("download", {"corrections": '{"0": "sky"}'}, "row 0"),
        ("download", {"corrections": '{"4": "sky"}'}, "1 to 3"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(send, server, path, given, cause):
    answer = send(path, **given)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert str(server.scratch) not in answer.text


def test_nothing_of_an_upload_is_kept(send, server):
    long = TABLE + f"010,{'moon ' * 100},\n" * 3000
    assert send("download", long, f"../../{'ن' * 300}.csv").status_code == 200
    assert send("tag", long, "broken.xlsx").status_code == 422
    assert list(server.scratch.iterdir()) == []


def test_the_upload_of_a_killed_server_is_cleared_and_a_live_one_is_not(tmp_path, monkeypatch):
    killed = (
        "import os; from tabwib.web.uploads import scratch_file\n"
        "with scratch_file('left.csv') as path: path.touch(); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed], env=os.environ | {"TMPDIR": tmp_path})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert list(tmp_path.rglob("left.csv"))
    with scratch_file("live.csv") as live:
        live.touch()
        for path in tmp_path.rglob("*"):
            os.utime(path, (0, 0))
        clear_abandoned_uploads()
        assert list(tmp_path.rglob("*.csv")) == [live]


def test_others_are_answered_during_an_upload(client, server):
    begun, answered = Event(), Event()

    def body():
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nfirst\n'
        begun.set()
        assert answered.wait(60)
        yield b"last\r\n--b--\r\n"

    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(client.post, "/api/files/text", content=body(), headers=headers)
        assert begun.wait(60)
        assert client.post("/api/predict", json={"text": "moon", "model": server.own}).is_success
        answered.set()
    assert upload.result().json()["text"] == "first\nlast"


def test_only_the_texts_that_the_model_read_are_shown(send):
    table = "arabic,english\nرأوا القمر في السماء,They saw the moon and then a star\n"
    (row,) = send("tag", table).json()["rows"]
    assert row["texts"] == ["They saw the moon and then a star"]
