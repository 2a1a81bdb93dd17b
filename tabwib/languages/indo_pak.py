"""Arabic as it is typed in South Asia, and as it is copied from a PDF, mended to the usual."""

import re

_MARK = "[\u064b-\u0653\u06e1\u06e4\u200c-\u200f]"
_FATHA, _DAMMA, _KASRA, _SUKUN = "\u064e", "\u064f", "\u0650", "\u0652"
_DAGGER_ALIF, _HAMZA_BELOW, _ALIF_BELOW, _TURNED_DAMMA = "\u0670", "\u0655", "\u0656", "\u0657"
_LETTER = "[\u0621-\u064a\u0671-\u06d3]"
_END = f"(?!{_MARK}*+{_LETTER})"
_PRONOUN = f"[كکهہھ]{_MARK}*(?:[من]{_MARK}*)?ا?|ن{_MARK}*[ايی]"

# Uthmani spelling puts a fatha under each dagger alif, which tells a letter that is pronounced from
# one that only bears it. This spelling has none. Each word here has a line to itself.
SIGNS = _HAMZA_BELOW + _ALIF_BELOW + _TURNED_DAMMA
AS_UTHMANI = [
    (f"[ىيی]{_KASRA}?{_HAMZA_BELOW}", "ئ"),
    (f"([لاإ]{_MARK}?ل{_FATHA}?){_DAGGER_ALIF}(?=ه)", r"\1"),
    (f"[اأ]{_DAGGER_ALIF}(?![ىيی]$)", "ا"),
    (f"{_DAGGER_ALIF}[ىی](?=[يی])", "ى "),
    (f"{_DAGGER_ALIF}[ىيی]{_SUKUN}?$", "ى"),
    (f"{_DAGGER_ALIF}(?:[ىی](?=(?:{_PRONOUN}|ة){_MARK}*$)|و(?=ة)|وا$)", "ا"),
    (f"(?<={_DAGGER_ALIF})و{_DAGGER_ALIF}", "وا"),
    (f"[يی]{_DAGGER_ALIF}(?!(?:{_PRONOUN}|ة)?{_MARK}*$)", f"ي{_FATHA}{_DAGGER_ALIF}"),
    (f"{_ALIF_BELOW}(?=م{_FATHA}?$)", "ي"),
    # These mark the long vowel of a final pronoun.
    (f"(?<=ه)[{_ALIF_BELOW}{_TURNED_DAMMA}](?={_LETTER})", " "),
]

# A space often follows a hamza within a word. The first pattern finds what may be half of a word.
_SHORT_HALF = f"(?:[وفبلسر]{_MARK}*)?أ{_FATHA}"
HALF_WORD = f"(?:[اوی{_DAMMA}]{_MARK}?ئ[{_FATHA}{_DAMMA}]|^\\PL*{_SHORT_HALF})$"
_SUFFIX = f"[ۃة]|[وتی]{_SUKUN}|(?:ت{_MARK}*)?(?:{_PRONOUN}|ت{_MARK}*ا?){_END}"
HALF_AND_SPACE = (
    f"ئ[{_FATHA}{_DAMMA}] (?={_SUFFIX})|(?<![\u0621-\u06d3]){_SHORT_HALF} (?={_LETTER})"
)

# A hamza with no seat is typed on one: جائَ, وضوئ, شیئ, قرائَة, جائُوْا. مائة and سيئ do have one.
_UNSEATED = "|".join(
    [
        f"(?:(?<=[اويی]ئ)|(?<=[اويی]{_MARK}ئ)){_END}",
        f"(?<=ائ)(?<!مائ)(?<!م.ائ)(?={_FATHA}|[ةۃ])",
        f"(?={_DAMMA}\u200d?و{_SUKUN})",
    ]
)

# Each begins with a letter, not a look-behind, so that the search can skip to it.
_TYPED = [
    (re.compile(old), new)
    for old, new in [
        (f"ئ(?<![اب]وئ)(?<![سطهہ][يی]ئ)(?:{_UNSEATED})", "ء"),
        # A PDF gives the letters of a ligature in the wrong order.
        ("اهلل", "الله"),
        ("ا([أإآ])ل(?<![\u0621-\u0652]...)", r"ال\1"),
    ]
]
_FOLDED = [
    (re.compile(old), new)
    for old, new in [
        # The ligature ﷲ has its own alif.
        ("االله", "الله"),
        ("ذالك", "ذلك"),
        (r"عبي?د(?=ال\w\w)", r"\g<0> "),
        (r"ابو(?<!\wابو)(?=ال(?!ه|\b)|بكر|هرير|عبد|داود|سعيد|موسي|يعلي|طلح)", "ابو "),
        (r"يا(?<!\wيا)(?=رسول|ايها|محمد|عايشه|(?:نبي|رب)\b)", "يا "),
        ("عزوجل", "عز وجل"),
        ("ين(?:(?<=بين)(?=يدي)|(?<=الذين)(?=ي))", "ين "),
    ]
]


def usual_letters(text: str) -> str:
    """While a text has its marks and its seats of hamza."""
    for old, new in _TYPED:
        text = old.sub(new, text)
    return text


def usual_words(folded: str) -> str:
    """Part the words that are often typed as one."""
    for old, new in _FOLDED:
        folded = old.sub(new, folded)
    return folded
