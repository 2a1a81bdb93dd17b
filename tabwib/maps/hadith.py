"""The map of the six collections, which is built once into the user's cache."""

from dataclasses import replace
from functools import cache

from tabwib.cache.corpora import corpus_table
from tabwib.cache.parts import cached
from tabwib.cache.recipe import recipe
from tabwib.corpora.names import label_names
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.maps.building import SAMPLE, build_map, settings_for
from tabwib.maps.text_map import Names, TextMap
from tabwib.progress import say


@cache
def hadith_map(language: Language) -> TextMap:
    """Every hadith, in Arabic or in English, coloured by the topic of its book."""
    if language not in ("ar", "en"):
        raise InputError(f"The hadith are in ar and en, not in {language!r}.")
    made_by = recipe(*settings_for(SAMPLE))
    return cached(f"map_{language}", made_by, lambda: _build(language), TextMap)


def _build(language: Language) -> TextMap:
    table = corpus_table("hadith")
    say("Laying out the map of the hadith. This is done once.")
    text_map = build_map(table[f"text_{language}"], table["topic"].to_pylist(), language=language)
    books = table.select(["collection", "book_en", "book_ar"]).to_pylist()
    sources = Names(
        en=[f"{label_names(book['collection']).en}, {book['book_en']}" for book in books],
        ar=[f"{label_names(book['collection']).ar}، {book['book_ar']}" for book in books],
    )
    return replace(text_map, sources=sources)
