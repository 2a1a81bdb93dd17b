"""The steps from a text to its terms: normalise, drop the chain, drop stop words, stem."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tabwib.arrays import Mask
from tabwib.errors import InputError
from tabwib.languages.registry import RECORDS, Language, require_language
from tabwib.store import Saved
from tabwib.text.chain import in_matn
from tabwib.text.fingerprint import fingerprint
from tabwib.text.spans import locate
from tabwib.text.stemming import Stemming, stem
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import tokenise
from tabwib.text.tokens import Tokens

Role = Literal["chain", "stop", "term"]


@dataclass(frozen=True)
class Step:
    """What became of the word typed as `text[start:end]`."""

    start: int
    end: int
    word: str
    role: Role
    stem: str


@dataclass(frozen=True)
class Preparation(Saved):
    """Which steps to take. The `drop_` ones say what is left out."""

    language: Language
    normalise: bool = True
    drop_chain: bool = False
    drop_stop_words: bool = True
    stemming: Stemming = "none"

    def __post_init__(self) -> None:
        require_language(self.language)
        if self.stemming == "root" and not RECORDS[self.language].root:
            having = " and ".join(record.name for record in RECORDS.values() if record.root)
            raise InputError(
                f"stemming: root is for {having}; {self.language} takes none or light."
            )
        if not self.normalise and (self.drop_chain or self.drop_stop_words):
            raise InputError("drop_chain and drop_stop_words need normalise: true.")

    def fingerprint(self) -> dict[str, str]:
        return fingerprint(
            self.language,
            normaliser=self.normalise,
            isnad=self.drop_chain,
            stops=self.drop_stop_words,
            stemming=self.stemming,
        )

    def terms(self, texts: Texts) -> Tokens:
        """The terms of each text, in order."""
        tokens = self.kept(texts)
        return tokens.compact() if self.stemming == "none" else tokens.map(self._stem)

    def kept(self, texts: Texts) -> Tokens:
        """The words that are not left out, before stemming."""
        if not self.normalise:
            return tokenise(texts.raw, normalised=False)
        tokens = texts.tokens_in(self.language)
        if self.drop_chain:
            tokens = tokens.keep(self._in_matn(tokens))
        if self.drop_stop_words:
            tokens = tokens.keep(~self._is_stop(tokens))
        return tokens

    def steps(self, text: str) -> list[Step]:
        """Every word of one text. The stems of those with the role "term" are its `terms`."""
        tokens, spans = locate(text, self.language, normalised=self.normalise)
        words, stems = tokens.lists()[0], tokens.map(self._stem).lists()[0]
        body, stop = self._in_matn(tokens), self._is_stop(tokens)
        return [
            Step(
                *span, words[i], "chain" if not body[i] else "stop" if stop[i] else "term", stems[i]
            )
            for i, span in enumerate(spans)
        ]

    def _in_matn(self, tokens: Tokens) -> Mask:
        if self.drop_chain:
            return in_matn(tokens, self.language)
        return np.ones(len(tokens.ids), np.bool_)

    def _is_stop(self, tokens: Tokens) -> Mask:
        if self.drop_stop_words:
            return tokens.among(stop_words(self.language))
        return np.zeros(len(tokens.ids), np.bool_)

    def _stem(self, words: list[str]) -> list[str]:
        return stem(words, self.language, self.stemming)
