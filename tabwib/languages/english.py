"""English."""

from functools import partial

from tabwib.languages import pointers
from tabwib.languages.english_isnad import ISNAD
from tabwib.languages.record import LanguageRecord
from tabwib.languages.scripts import COMMON_FOLDING, LATIN
from tabwib.languages.snowball import snowball

_STOP_WORDS = """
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

_MARKERS = """
    all one two three more most many much every down after before during against like now never
    go goes went come came make made give gave take took see saw know let get told tell asked used
    people person woman women day days night good evil lord god prophet messenger apostle prayer
    prayers pray fasting charity pilgrimage marriage divorce paradise hell fire faith believers
    water food death earth mercy merciful peace reward knowledge ablution mosque book house money
    chain narrators authority tradition similar version translation
"""

RECORD = LanguageRecord(
    code="en",
    name="English",
    own_names="إنجليزي الإنجليزي الإنجليزية",
    script=LATIN,
    folding=COMMON_FOLDING,
    stop_words=_STOP_WORDS,
    markers=_MARKERS,
    # Running English has a marker in every two or three words; a list of names has none.
    words_per_marker=7,
    stem=partial(snowball, "english"),
    isnad=ISNAD,
    pointing=pointers.ENGLISH,
    blessings=(
        "peace be upon him",
        "may peace be upon him",
        "peace and blessings be upon him",
        "peace and blessings of allah be upon him",
        "may peace and blessings be upon him",
        "may allah bless him and grant him peace",
        "may peace he upon him",  # A frequent scanning error in the translation of Muslim.
        "sallallahu alayhi wa sallam",
        "sallallahu alaihi wa sallam",
        "sallallahu alayhi wasallam",
        "sallallahu alaihi wasallam",
        "pbuh",
        "p b u h",
        "s a w",
        "s a w s",
    ),
    basmalas=(
        "in the name of allah the entirely merciful the especially merciful",
        "in the name of allah the most gracious the most merciful",
        "in the name of allah the beneficent the merciful",
    ),
    prophet="prophet prophet's messenger apostle",
    negations="not no never nor neither none cannot don't doesn't didn't won't can't shouldn't",
    transmitting="narrated reported transmitted",
    attribution=(
        "(that )?((i|he|she|we) heard )?(the )?(holy )?(allahs |gods )?(prophet|messenger|apostle)"
        "( muhammad| of allah| of god)?( saws?)?( as)? (said|says?|saying)( that)?"
    ),
    asking=(
        "(chapter )?what (has been|is|was) (related|narrated|reported|said)"
        " (about|regarding|concerning|on)"
        "|(an? )?(hadiths?|ahadith|verses?|ayahs?|ayat) (about|regarding|concerning|on)"
        "|what (does|did|do) (islam|(the )?(quran|prophet|hadiths?)) say (about|on)"
    ),
    sample=(
        "Narrated 'Umar bin Zaid: The Prophet (peace be upon him) was praying at intervals.",
        "It was narrated that Anas said: Believers' generously given charities aren't forgotten",
        "Abū Salama reported that they hurried, fasted, stopped dying and sought forgiveness",
    ),
)
