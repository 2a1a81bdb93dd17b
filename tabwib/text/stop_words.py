"""Words that say nothing of a topic: function words, and the verbs that introduce speech."""

from functools import cache

from tabwib.text.language_codes import Language
from tabwib.text.normalise import normalise
from tabwib.text.words import Words

# Left out because they are content words too, once normalised: على (the name علي), أم (mother),
# إذن (permission, the call to prayer), آية (verse), كل (eat) and أحد (Uhud).
_ARABIC = """
    في من عن إلى إن ثم أو ما لا لم لن قد لقد إذا إذ لو لولا حتى إلا أما إنما كما لما بما مما عما
    فيما بل لكن هل يا أي أيها مع عند بين بينا بينما بعد قبل حين حيث كيف متى أين غير بعض ليس ليست
    هو هي هم هما هن أنا نحن أنت أنتم أنتما هذا هذه هذان هؤلاء ذلك ذلكم تلك أولئك ذا كذا كذلك هكذا
    بهذا بهذه بذلك لذلك هنا هناك الذي التي الذين اللذين اللاتي لمن ممن كي لكي لأن بأن كأن كأنه سوف
    له لها لهم لهما لهن لي لنا لك لكم به بها بهم بهما بي بنا بك بكم فيه فيها فيهم فيهما فيهن فيكم
    منه منها منهم منهما منهن مني منا منك منكم عنه عنها عنهم عنهما عني عنا عنك عنكم معه معها معهم
    عليه عليها عليهم عليهما عليهن علينا عليك عليكم إليه إليها إليهم إلينا إليك إليكم عنده عندهم
    إنه إنها إنهم إنهما إني إنك إنكم إننا إياه إياكم كان كانت كانوا كنت كنا كنتم يكون تكون يكن
    قال قالت قالا قالوا قلت قلنا يقول تقول يقولون قيل حدثنا حدثني أخبرنا أخبرني أنبأنا رضي
"""
# What a conjunction and a stop word would spell by chance: guardian, ship, weakness and so on.
_NOT_CONJOINED = "ولي فلك وهن فهم وهم"

_ENGLISH = """
    a an the and or but nor so yet if then than that this these those there here as at by for from
    in into of off on onto out to up upon with within without about over under through between
    among amongst while when whenever where which who whom whose whoever what whatever why how
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves thou thee thy ye
    am is are was were be been being have has had having do does did doing will would shall should
    may might can could must not no yes any some such each both either neither other another same
    also too very just only even again ever indeed verily thus therefore thereupon because until
    till unto o s dont didnt said say says saying narrated reported
"""

_INDONESIAN = """
    dan yang di ke dari pada kepada daripada untuk bagi dengan oleh dalam atas tentang terhadap
    antara itu ini itulah inilah tersebut adalah ialah yaitu yakni akan telah sudah sedang masih
    tidak tak tiada tidaklah bukan belum atau tetapi namun melainkan maka lalu kemudian karena
    sebab agar supaya jika kalau apabila bila ketika tatkala sehingga hingga sampai bahwa bahwasanya
    sebagai seperti sebagaimana serta juga pun lagi pula saja hanya sangat amat lebih para si sang
    aku saya kami kita kamu engkau kau kalian anda dia ia mereka beliau nya ku mu lah kah
    kepadanya kepadamu kepadaku padanya baginya bagimu dengannya daripadanya dalamnya
    apa apakah siapa mana bagaimana mengapa ada suatu sesuatu seorang demikian begitu hai wahai
    sesungguhnya sungguh niscaya berkata
"""


@cache
def stop_words(language: Language) -> Words:
    """Normalised as the text is."""
    words = set(normalise({"ar": _ARABIC, "en": _ENGLISH, "id": _INDONESIAN}[language]).split())
    if language == "ar":
        conjoined = {conjunction + word for conjunction in "وف" for word in words}
        words |= conjoined - set(_NOT_CONJOINED.split()) | {"و"}
    return Words(sorted(words))
