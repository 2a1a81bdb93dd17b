from math import log

from playwright.sync_api import expect


def classify(page, text, model=None):
    if model:
        page.select_option("#model", model)
    page.fill("#text", text)
    page.click("#classify")
    page.wait_for_selector("#ranking")


def shown_text(page):
    return "".join(page.locator(".passage p").all_text_contents())


def test_an_example_is_shown_as_given_at_every_step(page, client):
    text = client.get("/api/examples/fasting").json()["text"]
    page.click("#example-fasting")
    page.wait_for_selector("#ranking")
    expect(page.locator("#topic-0 .name")).to_have_text("Fasting")
    expect(page.locator("#filings")).to_contain_text("Sahih al-Bukhari")
    expect(page.locator("#nearest li").first).to_contain_text("The same words")
    for step, sign in [
        ("given", ".passage p:only-child"),
        ("chain", ".passage .chain"),
        ("stop", ".passage .stop"),
        ("stems", ".passage .stemmed"),
        ("weights", ".passage mark.for"),
    ]:
        page.click(f"#step-{step}")
        expect(page.locator(sign).first).to_be_visible()
        assert shown_text(page) == text


def test_a_verse_given_to_the_hadith_model_is_a_press_from_its_themes(page):
    classify(page, "كتب عليكم الصيام كما كتب على الذين من قبلكم")
    page.click("#as-verse")
    expect(page.locator("#model")).to_have_value("themes")
    page.wait_for_selector("#nearest-title:text-is('Nearest verses')")
    expect(page.locator("#nearest li").first).to_contain_text("2:183")


def test_the_answer_opens_with_the_source_and_a_dropped_negation(page):
    classify(page, "من يدع قول الزور والعمل به فليس لله حاجة في أن يدع طعامه وشرابه")
    expect(page.locator("#match a")).to_have_text("Sahih al-Bukhari 1903")
    expect(page.locator("#match")).to_contain_text("negation")


def test_a_whole_verse_is_named_as_one(page):
    classify(page, "قل هو الله أحد")
    expect(page.locator("#is-verse")).to_contain_text("112:1")
    page.click("#as-verse")
    page.wait_for_selector("#nearest-title:text-is('Nearest verses')")
    expect(page.locator("#is-verse")).to_have_count(0)


def test_every_example_gets_a_topic(page):
    for example in page.locator("[id^=example-]").all():
        with page.expect_response("**/api/explain") as answer:
            example.click()
        assert answer.value.json()["topics"]
    expect(page.locator("#model")).to_have_value("themes")
    expect(page.locator("#nearest-title")).to_have_text("Nearest verses")


def test_marks_stay_on_their_words_after_characters_outside_the_basic_plane(page, server):
    text = "🕌🕌🕌 They saw the moon 📖 and then the star and the fish"
    classify(page, text, server.own)
    assert shown_text(page) == text
    assert {"moon", "star"} <= set(page.locator(".passage mark.for").all_text_contents())
    assert "fish" in page.locator(".passage mark.against").all_text_contents()

    page.locator("#ranking button.topic", has_text="sea").click()
    expect(page.locator("#evidence-title")).to_have_text("Why “sea”?")
    assert "fish" in page.locator(".passage mark.for").all_text_contents()


def test_the_ranker_shows_its_cumulative_weights(page, server):
    classify(page, "the gold and the moon and the gold", server.ranker)
    expect(page.locator("#cumulative table")).to_be_visible()
    cells = page.locator("#cumulative tbody td:nth-child(2)").all_text_contents()
    gold = 3 * log(3)
    assert [float(cell.strip("\u2066\u2069")) for cell in cells] == [
        round(total, 3) for total in (0, gold, gold, 2 * gold)
    ]


def test_markup_in_a_text_or_a_label_shows_as_text(page, server, markup):
    text = f"They saw the wheat and then the barley {markup} and the plough"
    classify(page, text, server.own)
    assert shown_text(page) == text
    expect(page.locator("#topic-0 .name")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_a_file_opens_in_its_own_encoding(page):
    text = "كان يصوم رمضان ويفطر على تمرات عند غروب الشمس"
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("cp1256")}
    page.set_input_files("#open", file)
    page.wait_for_selector("#ranking")
    expect(page.locator("#text")).to_have_value(text)


def test_no_topic_is_guessed_for_another_language(page):
    classify(page, "Поезд сегодня, к сожалению, не придёт.")
    expect(page.locator("#ranking")).to_contain_text("not in a language that this model reads")


def test_a_long_wait_is_explained_and_a_lost_server_is_reported(page):
    held = []
    page.route("**/api/explain", lambda route: held.append(route))
    page.fill("#text", "fasting")
    page.click("#classify")
    expect(page.locator(".status")).to_contain_text("first use")
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")


def test_a_late_answer_does_not_replace_a_newer_one(page, server):
    held = []
    page.select_option("#model", server.own)
    page.route("**/api/explain", lambda route: held.append(route), times=1)
    page.fill("#text", "They saw the fish and the coral")
    page.click("#classify")
    classify(page, "They saw the moon and the star")
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    page.click("#language")
    expect(page.locator("#topic-0 .name")).to_have_text("sky")


def test_the_keyboard_is_enough(page, server):
    page.select_option("#model", server.own)
    page.focus("#skip")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("They saw the moon and then the star")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector("#ranking")
    for _ in range(20):
        if page.evaluate("document.activeElement.id") != "step-stems":
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".stemmed").first).to_be_visible()
    expect(page.locator("#step-stems")).to_be_focused()


def test_urdu_is_shown_from_right_to_left_and_has_a_map(page, client):
    text = "روزہ ڈھال ہے اور رمضان کے روزے فرض ہیں"
    client.post("/api/explain", json={"text": text}).raise_for_status()
    node = client.post("/api/map/ur/locate", json={"text": text}).json()["node"]
    classify(page, text)
    expect(page.locator("#topic-0 .name")).to_have_text("Fasting")
    expect(page.locator(".passage .body:lang(ur)")).to_have_css("direction", "rtl")
    page.click("#show-on-map")
    expect(page.locator(".tm-landed")).to_have_attribute("data-node", str(node))
    expect(page.locator("#map-language")).to_have_value("ur")
