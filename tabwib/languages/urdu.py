"""Urdu."""

import re

from tabwib.languages import pointers
from tabwib.languages.record import Folding, IsnadGrammar, LanguageRecord
from tabwib.languages.scripts import ARABIC

# Arabic's folding would merge ہے (is) with ہی (only), and کھا (eat) with کہا (said).
_FOLDING = Folding(
    same_letter={
        **dict.fromkeys("ٱٲٳ", "ا"),
        **dict.fromkeys("يىېێ", "ی"),
        **dict.fromkeys("كڪ", "ک"),
        **dict.fromkeys("هةۃە", "ہ"),
    },
    # The ligature ﷲ has its own alif.
    without_marks=lambda folded: folded.replace("االلہ", "اللہ"),
)

# No word here or among the markers may be usual in Persian, or in Arabic from an Urdu keyboard.
_OWN_STOP_WORDS = """
    کا کے کو سے نے میں اور ہے ہیں ہوں تھا تھی تھے تھیں گا گی گے یہ وہ اس جس جو بھی نہیں پھر اپنے
    اپنی اپنا انہوں انھوں انہیں انھیں اسے مجھے مجھ ہمیں تمہیں تمہارے تمہاری تمہارا میرے میری میرا
    ہمارے ہماری ہمارا کیا کیوں کیسے کوئی کچھ لیے کرتے کرتی کرتا کرنا کرنے کریں کرے ہوا ہوئے ہوئی
    ہوتا ہوتی ہوتے ہونے گیا گئی گئے رہا رہی رہے تاکہ کیونکہ چنانچہ فرمایا فرماتے فرماتی کہتے کہتی
    کہنے جاتا جاتی جاتے جائے دیتے والے والی یہاں وہاں ساتھ پاس ایسا ایسے ایسی
"""
_OTHER_STOP_WORDS = """
    کی کہ پر تو ہی ہو نہ یا اگر مگر لیکن جب تک ان جن ہم تم آپ کسی کر دیا لیا کہا و والا طرف اے
    حضرت سیدنا سیدہ رضی عنہ عنہا عنہما عنہم رض
"""
_MARKERS = """
    ایک لوگ لوگوں آدمی عورت پانی روزے نمازیں پڑھ پڑھو پڑھنا چاہیے چاہئے دیکھا پوچھا کرو ہوگا سکتا
    سکتے اچھا اچھے بڑا بڑی پڑوسی ماں باپ بیوی بچے گھر کھانا جھوٹ موزوں رکھنا دینا
"""

_CLASSES = {
    "k": "اپنے اپنی کے ان اور عنہ عنہا عنہما عنہم ہم ہمیں مجھ مجھے وہ انہوں انھوں سے نے یہ کا",
    "n": "حضرت سیدنا سیدہ رضی رض بن بنت ابن ابو ابوہریرہ ام انس عائشہ جابر عمر علی عبداللہ",
    "P": "رسول نبی آپ",
    "r": "روایت مروی منقول بیان نقل حدیث خبر",
    "d": "کی کیا کرتے کرتی دی",
    "Q": "کہتے کہتی فرماتے فرماتی",
    "q": "کہا",
    "h": "ہے ہیں",
    "K": "کہ",
    "i": "امام",
    "t": "ترمذی",
}
# The verb comes last: narrators, one of them surely a name, and then "relates" or "says".
_LINK = "[xkq]{0,12}n[xknq]{0,40}(?:r+dh?|rh|Qh)"

# The endings of the plural and of the verb, on a stem of three letters or more.
_ENDING = re.compile("(?<=...)(?:یاں|یوں|وں|یں|[تن]?[ےیا]|ہ)$", re.MULTILINE)


def _light_stems(words: list[str]) -> list[str]:
    return _ENDING.sub("", "\n".join(words)).split("\n")


RECORD = LanguageRecord(
    code="ur",
    name="Urdu",
    own_names="اردو الأردية",
    script=ARABIC,
    folding=_FOLDING,
    stop_words=_OWN_STOP_WORDS + _OTHER_STOP_WORDS,
    markers=_MARKERS,
    shared_words=_OTHER_STOP_WORDS + "اللہ رسول نبی بن ابن علیہ",
    # A title, such as حج کی فضیلت, has no other. Arabic's كي is rare, and seldom typed so.
    typed_marker=" کی |[ٹڈڑں]",
    stem=_light_stems,
    isnad=IsnadGrammar(_CLASSES, chain=f"^(?:{_LINK})+(?:k{{0,2}}(?:Qh|q))?K?", comment="itQh.*"),
    pointing=pointers.URDU,
    blessings=(
        "صلی اللہ علیہ وسلم",
        "صلی اللہ علیہ و سلم",
        "صلی اللہ علیہ وآلہ وسلم",
        "صلی اللہ علیہ و آلہ وسلم",
    ),
    basmalas=("بسم اللہ الرحمن الرحیم",),
    prophet="نبی رسول حضور",
    negations="نہ نہیں مت",
    attribution=("(رسول اللہ|نبی|آپ|حضور)( کریم| اکرم| پاک)? نے( ارشاد)? فرمایا( کہ)?"),
    sample=(
        "حضرت زید بن خالد سے روایت ہے کہ نبی صلی اللہ علیہ وسلم نے لڑکیوں کو نمازیں پڑھائیں",
        "وہ روزے رکھتے ہی تھے، کھانا کھاتی ہے اور کہا۔ امام ترمذی کہتے ہیں: یہ حدیث حسن ہے",
    ),
)
