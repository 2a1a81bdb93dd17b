"""The words of headings, labels, source notes and grades, by class.

They are one list for all languages, since a note is often not in the language of its text. Signs
have small letters, and any other word is an X.
"""


def _conjoined(words: str) -> str:
    return " ".join(f"{word} و{word}" for word in words.split())


def _with_article(words: str) -> str:
    return " ".join(f"{word} ال{word} وال{word} لل{word}" for word in words.split())


SIGNS = dict(zip("nocsevwpkhqd", '¶()[]{}.:-"0', strict=True))

WORDS = {
    # Compilers and editors who are named in no report.
    "C": _with_article(
        """
        بخاري ترمذي نسائي دارمي بيهقي طبراني دارقطني طيالسي طحاوي ألباني أرناؤوط أرنؤوط موطأ مستدرك
        """
    )
    + """
        ماجه الشيخان الصحيحين مشكاة مشكوة السلسلة
        bukhari bukhaari bukharee tirmidhi tirmidhee tirmizi tirmidzi nasai nisai majah maja darimi
        bayhaqi baihaqi tabarani daraqutni albani albaani muwatta mishkat bulugh nawawi
        nawawis riyad riyadh riyadus mustadrak shamail
    """,
    # Those whose names are also words, or narrators' names.
    "M": _conjoined("مسلم أحمد مالك داود داؤد الحاكم حاكم حبان خزيمة البزار الشافعي الرزاق رزين")
    + """
        ابوداود لمسلم شرح شيبة يعلى الخمسة الأربعة الجماعة
        darussalam international
        muslim ahmad ahmed malik dawud dawood daud hakim hibban khuzaimah khuzaymah razin
    """,
    "B": "سنن السنن مسند المسند جامع الجامع مصنف معجم sunan musnad jami musannaf hr",
    "S": "صحيح الصحيحة الصحيح صحيحه sahih saheeh shahih",
    "G": """
        حسن ضعيف موضوع منكر غريب مرفوع موقوف مقطوع قدسي شاذ مرسل
        hasan daif daeef dhaif weak authentic fabricated mawdu maudu munkar gharib qudsi
    """,
    "A": _conjoined("رواه رواهما رواها أخرجه أخرجاه خرجه صححه حسنه ضعفه"),
    "V": """
        narrated reported related transmitted recorded collected authenticated
        diriwayatkan riwayat
    """,
    "9": "يخرجاه",
    "Y": "متفق",
    "E": "agreed",
    "W": "عليه upon",
    # Headings and what is numbered.
    "H": "كتاب الكتاب book kitab",
    "3": "باب الباب أبواب فصل الفصل chapter bab",
    "N": """
        رقم الرقم برقم نمبر الجزء ج ص الصفحة آية الآية الآيات
        number volume vol page quran koran qs verse verses ayah ayat
    """,
    "U": "سورة surah sura surat",
    "6": "حديث الحديث hadith hadeeth hadis hadits",
    "O": _conjoined(
        """
        الأول الحادي الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع العاشر عشر العشرون
        الثلاثون الأربعون الخمسون
        """
    ),
    # Labels of a line that is all a note, and labels of the text itself.
    "L": """
        المصدر الراوي المحدث التخريج تخريج الدرجة خلاصة التعليق تحقيق حواله وضاحت
        reference references ref source grade grading sumber
    """,
    "8": """
        ترجمة الترجمة النص المتن أولا ثانيا ثالثا رابعا translation arabic english
        artinya terjemahan
    """,
    "I": "هذا وهذا this is a saying",
    # What joins the words of a note. A word that is listed twice has the later class.
    "J": _conjoined("في ابن أبو أبي الإمام الشيخ انظر غيره غيرهما اللفظ لفظه له عبد")
    + """
        نص شريف الشريف نبوي شعيب
        و أو حكم دارالدعوہ وقال لغيره جدا بسند بإسناد إسناده إسناد سنده الإسناد
        al at an ad ibn abu abi imam shaykh sheikh and in of the as it no see also others
        was usc msa web graded classed classified dan oleh
    """,
    "5": "by",
    # These show that a report begins or goes on.
    "T": _conjoined("حدثنا حدثناه حدثني حدثنيه أخبرنا أخبرناه أخبرني أنبأنا ثنا"),
    "F": "عن وعن from",
    "K": "بن bin b",
    "4": "رضي",
    "Q": "قال قالت يقول قوله لقوله says said berfirman",
    "P": "النبي رسول prophet messenger rasulullah",
    "R": "رواية زاد وزاد أن that version",
    # What is said before and after a verse.
    "D": "الله allah god",
    "Z": "تعالى وتعالى سبحانه تبارك عز وجل almighty exalted swt taala",
    "7": "أعوذ بالله الشيطان الرجيم من بسم الرحمن الرحيم كتابه الكريم العزيز محكم التنزيل",
    "1": "صدق",
    "2": "العظيم",
}
