"""How each language says only that a hadith is like another one."""

from tabwib.languages.record import Pointing

_REPORT = "(?:hadith|tradition|report|narration)"

ENGLISH = Pointing(
    phrase="|".join(
        [
            r"chains? of (?:transmi|narrat)",
            r"(?:another|other|same|different) (?:chain|isnad)",
            rf"(?:similar|same|above|previous),? {_REPORT}",
            rf"{_REPORT} (?:like (?:this|it|that)|similar to|mentioned above)",
            rf"^this {_REPORT} (?:has|is|was)",
            r"\bas above|see translation",
        ]
    ),
    cues="""
        chain chains isnad hadith tradition report narration above translation
    """,
    other_words="""
        transmitters transmitter transmission transmissions narrators narrator narrations narrates
        ahadith hadeeth traditions reports version versions transmitted related mentioned mention
        recorded quoted stated given handed down told heard informed reporting narrating authority
        similar similarly like alike different previous preceding foregoing earlier rest remaining
        part effect manner way meaning sense wording wordings word words variation variations
        change difference alteration slight slightly minor little addition additions except
        exception one two three several no number see prophet messenger apostle allah allahs holy
        made make likewise more modification aforesaid form story complete pleased
        father grandfather
    """,
    before_names="by of from abu abi ibn bin b al abd umm and",
    after_names="bin b reported narrated transmitted",
)

ARABIC = Pointing(
    phrase=r"(?:^| )[وف]?ب?(?:مثل|نحو|معني|معنا)ه?(?: |$)|اسناد|ذكر الحديث|ساق الحديث",
    cues="""
        مثله نحوه بمثله بنحوه معناه بمعناه ومعناه مثل نحو بمثل بنحو بمعنى الإسناد بإسناده الحديث
    """,
    other_words="""
        حديث بحديث حديثه حديثهم حديثهما رواية روايته وساق فساق ذكر وذكر فذكر فذكره ذكره سواء أيضا
        الأول السابق المتقدم قبله بطوله نحوا قريبا مرفوعا موقوفا يرفعه رفعه جميعا كلهم كلاهما
        النبي رسول الله سمعت سمع أبيه جده بن ابن أبي أبو عبد معنى
        بإسناد بالإسنادين يعني كرواية وحديث نبي المعنى القصة أتم يذكر يقل
    """,
    before_names="عن حديث رواية بن ابن أبي أبو عبد",
    after_names="بن",
)

URDU = Pointing(
    phrase="سند|طریق|اسی (?:طرح|جیسی|قسم|مفہوم)|مانند|مثل|سابق|گزشتہ|ایضا|تقدم|(?:ایسی|یو[ںن]) ہی",
    cues="سند طریق اسی مانند مثل سابق سابقہ گزشتہ ایضا تقدم منقول مروی حدیث",
    other_words="""
        ایک دوسری دوسرے یہی یونہی یوں طرح جیسی قسم مفہوم معنی ہمراہ واسطہ واسطے روایت بیان نقل ذکر
        پچھلی مذکورہ بالا حسب قبلہ نبوی نبی کریم اکرم رسول اللہ تعالی آئی سنائی بن ابن ابو ابی
    """,
    before_names="حضرت سیدنا سیدہ بن ابن ابو ابی عبد",
    after_names="بن نے سے رضی رض",
)
