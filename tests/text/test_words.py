import numpy as np

from tabwib.text.words import WordClasses, Words


def test_a_taken_word_has_the_key_and_stem_that_it_has_alone():
    words = Words(["prayers", "الصلاه", "fasting", "𐌰a", "fasts"])
    taken = words.take(np.array([4, 3, 0])).take(np.array([2, 0, 1]))
    assert taken.spelt == ["prayers", "fasts", "𐌰a"]
    assert taken.keys.tolist() == [Words([word]).keys[0] for word in taken]
    assert taken.stem_keys("en").tolist() == Words(["prayer", "fast", "𐌰a"]).keys.tolist()
    stems = Words(["prayer", "الصلاه", "fast", "𐌰a", "fast"]).keys
    assert words.stem_keys("en").tolist() == stems.tolist()


def test_each_language_has_its_own_stems():
    words = Words(["berpuasa"])
    assert words.stem_keys("en") == words.keys
    assert words.stem_keys("id") == Words(["puasa"]).keys


def test_words_are_looked_up_in_a_list():
    words = Words(["b", "x", "a"])
    assert words.places_in(Words("ab")).tolist() == [1, -1, 0]
    assert words.places_in(Words([])).tolist() == [-1, -1, -1]
    assert WordClasses({"a": 3, "b": 5}, unlisted=9).of(words).tolist() == [5, 9, 3]
