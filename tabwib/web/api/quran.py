"""A surah's verses, with the sources' labels kept apart from the models' predictions."""

from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
import pyarrow.compute as pc
from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from tabwib.cache.corpora import corpus_table
from tabwib.classifier.predictions import Predictions, Topic
from tabwib.corpora.quran import DISPUTED
from tabwib.corpora.themes import with_themes
from tabwib.metrics import majority
from tabwib.web.api.fields import Label
from tabwib.web.catalogue import Models

router = APIRouter(prefix="/quran", tags=["Qur'an"])


class Surah(BaseModel):
    number: int
    name_ar: str
    name_en: str
    romanised: str
    source_revelation: Label = Field(description="The source's label, which every verse inherits.")
    disputed: bool = Field(description="Whether tradition differs on that label.")


class Verse(BaseModel):
    number: int
    text_ar: str
    text_uthmani: str
    text_en: str
    source_themes: list[Label] = Field(description="From the subject index, which omits some.")
    predicted_themes: list[Topic] = Field(description="Those that the `themes` model chooses.")
    predicted_revelation: list[Topic] = Field(description="Likeliest first. Empty with no answer.")


class Vote(BaseModel):
    verses: dict[str, int] = Field(description="How many verses lean to each label.")
    winner: Label | None = Field(description="Summed probabilities settle a tie.")


class SurahReading(BaseModel):
    surah: Surah
    vote: Vote
    verses: list[Verse]


@router.get("")
@cache
def list_surahs() -> list[Surah]:
    """The 114 surahs."""
    openings = corpus_table("quran").filter(pc.field("verse") == 1)
    return [
        Surah(
            number=verse["surah"],
            name_ar=verse["surah_ar"],
            name_en=verse["surah_en"],
            romanised=verse["surah_romanised"],
            source_revelation=Label.of(verse["revelation"]),
            disputed=verse["surah"] in DISPUTED,
        )
        for verse in openings.to_pylist()
    ]


@router.get("/{number}")
def read_surah(
    number: Annotated[int, Path(ge=1, le=114)],
    models: Models,
    language: Literal["ar", "en"] = "ar",
) -> SurahReading:
    """Each verse's themes and leaning, predicted from its text in `language`, and their vote.

    The built-in models were trained on these verses, so agreeing with the sources proves nothing.
    """
    surah = corpus_table("quran").filter(pc.field("surah") == number)
    rows: list[dict[str, Any]] = with_themes(surah, corpus_table("themes")).to_pylist()
    texts = surah[f"text_{language}"]
    themes = models.take("themes").predict(texts, language)
    leanings = models.take("revelation").predict(texts, language)
    verses = [
        Verse(
            number=row["verse"],
            text_ar=row["text_ar"],
            text_uthmani=row["text_uthmani"],
            text_en=row["text_en"],
            source_themes=[Label.of(label) for label in row["labels"] or ()],
            predicted_themes=[topic for topic in theme.topics if topic.chosen],
            predicted_revelation=list(leaning.topics),
        )
        for row, theme, leaning in zip(rows, themes, leanings, strict=True)
    ]
    return SurahReading(surah=list_surahs()[number - 1], vote=_vote(leanings), verses=verses)


def _vote(leanings: Predictions) -> Vote:
    answered = leanings.answered[:, None]
    tops = answered & (leanings.top[:, None] == np.arange(len(leanings.labels)))
    one_surah = np.zeros(len(leanings), np.int64)
    (winner,), (counts,) = majority(one_surah, tops, leanings.probabilities * answered)
    return Vote(
        verses=dict(zip(leanings.labels, map(int, counts), strict=True)),
        winner=Label.of(leanings.labels[winner]) if answered.any() else None,
    )
