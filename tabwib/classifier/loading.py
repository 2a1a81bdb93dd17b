"""Find a model by its name or its folder."""

import json
import zlib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tabwib import store
from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.classifier import Classifier, built_in_classifier
from tabwib.classifier.parts import Parts
from tabwib.errors import ModelError
from tabwib.models.interface import Scorer


def load(model: str | PathLike[str] = "topics") -> Classifier:
    """A built-in model, or the one in a folder that `tabwib train` or a pipeline run wrote.

    The built-in ones are "topics" for hadith, and "themes" and "revelation" for verses. Their first
    use downloads the corpora and trains them into the user's cache. Write "./topics" for a folder
    with such a name. Loading a folder runs no code from it.
    """
    if isinstance(model, str) and model in NAMES:
        return built_in_classifier(model)
    folder = Path(model).expanduser()
    if not folder.exists():
        raise ModelError(
            f"There is no model called {folder}. Name one of {', '.join(NAMES)}, or a folder "
            "that `tabwib train` or a pipeline run wrote."
        )
    if (folder / "model").is_dir() and not (folder / store.MANIFEST).exists():
        folder /= "model"
    saved = store.load(folder, store.Saved)
    whole = folder.resolve()
    if isinstance(saved, Scorer):
        run = whole.parent if whole.name == "model" else whole
        return Classifier(run.name, Parts.of(saved), store.about(folder))
    if not isinstance(saved, Parts):
        raise ModelError(f"{folder} holds a {type(saved).__name__}, which is not a classifier.")
    return Classifier(whole.name, saved, store.about(folder))


def lineage(about: Mapping[str, Any]) -> list[str]:
    """A checksum that tells a model from any other, then those of the models that it adjusts."""
    return [f"{zlib.crc32(json.dumps(about).encode()):08x}", *about.get("ancestors", ())]
