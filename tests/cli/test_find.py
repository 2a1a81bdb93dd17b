import json

FALSE_SPEECH = "من لم يدع قول الزور والعمل به فليس لله حاجة في أن يدع طعامه وشرابه"


def test_an_answer_opens_with_its_match_and_shows_what_differs(tabwib):
    lines = tabwib("find", FALSE_SPEECH.replace("لم ", "")).stdout.splitlines()
    assert lines[0].startswith("variant: ")
    assert lines[2] == "1. Sahih al-Bukhari 1903 [variant]"
    assert "https://sunnah.com/bukhari/30/13" in lines[3]
    assert lines[4] == '   A NEGATION differs: only the source has "لَمْ"'


def test_json_has_a_line_for_each_text(tabwib):
    done = tabwib("find", "--json", "--top", "2", "--collection", "quran", "patience", "2:183")
    subject, verse = map(json.loads, done.stdout.splitlines())
    assert (next(iter(subject)), len(subject["sources"])) == ("match", 2)
    keys = {"match", "collection", "number", "numbering", "in_book", "url", "text", "text_ar"}
    assert keys <= verse["sources"][0].keys()
    assert verse["sources"][0]["themes"] == ["pillars_of_islam"]


def test_tag_adds_each_rows_source_and_the_row_that_it_repeats(tabwib, save, records, model):
    texts = [
        FALSE_SPEECH,
        "Marriage is half of faith",
        "قل هو الله أحد الله الصمد",
        FALSE_SPEECH.replace("لم ", ""),
        "",
        "Marriage is half of faith.",
    ]
    save("in.csv", ["text", "source"], [[text, "mine"] for text in texts])
    tabwib("tag", "in.csv", "-o", "out.csv", "-m", model, "--column", "text", "--sources")
    rows = records("out.csv")
    assert [[row[name] for name in ("suggested_source", "match", "repeats")] for row in rows] == [
        ["Sahih al-Bukhari 1903", "exact", ""],
        ["", "similar", ""],
        ["Qur'an 112:1-2 (Al-Ikhlas)", "exact", ""],
        ["Sahih al-Bukhari 1903", "variant", "1"],
        ["", "none", ""],
        ["", "similar", "2"],
    ]
    assert (rows[0]["source"], rows[0]["source_url"]) == (
        "mine",
        "https://sunnah.com/bukhari/30/13",
    )

    rows[1] |= {"checked": "true", "suggested_source": "My own note"}
    rows[0]["suggested_source"] = "Stale"
    save("checked.csv", rows[0], [row.values() for row in rows])
    tabwib("tag", "checked.csv", "-o", "again.csv", "-m", model, "--column", "text", "--sources")
    again = records("again.csv")
    assert list(again[0]) == list(rows[0])
    assert [row["suggested_source"] for row in again[:2]] == [
        "Sahih al-Bukhari 1903",
        "My own note",
    ]


def test_a_table_with_no_rows_gets_the_source_columns(tabwib, save, model):
    path = save("in.csv", ["text"], [])
    tabwib("tag", "in.csv", "-o", "out.csv", "-m", model, "--sources")
    assert "source_url" in path.with_name("out.csv").read_text()
