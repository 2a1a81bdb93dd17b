"""What `tabwib.find` gives for one text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from tabwib.search.catalogue import QURAN, Filing
from tabwib.search.differences import Difference
from tabwib.wording import counted

Kind = Literal["quotation", "subject", "reference"]


@dataclass(frozen=True, kw_only=True)
class Source(Filing):
    match: str
    text: str
    """In the language of the text that was searched for."""
    text_ar: str
    similarity: float = 1
    """The share of that text which it has, in order. Rare words count for more."""
    differences: tuple[Difference, ...] = ()
    """Where a variant's words are not that text's."""
    narrations: tuple[Filing, ...] = ()
    """The other places that have the same report, to judge by its wording."""

    def to_json(self) -> dict[str, Any]:
        parts = {"differences": self.differences, "narrations": self.narrations}
        nested = {key: [dict(vars(one)) for one in values] for key, values in parts.items()}
        return {"match": self.match, **vars(self), **nested}


@dataclass(frozen=True)
class Finding:
    """`match` is the best of its sources'.

    - exact: these words, in this order, whole or as a quotation.
    - variant: the same report, in other words or another translation.
    - similar: only about the same things.
    - none.
    """

    match: str
    kind: Kind
    """What the text was read as. A word or two is a subject, never a quotation."""
    language: str | None
    searched: tuple[str, ...]
    """The collections that were searched: those that have the language."""
    note: str | None = None
    _sources: Callable[[], Sequence[Source]] = field(default=tuple, repr=False, compare=False)
    _cited: Callable[[], Sequence[Filing]] = field(default=tuple, repr=False, compare=False)

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        """Best first, each a different report. Their texts are read when first asked for."""
        return tuple(self._sources())

    @property
    def found(self) -> bool:
        """Whether the first source may be cited for the text."""
        return self.match in ("exact", "variant")

    @property
    def cited(self) -> tuple[Filing, ...]:
        """If it was found, where: one place, or a run of verses. No text is read for this."""
        return tuple(self._cited()) if self.found else ()

    @property
    def verdict(self) -> str:
        """The match, for a person to read."""
        return " ".join(filter(None, [self._said(), self.note]))

    def to_json(self) -> dict[str, Any]:
        """The line that `tabwib find --json` prints."""
        return {
            "match": self.match,
            "verdict": self.verdict,
            "kind": self.kind,
            "language": self.language,
            "searched": self.searched,
            "sources": [source.to_json() for source in self.sources],
        }

    def _said(self) -> str:
        if self.kind == "reference":
            return "This is the text with that reference." if self.found else ""
        if self.match == "exact":
            return "These words are in the source, in this order."
        if self.match == "variant":
            return "The source has this in other words. One word can change the meaning."
        if not self.searched:
            return ""
        where = _named(self.searched)
        if self.kind == "subject":
            said = "These are the nearest" if self.match == "similar" else "Nothing is on it"
            return f"Read as a subject, so no source is given. {said} in {where}."
        similar = " These are only about the same things." if self.match == "similar" else ""
        return (
            f"No source found. Only {where} were searched, so this is no judgment of the "
            f"saying.{similar}"
        )


def _named(collections: tuple[str, ...]) -> str:
    hadith = [key for key in collections if key != QURAN]
    names = [f"{counted(len(hadith), 'collection')} of hadith"] if hadith else []
    return " and ".join(names + ["the Qur'an"] * (QURAN in collections))
