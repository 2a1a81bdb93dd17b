"""Made-up labelled texts, from model-written word lists."""

import random

WORDS = {
    "en": {
        "farm": "wheat barley plough harvest field seed orchard goat sickle barn furrow grain",
        "sea": "ship sail harbour anchor wave fisherman net oar island tide mast shore",
        "sky": "star moon cloud thunder comet dawn eclipse rainbow planet wind lightning sunset",
        "": "old new large small saw found near far early late quiet bright heavy narrow wide",
    },
    "ar": {
        "farm": "قمح شعير محراث حصاد حقل بذر بستان ماعز منجل حظيرة زرع سنبلة",
        "sea": "سفينة شراع ميناء مرساة موج صياد شبكة مجداف جزيرة بحر ملاح شاطئ",
        "sky": "نجم قمر سحاب رعد شهاب فجر كسوف قزح كوكب ريح برق غروب",
        "": "قديم جديد كبير صغير شاهد وجد قريب بعيد مبكر متأخر هادئ لامع ثقيل ضيق واسع",
    },
    "ur": {
        "farm": "گندم ہل فصل کھیت بیج باغ بکری درانتی کھلیان کسان چاول گھاس",
        "sea": "کشتی بادبان بندرگاہ لنگر لہر مچھیرا جال چپو جزیرہ سمندر ملاح ساحل",
        "sky": "ستارہ چاند بادل گرج سورج گرہن دھنک سیارہ آندھی بجلی شام آسمان",
        "": "پرانا نیا بڑا چھوٹا دیکھا ملا قریب دور جلدی دیر خاموش روشن بھاری تنگ چوڑا",
    },
    "id": {
        "farm": "gandum padi bajak panen ladang benih kebun kambing sabit lumbung sawah jagung",
        "sea": "kapal layar pelabuhan jangkar ombak nelayan jala dayung pulau laut perahu pantai",
        "sky": "bintang bulan awan guntur komet fajar gerhana pelangi planet angin kilat senja",
        "": "lama baru besar kecil melihat temukan dekat jauh awal lambat sunyi terang berat luas",
    },
}
LINKS = {"en": ("the", "and"), "ar": ("في", "ثم"), "id": ("yang", "dan"), "ur": ("یہ", "اور")}
LABELS = ("farm", "sea", "sky")


def sentence(chance, language, labels):
    own = [word for label in labels for word in chance.sample(WORDS[language][label].split(), 4)]
    words = own + chance.sample(WORDS[language][""].split(), 4)
    chance.shuffle(words)
    first, second = LINKS[language]
    return " ".join([first, *words[:3], second, *words[3:]])


def labelled(language="en", size=90, seed=0):
    chance = random.Random(f"{language}{seed}")
    labels = [LABELS[row % 3] for row in range(size)]
    return [sentence(chance, language, [label]) for label in labels], labels
