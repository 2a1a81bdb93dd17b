"""The hadith or verses that are most like a text, and where their compilers filed them."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Keys, offsets_of
from tabwib.classifier.explanation import Filing, Neighbour
from tabwib.features.keys import find, tally, with_rows
from tabwib.languages.registry import Language
from tabwib.store import Saved
from tabwib.text.chain import in_matn
from tabwib.text.hashing import pair_keys
from tabwib.text.normalise import normalise
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

CANDIDATES = 40
# A quotation is the hadith itself if it has this share of the body's words, unbroken.
MOST_OF_IT = 0.7
# Editions and quotations open the same saying with different forms of "the Prophet said".
_ATTRIBUTION = frozenset(
    normalise(
        "أن أنه عن قال يقول سمعت رسول الله النبي "
        "that the prophet messenger apostle of allah allah's said say saying as saw saws"
    ).split()
)

# Books and web sites follow a quotation with its source.
_CITING = "|".join("[\u064b-\u0652]*".join(words) for words in ("رواه", "أخرجه", "متفق عليه"))
_SOURCE = re.compile(
    rf"\b(?:{_CITING}|(?:Reference|Grade)\s*:)|[(\[]\s*(?:Sahih|Sunan|(?:Al-)?Bukhari|Muslim)\b"
)
_LONGEST_SOURCE = 300


@dataclass(frozen=True, eq=False)
class Entries(Saved):
    """Strings laid end to end, of which only those that are asked for get decoded."""

    data: NDArray[np.uint8]
    offsets: Indices

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Entries":
        encoded = [string.encode() for string in strings]
        lengths = np.array([len(entry) for entry in encoded])
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(lengths))

    def at(self, row: int) -> str:
        return self.data[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()


@dataclass(frozen=True, eq=False)
class Index(Saved):
    """Cosine similarity on the stems of the body and their pairs, weighted by rarity."""

    preparation: Preparation
    terms: Keys
    rarity: Floats
    postings: csr_array
    texts: Entries
    filings: Entries
    duplicates: csr_array

    @classmethod
    def of(
        cls, texts: Texts, language: Language, filings: Sequence[Filing], links: Indices
    ) -> "Index":
        preparation = Preparation(language, drop_chain=True, stemming="light")
        terms, postings = _counts(preparation, texts)
        holders = np.diff(postings.indptr)
        rarity = np.log(1 + len(texts) / holders).astype(np.float32)
        postings.data *= np.repeat(rarity, holders)
        norms = np.sqrt(np.bincount(postings.indices, postings.data**2, len(texts)))
        postings.data /= norms[postings.indices]
        both_ways = np.concatenate([links, links[:, ::-1]]).T
        duplicates = csr_array((np.ones(2 * len(links), np.bool_), both_ways), (len(texts),) * 2)
        filed = Entries.of([json.dumps(asdict(one), ensure_ascii=False) for one in filings])
        raw = Entries.of(texts.raw.to_pylist())
        return cls(preparation, terms, rarity, postings, raw, filed, duplicates)

    def search(self, text: str, count: int) -> tuple[tuple[Neighbour, ...], tuple[Filing, ...]]:
        """The nearest texts and, if this one is in the corpus, each place where it is filed."""
        found = self._search(text, count)
        if not found[1] and (source := _SOURCE.search(text, max(len(text) - _LONGEST_SOURCE, 1))):
            without = self._search(text[: source.start()], count)
            return without if without[1] else found
        return found

    def _search(self, text: str, count: int) -> tuple[tuple[Neighbour, ...], tuple[Filing, ...]]:
        query = Texts([text])
        similarity = self._similarity(query)
        rows = np.flatnonzero(similarity)
        rows = rows[np.argsort(-similarity[rows], kind="stable")[: max(count, CANDIDATES)]]
        found = {row: self.texts.at(row) for row in rows.tolist()}
        matches = _same(query.tokens, Texts(found.values()).tokens, self.preparation.language)
        same = [row for row, match in zip(found, matches, strict=True) if match]
        nearest = tuple(
            Neighbour(
                **vars(self._filing(row)),
                text=found[row],
                similarity=min(round(float(similarity[row]), 4), 1.0),
                same=row in same,
            )
            for row in sorted(found, key=lambda row: row not in same)[:count]
        )
        versions = [*same, *self.duplicates[same].indices.tolist()] if same else []
        return nearest, tuple(dict.fromkeys(map(self._filing, versions)))

    def _similarity(self, query: Texts) -> Floats:
        terms, counts = _counts(self.preparation, query)
        places, known = find(terms, self.terms)
        weights = counts.data * np.where(known, self.rarity[places], self.rarity.max())
        return (weights[known] / (np.linalg.norm(weights) or 1)) @ self.postings[places[known]]

    def _filing(self, row: int) -> Filing:
        return Filing(**json.loads(self.filings.at(row)))


def _counts(preparation: Preparation, texts: Texts) -> tuple[Keys, csr_array]:
    """The terms, and a row of damped counts for each."""
    stems = preparation.terms(texts)
    keys, rows = stems.words.keys[stems.ids], stems.rows
    inside = rows[1:] == rows[:-1]
    pairs = with_rows(pair_keys(keys[:-1], keys[1:])[inside], rows[1:][inside])
    terms, counts = tally([with_rows(keys, rows), pairs], len(texts))
    counts.data = 1 + np.log(counts.data)
    return terms, counts.T


def _same(query: Tokens, candidates: Tokens, language: Language) -> list[bool]:
    """Word for word, since one changed word can reverse a hadith's meaning."""
    (quoted,) = _sayings(query, language)
    return [
        len(quoted) >= MOST_OF_IT * len(saying) and f" {' '.join(quoted)} " in f" {' '.join(text)} "
        for text, saying in zip(candidates.lists(), _sayings(candidates, language), strict=True)
    ]


def _sayings(tokens: Tokens, language: Language) -> list[list[str]]:
    bodies = tokens.keep(in_matn(tokens, language)).lists()
    return [list(dropwhile(_ATTRIBUTION.__contains__, body)) or body for body in bodies]
