import json
from pathlib import Path


def test_a_page_with_every_text(tabwib, rows, save):
    save("in.csv", ["id", "text", "label"], [[row[0], row[1], row[3]] for row in rows])
    done = tabwib("map", "in.csv", "-o", "map.html", "--label", "label", "--size", 3, "--json")
    assert json.loads(done.stdout) == {"size": 3, "placed": 60, "unplaced": 0}
    page = Path("map.html").read_text(encoding="utf-8")
    assert all(row[1] in page for row in rows)


def test_the_input_is_not_overwritten_through_a_link(tabwib, rows, save):
    source = save("in.csv", ["text"], [[row[1]] for row in rows])
    Path("map.html").symlink_to(source)
    assert "is the input" in tabwib("map", source, "-o", "map.html").stderr
    assert ".html" in tabwib("map", source, "-o", "map.csv").stderr


def test_a_corrected_topic_has_the_colour_of_its_label(tabwib, rows, save):
    cells = [[row[1], row[3] if n else "fastng", "", ""] for n, row in enumerate(rows)]
    save("in.csv", ["text", "topic", "review", "no_topic"], cells)
    assert "as fasting" in tabwib("map", "in.csv", "-o", "map.html", "--label", "topic").stderr
    assert "fastng" not in Path("map.html").read_text(encoding="utf-8")
