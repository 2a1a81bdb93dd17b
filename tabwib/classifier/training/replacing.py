"""Whether a new model may take a saved one's place, which may be all that is left of its rows."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tabwib import store
from tabwib.classifier.classifier import Classifier, TextsLike
from tabwib.classifier.loading import lineage, load
from tabwib.classifier.training.decisions import as_remembered, remembered
from tabwib.classifier.training.mixing import by_language
from tabwib.errors import OutputError
from tabwib.languages.registry import Language


def require_nothing_lost(
    folder: Path,
    source: Mapping[str, str],
    base: Classifier | None,
    texts: TextsLike | Mapping[Language, TextsLike],
    labels: Sequence[Sequence[str]],
    language: Language | None,
) -> None:
    """The saved model must be an ancestor of the new one, or all that it learnt be taught again."""
    if not (folder / store.MANIFEST).exists():
        return
    earlier, ancestors = store.about(folder), lineage(base.about) if base else []
    if lineage(earlier)[0] in ancestors:
        return
    data = earlier.get("data", {})
    # An adjusted model also holds what those before it were taught.
    if set(earlier.get("ancestors", ())) <= set(ancestors):
        if data.get("rows_sha256") == source["rows_sha256"]:
            return
        # Only these remember each of their rows.
        if "started_from" in earlier or "topics" in earlier:
            saved = load(folder).parts
            taught = as_remembered(saved, by_language(texts, language, saved), labels)
            inherited = remembered(base.parts) if base else {}
            if remembered(saved).items() <= (inherited | taught).items():
                return
    origin = f", from {data['file']}" if "file" in data else ""
    raise OutputError(
        f"{folder} holds a model of other texts or labels{origin}. Name a new folder, add to "
        f"it with --model {folder}, or pass --force to replace it."
    )
