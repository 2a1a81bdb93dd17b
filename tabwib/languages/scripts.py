"""The scripts that languages share, and the folding for a text of any or no known language."""

from tabwib.languages.indo_pak import usual_letters, usual_words
from tabwib.languages.record import Folding, Script
from tabwib.languages.uthmani import one_spelling, plain_spelling

_PERSIAN_AND_URDU = """
    از را که است در برای می شود بود کرد کند کنید کنند کرده خود شما نیست هست هستند
    های تا با نمی دارد دارند فرمود فرمودند خدا خداوند نماز روزه نیز بسیار خیلی امروز
    کا کو سے نے اور تھا تھی تھے کرنا کرتے ہوا ہوتا ہوتی فرمایا اس یہ وہ جس بھی کیا کوئی
    لیے اپنے ایک رہا دا څخه
"""

# Common Urdu words that no Arabic word becomes, however they are folded.
URDU_ONLY = """
    نے سے میں اور کا کو ہیں تھا تھے تھی فرمایا نہیں یہ وہ کہ جس کیا کرو کرے کہتے اسی بھی
"""

# French, Spanish, Portuguese, Italian, German, Dutch, Turkish, Bosnian, Swahili and Hausa.
_OTHER_LATIN = """
    le les des du de et est un une que qui dans pour pas sur avec au aux ce cette il elle ils nous
    vous je ne se sa ses sont ont être dit dieu prophète prière jeûne celui très bonjour quil cest
    los las del y en es por con para una su sus lo como más pero dijo dios profeta oración quien
    os da das dos não com uma em ao seu deus disse foi são
    che della delle gli è non per sono nel alla dio chi
    der die und ist nicht ein eine zu den dem mit von sich auf für ich sie wer wir sagte auch im
    het een van niet op zijn dat voor hij zei wordt
    ve bir bu için ile olan kim çok daha gibi değil şöyle buyurdu dedi namaz oruç her kişi olarak
    ki ise veya kadar sonra peygamber tutarsa olur
    je koji sam će što się nie jest że na od
    ya kwa katika ni cha kuwa mtume alisema kuma cikin shi wanda
"""

LATIN = Script(
    letters=(range(0x2B0),),
    foreign_letters=(),
    foreign_markers=_OTHER_LATIN,
    shared_words="""
        a i o s an as at do no so me am on to in or para si di ada die pour den non per lo auf fur
        jest
    """,
    # Short Indonesian is often taken for English.
    least_minority=0.25,
)
ARABIC = Script(
    letters=(range(0x621, 0x64B),),
    foreign_letters=(range(0x600, 0x621), range(0x64B, 0x700), range(0x750, 0x780)),
    foreign_markers=_PERSIAN_AND_URDU,
    shared_words="و من ما هم به أو أن يا هي كي",
    right_to_left=True,
)
# A word or a text that is equally in two of them counts as the later.
SCRIPTS = (LATIN, ARABIC)

# Arabic's own, which serves translations too, since they quote it. Hamza and madda come off as
# marks, by decomposition.
COMMON_FOLDING = Folding(
    same_letter={
        **dict.fromkeys("ٱٲٳ", "ا"),
        **dict.fromkeys("ىیېےێ", "ي"),
        **dict.fromkeys("کڪ", "ك"),
        **dict.fromkeys("ہھە", "ه"),
        # A ta marbuta ends its word, and the space after it is often left out.
        **dict.fromkeys("ةۃ", "ه "),
        "ı": "i",
    },
    with_marks=lambda text: plain_spelling(usual_letters(text)),
    without_marks=lambda folded: usual_words(one_spelling(folded)),
)
