"""Arabic."""

from tabwib.languages import pointers
from tabwib.languages.arabic_isnad import ISNAD
from tabwib.languages.arabic_stemming import light_stems, roots
from tabwib.languages.record import LanguageRecord
from tabwib.languages.scripts import ARABIC, COMMON_FOLDING

# Left out because they are content words too, once normalised: على (the name علي), أم (mother),
# إذن (permission, the call to prayer), آية (verse), كل (eat) and أحد (Uhud).
_STOP_WORDS = """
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
_NOT_CONJOINED = {"ولي", "فلك", "وهن", "فهم", "وهم"}
_CONJOINED = {letter + word for letter in "وف" for word in _STOP_WORDS.split()} - _NOT_CONJOINED

RECORD = LanguageRecord(
    code="ar",
    name="Arabic",
    own_names="عربي العربي العربية",
    script=ARABIC,
    folding=COMMON_FOLDING,
    stop_words=" ".join(["و", _STOP_WORDS, *_CONJOINED]),
    markers="على بن ابن الله رسول النبي",
    stem=light_stems,
    root=roots,
    isnad=ISNAD,
    pointing=pointers.ARABIC,
    blessings=(
        "صلي الله عليه وسلم",
        "صلي الله عليه و سلم",
        "صلي الله عليه واله وسلم",
        "صلي الله عليه و اله و سلم",
        "صلي الله عليه وعلي اله وسلم",
        "صلي الله عليه واله وصحبه وسلم",
        "صلي الله تعالي عليه وسلم",
        "صلعم",
    ),
    basmalas=("بسم الله الرحمن الرحيم",),
    prophet="النبي رسول الرسول نبي",
    negations="لا لم لن ما ليس ليست غير ولا ولم ولن وما وليس فلا فلم فلن فما فليس",
    attribution=(
        "((أن|أنه|عن|قال|قالت|سمعت|سمع) )*(رسول الله|النبي|الرسول)( أنه)?( قال| يقول)+"
        "|(و?قال |قالت |يقول )+(رسول الله|النبي|الرسول)"
    ),
    asking="(باب )?ما جاء في|(حديث|أحاديث|آية|آيات) (عن|في|حول)",
    sample=(
        "حَدَّثَنَا زَيْدُ بْنُ خَالِدٍ عَنْ أَبِيهِ قَالَ: وَالصَّلَاةُ بِالْمَسْجِدِ لِلْمُؤْمِنِينَ وَالْمُؤْمِنَاتِ",
        "عن أنس أن النبي صلى الله عليه وسلم سئل فأجابهم، وتصدقوا بأموالهم ليطهروها ولله دينكم",
        "أخبرني عمر بن سعد قال سمعت أبا سلمة يقول فاستغفرتما لوالديكما كالحاجين ورءوا شيئا آخر",
        "بسم الله الرحمن الرحيم سيكتبون إلى موسى وعيسى دعاءهن. قال أبو عيسى هذا حديث حسن",
    ),
)
