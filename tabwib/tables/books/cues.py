"""The words and signs by which books mark their parts."""

import re

_INVISIBLE = "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
SPACES = f" \t\r\n\f\v\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\ufeff{_INVISIBLE}"
_MARKS = re.compile(f"[\u064b-\u065f\u0670\u06d6-\u06edـ\u200c\u200d{_INVISIBLE}]+")
_SAME_LETTER = list(zip("أإآٱیک\xa0", "اااايك ", strict=True))
_START_CHARACTERS = 100
_HEADING_WORDS = 60

_OPENING = re.compile(
    r"\W*(?:و?(?:حدث(?:نا|ني|ناه)|اخبر(?:نا|ني)|انبانا|عن|عنه|عنها|قال (?:رسول|النبي))"
    r"|narrated|it (?:was|is|has been) (?:narrated|reported|related)|on the authority"
    r"|(?:the prophet|the messenger|allah.s (?:messenger|apostle)).{0,50} said"
    r"|(?:\S+ ){1,5}(?:narrated|reported)|telah (?:menceritakan|mengabarkan)|dari)\b"
)
_SOURCE = re.compile(
    r"\W*(?:و?(?:رواه|اخرجه|متفق عليه|في رواية)|صحيح (?:البخاري|مسلم)|hr"
    r"|(?:reported|related|narrated|recorded|transmitted) by [^:]*$|agreed upon"
    r"|source:|(?:in-book |usc-msa web .english. )?reference|grade"
    r"|(?:sahih )?(?:al-)?(?:bukhari|muslim)\W*(?:\d|$|and|&))(?!\w{2})"
)
ARABIC_ORDINALS = "أول|حادي|ثاني|ثالث|رابع|خامس|سادس|سابع|ثامن|تاسع|عاشر"
_ORDINAL = r"(?:\d+|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten)\b"
_NTH = rf"ال(?:{ARABIC_ORDINALS.replace('أ', 'ا')}|\w+ون)\b"
_HEADINGS = [
    re.compile(rf"[\W\d]*(?:{words})")
    for words in (
        rf"كتاب (?!الله|ربي)|الكتاب {_NTH}|(?:the )?book (?:of |on |{_ORDINAL})|kitab\b",
        r"(?:جماع )?ابواب ",
        rf"باب\b|الباب {_NTH}|chapter(?: {_ORDINAL}|\s*:| on | of )|bab\b",
        rf"فصل(?: في |\W*$)|الفصل {_NTH}|section {_ORDINAL}",
    )
]
_OUTER_PART = re.compile(
    r"\W*(?:(?:ال)?(?:مقدمة|فهرس|خاتمة|محتويات)(?: ال\w+)?"
    r"|preface|introduction|(?:table of )?contents|index)\W*$"
)
_SENTENCE_END = re.compile(r"[.!?؟۔»”\"][\s)\]»”\"']*(?:[(\[]\d+[)\]]\W*)?$")


def length(text: str) -> int:
    """Without vowel marks, which take no room."""
    return len(_MARKS.sub("", text).strip())


def opens_hadith(text: str) -> bool:
    return bool(_OPENING.match(_start(text))) and not names_source(text)


def names_source(text: str) -> bool:
    """Such as "رواه مسلم", which belongs to the hadith before it."""
    return bool(_SOURCE.match(_start(text)))


def heading_level(text: str) -> int:
    """From 1 for a book (كتاب) to 4 for a section (فصل), or 0 if its first word is no such one."""
    start = _start(text)
    level = next((at for at, words in enumerate(_HEADINGS, 1) if words.match(start)), 0)
    return level if level and len(text.split()) <= _HEADING_WORDS else 0


def names_outer_part(text: str) -> bool:
    """Such as a preface or an index."""
    return len(text) < _START_CHARACTERS and bool(_OUTER_PART.match(_start(text)))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(_MARKS.sub("", text[-30:])))


def introduces(text: str) -> bool:
    """Whether it ends in a colon."""
    return text.rstrip(SPACES + "-–").endswith(":")


def _start(text: str) -> str:
    start = _MARKS.sub("", text[:_START_CHARACTERS])
    for letter, usual in _SAME_LETTER:  # Several times as quick as `translate`.
        start = start.replace(letter, usual)
    return start.lower().strip()
