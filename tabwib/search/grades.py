"""The grades that translators and editors wrote among a source's own words."""

import re

from tabwib.languages.registry import Language

_GRADE_UR = "(?:صحیح|حسن|ضعیف|موضوع|منکر)"
_REMARKS: dict[Language, re.Pattern[str]] = {
    # "(Hasan)" alone is as often the Prophet's grandson.
    "en": re.compile(
        r"\s*\((?:(?:Sahih|Hasan|Da\W?if) (?:Mawquf|Maqtu|Jiddan)\W?"
        r"|[^()]*\bchain\b[^()]* is (?:weak|authentic)\W?)\)"
    ),
    # The editor of the Mishkat sets his off by spaces, and translators argue in brackets.
    "ur": re.compile(
        rf"(?:(?:اسنادہ|سندہ) +{_GRADE_UR}|(?<=   ){_GRADE_UR}(?= *(?:[،۔]|ج[دذ]ا)))"
        rf"(?: +ج[دذ]اً?)?(?: +و ?الحدیث +{_GRADE_UR})?[ ،۔]*"
        r"|\([^()]*ورنہ[^()]*ضعیف[^()]*\)"
    ),
}


def without_grades(text: str, language: Language) -> str:
    return _REMARKS[language].sub("", text).strip() if language in _REMARKS else text
