"""Texts to try. They are read from the corpora, of which the package holds no text."""

from typing import Literal, NamedTuple

import pyarrow.compute as pc
from fastapi import APIRouter
from pydantic import BaseModel, Field

from tabwib.cache.corpora import corpus_table

router = APIRouter(tags=["Models"])

Name = Literal["fasting", "alms", "ablution", "trade", "verse"]


class _Place(NamedTuple):
    corpus: Literal["hadith", "quran"]
    row: str
    column: str
    model: str


_PLACES: dict[Name, _Place] = {
    "fasting": _Place("hadith", "bukhari:1862", "text_ar", "topics"),
    "alms": _Place("hadith", "bukhari:1369", "text_ar", "topics"),
    "ablution": _Place("hadith", "abudawud:171", "text_en", "topics"),
    "trade": _Place("hadith", "ibnmajah:1980", "text_en", "topics"),
    "verse": _Place("quran", "2:25", "text_uthmani", "themes"),
}


class Example(BaseModel):
    text: str
    model: str = Field(description="The built-in model for texts of its kind.")


@router.get("/examples/{name}")
def example(name: Name) -> Example:
    """A hadith or a verse of the corpus."""
    place = _PLACES[name]
    row = corpus_table(place.corpus).filter(pc.field("id") == place.row)
    return Example(text=row[place.column][0].as_py(), model=place.model)
