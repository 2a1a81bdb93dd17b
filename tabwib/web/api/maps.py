"""The self-organising map of the hadith, as the view shared with `tabwib map` reads it."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tabwib.intake.batches import as_texts
from tabwib.intake.detection import detect
from tabwib.maps.hadith import hadith_map
from tabwib.web.api.fields import Question, Text

router = APIRouter(prefix="/map/{language}", tags=["Map"])

MapLanguage = Literal["ar", "en", "ur"]


class Pasted(Question):
    text: Text = Field(examples=["A report on giving charity to the poor"])


class Landing(BaseModel):
    node: int | None = Field(description="Null if the map knows none of the text's words.")
    language: str | None = Field(description="What the text was found to be in.")


@router.get("")
def whole_map(language: MapLanguage) -> dict[str, Any]:
    """Every node's name, keywords and topics, on the map of the hadith in one language."""
    return hadith_map(language).to_json()


@router.get("/nodes/{node}")
def node_texts(
    language: MapLanguage,
    node: int,
    start: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=1, le=200)] = 20,
) -> list[dict[str, Any]]:
    """A node's hadith, the most typical first."""
    return hadith_map(language).texts_json(node, start, count)


@router.post("/locate")
def locate(language: MapLanguage, pasted: Pasted) -> Landing:
    """The node on which a text lands."""
    (found,) = detect(as_texts(pasted.text)).tolist()
    return Landing(node=hadith_map(language).locate(pasted.text), language=found or None)
