"""Score the cuts around the matn. The rules were developed on the even rows, counting from 0.

python -m bench.chains chains.csv link_words.txt
"""

import argparse
from collections.abc import Set
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from tabwib.arrays import Indices, Mask, offsets_of
from tabwib.corpora.download import cache_folder, fetch
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.quran import read_quran
from tabwib.corpora.sources import HADITH, QURAN
from tabwib.languages.registry import Language
from tabwib.text.chain import chain_lengths
from tabwib.text.spans import typed_tokens
from tabwib.text.surroundings import words_and_notes
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

# The narrator field ends before "the Messenger of Allah said" in some collections, after in others.
_ENGLISH_LINKS = """
    that the a messenger apostle prophet holy of allah allahs allaah said says say saying as he she
    narrated reported heard i from who s w saw saws
"""
# A longer field has nearly always run on into the report.
_SHORT_FIELD = 12


def right_cuts(tokens: Tokens, cuts: Indices, marked: Indices, links: Set[str]) -> Mask:
    """Whether only link words lie between each cut and the marked one."""
    others = offsets_of((~tokens.among(Words(links))).astype(np.int64))
    starts = tokens.offsets[:-1]
    return others[starts + cuts] == others[starts + np.minimum(marked, tokens.lengths)]


def _after(tokens: Tokens, lengths: Indices) -> Tokens:
    return tokens.keep(np.arange(len(tokens.ids)) >= (tokens.offsets[:-1] + lengths)[tokens.rows])


def _report(name: str, hits: Mask) -> None:
    print(f"{name:58}{hits.mean():7.1%}  {hits.sum()} of {len(hits)}")


def _report_false_cuts(name: str, tokens: Tokens, language: Language, rows: Mask | slice) -> None:
    _report(f"False cuts, {name}", chain_lengths(tokens, language)[rows] > 0)


def _score_arabic(chains: Path, link_words: Path) -> None:
    table = pyarrow.csv.read_csv(
        chains, parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True)
    )
    tokens, marked = Texts(table["text"]).tokens, Texts(table["chain"]).tokens.lengths
    links = set(link_words.read_text("utf-8").split())
    right = right_cuts(tokens, chain_lengths(tokens, "ar"), marked, links)
    _report("Arabic, even rows", right[::2])
    _report("Arabic, odd rows", right[1::2])
    _report_false_cuts("Arabic bodies alone, odd rows", _after(tokens, marked), "ar", np.s_[1::2])


def _score_english(folder: Path) -> None:
    table = read_hadith(folder)
    tokens, marked = Texts(table["text_en"]).tokens, Texts(table["narrator_en"]).tokens.lengths
    right = right_cuts(tokens, chain_lengths(tokens, "en"), marked, set(_ENGLISH_LINKS.split()))
    collections = np.array(table["collection"].to_pylist())
    scored = marked > 0
    for collection in dict.fromkeys(collections):
        rows = np.flatnonzero(collections == collection)
        _report(f"English, {collection}", right[rows][scored[rows]])
    _report("English, all", right[scored])
    short = scored & (marked <= _SHORT_FIELD)
    _report(f"English, narrator fields of at most {_SHORT_FIELD} words", right[short])
    _report_false_cuts("English bodies alone", _after(tokens, marked), "en", scored)


def _report_notes(name: str, column: pa.ChunkedArray) -> None:
    tokens = typed_tokens(column.to_pylist()).tokens
    rows = tokens.rows_of(words_and_notes(tokens, None)[1])
    _report(f"Words cut as surroundings, {name}", np.isin(np.arange(len(tokens)), rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chains", type=Path, help="a CSV file with the columns text and chain")
    parser.add_argument("link_words", type=Path, help="words that may fall on either side of a cut")
    arguments = parser.parse_args()
    _score_arabic(arguments.chains, arguments.link_words)
    folder = cache_folder() / "sources"
    fetch([*HADITH, *QURAN], folder)
    _score_english(folder)
    verses = read_quran(folder)
    _report_false_cuts("Arabic verses", Texts(verses["text_ar"]).tokens, "ar", np.s_[:])
    _report_false_cuts("English verses", Texts(verses["text_en"]).tokens, "en", np.s_[:])
    for name, table in (("hadith", read_hadith(folder)), ("verses", verses)):
        _report_notes(f"Arabic {name}", table["text_ar"])
        _report_notes(f"English {name}", table["text_en"])


if __name__ == "__main__":
    main()
