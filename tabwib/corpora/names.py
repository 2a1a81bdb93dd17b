"""What to call each label, in English and in Arabic."""

from typing import NamedTuple

from tabwib.corpora.collections import COLLECTIONS, keys_for


class LabelName(NamedTuple):
    en: str
    ar: str


def _named(**names: tuple[str, str]) -> dict[str, LabelName]:
    return {label: LabelName(*name) for label, name in names.items()}


TOPICS = _named(
    asceticism=("Asceticism and softening the heart", "الزهد والرقائق"),
    divorce=("Divorce", "الطلاق"),
    doomsday=("Tribulations and the Last Day", "الفتن واليوم الآخر"),
    dreams=("Dreams", "الرؤيا"),
    dress=("Dress and adornment", "اللباس والزينة"),
    faith=("Faith", "الإيمان"),
    fasting=("Fasting", "الصيام"),
    food_drink=("Food and drink", "الأطعمة والأشربة"),
    funerals=("Funerals", "الجنائز"),
    gifts=("Gifts and endowments", "الهبات والأوقاف"),
    governance=("Governance", "الإمارة"),
    hajj=("Hajj", "الحج"),
    hunting_sacrifice=("Hunting and sacrifice", "الصيد والذبائح والأضاحي"),
    inheritance=("Inheritance and wills", "الفرائض والوصايا"),
    jihad=("Jihad and expeditions", "الجهاد والسير"),
    judgments=("Judgments and testimony", "الأقضية والشهادات"),
    knowledge=("Knowledge", "العلم"),
    manners=("Manners", "الأدب"),
    manumission=("Freeing slaves", "العتق"),
    marriage=("Marriage", "النكاح"),
    medicine=("Medicine", "الطب"),
    oaths_vows=("Oaths and vows", "الأيمان والنذور"),
    prayer=("Prayer", "الصلاة"),
    punishments=("Punishments and blood money", "الحدود والديات"),
    purification=("Purification", "الطهارة"),
    quran=("The Qur'an and its commentary", "القرآن وتفسيره"),
    supplication=("Supplication and remembrance", "الدعاء والذكر"),
    trade=("Trade and dealings", "البيوع والمعاملات"),
    virtues=("Virtues and merits", "الفضائل والمناقب"),
    zakat=("Zakat", "الزكاة"),
)

# The Arabic is the subject index's own, by which its entries are matched.
# The labels and the English glosses are model-written.
SUBJECTS = _named(
    blameworthy_traits=("Blameworthy traits", "الأخلاق المذمومة"),
    paradise_and_fire=("Paradise and the Fire", "الجنة والنار"),
    history_and_stories=("History and stories", "التاريخ والقصص القرآني"),
    prophets=("Prophets and messengers", "الأنبياء والرسل"),
    branches_of_faith=("Branches of faith", "شعب الإيمان"),
    muhammad=("Muhammad, the last prophet", "خاتم الأنبياء محمد صلى الله عليه وسلم"),
    monotheism=("Monotheism against idolatry", "تقرير التوحيد وبطلان الشرك والكفر"),
    humanity_and_death=("Humanity and death", "الإنسان والموت"),
    pillars_of_faith=("Pillars of faith", "أركان الإيمان"),
    the_quran=("The Qur'an", "القرآن الكريم"),
    names_and_attributes=("God's names and attributes", "أسماء الله تعالى وصفاته"),
    religions=("Religions", "الأديان"),
    signs_of_science=("Allusions to science", "الإشارات العلمية في القرآن الكريم"),
    jinn_and_satan=("The jinn and Satan", "الجن والشيطان"),
    jihad_in_islam=("Jihad in Islam", "الجهاد في الإسلام"),
    pillars_of_islam=("Pillars of Islam", "أركان الإسلام"),
    social_relations=("Social relations", "العلاقات الاجتماعية"),
    forbidden_acts=("Forbidden acts", "الأعمال المحرمة"),
    human_rights=("Human rights", "حقوق الإنسان"),
    degrees_of_faith=("Degrees of faith and its people", "درجات الإيمان وسمات أهله"),
    calling_to_god=("Calling to God", "الدعوة إلى الله"),
    ascribed_attributes=("Attributes ascribed to God", "صفات الله تعالى المضافة"),
    beautiful_names=("God's beautiful names", "أسماء الله الحسنى"),
    christians=("Christians", "النصارى"),
    human_unseen=("The unseen in human life", "غيبيات الإنسان"),
    debating_opponents=("How the Qur'an debates", "منهج القرآن في مناقشة المخالفين"),
    paradise=("Paradise", "الجنة"),
    attributes_of_god=("God's attributes", "صفات الله تعالى"),
    humanity=("Humanity", "الإنسان"),
    the_fire=("The Fire", "النار"),
    jews=("Jews", "اليهود"),
    prayer=("Prayer", "الصلاة"),
    named_prophets=("Prophets named in the Qur'an", "الأنبياء الذين ذكروا في القرآن"),
    people_of_the_book=("People of the Book", "أهل الكتاب (اليهود والنصارى)"),
    disbelief=("Disbelief and disbelievers", "الكفر والكافرون"),
    human_weakness=("Human weakness", "عوامل الضعف في الطبيعة البشرية"),
    satan=("Satan", "الشيطان"),
    merit_of_jihad=("The merit of jihad", "فضل الجهاد والدعوة إليه"),
    courts_and_penalties=("Courts and penalties", "العلاقات القضائية والحدود"),
    prophets_message=("The Prophet's message", "جوهر دعوته ورسالته صلى الله عليه وسلم"),
    prophets_support=("Support for the Prophet's mission", "تأييد رسالة النبي محمد"),
    prophets_battles=("The Prophet's battles", "غزوات الرسول"),
    death=("Death", "الموت"),
    pondering_creation=("Pondering creation", "التفكر في آيات الله الكونية"),
    jinn=("The jinn", "الجن"),
    people_of_lot=("The people of Lot", "قوم لوط عليه السلام"),
    people_of_midian=("The people of Midian", "أصحاب مدين"),
    worldly_desires=("Worldly desires", "الانشغال بشهوات الدنيا"),
    signs_of_the_hour=("Signs of the Hour", "علامات الساعة"),
    withholding_good=("Withholding good", "منع الخير"),
)

# The labels are the source's own Indonesian column names.
EIGHT_THEMES = _named(
    aqidah=("Creed", "العقيدة"),
    akhlak=("Morals", "الأخلاق"),
    syariah=("Law", "الشريعة"),
    ilmu=("Knowledge", "العلم"),
    kisah=("Stories", "القصص"),
    dunia=("This world", "الدنيا"),
    ghaib=("The unseen", "الغيب"),
    akhirat=("The hereafter", "الآخرة"),
)

# In the order of the source's columns, which it only numbers: these names are model-written.
FIFTEEN_THEMES = _named(
    pillars_of_islam=SUBJECTS["pillars_of_islam"],
    faith=TOPICS["faith"],
    the_quran=SUBJECTS["the_quran"],
    sciences=("Knowledge and its branches", "العلوم وفروعها"),
    deeds=("Deeds", "العمل"),
    calling_to_god=SUBJECTS["calling_to_god"],
    jihad_in_islam=SUBJECTS["jihad_in_islam"],
    social_relations=SUBJECTS["social_relations"],
    morals=EIGHT_THEMES["akhlak"],
    wealth=("Wealth", "الأموال"),
    legal_matters=("Legal matters", "القضاء"),
    state_and_society=("State and society", "الدولة والمجتمع"),
    farming_and_trade=("Farming and trade", "الزراعة والتجارة"),
    history_and_stories=SUBJECTS["history_and_stories"],
    religions=SUBJECTS["religions"],
)

REVELATION = _named(meccan=("Meccan", "مكية"), medinan=("Medinan", "مدنية"))

# Only the six are ever labels, and a user's own label may well be "adab" or "hakim".
_SIX = {key: LabelName(COLLECTIONS[key].en, COLLECTIONS[key].ar) for key in keys_for("six")}

# The eight-book study's labels are the books' English titles.
BOOKS = {
    title: LabelName(title, arabic)
    for title, arabic in {
        "Belief": "الإيمان",
        "Knowledge": "العلم",
        "Prayers (Salat)": "الصلاة",
        "Call to Prayers (Adhaan)": "الأذان",
        "Eclipses": "الكسوف",
        "Obligatory Charity Tax (Zakat)": "الزكاة",
        "Fasting": "الصوم",
        "Medicine": "الطب",
    }.items()
}

LABEL_SETS = (TOPICS, SUBJECTS, EIGHT_THEMES, FIFTEEN_THEMES, REVELATION, BOOKS)
_NAMES = TOPICS | SUBJECTS | EIGHT_THEMES | FIFTEEN_THEMES | REVELATION | _SIX | BOOKS


def label_names(label: str) -> LabelName:
    """A label that is not one of the corpora's is its own name in both languages."""
    return _NAMES.get(label, LabelName(label, label))
