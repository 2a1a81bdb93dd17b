"""An older manifest of a saved model, rewritten in the current format. Its files need no change."""

from typing import Any

Json = dict[str, Any]

# Format 1 named a part by its module and class. These got a new tag, and new names for fields.
# The tag of any other is its class's name in lower case.
_RENAMED: dict[str, tuple[str, dict[str, str]]] = {
    "Lexicon": ("lexicon", {"phrasing": "ngrams", "parts": "subwords", "sizes": "squared_norms"}),
    "Linear": ("linear", {"lexicons": "components"}),
    "Model": ("classifier", {"readers": "routes", "subjects": "detectors", "shelves": "books"}),
    "Parts": ("subword_weights", {"spelling": "ngrams", "rarities": "idf"}),
    "Phrasing": ("word_ngrams", {}),
    "Shelf": ("books", {}),
    "Spelling": ("char_ngrams", {}),
    "Subject": ("domain_detector", {}),
    "Word2Vec": ("w2v", {}),
}
# It recorded none, so these are those of the one release that wrote it, as that was locked.
_FINGERPRINT = {
    "PyStemmer": "3.1",
    "Arabic normaliser": "3f0222ca",
    "Arabic isnad grammar": "0d0e1fff",
    "Arabic stop words": "a637af09",
    "Arabic light stemmer": "fc72f99d",
    "English normaliser": "8d881250",
    "English isnad grammar": "bd04a9a4",
    "English stop words": "5ccb700e",
    "English light stemmer": "1674b0ee",
    "Indonesian normaliser": "4612d280",
    "Indonesian isnad grammar": "2ebe7235",
    "Indonesian stop words": "d3a0f311",
    "Indonesian light stemmer": "7678c504",
    "Arabic root stemmer": "d876137b",
}


def migrated(manifest: Json, version: int) -> Json:
    if version == 1:
        manifest = {
            **manifest,
            "content": _tagged(manifest["content"]),
            "fingerprint": _FINGERPRINT,
        }
    return manifest


def _tagged(value: Any) -> Any:
    match value:
        case {"class": str(path), "fields": dict(old)}:
            name = path.rpartition(".")[2]
            tag, names = _RENAMED.get(name, (name.lower(), {}))
            fields = {str(names.get(key, key)): _tagged(item) for key, item in old.items()}
            if tag == "linear":
                fields["runners_up"] = fields["multi_label"]
            elif tag == "classifier":
                _settle_choices(fields)
            return {"part": tag, "fields": fields}
        case {"dict": dict(items)}:
            return {"dict": {key: _tagged(item) for key, item in items.items()}}
        case list():
            return [_tagged(item) for item in value]
    return value


def _settle_choices(classifier: Json) -> None:
    """The scorers now hold what `verbatim` decided: see `Linear.suggesting`."""
    scorers = [scorer["fields"] for scorer in classifier["scorers"]["dict"].values()]
    verbatim = classifier.pop("verbatim")
    classifier["reads_neighbours"] = verbatim and any(scorer.get("windows") for scorer in scorers)
    for scorer in () if verbatim else scorers:
        scorer["always_labelled"] = True
        scorer["runners_up"] |= len(scorer["labels"]) != 2
