"""The self-contained page and its view, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tabwib.errors import InputError, OutputError
from tabwib.maps.building import build_map
from tabwib.maps.page import STATIC, render, write_map

MARKUP = '</script><img src=x onerror="document.title=1"><!-- $title {} &amp;'


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium):
    """A tab with no network, in which any error or request fails the test."""
    tab, faults = chromium.new_page(offline=True, viewport={"width": 1280, "height": 800}), []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("request", lambda asked: asked.url.startswith("file:") or faults.append(asked.url))
    yield tab
    tab.close()
    assert faults == []


@pytest.fixture(scope="module")
def written(made_up, tmp_path_factory):
    texts, labels = made_up
    path = tmp_path_factory.mktemp("map") / "map.html"
    return path, write_map([*texts, ""], path, labels=[*labels, None], title="Mine", size=3)


@pytest.fixture
def opened(tab, written):
    tab.goto(written[0].as_uri())
    return tab


def node(tab, number):
    return tab.locator(f'.tm-node[data-node="{number}"]')


def largest(text_map):
    return max(range(len(text_map.nodes)), key=lambda number: len(text_map.rows_of(number)))


def test_a_click_shows_a_nodes_keywords_and_all_its_texts(opened, written, made_up):
    text_map = written[1]
    for number in range(9):
        node(opened, number).click()
        texts = [made_up[0][row] for row in text_map.rows_of(number)]
        expect(opened.locator(".tm-keywords bdi")).to_have_text([*text_map.nodes[number].keywords])
        for shown in range(15, len(texts), 15):
            expect(opened.locator(".tm-text")).to_have_count(shown)
            opened.get_by_role("button", name="Show more").click()
        expect(opened.locator(".tm-text")).to_have_text(texts)
        expect(opened.get_by_role("button", name="Show more")).to_be_hidden()
    opened.get_by_role("button", name="Not on the map: 1").click()
    expect(opened.locator(".tm-texts li")).to_have_text(["Text 181"])


def test_the_map_is_one_tab_stop_and_arrows_move_within_it(opened):
    node(opened, 0).click()
    for key, number in [("ArrowUp", 0), ("ArrowRight", 1), ("ArrowDown", 4), ("ArrowLeft", 3)]:
        opened.keyboard.press(key)
        expect(node(opened, number)).to_be_focused()
        expect(opened.locator(".tm-panel header")).to_contain_text(f"Node {number + 1} ")
    opened.keyboard.press("Tab")
    expect(opened.locator(".tm-node:focus")).to_have_count(0)


def test_a_topic_is_told_by_number_and_name_as_well_as_colour(opened, written):
    text_map = written[1]
    key = opened.locator(".tm-key", has_text="Prayer")
    key.click()
    expect(key).to_have_attribute("aria-pressed", "true")
    prayer = sum(own.topic == text_map.topics.en.index("Prayer") for own in text_map.nodes)
    code = key.locator(".tm-swatch").inner_text()
    expect(opened.locator(".tm-node:not(.tm-faded) .tm-code")).to_have_text([code] * prayer)
    expect(opened.locator('.tm-node[aria-label*="Prayer"]')).to_have_count(prayer)


def test_a_search_marks_the_nodes_with_that_keyword(opened, written):
    having = sum(any("Ramadan" in word for word in own.keywords) for own in written[1].nodes)
    opened.get_by_label("Find a keyword").fill("ramadān")
    assert 0 < having < 9
    expect(opened.locator(".tm-node:not(.tm-faded)")).to_have_count(having)


def test_the_arabic_interface_is_right_to_left_and_keeps_the_chosen_node(opened):
    node(opened, 4).click()
    opened.get_by_role("button", name="العربية").click()
    expect(opened.locator(".tm-panel header")).to_contain_text("العقدة 5")
    expect(opened.locator(".tm-keys")).to_contain_text("الصلاة")
    assert opened.locator(".tm-panel").bounding_box()["x"] < node(opened, 0).bounding_box()["x"]


def test_a_large_map_fits_a_phone_and_can_be_enlarged(tab, quran, tmp_path):
    write_map(quran["text_ar"].to_pylist()[:150], tmp_path / "map.html", title="آيات", size=12)
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto((tmp_path / "map.html").as_uri())
    name = tab.locator(".tm-name").first
    expect(name).to_be_hidden()
    tab.get_by_role("button", name="تكبير").click()
    expect(name).to_be_visible()
    name.click()
    expect(tab.locator(".tm-panel h2")).to_be_in_viewport()
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_markup_in_a_text_a_label_or_the_title_stays_text(tab, tmp_path):
    text = f"The gold and the silver {MARKUP}"
    write_map([text] * 3, tmp_path / "map.html", labels=[MARKUP] * 3, title=MARKUP)
    tab.goto((tmp_path / "map.html").as_uri())
    expect(tab.locator(".tm-text")).to_have_text([text] * 3)
    expect(tab.locator(".tm-key bdi")).to_have_text(MARKUP)
    expect(tab.locator("h1")).to_have_text(MARKUP)
    assert (tab.title(), tab.locator("img").count()) == (MARKUP, 0)


def test_a_page_that_cannot_hold_every_text_says_so(tab, written, tmp_path):
    text_map, path = written[1], tmp_path / "map.html"
    path.write_text(render(text_map, "Cut", max_bytes=1), "utf-8")
    tab.goto(path.as_uri())
    node(tab, largest(text_map)).click()
    total = len(text_map.rows_of(largest(text_map)))
    expect(tab.locator(".tm-panel")).to_contain_text(f"holds 1 of these {total} texts")


def test_a_pasted_text_is_marked_where_it_lands(tab, made_up):
    text_map = build_map(made_up[0], size=3)
    tab.expose_function("locate", text_map.locate)
    tab.expose_function("loadTexts", text_map.texts_json)
    tab.add_style_tag(path=STATIC / "map.css")
    tab.add_script_tag(path=STATIC / "map.js")
    mount = "map => void TabwibMap.mount(document.body, {map, locate, loadTexts})"
    tab.evaluate(mount, text_map.to_json())

    tab.locator(".tm-locate textarea").fill("Silver for the poor")
    tab.locator(".tm-locate button").click()
    landed = str(text_map.locate("Silver for the poor"))
    expect(tab.locator(".tm-landed[aria-current=true]")).to_have_attribute("data-node", landed)
    tab.locator(".tm-locate textarea").fill("A submarine")
    tab.locator(".tm-locate button").click()
    expect(tab.locator(".tm-verdict")).to_contain_text("no place")
    expect(tab.locator(".tm-landed")).to_have_count(0)


def test_a_failure_leaves_an_earlier_page_as_it_was(tmp_path):
    path = tmp_path / "map.html"
    path.write_text("earlier")
    with pytest.raises(InputError):
        write_map(["gold"], path, title="Too few", force=True)
    with pytest.raises(OutputError):
        write_map(["gold"] * 3, path / "map.html", title="Under a file")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_an_urdu_map_runs_from_right_to_left(tab, tmp_path):
    texts = ["روزہ ڈھال ہے", "روزہ رکھنا اچھا ہے", "پڑوسی کا حق ہے", "پڑوسی کو کھانا دینا"]
    text_map = write_map(texts, tmp_path / "map.html", title="Mine")
    assert (text_map.language, text_map.placed) == ("ur", 4)
    tab.goto((tmp_path / "map.html").as_uri())
    node(tab, largest(text_map)).click()
    expect(tab.locator("header h2")).to_have_css("direction", "rtl")
