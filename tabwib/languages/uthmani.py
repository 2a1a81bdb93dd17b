"""The Qur'an's Uthmani spelling, rewritten as people type it.

`plain_spelling` reads the marks that only Uthmani words carry. `one_spelling` follows the
removal of marks, and settles the words that the two spellings write with different letters.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from tabwib.languages import indo_pak

_VOWELS = "\u064b-\u0652"
_FATHA, _DAMMA, _KASRA, _SUKUN = "\u064e", "\u064f", "\u0650", "\u0652"
_HAMZA = "\u0654"
_DAGGER_ALIF = "\u0670"
_SILENT = "\u06df"
_SMALL_WAW, _SMALL_YA = "\u06e5", "\u06e6"

# Ordinary vowelled text has none of these.
_SIGNS = [
    *indo_pak.SIGNS,
    *"\u0670\u0671\u06dc\u06df\u06e0\u06e1\u06e5\u06e6\u06e7\u06e8",
    *(_HAMZA, f"ء{_FATHA}أ", f"أ{_FATHA}ء"),
]
_SIGN = "|".join(sign if sign != _HAMZA else f"ـ[{_VOWELS}]?{_HAMZA}" for sign in _SIGNS)
_IN_WORD = "[\u0621-\u065f\u0670\u0671کیہھۃ\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u200c-\u200f]"
# No word of the Qur'an comes near the bound, which keeps the search linear.
_MARKED = f"(?<!{_IN_WORD})(?={_IN_WORD}{{0,40}}?(?:{_SIGN})){_IN_WORD}{{1,60}}+(?!{_IN_WORD})"

_SAME_SIGN = str.maketrans(
    {
        **dict.fromkeys("\u0651\u0653\u06d6\u06d7\u06d8\u06d9\u06da\u06db\u06e2\u06e4\u06ed"),
        **dict.fromkeys("\u200c\u200d\u200e\u200f"),
        **dict(zip("آکہھۃ", "اكههة", strict=True)),
        **{"\u06e1": _SUKUN, "\u06e7": _SMALL_YA, "\u06e8": "ن"},
    }
)
_CONJUNCTION = f"(?:[وف]{_FATHA})?"
_LONG_A = f"(?:{_DAGGER_ALIF}{_HAMZA}|{_HAMZA}ا)"
_WITH_VOWELS = [
    # A dagger alif that sits on a waw or a ya replaces it: الصلوٰة, أدرىٰك.
    (f"و{_DAGGER_ALIF}(?:ا{_SILENT})?", "ا"),
    (f"[ىيی]{_DAGGER_ALIF}$", "ى"),
    (f"[ىيی]{_DAGGER_ALIF}", "ا"),
    ("ی", "ي"),
    # The vocative, and the "here" of ها أنتم, are joined to the next word.
    (f"^({_CONJUNCTION})ي{_FATHA}ـ?{_DAGGER_ALIF}", r"\1يا "),
    (f"^ه{_FATHA}ـ?{_DAGGER_ALIF}(?=أ)", "ها "),
    # A hamza with no seat takes the one that its own vowel and the one before call for.
    (f"^([وف]{_FATHA})(?=س{_SUKUN}ـ{_FATHA}{_HAMZA}ل)", r"\1ا"),
    (f"(ي[{_KASRA}{_SUKUN}]?)ـ{_FATHA}{_LONG_A}|({_SUKUN})ـ\u064b{_LONG_A}", r"\1\2ئا"),
    (f"ـ[{_FATHA}\u064b]{_LONG_A}", "ا"),
    (f"(?<!ي{_SUKUN})(?<!ي)ـ{_FATHA}{_HAMZA}|(?<={_FATHA})ـ{_SUKUN}{_HAMZA}", "أ"),
    (f"(?<={_DAMMA})ـ{_SUKUN}{_HAMZA}", "ؤ"),
    (f"ـ[{_VOWELS}]?{_HAMZA}", "ئ"),
    (f"^ء{_FATHA}أ|^أ{_FATHA}ء", "أأ"),
    # A last hamza is written on a waw that is not pronounced: العلمٰؤا, يبدؤا.
    (f"(?<=[ا{_DAGGER_ALIF}])ؤ[{_DAMMA}\u064c]ا{_SILENT}$", "ء"),
    (f"(?<={_FATHA})ؤ[{_DAMMA}\u064c]ا{_SILENT}$", "أ"),
    # Other silent letters, but for those that plain spelling has too: آمنوا, أولئك, مائة.
    (f"(?<=ل{_FATHA})إ{_KASRA}ي{_SILENT}", "ئ"),
    (f"[يى]{_SILENT}|(?<!م{_KASRA})(?<![و{_FATHA}])ا{_SILENT}(?=.)", ""),
    (f"(?<=و{_FATHA})ا{_SILENT}$", ""),
    (f"(?<=د{_FATHA})ا{_SILENT}$", ""),
    (f"ص[{_VOWELS}]?\u06dc", "س"),
    (f"[{_VOWELS}{_SILENT}ـ]", ""),
]
_WITHOUT_VOWELS = [
    # The few words in which plain spelling leaves the long vowel out as well.
    (f"(?<=ه){_DAGGER_ALIF}(?=[ذؤ]|كذ)|(?<=ذ){_DAGGER_ALIF}(?=لك)", ""),
    (f"(?<=ل)(?<!مل){_DAGGER_ALIF}(?=كن|ئك)|(?<=[إأل]ل){_DAGGER_ALIF}(?=ه)", ""),
    (f"(?<=رحم){_DAGGER_ALIF}(?=ن)", ""),
    (f"(?<=ٱل)(?=يل$|{_DAGGER_ALIF}[تئ][يى]$|ذان$)", "ل"),
    (_DAGGER_ALIF, "ا"),
    (f"(?<!ه){_SMALL_YA}", "ي"),
    (f"{_SMALL_YA}(?=[ء-ي])", "ي"),
    (f"{_SMALL_WAW}(?=[ء-ي])", "و"),
    # The alif of the plural also follows these singular verbs, and "those who have".
    ("^([وفلسأ]?(?:[ينأ](?:تل|دع|رج|عف|بل|رب|مح)|تتل|أول)و)ا$", r"\1"),
]

# Each begins with a letter, not a look-behind, so that the search can skip to it.
_VARIANTS = [
    (re.compile(old), new)
    for old, new in [
        ("ءء+", "ء"),
        (r"ء(?<=رء)(?:ا\b|ي(?=ت))", "اي"),
        ("ء(?<=رء)(?=يا)", "و"),
        ("ءا", "ا"),
        ("ء(?:(?=ي)|(?<=زء)(?=و))", "ي"),
        (r"ءو\b", "ءوا"),
        (r"حي\b(?:(?<=[ين]حي)|(?<=ستحي))", "حيي"),
    ]
]


def plain_spelling(text: str) -> str:
    """Rewrite Uthmani words. Other words, and every space and line feed, stay as they are."""
    edges = [0, *(edge for word in _marked_words(text) for edge in word.span()), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    if len(parts) == 1:
        return text
    words = unicodedata.normalize("NFC", "\n".join(parts[1::2])).translate(_SAME_SIGN)
    for old, new in indo_pak.AS_UTHMANI + _WITH_VOWELS + _WITHOUT_VOWELS:
        words = re.sub(old, new, words, flags=re.MULTILINE)
    parts[1::2] = words.split("\n")
    return "".join(parts)


def _marked_words(text: str) -> Iterator[re.Match[str]]:
    """Only lines with a sign are searched for words, which takes several times as long."""
    lines, starts = text + "\n", set()
    for sign in _SIGNS:
        at = lines.find(sign)
        while at >= 0:
            starts.add(lines.rfind("\n", 0, at) + 1)
            at = lines.find(sign, lines.index("\n", at))
    for start in sorted(starts):
        # Few texts come this far, so the pattern is compiled here and not at start-up.
        yield from re.compile(_MARKED).finditer(lines, start, lines.index("\n", start))


def one_spelling(folded: str) -> str:
    """Of a word's spellings without marks, the usual one: امنوا for ءامنوا, رايت for رءيت."""
    for old, new in _VARIANTS:
        folded = old.sub(new, folded)
    return folded
