"""From any number of raw texts to a map, with settings that follow from how many there are."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Indices, offsets_of
from tabwib.errors import InputError
from tabwib.features.keywords import KeywordSettings
from tabwib.intake.detection import detect
from tabwib.languages.registry import Language, any_code, require_language
from tabwib.limits import check_texts
from tabwib.maps.colouring import Labels, by_label, by_region, file_texts
from tabwib.maps.sizes import SIZES
from tabwib.maps.text_map import Node, TextMap, in_script, place_readable
from tabwib.models.keyword_map import KeywordMap, fit_keyword_map, texts_with
from tabwib.models.som import SomSettings
from tabwib.progress import progress
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

MIN_TEXTS = 3
SAMPLE = 35_000
"""The layout is learnt from at most this many texts, so more of them cost only their placing."""
_BATCH = 10_000
_SEED = 0


def build_map(
    texts: Iterable[str | None],
    labels: Labels | None = None,
    *,
    language: Language | None = None,
    size: int | None = None,
) -> TextMap:
    """Lay out texts by their keywords. Labels colour the nodes, and have no part in the layout.

    `language` is by default that of most texts, and `size` the number of nodes along each side.
    """
    if isinstance(texts, str):
        raise InputError("A map needs a list of texts, not one string.")
    if size is not None and size not in SIZES:
        raise InputError(f"The size is {size}, but it should be from {SIZES[0]} to {SIZES[-1]}.")
    if language is not None:
        require_language(language)
    raw = Texts(texts).raw
    check_texts(raw)
    typed: Sequence[str] = raw.to_pylist()
    if labels is not None and len(labels) != len(typed):
        raise InputError(f"There are {len(typed)} texts but {len(labels)} rows of labels.")

    filled = np.flatnonzero([bool(text.strip()) for text in typed])
    sample = np.sort(np.random.default_rng(_SEED).permutation(filled)[:SAMPLE])
    model = _fit(Texts(raw.take(sample)), language, size)

    n_nodes = len(model.names)
    having = csr_array((n_nodes, len(model.keywords.words)), dtype=np.int64)
    nodes, distances = np.empty(len(raw), np.int64), np.empty(len(raw))
    for start in progress(range(0, len(raw), _BATCH), "Placing the texts"):
        batch = slice(start, start + _BATCH)
        placement = place_readable(model, Texts(raw[batch]))
        nodes[batch], distances[batch] = placement.nodes, placement.distances
        having += texts_with(placement.counts, placement.nodes, n_nodes)
    distances[nodes < 0] = 0

    keywords = [
        {written: int(counts[column]) for written, column in names.items()}
        for names, counts in zip(model.names, having.toarray(), strict=True)
    ]
    topics, filings = file_texts([None] * len(typed) if labels is None else labels)
    colours, shares = by_label(texts_with(filings, nodes, n_nodes))
    if not filings.nnz:
        topics, colours = by_region(model.som, keywords)
    return TextMap(
        model=model,
        nodes=tuple(map(Node, keywords, colours, shares)),
        topics=topics,
        texts=list(typed),
        filings=filings,
        order=np.lexsort((distances, nodes)),
        offsets=offsets_of(np.bincount(nodes + 1, minlength=n_nodes + 1)),
    )


def settings_for(n: int, size: int | None = None) -> tuple[KeywordSettings, SomSettings]:
    """For a sample of `n` texts. At its largest, these are the settings of the run topics_som."""
    size = size or min(12, max(2, round(1.25 * n**0.25)))
    words = KeywordSettings(
        min_texts=1 if n < 100 else 2 if n < 10_000 else 5,
        max_keywords=20_000,
        phrases=True,
        weighting="tfidf",
        n_components=min(100, max(10, n // 4)),
        smoothing=0 if n < 100 else 2,
    )
    return words, SomSettings(size, min(50 * n, 15_000), learning_rate=0.2, sigma=max(1, size / 8))


def _fit(texts: Texts, language: Language | None, size: int | None) -> KeywordMap:
    _require_enough(np.flatnonzero(texts.tokens.lengths))
    language = language or _commonest_language(texts)
    preparation = Preparation(language, drop_chain=True, stemming="light")
    texts = texts.take(in_script(texts, language))
    usable = np.flatnonzero(preparation.terms(texts).lengths)
    _require_enough(usable, f" in the map's language ({language}), stop words aside")
    return fit_keyword_map(texts.take(usable), preparation, *settings_for(len(usable), size), _SEED)


def _require_enough(rows: Indices, how: str = "") -> None:
    if len(rows) < MIN_TEXTS:
        raise InputError(
            f"A map needs at least {MIN_TEXTS} texts with words{how}, and found {len(rows)}."
        )


def _commonest_language(texts: Texts) -> Language:
    language, _ = Counter(detect(texts)[texts.tokens.lengths > 0].tolist()).most_common(1)[0]
    if not language:
        raise InputError(
            "Most of the texts do not look to be in a language that tabwib reads. "
            f"To map them anyway, give the language: {any_code()}."
        )
    return language
