"""The hadith or verses that an explanation shows beside a text."""

from dataclasses import dataclass
from typing import NamedTuple

from tabwib.classifier.predictions import Prediction
from tabwib.errors import DownloadError
from tabwib.search.catalogue import QURAN, Filing
from tabwib.search.finding import HIGHEST_LIMIT, LIMIT, find
from tabwib.search.results import Finding, Source


@dataclass(frozen=True, kw_only=True)
class Neighbour(Source):
    same: bool
    """Whether its match is exact."""


class Nearby(NamedTuple):
    """Fields of an `Explanation`."""

    match: str
    verdict: str
    nearest: tuple[Neighbour, ...]
    filings: tuple[Filing, ...]
    verses: tuple[Filing, ...]


def nearby(text: str, prediction: Prediction, of_hadith: bool, count: int) -> Nearby:
    """For a model of hadith the Qur'an is searched too, if it can be had."""
    language, limit = prediction.language, min(max(LIMIT, 2 * count), HIGHEST_LIMIT)
    try:
        (finding,) = find([text], language, limit=limit, collections=() if of_hadith else QURAN)
    except DownloadError:
        if not of_hadith:
            raise
        (finding,) = find([text], language, limit=limit, collections="hadith")
    if prediction.reason == "subject" and not finding.found:
        # What such a text shares with a hadith is a word or two, by chance.
        finding = Finding("none", finding.kind, language, finding.searched)
    own = [one for one in finding.sources if (one.collection != QURAN) == of_hadith]
    nearest = [Neighbour(**vars(one), same=one.match == "exact") for one in own]
    filings = [place for one in nearest if one.same for place in (one.filing(), *one.narrations)]
    verses = [
        one.filing()
        for one in finding.sources
        if of_hadith and one.collection == QURAN and one.match != "similar"
    ]
    shown = tuple(nearest[:count]), tuple(dict.fromkeys(filings)), tuple(verses)
    return Nearby(finding.match, finding.verdict, *shown)
