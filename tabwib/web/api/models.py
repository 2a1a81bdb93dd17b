"""What this server offers."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tabwib.classifier.builtin.models import NAMES
from tabwib.limits import UPLOAD_BYTES
from tabwib.web.catalogue import Models

router = APIRouter(tags=["Models"])


class Offered(BaseModel):
    name: str = Field(description="What to send as `model`.")
    title: str
    built_in: bool = Field(description="Its first use builds it, which takes a minute or two.")
    languages: list[str]
    needs: list[str] = Field(description="Languages that it must have together, in a table.")


class Offer(BaseModel):
    models: list[Offered] = Field(description="The first is the default.")
    upload_bytes: int = Field(description="The largest upload.")


@router.get("/models")
def list_models(models: Models) -> Offer:
    """The models that `--model` named, then the built-in ones. No other can be asked for."""
    offered = [
        Offered(
            name=name,
            title=classifier.name,
            built_in=name in NAMES,
            languages=list(classifier.languages),
            needs=list(classifier.needs),
        )
        for name, classifier in models.classifiers.items()
    ]
    return Offer(models=offered, upload_bytes=UPLOAD_BYTES)
