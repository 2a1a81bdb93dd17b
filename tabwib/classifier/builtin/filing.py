"""How the six collections' rows were filed, in the order in which the search has them."""

import numpy as np

from tabwib.cache.corpora import fetched
from tabwib.classifier.sources import Filed
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.sources import HADITH
from tabwib.text.tokens import places_of


def filed(labels: tuple[str, ...]) -> Filed:
    rows = read_hadith(fetched(*HADITH)).select(["collection", "topic", "book_en", "book_ar"])
    collections, topics, english, arabic = (column.to_pylist() for column in rows.columns)
    titles = [
        title if collection == "bukhari" else None
        for collection, title in zip(collections, zip(english, arabic, strict=True), strict=True)
    ]
    books = {title: place for place, title in enumerate(dict.fromkeys(filter(None, titles)))}
    places = places_of(labels)
    return Filed(
        np.array([places.get(topic, -1) for topic in topics], np.int8),
        np.array([books[title] if title else -1 for title in titles], np.int8),
        *zip(*books, strict=True),
    )
