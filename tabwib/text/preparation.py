"""The steps from a text to its terms: normalise, drop the chain, drop stop words, stem."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tabwib.arrays import Mask
from tabwib.errors import InputError
from tabwib.store import Saved
from tabwib.text.chain import in_body
from tabwib.text.language_codes import Language
from tabwib.text.stemming import Stemming, stem
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokeniser import locate, tokenise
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
        if self.stemming == "root" and self.language != "ar":
            raise InputError(f"stemming: root is for Arabic; {self.language} takes none or light.")
        if not self.normalise and (self.drop_chain or self.drop_stop_words):
            raise InputError("drop_chain and drop_stop_words need normalise: true.")

    def terms(self, texts: Texts) -> Tokens:
        """The terms of each text, in order."""
        tokens = self.kept(texts)
        return tokens.compact() if self.stemming == "none" else tokens.map(self._stem)

    def kept(self, texts: Texts) -> Tokens:
        """The words that are not left out, before stemming."""
        tokens = texts.tokens if self.normalise else tokenise(texts.raw, normalised=False)
        if self.drop_chain:
            tokens = tokens.keep(self._in_body(tokens))
        if self.drop_stop_words:
            tokens = tokens.keep(~self._is_stop(tokens))
        return tokens

    def steps(self, text: str) -> list[Step]:
        """Every word of one text. The stems of those with the role "term" are its `terms`."""
        tokens, spans = locate(text, normalised=self.normalise)
        words, stems = tokens.lists()[0], tokens.map(self._stem).lists()[0]
        body, stop = self._in_body(tokens), self._is_stop(tokens)
        return [
            Step(
                *span, words[i], "chain" if not body[i] else "stop" if stop[i] else "term", stems[i]
            )
            for i, span in enumerate(spans)
        ]

    def _in_body(self, tokens: Tokens) -> Mask:
        if self.drop_chain:
            return in_body(tokens, self.language)
        return np.ones(len(tokens.ids), np.bool_)

    def _is_stop(self, tokens: Tokens) -> Mask:
        if self.drop_stop_words:
            return tokens.among(stop_words(self.language))
        return np.zeros(len(tokens.ids), np.bool_)

    def _stem(self, words: list[str]) -> list[str]:
        return stem(words, self.language, self.stemming)
