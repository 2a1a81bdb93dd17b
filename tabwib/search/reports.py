"""From one text's hits to its sources: one for each report, with its other narrations under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from tabwib.languages.registry import Language
from tabwib.search.differences import differences
from tabwib.search.grades import without_grades
from tabwib.search.hits import Hits
from tabwib.search.matching import Match
from tabwib.search.results import Source
from tabwib.search.shards import SHARDS, VERSES, Shard, narrations

Place = tuple[Shard, int]
# A report with less of a subject than this, against the one with most, is about something else.
LESSER = 0.65


@dataclass
class Report:
    place: Place
    match: Match
    similarity: float = 1
    coverage: float = 1
    runs_on: bool = False
    linked: frozenset[Place] = frozenset()
    """Its first hit, and that hit's own narrations."""
    narrations: set[Place] = field(default_factory=set)

    @property
    def is_claimed(self) -> bool:
        return self.match > Match.similar

    def source(self, language: Language, text: str = "", passage: str = "") -> Source:
        """`passage` is what a variant is compared with, if that is more than this row."""
        shard, row = self.place
        own = shown(shard, row, language)
        others = sorted(self.narrations, key=_order)
        return Source(
            **vars(shard.catalogue.filing(row)),
            match=self.match.name,
            text=own,
            text_ar=own if language == "ar" else shown(shard, row, "ar"),
            similarity=round(self.similarity, 4),
            differences=(
                differences(text, passage or own, language) if self.match is Match.variant else ()
            ),
            narrations=tuple(shard.catalogue.filing(row) for shard, row in others),
        )


def shown(shard: Shard, row: int, language: Language) -> str:
    """The row in that language, or else in Arabic."""
    text: str = shard.texts[language][row] if language in shard.texts else ""
    return without_grades(text, language) if text or language == "ar" else shown(shard, row, "ar")


def sources(reports: Sequence[Report], text: str, language: Language) -> list[Source]:
    passage = " ".join(shown(*report.place, language) for report in reports if report.runs_on)
    return [report.source(language, text, passage * report.runs_on) for report in reports]


def reports_in(hits: Hits, shards: Sequence[Shard], subject: bool, limit: int) -> list[Report]:
    """A run of verses is never cut short by `limit`."""
    reports = _folded(hits, shards, subject)
    if subject and reports:
        least = LESSER * hits.coverage.max()
        reports = _by_turns([one for one in reports if one.coverage >= least or one.is_claimed])
    return [report for place, report in enumerate(reports) if place < limit or report.runs_on]


def _folded(hits: Hits, shards: Sequence[Shard], subject: bool) -> list[Report]:
    """A hit joins the first report that it is a narration of, or that it shares one with.

    For a subject the wording matters little, so a report is cited from its foremost collection.
    """
    reports: list[Report] = []
    columns = hits.shards, hits.rows, hits.matches, hits.shares, hits.coverage, hits.runs_on
    for shard, row, match, share, coverage, runs_on in zip(
        *(one.tolist() for one in columns), strict=True
    ):
        place = shards[shard], row
        linked = {place, *([] if place[0] is VERSES else narrations().of(*place))}
        hit = Report(place, Match(match), share, coverage, runs_on, frozenset(linked), linked)
        report = next((one for one in reports if one.linked & linked), None)
        if report is None:
            reports.append(hit)
            continue
        report.narrations.add(place)
        foremost = place in report.linked and _order(place) < _order(report.place)
        if subject and foremost and not report.is_claimed:
            report.place, report.similarity = place, hit.similarity
    leads = {report.place for report in reports}
    for report in reports:
        report.narrations -= leads
    return reports


def _order(place: Place) -> tuple[int, int]:
    return SHARDS.index(place[0]), place[1]


def _by_turns(reports: list[Report]) -> list[Report]:
    """A subject gives hadith and verses alike, though hadith are far more."""
    kinds = [
        [report for report in reports if (report.place[0] is VERSES) == of_verses]
        for of_verses in (reports[0].place[0] is VERSES, reports[0].place[0] is not VERSES)
    ]
    turns = [report for pair in zip_longest(*kinds) for report in pair if report]
    return sorted(turns, key=lambda report: not report.runs_on)
