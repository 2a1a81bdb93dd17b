"""How each part of a shard is made from the corpora."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from tabwib.arrays import Indices
from tabwib.cache.corpora import collections_table, corpus_table, fetched
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.sources import HADITH, VERSES
from tabwib.corpora.subject_index import read_subject_index
from tabwib.languages.registry import RECORDS, Language
from tabwib.progress import progress, say
from tabwib.search import shards
from tabwib.search.alphabet import Alphabet
from tabwib.search.catalogue import QURAN, Catalogue
from tabwib.search.entries import PackedEntries
from tabwib.search.filing import hadith_catalogue, verse_catalogue
from tabwib.search.index import Index
from tabwib.search.synonyms import implied_stems
from tabwib.search.vectors import fit_window_vectors, unit
from tabwib.splits.near_duplicates import near_duplicates
from tabwib.splits.task import links_within
from tabwib.text.chain import in_matn
from tabwib.text.spans import each_without_notes
from tabwib.text.texts import Texts

_BLOCK = 2000
_SPOKEN = {"six": "the six collections", "others": "the other collections", QURAN: "the Qur'an"}


def catalogue(shard: str) -> Catalogue:
    say(f"Cataloguing {_SPOKEN[shard]}.")
    if shard == QURAN:
        return verse_catalogue(corpus_table("quran"), read_subject_index(fetched(VERSES)))
    return hadith_catalogue(corpus_table("cited") if shard == "six" else _others())


def texts(shard: str, language: Language) -> PackedEntries:
    """As they are shown: a hadith without its editors' notes, since those give grades."""
    column = _column(shard, language).fill_null("")
    if shard == QURAN:
        return PackedEntries.of(column)
    work = f"Packing the {RECORDS[language].name} of {_SPOKEN[shard]}"
    blocks = [
        pa.array(each_without_notes(column.slice(start, _BLOCK).to_pylist(), language))
        for start in progress(range(0, len(column), _BLOCK), work)
    ]
    return PackedEntries.of(pa.chunked_array(blocks))


def index(shard: str, language: Language) -> Index:
    say(f"Indexing the {RECORDS[language].name} of {_SPOKEN[shard]}. This happens once.")
    if shard == QURAN:
        return _verse_index(language)
    column = _column(shard, language)
    has_text = pc.utf8_length(column).fill_null(0).to_numpy() > 0
    if shard == "six" and language == "en":
        has_text &= ~six_table()["cross_reference"].to_numpy()
    rows = np.flatnonzero(has_text)
    tokens = Texts(column.take(rows)).tokens_in(language)
    matn, space = in_matn(tokens, language), shards.window_vectors(language)
    alphabet = Alphabet.of(tokens.keep(matn), language, [tokens])
    if shard != "six" or language != "en":
        return Index.of(rows, tokens, matn, alphabet, space)
    # The English has a translator for each collection, and the Arabic shows what they all meant.
    arabic, original = Texts(_column(shard, "ar").take(rows)), shards.window_vectors("ar")
    own = alphabet.terms(tokens.keep(matn)).marks(len(alphabet))
    near, retold = (six_links(kind)[rows][:, rows] for kind in ("duplicates", "same_report"))
    implied = implied_stems(own, original.held(arabic), near, near + retold)
    vectors = unit(space.of_tokens(tokens.keep(matn)) + original.of(arabic))
    return Index.of(rows, tokens, matn, alphabet, space, vectors=vectors, implied=implied)


def spaces(translation: Language) -> shards.Spaces:
    say(f"Learning which words go together in {RECORDS[translation].name} and Arabic.")
    sides = {language: Texts(_column("six", language)) for language in ("ar", translation)}
    return shards.Spaces(fit_window_vectors(sides))


def narrations() -> shards.Narrations:
    six, others = _column("six", "ar"), _column("others", "ar")
    say("Finding the narrations of each report.")
    arabic = pa.chunked_array([*six.chunks, *others.chunks])
    links = _both_ways(near_duplicates({"ar": Texts(arabic)}).links, len(arabic))
    # Among the six, the English finds more.
    among_six = six_links("duplicates")
    among_six.resize(links.shape)
    return shards.Narrations((links + among_six).astype(np.bool_), len(six))


def _verse_index(language: Language) -> Index:
    """A verse implies the names of its entries in the subject index."""
    verses = corpus_table("quran")
    typed = verses[f"text_{language}"].to_pylist()
    # A chapter is too wide to say what one verse is about.
    names = [
        " ".join(subject.terms(language) for subject in own[1:] or own)
        for own in read_subject_index(fetched(VERSES))
    ]
    tokens, subjects = (Texts(column).tokens_in(language) for column in (typed, names))
    alphabet = Alphabet.of(tokens, language, [subjects])
    # Beside the verses, a subject's name comes to lie near the words that they use for it.
    sides = {"ar": Texts(verses["text_ar"]), language: Texts(map("{} {}".format, typed, names))}
    return Index.of(
        np.arange(len(verses)),
        tokens,
        np.ones(len(tokens.ids), np.bool_),
        alphabet,
        fit_window_vectors(sides)[language],
        implied=alphabet.terms(subjects).marks(len(alphabet)),
        surahs=verses["surah"].to_numpy(),
    )


def _column(shard: str, language: Language) -> pa.ChunkedArray:
    name = f"text_{language}"
    if shard == QURAN:
        return corpus_table("quran")[name]
    if shard == "others":
        return _others()[name]
    return (six_table() if name in six_table().column_names else corpus_table("cited"))[name]


@lru_cache(1)
def six_table() -> pa.Table:
    """Every row, in the order of the cited table, which would need another download."""
    return read_hadith(fetched(*HADITH))


def _others() -> pa.Table:
    return collections_table(shards.OTHERS.collections["ar"])


def six_links(column: str) -> csr_array:
    """Which rows of `six_table` a column of the grouped table ties together."""
    grouped = corpus_table("hadith")
    rows = pc.index_in(grouped["id"], six_table()["id"]).to_numpy()
    return _both_ways(rows[links_within(grouped, column)], len(six_table()))


def _both_ways(links: Indices, size: int) -> csr_array:
    pairs = np.concatenate([links, links[:, ::-1]]).astype(np.int32).T
    return csr_array((np.ones(2 * len(links), np.float32), pairs), (size, size))
