import json
import os
import re
import subprocess
import sys

import pytest

import tabwib as library
from tabwib.reasons import REASONS
from tabwib.version import __version__

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
FASTING = "he would fast the month of ramadan"


def test_the_built_in_model_names_topic_and_book(tabwib):
    done = tabwib("predict", "Whoever fasts Ramadan out of faith is forgiven")
    first = done.stdout.splitlines()[0]
    assert re.fullmatch(r"[01]\.\d\d  fasting +Fasting · الصيام", first)
    assert "A guess at where Bukhari would file it: Fasting" in done.stdout


def test_json_is_the_librarys_answer(tabwib, model):
    texts = [FASTING, "صلى الإمام في المسجد", "", "Это совсем другой язык"]
    lines = tabwib("predict", "-m", model, "--json", *texts).stdout.splitlines()
    answers = list(map(json.loads, lines))
    assert answers == [each.to_json() for each in library.load(model).predict(texts)]
    assert [[t["label"] for t in a["topics"][:1]] for a in answers] == [
        ["fasting"],
        ["prayer"],
        [],
        [],
    ]


def test_no_topic_is_said_with_its_reason(tabwib, model):
    done = tabwib("predict", "-m", model, "")
    assert (done.returncode, done.stdout) == (0, f"No topic: {REASONS['empty'].fully}.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_each_line_of_standard_input_gets_a_line_in_any_locale(start, model, encoding):
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = start("predict", "-m", model, "--json", env=ascii_only)
    out, err = process.communicate(f"صلى الإمام في المسجد\r\n\r\n{FASTING}".encode(encoding))
    assert [json.loads(line)["language"] for line in out.splitlines()] == ["ar", None, "en"]
    assert "الصلاة" in out.decode()
    note = b"Read standard input as Windows-1256. If that is wrong, pass --encoding."
    assert err.splitlines() == ([note] if encoding == "cp1256" else [])


def test_a_line_is_answered_before_the_next_and_a_closed_pipe_is_quiet(start, model):
    process = start("predict", "-m", model, "--json")
    process.stdin.write(f"{FASTING}\n".encode())
    process.stdin.flush()
    assert json.loads(process.stdout.readline())["topics"][0]["label"] == "fasting"
    process.stdout.close()
    process.stdin.write(f"{FASTING}\n".encode())
    process.stdin.close()
    assert process.stderr.read() == b""


@pytest.mark.parametrize("command", ["predict", "explain"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_codes_do_not_reach_the_terminal(tabwib, model, command, options):
    text = f"\x1b[31m {FASTING} \x07\x9b2J \u202eeman\r \udcff"
    done = tabwib(command, "-m", model, *options, text, text)
    assert "fasting" in done.stdout
    assert not CONTROL.search(done.stdout)
    if options and command == "explain":
        first = json.loads(done.stdout.splitlines()[0])
        assert (first["chain"] + first["body"]).startswith(text[:-1])


def test_the_printed_contributions_add_up_to_the_score(tabwib, model):
    text = "Narrated Anas: " + "they fast in ramadan at dawn and sunset with hunger and thirst "
    out = tabwib("explain", "-m", model, text + "abstain a month from the meal, and pray").stdout
    *terms, score = map(float, re.findall(r"^  ([+-]\d+\.\d{3})  ", out, re.MULTILINE))
    assert sum(terms) == pytest.approx(score, abs=0.0005 * (len(terms) + 2))
    assert re.search(r"Chain: +Narrated Anas:\n", out)
    assert re.search(r"\+[\d.]+  ramadan\n", out)
    assert re.search(r"-[\d.]+  pray\n", out)


@pytest.mark.parametrize("name", ["prayer", "PRAYER", "الصلاة"])
def test_a_label_is_asked_for_by_any_of_its_names(tabwib, model, name):
    assert "against (-) prayer:" in tabwib("explain", "-m", model, "--label", name, FASTING).stdout


def test_one_word_gets_its_weights(tabwib, model):
    answer = json.loads(tabwib("explain", "-m", model, "--json", "ramadan").stdout)
    assert answer["word_weights"] == library.load(model).word_weights("ramadan")
    assert "weights:" in tabwib("explain", "-m", model, "ramadan").stdout


def test_a_hadith_of_the_corpus_is_said_to_be_one(tabwib):
    from tabwib.cache.corpora import corpus_table

    row = corpus_table("hadith").slice(1000, 1).to_pylist()[0]
    out = tabwib("explain", row["text_en"]).stdout
    assert row["book_en"] in out.split("This text is in the corpus")[1].split("Nearest")[0]


def test_the_nearest_hadith_are_shown_from_their_bodies(tabwib):
    nearest = tabwib("explain", "Fasting is a shield").stdout.split("Nearest in the corpus")[1]
    assert "shield" in nearest
    assert not re.search('^ +"(It was n|N)arrated', nearest, re.MULTILINE)


def test_a_file_given_as_a_text_is_pointed_to_tag(tabwib, model, save):
    save("in.csv", ["text"], [[FASTING]])
    assert "tabwib tag" in tabwib("predict", "-m", model, "in.csv").stderr
    assert not tabwib("predict", "-m", model, f"{FASTING}. " * 50).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["predict", "-m", "no\x1b[0m\nsuch", "a"], 1, "There is no model called"),
        (["predict", "--top", "0", "a"], 2, "tabwib predict --help"),
        (["tag", "a.csv"], 2, "--output"),
        (["sort"], 2, "No such command"),
    ],
)
def test_an_error_is_one_line(tabwib, arguments, status, message):
    done = tabwib(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr
    assert not CONTROL.search(done.stderr)


@pytest.mark.parametrize("command", ["predict", "explain", "tag", "train", "map", "serve"])
def test_help_has_examples(tabwib, command):
    assert f"Examples:\n    tabwib {command}" in tabwib(command, "--help").stdout


def test_version(tabwib):
    assert tabwib("--version").stdout == f"tabwib {__version__}\n"


def test_predict_imports_no_slow_library(model):
    command = [sys.executable, "-X", "importtime", "-m", "tabwib", "predict", "-m", model, FASTING]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "pyarrow" in imported
    assert not imported & {"pandas", "sklearn", "pydantic", "rich"}
