"""The models that a server offers. A request can choose among them, but never name a path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.loading import load
from tabwib.tagging.stamps import remember


class Catalogue:
    """The models that `--model` named, then the built-in ones. The first is the default."""

    def __init__(self, models: Sequence[str]) -> None:
        self.classifiers = {name: load(name) for name in dict.fromkeys([*models, *NAMES])}
        for name, classifier in self.classifiers.items():
            remember(classifier, Path(name))

    def take(self, name: str | None) -> Classifier:
        if name is None:
            return next(iter(self.classifiers.values()))
        if name not in self.classifiers:
            offered = ", ".join(self.classifiers)
            raise HTTPException(404, f"This server has no model {name!r}. It offers: {offered}.")
        return self.classifiers[name]


async def _catalogue(request: Request) -> Catalogue:
    return request.app.state.catalogue


Models = Annotated[Catalogue, Depends(_catalogue)]
