"""What holds for every language's record. The sentences here are model-written."""

import pytest

from tabwib.intake.detection import detect
from tabwib.languages.registry import RECORDS
from tabwib.text.chain import split_chain
from tabwib.text.normalise import normalise
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts


@pytest.mark.parametrize("code", RECORDS)
def test_a_record_fits_its_own_sample(code):
    record = RECORDS[code]
    assert set(detect(Texts(record.sample))) == {code}
    assert bool(split_chain(record.sample[0], code)[0]) == bool(record.isnad)
    steps = Preparation(code, drop_chain=True, stemming="light")
    for text, terms in zip(record.sample, steps.terms(Texts(record.sample)).lists(), strict=True):
        assert [step.stem for step in steps.steps(text) if step.role == "term"] == terms


@pytest.mark.parametrize("pair", ["ہے ہی", "کھا کہا", "لڑکے لڑکی"])
def test_urdu_keeps_apart_words_that_arabic_would_merge(pair):
    assert len(set(normalise(pair, "ar").split())) == 1
    assert len(set(normalise(pair, "ur").split())) == 2


def test_urdu_reads_the_same_from_an_arabic_keyboard():
    assert normalise("يه كتاب", "ur") == normalise("یہ کتاب", "ur")


def test_one_batch_gives_each_language_its_own_folding():
    texts = Texts(["x", "روزہ ڈھال ہے"]).take([1])
    assert texts.tokens_in("ur").lists() == [["روزہ", "ڈھال", "ہے"]]
    assert texts.tokens_in("ar").lists() == [["روزه", "ڈهال", "هي"]]


@pytest.mark.parametrize(
    ("chain", "body"),
    [
        ("حضرت انس رضی اللہ عنہ سے روایت ہے کہ ", "روزہ ڈھال ہے"),
        ("زید نے اپنے والد سے، انہوں نے ابن عمر سے روایت کی، کہا: ", "ہم سفر میں تھے"),
        ("", "لوگ کہتے ہیں کہ صبر اچھا ہے"),
        ("", "رسول اللہ نے حضرت علی کے بارے میں بیان کیا"),
    ],
)
def test_an_urdu_isnad_ends_with_its_verb(chain, body):
    assert split_chain(chain + body, "ur") == (chain, body)


def test_urdu_inflections_share_a_stem():
    (stems,) = Preparation("ur", stemming="light").terms(Texts(["نماز نمازیں نمازوں"])).lists()
    assert stems == ["نماز"] * 3
