import subprocess
import sys

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabwib.errors import InputError
from tabwib.text.spans import locate
from tabwib.text.strings import to_arrow
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import tokenise

PARTS = [
    *"ءاويىحرـ،.ﷺﷲﻻﹰ۞'aİß \n\u00a0\u200b\u200f\u064e\u0654\u0670\u06df\x1c\x85\ud800",
    *["يَٰٓأَيُّهَا", "ٱلصَّلَوٰةَ", "peace be upon him", "بسم الله الرحمن الرحيم "],
]
TEXTS = st.text() | st.lists(st.sampled_from(PARTS), max_size=12).map("".join)


@settings(max_examples=400)
@given(TEXTS, st.booleans())
def test_locate_finds_the_words_that_tokenise_gives(text, normalised):
    tokens, spans = locate(text, normalised=normalised)
    assert tokens.lists() == tokenise(to_arrow([text]), normalised=normalised).lists()
    assert len(spans) == len(tokens.ids)
    assert spans == sorted(spans)


def test_spans_cover_the_words_as_typed():
    text = "قَالَ النَّبِيُّ ﷺ:«صُومُوا»"
    assert [text[start:end] for start, end in locate(text)[1]] == ["قَالَ", "النَّبِيُّ", "صُومُوا"]


@given(st.lists(TEXTS, max_size=5))
def test_a_texts_words_do_not_depend_on_its_batch(texts):
    assert Texts(texts).tokens.lists() == [Texts([text]).tokens.lists()[0] for text in texts]


def test_unnormalised_words_are_what_lies_between_spaces():
    tokens = tokenise(to_arrow([" Fast,  قَالَ\n", ""]), normalised=False)
    assert tokens.lists() == [["Fast,", "قَالَ"], []]


def test_missing_texts_are_empty():
    assert Texts([None, float("nan"), "NA"]).tokens.lists() == [[], [], ["na"]]


def test_arrow_arrays_may_be_sliced_chunked_and_null():
    array = pa.array(["skipped", "a b", None, "c"])
    expected = [["a", "b"], [], ["c"]]
    assert Texts(array[1:]).tokens.lists() == expected
    assert Texts(pa.chunked_array([array[1:2], array[2:]])).tokens.lists() == expected


def test_a_number_is_not_a_text():
    with pytest.raises(InputError, match="int"):
        Texts([5])


def test_every_control_code_parts_words_and_so_does_the_end_of_a_text():
    texts = [f"fast{chr(code)}pray" for code in range(33)]
    assert Texts(texts).tokens.lists() == [["fast", "pray"]] * len(texts)


def test_tokenising_does_not_import_pandas():
    script = """
import sys
import pyarrow as pa
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
for texts in (["Narrated Anas: he fasted"], pa.nulls(400, pa.string())):
    Preparation("en", drop_chain=True, stemming="light").terms(Texts(texts))
sys.exit("pandas" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
