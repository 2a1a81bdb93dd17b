"""What each built-in model is made from."""

from dataclasses import dataclass
from typing import Literal

from tabwib.corpora import names
from tabwib.languages.registry import Language
from tabwib.models import linear_settings
from tabwib.models.linear_settings import LinearSettings

Scripture = Literal["hadith", "quran"]
LANGUAGES: dict[Scripture, tuple[Language, ...]] = {
    "hadith": ("ar", "en", "ur"),
    "quran": ("ar", "en", "id"),
}


@dataclass(frozen=True)
class BuiltIn:
    scripture: Scripture
    labels: tuple[str, ...]
    multi_label: bool
    settings: LinearSettings


BUILT_IN = {
    "topics": BuiltIn("hadith", tuple(sorted(names.TOPICS)), False, linear_settings.TOPICS),
    "themes": BuiltIn("quran", tuple(sorted(names.SUBJECTS)), True, linear_settings.THEMES),
    "revelation": BuiltIn("quran", tuple(names.REVELATION), False, linear_settings.REVELATION),
}
