"""`tabwib.find`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from tabwib.arrays import Mask
from tabwib.errors import InputError
from tabwib.intake.batches import TextsLike, as_texts
from tabwib.intake.detection import detect
from tabwib.intake.pointers import is_pointer
from tabwib.languages.registry import RECORDS, Language, require_language
from tabwib.search.catalogue import Filing
from tabwib.search.hits import Hits
from tabwib.search.matching import Match
from tabwib.search.queries import Queries
from tabwib.search.references import Reference, reference_in
from tabwib.search.reports import Report, reports_in, sources
from tabwib.search.results import Finding, Kind, Source
from tabwib.search.scope import Scope
from tabwib.search.searching import search
from tabwib.search.shards import Shard
from tabwib.text.texts import Texts

LIMIT, HIGHEST_LIMIT = 10, 200
_POINTER = "The text only points to another hadith, and has no words of its own to search for."


def find(
    texts: TextsLike,
    language: Language | None = None,
    *,
    limit: int = LIMIT,
    collections: str | Iterable[str] = (),
    topics: str | Iterable[str] = (),
) -> list[Finding]:
    """The sources of each text, which may be a quotation, a subject or a reference.

    `collections` and `topics` narrow the search. The first use of a language downloads the
    corpora and indexes them into the user's cache.
    """
    if language is not None:
        require_language(language)
    if not isinstance(limit, int) or not 1 <= limit <= HIGHEST_LIMIT:
        raise InputError(f"limit must be from 1 to {HIGHEST_LIMIT}, not {limit!r}.")
    batch, scope = as_texts(texts), Scope.of(collections, topics)
    typed = batch.raw.to_pylist()
    findings = {
        row: _referred(reference, language or _script_of(text))
        for row, text in enumerate(typed)
        if (reference := reference_in(text))
    }
    languages = np.full(len(batch), language) if language else detect(batch)
    searchable = np.ones(len(batch), np.bool_)
    searchable[list(findings)] = False
    for code in np.unique(languages[searchable]).tolist():
        rows = np.flatnonzero(searchable & (languages == code))
        found = _searched(batch.take(rows), code, scope, limit)
        findings.update(zip(rows.tolist(), found, strict=True))
    return [findings[row] for row in range(len(batch))]


def _searched(texts: Texts, language: Language, scope: Scope, limit: int) -> Iterator[Finding]:
    shards = scope.shards(language)
    if not shards:
        yield from _unsearched(texts, language)
        return
    queries, pointers = Queries.of(texts.tokens_in(language), language), is_pointer(texts, language)
    indexes = [shard.indexes[language] for shard in shards]
    hits = search(queries, indexes, list(map(scope.among, shards)), max(limit / LIMIT, 1))
    batch = _Batch(texts, language, queries.subject, shards, hits, limit)
    searched, best = scope.collections_in(language), hits.best(len(texts)).tolist()
    for row, match in enumerate(map(Match, best)):
        if pointers[row]:
            yield Finding("none", "quotation", language, (), _POINTER)
            continue
        kind: Kind = "quotation" if queries.quotable[row] else "subject"
        later = partial(batch.sources, row), partial(batch.cited, row)
        yield Finding(match.name, kind, language, searched, None, *later)


@dataclass(frozen=True, eq=False)
class _Batch:
    texts: Texts
    language: Language
    subject: Mask
    shards: list[Shard]
    hits: Hits
    limit: int

    def cited(self, row: int) -> list[Filing]:
        hits = self.hits.take(self.hits.of(row))
        return [self.shards[hits.shards[0]].catalogue.filing(one) for one in hits.leading_rows()]

    def sources(self, row: int) -> list[Source]:
        hits = self.hits.take(self.hits.of(row))
        reports = reports_in(hits, self.shards, self.subject[row], self.limit)
        return sources(reports, self.texts.raw[row].as_py(), self.language)


def _unsearched(texts: Texts, language: Language) -> Iterator[Finding]:
    *others, last = (record.name for record in RECORDS.values())
    note = f"The text is not in {', '.join(others)} or {last}."
    if language:
        note = f"None of the collections that were asked for is in {RECORDS[language].name}."
    for words in texts.tokens.lengths.tolist():
        yield Finding("none", "quotation", language or None, (), note if words else "No words.")


def _referred(reference: Reference, language: Language) -> Finding:
    match = Match.none if not reference.rows else Match.similar if reference.note else Match.exact
    reports = [Report((reference.shard, row), match) for row in reference.rows]
    read = cache(partial(sources, reports, "", language))
    searched = (reference.collection,)
    return Finding(match.name, "reference", language, searched, reference.note, read, read)


def _script_of(reference: str) -> Language:
    return "ar" if any("\u0600" <= sign <= "\u06ff" for sign in reference) else "en"
