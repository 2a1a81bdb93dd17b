"""The grammar of an Arabic isnad. It needs no vowel marks and no punctuation."""

from tabwib.languages.record import IsnadGrammar


def _conjoined(words: str) -> str:
    return " ".join(f"و{word}" for word in words.split())


def _forms(words: str) -> str:
    return f"{words} {_conjoined(words)}"


_NAMES = """
    أنس أنسا عائشة جابر جابرا عمر عمرو عثمان علي عليا معاذ معاوية حذيفة سلمان بلال عمار أسامة البراء
    سعد سعدا سعيد سهل زيد ثوبان بريدة سمرة جندب عمران عقبة عبادة النعمان المغيرة جرير كعب رافع طلحة
    الزبير العباس الفضل حفصة ميمونة أسماء فاطمة صفية زينب جويرية عمرة خباب صهيب المقداد عدي وائل
    مالك مالكا نافع نافعا سالم سالما عروة قتادة شعبة سفيان الزهري الأعمش هشام عطاء عكرمة مجاهد طاوس
    الحسن الحسين الشعبي علقمة الأسود مسروق القاسم ثابت حميد حماد معمر الليث الأوزاعي وكيع منصور
    محمد أحمد يحيى إبراهيم إسحاق إسماعيل سليمان يونس أيوب خالد يزيد جعفر عاصم عامر سلمة همام الأعرج
    قيس الحارث الحكم كريب مسدد قتيبة زهير الوليد الربيع شقيق عبيد
"""
_NISBAS = """
    الخدري الأشعري الأنصاري الساعدي الجهني الباهلي الغفاري الأسلمي الليثي البجلي الثقفي المزني
    الخزاعي السلمي الصديق البدري الداري الفارسي الخشني التيمي
"""
_KIN = "أبيه أبيها أبيهما أباه أباها جده جدته جدي عمه عمته عمي أمه أمها أخيه خاله خالته"
_PARTICLES = "أبو أبي أبا أم عبد"
_VERBS = "حدثنا أخبرنا أنبأنا حدثناه أخبرناه حدثتنا ثنا أنبأ"
_VERBS_SINGULAR = "حدثني أخبرني أنبأني حدثنيه أخبرنيه حدثتني أخبرتني ثني فحدثني فأخبرني"
_BODY_WORDS = """
    قوله قول تعالى فقال فقالت سأل سألت سئل سأله رأى رأيت نهى أمر صلى جاء أتى دخل خرج ذكر كتب بعث
    رواية بمثله مثله نحوه بنحوه بمعناه بمثل بنحو اللهم يوم
"""

# The patterns below are written in these letters. Any other word is an x.
_CLASSES = {
    "s": _BODY_WORDS,
    "n": _NAMES,
    "l": _NISBAS,
    "k": _KIN,
    "u": _PARTICLES,
    "b": "بن بنت ابنة مولى",
    "i": "ابن",
    "w": _conjoined(f"{_NAMES} {_PARTICLES} ابن"),
    "y": "يعني هو وهو وهي جميعا كلاهما كلهم واللفظ المعنى",
    "m": "رجل رجلا رجال امرأة بعض شيخ",
    "o": "من",
    "r": "أو",
    "E": "المؤمنين",
    "G": "الله",
    "P": "النبي رسول نبي للنبي لرسول",
    "Z": "زوج سبط صاحب أصحاب خادم مؤذن",
    "M": "رضي",
    "N": "عنه عنها عنهما عنهم عنهن",
    "T": _forms(_VERBS) + " نا ونا فحدثنا فحدثناه فأخبرناه",
    "X": "ح",
    "v": "ثم",
    "Y": "يبلغ",
    "B": "به",
    "U": "يرفعه رفعه مرفوعا",
    "L": "لي لنا",
    "t": _forms(_VERBS_SINGULAR),
    "F": "عن وعن",
    "H": "سمعت سمع سمعا سمعنا وسمعت سمعته سمعه",
    "K": "قرأت قرئ قراءة",
    "Q": "قال قالت قالا قالوا يقول تقول يقولان",
    "q": "وقال وقالت زاد وزاد وزادني وزادنا",
    "R": """
        أخبره أخبرته أخبراه أخبرها أخبرهم أخبرتها أخبرهما أخبروه حدثه حدثته حدثاه حدثها حدثهم
        حدثتها حدثهما حدث أخبر يحدث تحدث يحدثه يخبر يذكر
    """,
    "A": "أن وأن",
    "a": "أنه أنها أنهما أنهم",
    "f": "وفي",
    "d": "الباب",
    "e": "عيسى",
    "h": "هذا وهذا",
    "j": "حديث",
    "g": "حسن صحيح غريب",
    "c": _forms("روى روي أخرج رواه أخرجه ثبت ورد") + " فروى يروى",
    "C": "أمير سيدنا سيدتنا السيدة الصحابي الصحابية الجليل الجليلة",
    "S": "الصحيحين الصحيح سنن مسند",
    "W": "وعنه وعنها وعنهما وعنهم وبإسناده وبسنده",
    "p": "طريق",
    "I": "السلام",
    "z": "يروه",
}

# Of two alternatives that both fit, RE2 takes the first, so the longer one always comes first.
_BLESSING = "(?:MGx?N)"
_PART = "[ui]*[xnlkuGegCI]G?"
_LINEAGE = f"(?:[bi]+{_PART})*l?(?:uE|ZPG?)?{_BLESSING}?"
# A known name, "Abu" or "ibn" shows that a name has begun, and not the report.
_SURE = f"(?:x{_BLESSING}|[ui]+[xnlkGegI]|[xg]G?[bi]+[ui]*[xnlkuGegI]|[nlkeu])G?"
# Before another link or a verb of saying stands anything that could describe narrators.
_WORD = f"(?:[bi][sN]|vl|vx|ZP|{_BLESSING}|[xnlkubiwymorEGegjZcCSpIz])"
_SAID = "[QRa]*"
_LINK = "[TtFX]+"

_SURE_NAME = f"{_SURE}{_LINEAGE}"
_NAMED = f"{_SURE}{_WORD}*"
_SAYS = "a?(?:R?Q|R)"

# Each leads up to a narrator's name.
_LEAD_IN = f"(?:[Qq](?:{_WORD}|[QqL])*|{_NAMED})?"
_OPENINGS = "|".join(
    [
        f"{_LEAD_IN}(?:T+|t{_WORD}+Q?{_LINK})",
        f"[Qq]?L?{_NAMED}F",
        f"Q?{_NAMED}K[^PA]{{1,5}}F",
    ]
)
_JOINS = "|".join(
    [
        f"{_SAID}{_LINK}B?",
        # Teachers compared, a remark on a narrator, or a second route.
        "[^PA]{1,12}T",
        f"[^PA]{{1,10}}F{_NAMED}F",
        ".{1,5}X[QTt]*",
        f"FPG?{_LINK}",
        f"{_SAID}HxQ?{_LINK}",
        f"[Qq]+L?{_NAMED}Q?{_LINK}",
    ]
)
# Reports begin with these too, so they count only before what is surely a name.
_WEAK_OPENINGS = f"(?:[Qq]x)?F|QH|{_LEAD_IN}t"
_WEAK_JOINS = f"{_SAID}[HK]|[^PAaQ]{{1,9}}F|[Qq]+L?{_NAMED}Q?H"

# "That so-and-so told him", or "I heard so-and-so say": the name lies between two link words.
_ENCLOSED = f"{_SAID}(?:(?:A{_NAMED}|Hx){_SAYS}|AxRQ?)"
_CLOSE = f"(?:Q{_SURE_NAME}Q|(?:QQL?|QL){_SURE_NAME}Q?|{_SAYS}|YB|[UAaF])"
# A name ends where its own structure does, unless a link word follows the words after it.
_NAME = f"(?:k{_SURE_NAME}|{_PART}{_LINEAGE}|{_WORD})"

# Writers who quote a hadith shorten its chain: روى البخاري عن, في صحيح مسلم من حديث, وعنه.
_CITED = "(?:s?c(?:[xnuilCS]|sx?[gSx])|[sfx]{1,2}[gS])[^PQAaFTG]{0,6}"
_TITLED = f"(?:[Cu]E|C|x)?C*{_SURE}"
_QUOTED = "|".join(
    [
        f"F{_TITLED}{_WORD}*(?:bP|sI)",
        f"(?:F|(?:{_CITED}|s?c|ssx)(?:F|oj)|o?j){_TITLED}{_LINEAGE}",
        f"{_CITED}A",
        f"(?:F{_WORD}{{1,8}}|Q{_NAMED}){_BLESSING}",
        f"F[xm]{_WORD}{{0,2}}[QA]",
        f"Ws?{_WORD}*",
        f"spx(?:Q|F{_NAME})",
        f"(?:[^PT]{{1,10}}T{_WORD}+Q?{_LINK}|Q?K[^PA]{{1,8}}F){_NAME}",
    ]
)
_FIRST = f"(?:{_OPENINGS}){_NAME}|{_QUOTED}|(?:{_WEAK_OPENINGS}){_SURE_NAME}|A{_NAMED}R"
_NEXT = f"(?:{_JOINS}){_NAME}|(?:{_WEAK_JOINS}){_SURE_NAME}|{_ENCLOSED}"

ISNAD = IsnadGrammar(
    _CLASSES,
    chain=f"^(?:{_FIRST})(?:{_WORD}*(?:{_NEXT}))*(?:{_WORD}*{_CLOSE})?",
    comment="(?:Q?fdF|Que|hjg|szF).*",
)
