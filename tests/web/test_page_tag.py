import csv
import io
import shlex

import pytest
from playwright.sync_api import expect

import tabwib

UNCLEAR = "They saw the moon and the fish and the wheat"


def upload(page, content, name="notes.csv"):
    page.click("#to-tag")
    page.set_input_files("#table", {"name": name, "mimeType": "text/csv", "buffer": content})


@pytest.fixture
def table(labelled):
    texts = [*(text for text, _ in labelled), UNCLEAR]
    return [["no", "my text"], *([f"{number:03}", text] for number, text in enumerate(texts, 1))]


@pytest.fixture
def tagged(page, server, table):
    upload(page, "\r\n".join(map(";".join, table)).encode("utf-16"))
    page.select_option("#tag-model", server.own)
    page.click("#tag")
    page.wait_for_selector("#rows")
    return page


def test_correct_download_and_train(tagged, table, command_line, tmp_path, monkeypatch, markup):
    page = tagged
    expect(page.locator("#rows li").first).to_contain_text(UNCLEAR)
    expect(page.locator("#rows li").first).to_contain_text("Topic in doubt")
    page.select_option("#row-31", "")
    page.click("#list-every")
    page.locator("#counts button", has_text="sky").click()
    page.select_option("#row-1", "sea")
    assert page.locator("#counts button").all_text_contents() == [
        "sea11",
        f"{markup}10",
        "sky9",
        "No topic1",
    ]

    with page.expect_download() as download:
        page.click("#download")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    rows = list(csv.reader(io.StringIO(saved.read_text("utf-8-sig"))))
    assert [row[:2] for row in rows] == table
    assert [rows[at][2] for at in (0, 1, 2, 31)] == ["topic", "sea", "sky", ""]

    monkeypatch.chdir(tmp_path)
    command_line(*shlex.split(page.locator(".command").text_content())[1:])
    assert set(tabwib.load(tmp_path / "my-model").labels) == {"sea", "sky", markup}


def test_a_row_gains_and_loses_other_topics(tagged, markup):
    page = tagged
    page.select_option("#row-31", "sky")
    for label in ("sea", markup):
        page.select_option("#also-31", label)
    page.get_by_label("Remove sea").click()
    expect(page.locator(".command")).to_contain_text("--label topic --label other_topics")
    with page.expect_download() as download:
        page.click("#download")
    last = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))[-1]
    assert (last["topic"], last["other_topics"], last["review"]) == ("sky", markup, "false")


def test_rows_come_a_page_at_a_time_and_corrections_outlast_a_change_of_language(tagged):
    page = tagged
    page.click("#list-every")
    expect(page.locator("#rows li")).to_have_count(20)
    page.click("#row-31-0")
    page.click("#next")
    expect(page.locator("#rows li")).to_have_count(11)
    page.click("#language")
    page.click("#list-checked")
    expect(page.locator("#rows li")).to_have_attribute("data-row", "31")


def test_corrections_are_not_discarded_unasked(tagged):
    page = tagged
    page.click("#row-31-0")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#tag")
    expect(page.locator("#progress")).to_contain_text("Checked: 1")


def test_markup_in_a_file_its_name_or_its_columns_shows_as_text(page, server, markup):
    upload(page, f"no,{markup}\n1,They saw the moon {markup}\n".encode(), f"{markup}.csv")
    expect(page.locator("#file-title")).to_have_text(f"{markup}.csv")
    page.select_option("#column-0", markup)
    page.select_option("#tag-model", server.own)
    page.click("#tag")
    expect(page.locator("#rows .scripture")).to_have_text(f"They saw the moon {markup}")
    expect(page.locator("main img")).to_have_count(0)


def test_a_refused_file_can_be_read_again_with_an_option(page):
    upload(page, b'{"a": [{"text": "one two three"}], "b": [{"text": "four five six"}]}', "a.json")
    expect(page.get_by_role("alert")).to_contain_text("sheet")
    page.fill("#sheet", "b")
    page.click("#read-again")
    expect(page.locator(".preview")).to_contain_text("four five six")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_usual_notes_are_in_arabic_on_the_arabic_page(page):
    page.click("#language")
    lines = ["مسند الصيام;", "الرقم;النص", *["1;=من صام رمضان إيمانا واحتسابا غفر له", ";"] * 9]
    upload(page, "\r\n".join(lines).encode("cp1256"))
    page.select_option("#tag-model", "topics")
    page.click("#tag")
    with page.expect_download():
        page.click("#download")
    expect(page.locator(".notice")).to_have_count(4)
    expect(page.locator(".notice[lang=en]")).to_have_count(0)
