"""Sort hadith and Qur'an verses by topic: `tabwib.load("topics").predict(texts)`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tabwib.classifier.classifier import Classifier
    from tabwib.classifier.loading import load
    from tabwib.classifier.training.estimator import TopicClassifier
    from tabwib.classifier.training.train import train
    from tabwib.errors import TabwibError
    from tabwib.search.finding import find
    from tabwib.version import __version__

__all__ = ["Classifier", "TabwibError", "TopicClassifier", "__version__", "find", "load", "train"]

# Imported on first use, since every command and pipeline stage passes through this file.
_HOMES = {
    "Classifier": "classifier.classifier",
    "TabwibError": "errors",
    "TopicClassifier": "classifier.training.estimator",
    "__version__": "version",
    "find": "search.finding",
    "load": "classifier.loading",
    "train": "classifier.training.train",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tabwib' has no attribute {name!r}")
    return getattr(import_module(f"tabwib.{_HOMES[name]}"), name)
