"""Word2Vec vectors, and each text as a padded sequence of them."""

import zlib
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tabwib.errors import InputError
from tabwib.features.interface import Featurizer
from tabwib.features.vocabulary import Vocabulary
from tabwib.text.preparation import Preparation
from tabwib.text.tokens import Tokens


@dataclass(frozen=True)
class Word2VecSettings:
    """gensim's own parameters, and how many terms of a text are read."""

    vector_size: int = field(default=100, metadata={"gt": 0})
    window: int = field(default=5, metadata={"gt": 0})
    min_count: int = field(default=2, metadata={"gt": 0})
    epochs: int = field(default=10, metadata={"gt": 0})
    skip_gram: bool = True
    length: int = field(default=100, metadata={"gt": 0})


@dataclass(frozen=True, eq=False)
class Word2Vec(Featurizer, tag="w2v"):
    vocabulary: Vocabulary
    vectors: NDArray[np.float32]
    """Row 0 is the padding, all zeros. The vocabulary's words follow."""
    length: int

    def transform(self, terms: Tokens) -> NDArray[np.int32]:
        """The rows of `vectors` for each text's first known terms."""
        known = self.vocabulary.known(terms)
        positions = np.arange(len(known.ids)) - known.offsets[known.rows]
        fits = positions < self.length
        sequences = np.zeros((len(known), self.length), np.int32)
        sequences[known.rows[fits], positions[fits]] = known.ids[fits] + 1
        return sequences


def fit_w2v(
    terms: Tokens, preparation: Preparation, settings: Word2VecSettings, seed: int
) -> Word2Vec:
    """One worker and a fixed hash function make it repeatable."""
    from gensim.models import Word2Vec as Gensim

    if np.bincount(terms.ids, minlength=1).max() < settings.min_count:
        raise InputError(f"min_count: no term occurs {settings.min_count} times in training.")
    learnt = Gensim(
        terms.lists(),
        vector_size=settings.vector_size,
        window=settings.window,
        min_count=settings.min_count,
        epochs=settings.epochs,
        sg=int(settings.skip_gram),
        seed=seed,
        workers=1,
        hashfxn=lambda word: zlib.crc32(word.encode()),
    ).wv
    vectors = np.vstack([np.zeros((1, settings.vector_size), np.float32), learnt.vectors])
    return Word2Vec(preparation, Vocabulary(list(learnt.index_to_key)), vectors, settings.length)
