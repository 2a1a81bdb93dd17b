"""Light stems, by the Snowball stemmers in PyStemmer."""

import Stemmer


def snowball(algorithm: str, words: list[str]) -> list[str]:
    # A new one each time, since a Stemmer is not safe to share between threads.
    return list(Stemmer.Stemmer(algorithm, 0).stemWords(words))


def version() -> str:
    """Minor releases change a few stems: "interval" is "interv" in 3.0, and itself in 3.1."""
    return str(Stemmer.version()).rpartition(".")[0]
