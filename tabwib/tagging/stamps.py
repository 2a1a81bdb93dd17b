"""What a tagged table says of the model that tagged it, and finding that model again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tabwib import store
from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.loading import lineage, load
from tabwib.corpora.download import cache_folder
from tabwib.errors import ModelError
from tabwib.wording import excerpt

_STAMP = re.compile(r"(.*) \(([0-9a-f]{8})\)")


def stamp_of(classifier: Classifier) -> str:
    """A built-in model's name, or a folder's with a checksum. A path would tell of its owner."""
    if classifier.name in NAMES and not classifier.about:
        return classifier.name
    return f"{classifier.name} ({lineage(classifier.about)[0]})"


def remember(classifier: Classifier, source: Path) -> None:
    """Note in the cache where a model came from, unless it is built in."""
    if not classifier.about:
        return
    with suppress(OSError):
        note = _note(lineage(classifier.about)[0])
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(bytes(source.resolve()))


def source_of(stamp: str, near: Iterable[Path]) -> list[Path]:
    """What is still where the stamped model came from, or has its name in a folder `near`."""
    if not (match := _STAMP.fullmatch(stamp)):
        return []
    places = [folder / Path(match[1]).name for folder in near]
    with suppress(OSError):
        places.insert(0, Path(_note(match[2]).read_text("utf-8", "surrogateescape")))
    return [place for place in places if place.exists()]


def model_of(stamp: str, near: Iterable[Path]) -> Classifier:
    """The stamped model, or one that has been trained on from it."""
    if stamp in NAMES:
        return load(stamp)
    for folder in source_of(stamp, near):
        with suppress(ModelError):
            about = store.about(folder / "model" if (folder / "model").is_dir() else folder)
            if stamp.endswith(tuple(f"({checksum})" for checksum in lineage(about))):
                return load(folder)
    raise ModelError(
        f"Cannot find the model that tagged the table, {excerpt(stamp, 80)}. "
        "Give its folder with --model, or the list of topics with --topics. To start from the "
        "built-in model instead, pass --model topics."
    )


def _note(checksum: str) -> Path:
    return cache_folder() / "tagged_by" / checksum
