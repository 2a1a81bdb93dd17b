"""The grammar of what surrounds a text's body, in the classes of `surrounding_words`.

Each text is a line. What a pattern's group matches is cut, and the rest of the pattern is only
its context. Later patterns see a z for each word that was cut, or a y in a verse's reference.
"""

_WORD = "[0-9A-Z]"
_GAP = "[a-mo-z]"
_END_OF_LINE = f"{_GAP}*(?:n|$)"
_END_OF_TEXT = "[a-z]*$"
_REST_OF_LINE = "[^n\\n]*"
_NOTE = "[ABCEGHJLMNOSUVWY3568cdehkopsyz]"
# The signs in "al-Bukhari" and "b. Malik" end nothing.
_BREAK = "(?:[cenqwyz]|[^K\\n]p|[^J\\n]h)"

_TITLE = "(?:C|[BS][Jhop]*M)"
_SOURCE = f"(?:{_TITLE}|M[Jkop]*d|MJ*(?:M|VJ)|(?:A|V5)[Jh]*M|[EY]W)"
_NUMBERED = "[HNU36][Jkop]*d"
# A note runs on to the end of its sentence, unless a report or a variant wording begins.
_STOPS = "knpqvPQR\\n"
_RUN_ON = f"(?:Jq{_WORD}+q|[^{_STOPS}])*"

_OPEN, _INSIDE = "[os]", "(?:[^ceos\\n]|od+c)*"
_ONLY_NOTE = "[ABCEGHJLMNOSUVWY568dhkp]*"
_BRACKETED_NOTES = [
    # (رواه مسلم في كتاب الصيام), [Bukhari 1903]
    f"({_OPEN}{_ONLY_NOTE}(?:{_TITLE}|(?:A|V5)[Jh]*M|M[Jkp]*d|[EY]W){_INSIDE}[ce])",
    # [ضعيف، تقدم قبله], [التعليق من تلخيص الذهبي] على شرط مسلم
    f"(s[AGS]{_INSIDE}e){_END_OF_TEXT}",
    f"(sLh{_INSIDE}e{_REST_OF_LINE})",
    # (Muslim), (حديث مرفوع)
    f"({_OPEN}{_ONLY_NOTE}[GMS]{_ONLY_NOTE}[ce]){_END_OF_TEXT}",
    f"(?:^[a-z]*|[pq]n*)((?:{_OPEN}{_ONLY_NOTE}[GMS]{_ONLY_NOTE}[ce])+)",
]

_PLACE = f"(?:[hkp]*(?:{_WORD}[hkp]*){{1,4}}d[dhkp]*)"
_NAME = "(?:J?h?[X7]){1,3}"
_REFERENCES = [
    # [البقرة: 183], (Al-Baqarah 2:183)
    f"({_OPEN}{_PLACE}+[ce])",
    f"({_OPEN}U{_NAME}[ce]){_END_OF_TEXT}",
    # The same with no brackets, or after a verse's own.
    f"w{_GAP}*({_PLACE}|[os]{_NAME}[ce]|U{_NAME}){_END_OF_LINE}",
    f"{_BREAK}((?:[NU][hkp]*)+{_NAME}[Nhk]*d[dhk]*|{_NAME}d*kd[dh]*){_END_OF_TEXT}",
    f"(JhXd+kd[dh]*){_END_OF_TEXT}",
    f"[^k]q(X{{1,2}}d[dh]*){_END_OF_TEXT}",
    f"^((?:U{_NAME}[Ndhk]*|{_NAME}d+kd[dh]*)[hkn])",
]

_OPENER = f"{_GAP}*(?:[TQq]|{_WORD}{{0,6}}[FPV])"
_CHAIN = f"{_GAP}*(?:T|F(?:J|X[K4])|V[JKXh]+k)"
_HEADING = f"(?:3|H[^Dn\\n]*[dk]|{_NOTE}*(?:{_TITLE}|{_NUMBERED}))"
_BEFORE_VERSE = "(?:[DJQZ7a-uyz]|N|UX)*"
_HEADINGS = [
    # Any few lines without a report in them, above a chain of narrators.
    f"^([a-z]*(?:[^a-zFPQTV\\n][^4FKPQTVnq\\n]*n[a-z]*){{1,4}}){_CHAIN}",
    f"^([a-z]*(?:[H3][^Dn\\n]{_REST_OF_LINE}n[a-z]*)+){_OPENER}",
    f"^([a-z]*(?:{_HEADING}[^PQTVn\\n]*n[a-z]*)+)",
    "^([a-z]*[H3][^FTn\\n]*)T",
]
_LABELS = [
    # الحديث الأول, Sahih Muslim 223:
    f"^([a-z]*{_NOTE}*(?:(?:{_SOURCE}|{_NUMBERED}|[68])(?:{_NOTE}*[kn]|[dJ]*[cehd])|[N6]O+))",
    "^(6J*Xk|Jpd+[hk])",
    # قال تعالى. A hadith too may begin "Allah says", so that needs a verse's brackets or reference.
    f"^({_BEFORE_VERSE}[QZ7]{_BEFORE_VERSE})v",
    f"^([a-z]*[DJQZ]*Q[DJNZ7]*)(?:[koq][^\\n]*(?:y|dkd)|k?o[^c\\n]*c){_END_OF_TEXT}",
    "^([a-z]*QZ+)",
]

_AFTER_BODY = f"{_WORD}[a-z]*"
_NOTES = [
    # Reference : ..., المحدث : ...
    f"{_BREAK}([HJ8cho]*L[CJLN6cho]*n?k{_REST_OF_LINE})",
    # رواه مسلم, but not رواه مسلم بن إبراهيم or رواه مالك عن نافع, which tell of another chain.
    f"{_AFTER_BODY}(A[Jhk]*(?:C|Jq{_WORD}+q|M(?:Jq{_WORD}+q|[^FK{_STOPS}]|$)){_RUN_ON})",
    f"{_AFTER_BODY}(A[Jhk]*M)[{_STOPS}]",
    # Sahih al-Bukhari, Book of Fasting
    f"{_BREAK}({_NOTE}*{_TITLE}{_RUN_ON})",
    f"{_BREAK}(Q{_NOTE}*C(?:kJ*[GS]{_REST_OF_LINE}|{_NOTE}*)){_END_OF_LINE}",
    f"[pq]h(M){_END_OF_TEXT}",
    f"{_BREAK}({_NOTE}*(?:{_SOURCE}|{_NUMBERED}){_NOTE}*){_END_OF_LINE}",
    f"((?:YW|[BS][Jh]*[CM]){_NOTE}*){_END_OF_LINE}",
    # إسناده صحيح, Status: Sahih
    f"(?:{_BREAK}([JX6]{{1,2}}k[GS]{_NOTE}*)|([CL][CJL6]*k[GS]{_NOTE}*)){_END_OF_LINE}",
    f"(?:[cpw]|[DPX]q)[nq]*([J6]*[GS][GJ6S]*){_END_OF_TEXT}",
    "((?:I6)?S[J9MXC]*9)",
    f"{_BREAK}(J*8k)",
    f"(1D2){_END_OF_TEXT}",
]
# وقال: هذا حديث غريب
_MORE_NOTES = [f"z([a-z]*(?:[IQ]|{_NOTE})*[GSCM](?:I|{_NOTE})*){_END_OF_LINE}"]

STEPS = [
    (_BRACKETED_NOTES, "z"),
    (_REFERENCES, "y"),
    (_HEADINGS, "z"),
    (_LABELS, "z"),
    (_NOTES, "z"),
    (_MORE_NOTES, "z"),
]
# Few clean texts have any of these, and no other text is searched.
CLUE = "|".join(
    [
        "[BCLUY19v]|EW|8k|s[AGS]|A[Jhk]*[Mq]|MJ*[MV]|S[Jhop]*M",
        f"{_NUMBERED}|M[Jkop]*d|d[dhkp]*[ce]|kd|qXX?d|w",
        f"[GMS][J6]*(?:[ce]|{_END_OF_TEXT})",
        "^[Ja-z]*(?:[H368]|NO|Jpd|[DJ]*Q[DJNZ7]*(?:Z|k?o))",
        f"^[^FPQTV]*n{_CHAIN}",
    ]
)
