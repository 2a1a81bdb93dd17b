"""The map of the six collections, which is built once into the user's cache."""

from dataclasses import replace
from functools import cache

import pyarrow.compute as pc

from tabwib.cache.corpora import corpus_table
from tabwib.cache.parts import cached
from tabwib.cache.recipe import recipe
from tabwib.classifier.builtin.corpus_rows import corpus_rows
from tabwib.classifier.builtin.plans import LANGUAGES
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.maps.building import SAMPLE, build_map, settings_for
from tabwib.maps.text_map import Names, TextMap
from tabwib.progress import say
from tabwib.search.shards import SIX


@cache
def hadith_map(language: Language) -> TextMap:
    """Every hadith that has the language, coloured by the topic of its book."""
    if language not in LANGUAGES["hadith"]:
        raise InputError(f"The hadith are in {', '.join(LANGUAGES['hadith'])}, not {language!r}.")
    made_by = recipe(*settings_for(SAMPLE))
    return cached(f"map_{language}", made_by, lambda: _build(language), TextMap)


def _build(language: Language) -> TextMap:
    table = corpus_rows("hadith").table
    table = table.filter(table[f"text_{language}"].is_valid())
    say("Laying out the map of the hadith. This is done once.")
    text_map = build_map(table[f"text_{language}"], table["topic"].to_pylist(), language=language)
    rows = pc.index_in(table["id"], corpus_table("cited")["id"]).to_pylist()
    filings = list(map(SIX.catalogue.filing, rows))
    sources = Names(
        en=[f"{filing.citation} · {filing.book_en}" for filing in filings],
        ar=[f"{filing.citation_ar} · {filing.book_ar}" for filing in filings],
    )
    return replace(text_map, sources=sources)
