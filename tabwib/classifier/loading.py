"""Find a model by its name or its folder."""

from os import PathLike
from pathlib import Path

from tabwib import store
from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.classifier import Classifier, built_in_classifier
from tabwib.classifier.model import Model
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
    if isinstance(saved, Scorer):
        saved = Model.of_run(saved)
    if not isinstance(saved, Model):
        raise ModelError(f"{folder} holds a {type(saved).__name__}, which is not a classifier.")
    whole = folder.resolve()
    name = whole.parent.name if whole.name == "model" and saved.verbatim else whole.name
    return Classifier(name, saved, store.about(folder))
