import pytest

import tabwib


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Sahih Bukhaari 3208", ["Sahih al-Bukhari 3208"]),
        ("صحيح البخاري ١٩٠٣", ["Sahih al-Bukhari 1903"]),
        ("https://sunnah.com/bukhari:1903", ["Sahih al-Bukhari 1903"]),
        ("https://sunnah.com/bukhari/30/13", ["Sahih al-Bukhari 1903"]),
        ("Bukhari, Book 30, Hadith 13", ["Sahih al-Bukhari 1903"]),
        ("Abu Daud #4800", ["Sunan Abi Dawud 4800"]),
        ("Tirmizi 2517", ["Jami' al-Tirmidhi 2517"]),
        ("2:183", ["Qur'an 2:183 (Al-Baqarah)"]),
        ("[البقرة: ١٨٣]", ["Qur'an 2:183 (Al-Baqarah)"]),
        ("Surah Yasin, verse 12", ["Qur'an 36:12 (Ya-Sin)"]),
        ("Quran 2:255-256", ["Qur'an 2:255 (Al-Baqarah)", "Qur'an 2:256 (Al-Baqarah)"]),
        ("سورة الكوثر", [f"Qur'an 108:{verse} (Al-Kawthar)" for verse in (1, 2, 3)]),
    ],
)
def test_a_reference_gives_its_text(text, cited):
    (found,) = tabwib.find(text)
    assert (found.match, found.kind) == ("exact", "reference")
    assert [source.citation for source in found.sources] == cited


@pytest.mark.parametrize("text", ["Muslim, Book 2, Hadith 1", "Nasa'i Book 25 Hadith 20", "2:25"])
def test_a_citation_that_is_given_leads_back_to_its_text(text):
    (source,) = tabwib.find(text)[0].sources
    again = tabwib.find([source.citation, source.citation_ar])
    assert [found.sources[0].text_ar for found in again] == [source.text_ar] * 2


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Muslim 223", "usual numbers are not known"),
        ("Nasai 3104", "usual numbers are not known"),
        ("Bukhari 99999", "by that number"),
        ("Bukhari Volume 1, Book 2, Number 13", "way of citing"),
        ("2:300", "no such verse"),
        ("Al-Baqarah 3:5", "number 2, not 3"),
    ],
)
def test_a_number_is_never_guessed(text, why):
    (found,) = tabwib.find(text)
    assert (found.match, found.sources) == ("none", ())
    assert why in found.verdict


def test_a_number_whose_edition_is_not_known_is_not_called_exact():
    (found,) = tabwib.find("Muwatta 100")
    assert (found.match, found.sources[0].collection) == ("similar", "malik")
    assert "edition" in found.verdict


@pytest.mark.parametrize("text", ["3 daughters", "fasting 6 days of Shawwal", "99 names"])
def test_a_number_in_a_subject_makes_no_reference(text):
    assert tabwib.find(text)[0].kind != "reference"
