"""Indonesian."""

from functools import partial

from tabwib.languages.record import LanguageRecord
from tabwib.languages.scripts import COMMON_FOLDING, LATIN
from tabwib.languages.snowball import snowball

_STOP_WORDS = """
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

_MARKERS = """
    orang tuhan tuhanmu tuhanku tuhannya hari bumi langit manusia hamba maha segala semua setiap
    puasa berpuasa shalat sholat sedekah surga neraka pahala dosa doa bersabda barangsiapa barang
    beriman kafir azab baik benar besar kebaikan perempuan laki anak istri suami harta bulan malam
    demi katakanlah janganlah jangan dapat bisa harus menjadi mengetahui melihat datang kaum nikmat
    berfirman menjawab diri dirinya sendiri banyak lain sama kembali sekali kecuali sebelum sesudah
    tangan malaikat
    setelah tahukah ingatlah kaumnya kepunyaan keduanya ibadah pernikahan agama amal kiamat
"""

RECORD = LanguageRecord(
    code="id",
    name="Indonesian",
    own_names="terjemahan",
    script=LATIN,
    folding=COMMON_FOLDING,
    stop_words=_STOP_WORDS,
    markers=_MARKERS,
    stem=partial(snowball, "indonesian"),
    basmalas=("dengan menyebut nama allah yang maha pemurah lagi maha penyayang",),
    negations="tidak tak tiada tidaklah bukan bukanlah belum jangan janganlah",
    asking="(ayat|hadis|hadits) tentang",
    sample=(
        "Orang-orang yang berpuasa itu mendirikan shalatnya, dan diberikanlah kepadanya keampunan",
        "Mereka menyembah, membaca, mempelajari pengetahuan dan perkataanmu yang tertulis",
    ),
)
