"""TF-IDF features from raw text, by tabwib and by scikit-learn with the same tokens."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from bench.stopwatch import Timed, timing
from tabwib.features.tfidf import fit_transform_tfidf
from tabwib.languages.registry import Language
from tabwib.text.honorifics import honorifics
from tabwib.text.normalise import fold_character, folding_of
from tabwib.text.preparation import Preparation
from tabwib.text.spans import each_without_notes
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import unmarked_texts


def comparable(texts: list[str], language: Language) -> list[str]:
    """Those with no markup, source note or grade, which tabwib reads and the peer does not."""
    bodies = each_without_notes(unmarked_texts(texts), language)
    return [text for text, body in zip(texts, bodies, strict=True) if body == text.strip()]


def own(source: str, language: Language) -> Timed:
    texts, preparation = json.loads(Path(source).read_bytes()), Preparation(language)
    with timing() as elapsed:
        _, matrix = fit_transform_tfidf(preparation.terms(Texts(texts)), preparation)
    return elapsed(), digest(matrix)


def peer(source: str, language: Language) -> Timed:
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = json.loads(Path(source).read_bytes())
    vectorizer = TfidfVectorizer(analyzer=analyzer(language))
    with timing() as elapsed:
        matrix = vectorizer.fit_transform(texts)
    return elapsed(), digest(matrix)


def analyzer(language: Language) -> Callable[[str], list[str]]:
    """tabwib's rules, applied to one text at a time with Python's quickest string methods."""
    folding = folding_of(language)
    table = [fold_character(chr(code), folding) or None for code in range(0x10000)]
    stops = frozenset(stop_words(language))

    def spaced(words: list[str]) -> str:
        return f" {'  '.join(words)} "

    blessings = sorted(map(spaced, honorifics(folding).blessings), key=len, reverse=True)
    basmalas = tuple(spaced(words) + " " for words in honorifics(folding).basmalas)

    def analyse(text: str) -> list[str]:
        line = spaced(folding.without_marks(folding.with_marks(text).translate(table)).split())
        if line.startswith(basmalas):
            line = min((line.removeprefix(basmala[:-1]) for basmala in basmalas), key=len)
        for blessing in blessings:
            line = line.replace(blessing, " ")
        return [word for word in line.split() if word not in stops]

    return analyse


def digest(matrix: csr_array) -> list[float]:
    """A few numbers that any other word, column order or weight would change."""
    rows, columns = (np.random.default_rng(0).random(size) for size in matrix.shape)
    return [*matrix.shape, int(matrix.nnz), round(float(rows @ (matrix @ columns)), 5)]
