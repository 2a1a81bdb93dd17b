"""Why a text gets no topic."""

from typing import Literal, NamedTuple

Reason = Literal["empty", "language", "subject", "pointer", "verse"]


class Said(NamedTuple):
    briefly: str
    fully: str


REASONS: dict[str, Said] = {
    "empty": Said("no words", "the text has no words, or only stop words and narrators"),
    "language": Said("another language", "the text is not in a language that this model reads"),
    "subject": Said("unrelated subject", "the text is not about anything that this model knows"),
    "pointer": Said("only a cross-reference", "the text only points to another hadith"),
    "verse": Said("a verse", "the text is in the Qur'an, and this model sorts hadith"),
}
