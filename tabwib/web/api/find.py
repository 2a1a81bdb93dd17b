"""The sources of a text. The answer is the command line's JSON line."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tabwib.languages.registry import Language
from tabwib.search import finding
from tabwib.search.results import Kind, Source
from tabwib.web.api.classify import Id, Item
from tabwib.web.api.fields import Text

router = APIRouter(tags=["Find"])


class Sought(Item):
    text: Text = Field(
        description="A quotation, a subject or a reference.",
        examples=["Cleanliness is half of faith"],
    )
    language: Language | None = Field(None, description="Detected, unless given.")
    limit: int = Field(finding.LIMIT, ge=1, le=finding.HIGHEST_LIMIT)
    collections: list[Text] = Field([], max_length=50, description="Search only these.")
    topics: list[Text] = Field([], max_length=100, description="Search only these.")


class Found(BaseModel):
    match: Literal["exact", "variant", "similar", "none"] = Field(
        description="Only with exact or variant is the first source the text's own."
    )
    verdict: str = Field(description="The match, for a person to read.")
    kind: Kind
    language: str | None
    searched: list[str] = Field(description="The collections that were searched.")
    sources: list[Source] = Field(description="Best first, each a different report.")
    id: Id


@router.post("/find", response_model=Found)
def find(asked: Sought) -> dict[str, Any]:
    """Find one text's sources, as `tabwib find --json` does."""
    (found,) = finding.find(
        [asked.text],
        asked.language,
        limit=asked.limit,
        collections=asked.collections,
        topics=asked.topics,
    )
    return {**found.to_json(), "id": asked.id}
