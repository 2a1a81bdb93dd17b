"""What a language declares. It is all data and plain functions, which `tabwib.text` applies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

Stemmer = Callable[[list[str]], list[str]]


@dataclass(frozen=True, eq=False)
class Script:
    letters: tuple[range, ...]
    """The code points of an ordinary word, once it is folded."""
    foreign_letters: tuple[range, ...]
    """Those that show a word to be in a language that has no record."""
    foreign_markers: str
    """Common words that show the same."""
    shared_words: str
    """Markers that are too common in several languages to count for any."""
    least_minority: float = 0
    """The share of this script's rows below which a language may be only misdetected."""
    right_to_left: bool = False


@dataclass(frozen=True, eq=False)
class Folding:
    """How spellings become one. Every folding also drops marks and case."""

    same_letter: Mapping[str, str]
    """Letters that keyboards and habits exchange."""
    with_marks: Callable[[str], str] = str
    """Respells a text while it still has its marks."""
    without_marks: Callable[[str], str] = str


@dataclass(frozen=True, eq=False)
class IsnadGrammar:
    """Regular expressions over word classes, for the chain of narrators and a closing comment.

    `classes` maps a letter to its words. Stop words are in "s", and unlisted words in "x". A word
    that is listed twice has the later class.
    """

    classes: Mapping[str, str]
    chain: str
    comment: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Pointing:
    """The words of a text that only refers to another hadith."""

    phrase: str
    """A regular expression that finds the reference among folded words."""
    cues: str
    """Every such phrase has one of these words."""
    other_words: str
    before_names: str
    after_names: str


@dataclass(frozen=True, eq=False, kw_only=True)
class LanguageRecord:
    """Lists of words are strings, with spaces between. They are folded as texts are."""

    code: str
    name: str
    own_names: str
    """What else a table's heading may call it."""
    script: Script
    folding: Folding
    stop_words: str
    """Words that say nothing of a topic: function words, and the verbs that introduce speech."""
    markers: str
    """Other common words that give the language away."""
    shared_words: str = ""
    """Common words that another language has too. They count only beside a marker."""
    typed_marker: str = ""
    """For a language with a folding of its own: a regular expression over the text as typed,
    which counts as one marker."""
    words_per_marker: float = float("inf")
    """A text with no marker in this many words is not in the language."""
    stem: Stemmer
    root: Stemmer | None = None
    isnad: IsnadGrammar | None = None
    pointing: Pointing | None = None
    blessings: tuple[str, ...] = ()
    basmalas: tuple[str, ...] = ()
    prophet: str = ""
    """The Prophet's titles, which tell a file of hadith from one of verses."""
    negations: str = ""
    """Words whose loss reverses a quotation."""
    transmitting: str = ""
    """Words that show a chain of narrators, even one that the grammar cannot follow."""
    attribution: str = ""
    """A regular expression for "the Prophet said", in its many forms, before a saying."""
    asking: str = ""
    """Likewise for "hadith about", before a subject."""
    sample: tuple[str, ...]
    """Clean texts with a chain and inflected words. Saved models check how they are read, so
    they never change."""
