"""The book's own words, in each language that it can be set in. They are model-written."""

from typing import NamedTuple

from tabwib.corpora.names import label_names


class Phrases(NamedTuple):
    contents: str
    see_also: str
    unplaced: str
    other_text: str
    beside: str
    original_number: str
    compare: str
    variant_of: str
    comma: str


PHRASES = {
    "en": Phrases(
        "Contents",
        "See also",
        "Unplaced",
        "The rest of the original",
        "Beside no.",
        "Original no.",
        "Compare no.",
        "In other words:",
        ", ",
    ),
    "ar": Phrases(
        "الفهرس",
        "وانظر أيضًا",
        "ما لم يُبوَّب",
        "سائر ما في الأصل",
        "عند رقم",
        "رقمه في الأصل",
        "قارن برقم",
        "بنحوه في",
        "، ",
    ),
    "ur": Phrases(
        "فہرست",
        "مزید دیکھیے",
        "غیر مبوب",
        "اصل کتاب کی باقی عبارت",
        "متعلقہ نمبر",
        "اصل نمبر",
        "ملاحظہ ہو نمبر",
        "دیگر الفاظ میں:",
        "، ",
    ),
}

CUSTOMARY_ORDER = {
    "faith": "ایمان",
    "knowledge": "علم",
    "purification": "طہارت",
    "prayer": "نماز",
    "funerals": "جنازے",
    "zakat": "زکوٰۃ",
    "fasting": "روزہ",
    "hajj": "حج",
    "marriage": "نکاح",
    "divorce": "طلاق",
    "manumission": "غلاموں کی آزادی",
    "trade": "خرید و فروخت اور معاملات",
    "inheritance": "وراثت اور وصیت",
    "gifts": "ہبہ اور وقف",
    "oaths_vows": "قسمیں اور نذریں",
    "punishments": "حدود اور دیت",
    "judgments": "فیصلے اور گواہی",
    "jihad": "جہاد اور غزوات",
    "governance": "امارت",
    "hunting_sacrifice": "شکار، ذبیحہ اور قربانی",
    "food_drink": "کھانا پینا",
    "dress": "لباس اور زینت",
    "medicine": "طب",
    "manners": "آداب",
    "dreams": "خواب",
    "virtues": "فضائل و مناقب",
    "supplication": "دعا اور ذکر",
    "asceticism": "زہد اور رقائق",
    "doomsday": "فتنے اور قیامت",
    "quran": "قرآن اور اس کی تفسیر",
}
"""Each topic with its Urdu title. The order is Sahih Muslim's, but that knowledge follows faith, as
in Bukhari, and medicine follows dress."""


def chapter_title(label: str, language: str) -> str:
    if language == "ur" and label in CUSTOMARY_ORDER:
        return CUSTOMARY_ORDER[label]
    names = label_names(label)
    return names.en if language == "en" else names.ar
