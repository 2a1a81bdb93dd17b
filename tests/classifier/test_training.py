import random

import pytest

import tabwib
from tabwib.errors import InputError
from tests.classifier.synthetic import LABELS, WORDS, labelled, sentence


def labels_of(classifier, texts):
    return [prediction.label for prediction in classifier.predict(texts)]


@pytest.mark.parametrize("language", ["ar", "en", "id"])
def test_each_language_is_found_and_learnt(language):
    trained = tabwib.train(*labelled(language))
    fresh, truth = labelled(language, 30, seed=1)
    assert labels_of(trained.classifier, fresh) == truth
    assert trained.classifier.languages == (language,)
    assert trained.report.score > 0.9
    assert trained.report.baseline <= 1 / 3 + 0.01


def test_a_short_indonesian_text_is_not_turned_away_as_english():
    assert labels_of(tabwib.train(*labelled("id")).classifier, ["kapal layar"]) == ["sea"]


def test_another_language_gets_no_label(trained):
    assert trained.classifier.predict("سفينة في الميناء")[0].reason == "language"


def test_rows_may_be_in_different_languages():
    (english, first), (arabic, second) = labelled("en"), labelled("ar", 60)
    trained = tabwib.train(english + arabic, first + second)
    assert trained.report.languages == {"ar": 60, "en": 90}
    assert labels_of(trained.classifier, ["the ship and the anchor", "نجم ثم قمر"]) == [
        "sea",
        "sky",
    ]


def test_columns_that_translate_each_other_can_be_used_together_or_alone():
    (english, labels), (arabic, _) = labelled("en"), labelled("ar")
    classifier = tabwib.train({"en": english, "ar": [None, *arabic[1:]]}, labels).classifier
    found = classifier.predict_together({"ar": ["سفينة", "", "قمح"], "en": ["ship", "moon", ""]})
    assert found.languages.tolist() == ["ar+en", "en", "ar"]
    assert [one.label for one in found] == ["sea", "sky", "farm"]


def test_a_row_may_have_several_labels():
    chance = random.Random(0)
    labels = [chance.sample(LABELS, chance.choice([1, 2])) for _ in range(200)]
    trained = tabwib.train([sentence(chance, "en", row) for row in labels], labels)
    assert (trained.report.metric, trained.classifier.multi_label) == ("micro_f1", True)
    assert trained.report.score > 0.9 > trained.report.baseline
    found = trained.classifier.predict(sentence(chance, "en", ["farm", "sky"]))[0]
    assert {topic.label for topic in found.topics if topic.chosen} == {"farm", "sky"}


def test_copies_of_a_text_cannot_raise_its_score():
    """The labels are random, so only a copy on the training side could give one away."""
    chance = random.Random(0)
    words = ["".join(chance.choices("bcdfgklmnprstuvz", k=7)) for _ in range(4000)]
    texts = [" ".join(chance.sample(words, 15)) for _ in range(120)]
    labels = [chance.choice("ab") for _ in texts]
    copies = [f"{text} {chance.choice(words)}" for text in texts * 3]
    trained = tabwib.train(copies, labels * 3, language="en")
    assert trained.report.groups == 120
    assert trained.report.score < 0.65


def test_the_baseline_is_the_share_of_the_commonest_label():
    chance = random.Random(0)
    labels = ["sea"] * 80 + ["sky"] * 20
    report = tabwib.train([sentence(chance, "en", [label]) for label in labels], labels).report
    assert (report.baseline, report.tested, report.folds) == (0.8, 100, 5)
    assert [(row.label, row.examples) for row in report.per_label] == [("sea", 80), ("sky", 20)]


def test_the_saved_model_has_learnt_from_every_row():
    texts, labels = labelled(size=30)
    marks = ["".join(random.Random(row).choices("bcdfgklmnprstvz", k=8)) for row in range(30)]
    marked = [f"{text} {mark}" for text, mark in zip(texts, marks, strict=True)]
    classifier = tabwib.train(marked * 2, labels * 2).classifier
    assert [next(iter(classifier.word_weights(mark))) for mark in marks] == labels


def test_rows_without_words_or_a_label_are_counted_and_left_out():
    texts, labels = labelled()
    more = ["", None, "the ship", "the ship", "the ship"], ["sea", "sea", " ", None, float("nan")]
    report = tabwib.train(texts + more[0], labels + more[1]).report
    assert (report.rows, report.skipped) == (90, 5)


def test_the_smallest_table_trains_with_a_warning():
    texts = WORDS["en"]["sea"].split()[:3] + WORDS["en"]["sky"].split()[:3]
    report = tabwib.train(texts, ["sea"] * 3 + ["sky"] * 3).report
    assert '"sea" (3), "sky" (3)' in report.notes[0]


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a"] * 600, [f"id{row}" for row in range(600)], "600 labels have one row or none"),
        (["a"] * 5, ["x"] * 5, "two labels or more, and there is only 'x'"),
        ([], [], "no row with both"),
        (["a"] * 5, ["x"] * 4, "5 texts but 4 rows"),
        (["a"], [0.5], "Row 1 has a label that is a float"),
        ({"fr": ["a"]}, ["x"], "ar, en, id or ur, not 'fr'"),
        (["the same words in every one of the rows"] * 6, list("xxxyyy"), "all near-duplicates"),
    ],
)
def test_what_cannot_be_learnt_gets_a_clear_message(texts, labels, message):
    with pytest.raises(InputError, match=message):
        tabwib.train(texts, labels)


def test_four_languages_are_learnt_side_by_side_and_read_together():
    columns = {code: labelled(code, 30)[0] for code in ("ar", "en", "id", "ur")}
    model = tabwib.train(columns, labelled("en", 30)[1]).classifier
    new = {code: labelled(code, 3, seed=1)[0] for code in columns}
    found = model.predict_together(new)
    assert found.languages.tolist() == ["ar+en+id+ur"] * 3
    assert [one.label for one in found] == ["farm", "sea", "sky"]
    assert [(one.language, one.label) for one in model.predict(new["ur"])][1] == ("ur", "sea")
