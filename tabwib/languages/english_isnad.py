"""The grammar of an English hadith's isnad, in the styles of the common translations."""

from tabwib.languages.record import IsnadGrammar

# No prophet's name is here: "Musa said" may open a verse.
_NAMES = """
    anas aisha aishah ayesha jabir umar amr uthman ali muadh muawiya muawiyah hudhaifa hudhaifah
    hudhayfah salman bilal ammar usama usamah bara saeed sahl zaid zayd thawban buraida buraidah
    buraydah samura samurah jundab jundub imran uqba uqbah ubada ubadah numan mughira mughirah jarir
    kab rafi talha talhah zubair zubayr abbas hafsa hafsah maimuna maimunah asma fatima fatimah
    safiyya safiyyah zainab khabbab adi wail malik nafi salim urwa urwah qatada qatadah shuba shubah
    sufyan zuhri amash hisham ata ikrima ikrimah mujahid tawus hasan shabi alqama alqamah aswad
    masruq qasim thabit humaid khalid yazid jafar asim amir salama salamah hammam qais harith ubayy
    abdullah ubaidullah abdurrahman abuhurayrah abusaid abumusa abudharr abubakr abuqatadah
"""
_BODY_WORDS = """
    once one during after before people man woman verse regarding concerning asked used came went
    saw never none nobody
"""

# The patterns below are written in these letters. Any other word is an x.
_CLASSES = {
    "s": _BODY_WORDS,
    "n": _NAMES,
    "u": "abu abi aba abul abil umm um ummul abd abdul abdur abdus abdel",
    "b": "bin b bint",
    "i": "ibn",
    "l": "al ash ad adh az ar ath aj el ul",
    "L": "as an at",
    "k": "father grandfather mother uncle grandmother aunt brother",
    "p": "his her my their",
    "w": "and or",
    "G": "allah allaah god",
    "P": "prophet messenger apostle allahs holy prophets",
    "I": "it",
    "W": "was is has been also",
    "V": "narrated reported narrates",
    "v": "related transmitted reports relates narrating told informed",
    "Q": "says say saying",
    "S": "said",
    "H": "heard",
    "F": "from by",
    "O": "on",
    "t": "the",
    "U": "authority",
    "o": "of",
    "A": "that",
    "T": "to",
    "M": "me us",
    "m": "may",
    "B": "be",
    "D": "pleased",
    "E": "with",
    "N": "him them both",
    "R": "ra",
    "h": "he she who i",
    "Z": "wife",
    "Y": "muminin mumineen",
    "z": "son daughter",
    "d": "this",
    "j": "hadith tradition",
    "g": "hasan sahih gharib",
    "e": "eisa isa",
    "f": "topic",
    "c": "there",
    "C": "are",
    "y": "narrations narration something",
}

# "Said" is also the name Sa'id, and "as" also the name al-'As.
_PART = "(?:[ui]+l?[SL]|lL|[uilL]*[xngeG]|u)"
_LINEAGE = f"(?:(?:[bi]+|t?zo)(?:{_PART}|S))*(?:l[xn])?"
_BLESSING = "(?:m?GBDEN(?:oN|N)?|R)"
_AFTER_NAME = f"(?:t?Zot?P(?:oG)?|uY)?{_BLESSING}?"
_NAME = f"(?:{_PART}|S[bi]+{_PART}){_LINEAGE}{_AFTER_NAME}"
_NARRATOR = f"(?:pk(?:n{_LINEAGE})?|{_NAME}(?:w{_NAME})?)"
# A known name, "Abu" or "bin" shows that a name has begun, and not the report.
_SURE = "(?:[lL]?n|[ui]S|[ui]|l?[xgSe][bi])"
# Before a verb of saying stands anything that could be a name.
_WORDS = f"(?:zo|[ubi]S|[xnubilLgewG])*{_AFTER_NAME}"
_SOURCE = "(?:F|Ot?Uo)"
_FROM = f"(?:(?:h?[Vv])?{_SOURCE}{_NARRATOR})*"
_SAYS = "(?:[VvQS](?:TM|M)?)"
_ENCLOSED = f"(?:A(?:hH)?(?:pk|{_SURE}{_WORDS}){_SAYS})*"
_REST = f"{_FROM}{_ENCLOSED}(?:h?{_SAYS})?A?"

_STYLES = [
    # It was narrated that Anas said
    f"(?:I|dj)W+[Vv](?:{_SOURCE}|A)(?:pk|{_SURE}|[xlL]){_WORDS}{_SAYS}{_FROM}{_ENCLOSED}A?",
    # It is narrated on the authority of Anas that
    f"(?:I|dj)W+[Vv](?:{_SOURCE}{_NARRATOR}{_REST}|A)",
    # On the authority of Anas, who said
    f"(?:[Vv]{_SOURCE}|Ot?Uo){_NARRATOR}{_REST}",
    # Narrated Anas
    f"V{_NARRATOR}{_FROM}A?",
    # Anas reported
    f"(?:[ubi]S|[xnubilLgeS]){_WORDS}V(?:TM|M)?{_FROM}{_ENCLOSED}A?",
    # Yahya related to me from Malik
    f"[xn]{_WORDS}vT?M{_SOURCE}{_NARRATOR}{_REST}",
    # Anas said
    f"{_SURE}{_WORDS}{_FROM}{_SAYS}{_ENCLOSED}A?",
]

ISNAD = IsnadGrammar(
    _CLASSES,
    chain=f"^(?:{'|'.join(_STYLES)})",
    comment="(?:ueS|(?:hS)?w?c[CW]+yOdf|w?djWg).*",
)
