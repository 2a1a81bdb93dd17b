"""tabwib's side of each timed job. Each runs in a fresh process, so no cache is warm.

Imports are local, so that a job's peak memory counts only the libraries that it needs.
"""

import json
from pathlib import Path
from statistics import median

import tabwib
from bench.stopwatch import Timed, timing
from tabwib.languages.registry import Language
from tabwib.text.texts import Texts

SAYING_WORDS = 10


def classify(source: str) -> Timed:
    """Loading the model, which happens on its first hadith and saying, is not counted."""
    texts, classifier = json.loads(Path(source).read_bytes()), tabwib.load("topics")
    classifier.predict([texts[0], " ".join(texts[0].split()[-SAYING_WORDS:])])
    with timing() as elapsed:
        top = classifier.predict(texts).top
    return elapsed(), len(top)


def fit(train: str, test: str, language: Language) -> Timed:
    """From raw texts to a scorer of the built-in topics model, and its accuracy."""
    from bench.held_out import accuracy, ranked
    from bench.inputs import rows_of
    from tabwib.classifier.builtin.building import fit_scorer
    from tabwib.parquet import read_parquet

    taught, tested = read_parquet(Path(train)), read_parquet(Path(test))
    with timing() as elapsed:
        scorer = fit_scorer(rows_of(taught), "topics", [language])
    found = ranked(scorer, Texts(tested[f"text_{language}"]))
    return elapsed(), accuracy(found, tested["topic"].to_pylist())


def one_at_a_time(source: str, action: str) -> Timed:
    """The median time for one text, once the model is loaded."""
    texts, classifier = json.loads(Path(source).read_bytes()), tabwib.load("topics")
    work = {
        "predict": lambda text: classifier.predict(text).top,
        "book": lambda text: classifier.predict(text)[0],
        "explain": classifier.explain,
    }[action]
    times = []
    for text in texts:
        with timing() as elapsed:
            work(text)
        times.append(elapsed())
    return median(times), None


def group(source: str, language: Language) -> Timed:
    """From raw texts to their near-duplicate groups, and how many there are."""
    from tabwib.parquet import read_parquet
    from tabwib.splits.near_duplicates import near_duplicates

    texts = Texts(read_parquet(Path(source))["text"])
    with timing() as elapsed:
        groups = near_duplicates({language: texts}).groups
    return elapsed(), len(set(groups.tolist()))
