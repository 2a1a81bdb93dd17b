"""The whole subject index of the verses, with the small topics that no model learns."""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from tabwib.corpora.names import SUBJECTS
from tabwib.corpora.quran import verse_id
from tabwib.corpora.sources import VERSES

_LEVELS = ("chapter", "topic", "subtopic")
_THEMES = {name.ar: label for label, name in SUBJECTS.items()}


@dataclass(frozen=True)
class Subject:
    ar: str
    en: str
    """A model-written gloss."""

    @property
    def theme(self) -> str | None:
        """Its label in the themes model, if it has one."""
        return _THEMES.get(self.ar)

    @property
    def label(self) -> str:
        """Its theme, or else its gloss up to any bracket, such as "fasting"."""
        return self.theme or "_".join(re.findall(r"\w+", self.en.partition("(")[0].lower()))

    def terms(self, language: str) -> str:
        """Its name in a language, if it has one."""
        return {"ar": self.ar, "en": self.en}.get(language, "")


def read_subject_index(folder: Path) -> list[tuple[Subject, ...]]:
    """For each verse in order, its chapter, topic and subtopic, as far as it has them."""
    lines = files("tabwib.corpora").joinpath("subject_glosses.txt").read_text("utf-8").splitlines()
    glosses = dict(line.split(" ", 1) for line in lines if not line.startswith("#"))
    subjects = {name.ar: Subject(name.ar, name.en) for name in SUBJECTS.values()}
    entries = []
    for verse in sorted(json.loads(VERSES.read(folder)), key=lambda verse: verse["gid"]):
        names = {level: name for level in _LEVELS if (name := verse[level].strip())}
        for level, name in names.items():
            if name not in subjects:
                first_use = verse_id(verse["sura_id"], verse["aya_id"]) + level[0]
                subjects[name] = Subject(name, glosses[first_use])
        entries.append(tuple(subjects[name] for name in names.values()))
    return entries
