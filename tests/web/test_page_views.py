import pytest
from playwright.sync_api import expect


def test_a_classified_text_lands_on_the_map(page, client):
    text = client.get("/api/examples/trade").json()["text"]
    node = client.post("/api/map/en/locate", json={"text": text}).json()["node"]
    page.click("#example-trade")
    page.click("#show-on-map")
    expect(page.locator(".tm-landed")).to_have_attribute("data-node", str(node))

    page.click(".tm-node[data-node='0']")
    first = client.get("/api/map/en/nodes/0").json()[0]["text"]
    expect(page.locator(".tm-text").first).to_contain_text(first[:60])


def test_a_pasted_text_lands_on_the_map_of_its_own_language(page):
    page.click("#to-map")
    page.fill(".tm-locate textarea", "كان يصوم رمضان ويفطر على تمرات")
    page.click(".tm-locate button")
    page.wait_for_selector(".tm-landed")
    expect(page.locator("#map-language")).to_have_value("ar")


def test_a_surah_keeps_sources_and_predictions_apart(page):
    page.click("#to-quran")
    page.wait_for_selector(".verse")
    expect(page.locator(".verse")).to_have_count(7)
    expect(page.locator("#disputed")).to_have_count(0)

    page.select_option("#surah", "99")
    expect(page.locator(".verse")).to_have_count(8)
    expect(page.locator("#disputed")).to_be_visible()
    expect(page.locator("#vote .source")).to_have_text("Medinan")
    expect(page.locator("#vote")).to_contain_text("inherits its surah’s label")
    expect(page.locator("#verses")).to_contain_text("trained on these same verses")
    expect(page.locator(".verse dt").first).to_have_text("Source’s themes")

    page.fill("#word", "المنافقون")
    page.press("#word", "Enter")
    expect(page.locator("#word-weight li").first).to_contain_text("Medinan")


def test_the_bundled_font_draws_every_sign_of_the_quran(page, quran):
    texts = quran["text_uthmani"].to_pylist() + quran["text_vowelled"].to_pylist()
    signs = " ".join(f"ب{sign}" for sign in set("".join(texts)) | {"ﷺ"})
    page.goto("/#quran")
    page.locator(".verse .scripture").first.evaluate("(p, text) => p.textContent = text", signs)
    page.evaluate("() => (document.body.offsetHeight, document.fonts.ready)")
    page.screenshot()
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".verse .scripture"})
    tools.send("CSS.enable")
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert {(font["familyName"], font["isCustomFont"]) for font in fonts} == {("Amiri", True)}


def test_arabic_runs_right_to_left_and_is_remembered(page):
    page.fill("#text", "kept")
    page.click("#language")
    expect(page.locator("#text")).to_have_value("kept")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    first, second = (page.locator(link).bounding_box() for link in ("#to-classify", "#to-tag"))
    assert first["x"] > second["x"]


def test_both_languages_have_the_same_wording_keys(page):
    english, arabic = page.evaluate(
        """() => {
          const keys = (thing) => thing instanceof RegExp ? thing.source :
            typeof thing !== "object" ? `${typeof thing}` :
            Object.entries(thing).map(([key, value]) => [key, keys(value)]);
          const load = (code) => import(`/static/scripts/wording/${code}.js`);
          return Promise.all(["en", "ar"].map(async (code) => keys((await load(code)).default)));
        }"""
    )
    english, arabic = dict(english), dict(arabic)
    assert len(english) > 100
    # The server's notes come in English, so only some of them are reworded for it.
    reworded, translated = ([rule for _, rule in own.pop("notes")] for own in (english, arabic))
    assert all(rule in translated for rule in reworded)
    assert english == arabic


@pytest.mark.parametrize("language", ["ar", "en"])
def test_every_view_fits_a_phone(page, language):
    def fits(shown):
        page.wait_for_selector(shown)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, shown
        assert "undefined" not in page.locator("body").inner_text()

    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"/?lang={language}")
    page.click("#example-fasting")
    page.click("#cumulative summary")
    fits("#cumulative table")
    page.click("#to-tag")
    content = f"text,other\nHe fasted in Ramadan,{'x' * 300}\n".encode()
    page.set_input_files("#table", {"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    page.click("#tag")
    fits("#rows")
    for view, shown in [("map", ".tm-node"), ("quran", ".verse"), ("api", ".reference")]:
        page.click(f"#to-{view}")
        fits(shown)


def test_the_api_is_described_without_the_internet(page, client):
    page.goto("/docs")
    paths = client.get("/openapi.json").json()["paths"]
    expect(page.locator(".reference summary")).to_have_count(len(paths))
    page.locator("summary", has_text="/api/predict/batch").click()
    expect(page.locator("details[open]")).to_contain_text("The caller's own")
