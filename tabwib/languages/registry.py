"""The languages that texts can be in."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal

from tabwib.errors import InputError
from tabwib.languages.record import LanguageRecord

# A module's name here adds its RECORD. Of two that fit a text equally, the earlier is detected.
_MODULES = ("arabic", "english", "indonesian", "urdu")

RECORDS: dict[str, LanguageRecord] = {
    record.code: record
    for record in (import_module(f"tabwib.languages.{name}").RECORD for name in _MODULES)
}

if TYPE_CHECKING:
    Language = str
else:
    # So that params.yaml and the API's requests are checked against the codes.
    Language = Literal[tuple(RECORDS)]


def require_language(code: object) -> None:
    if not isinstance(code, str) or code not in RECORDS:
        raise InputError(f"A language must be {any_code()}, not {code!r}.")


def any_code() -> str:
    """Such as "ar, en or id"."""
    *others, last = RECORDS
    return f"{', '.join(others)} or {last}"


def same_script(language: Language) -> list[Language]:
    """The language, and the others that are written in its letters."""
    return [code for code, other in RECORDS.items() if other.script is RECORDS[language].script]
