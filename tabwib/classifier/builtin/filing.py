"""How the six collections' rows were filed, in the order in which the search has them."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from tabwib.classifier.sources import Filed
from tabwib.text.tokens import places_of


def filed(labels: tuple[str, ...]) -> Filed:
    from tabwib.search.building import six_links, six_table

    rows = six_table().select(["collection", "topic", "book_en", "book_ar"])
    collections, topics, english, arabic = (column.to_pylist() for column in rows.columns)
    titles = [
        title if collection == "bukhari" else None
        for collection, title in zip(collections, zip(english, arabic, strict=True), strict=True)
    ]
    books = {title: place for place, title in enumerate(dict.fromkeys(filter(None, titles)))}
    places = places_of(labels)
    own = np.array([places.get(topic, -1) for topic in topics], np.int8)
    filings = csr_array(own[:, None] == np.arange(len(labels)), dtype=np.float32)
    filings = filings + six_links("duplicates") @ filings
    return Filed(
        own,
        csr_array(diags_array(1 / filings.sum(axis=1).clip(1)) @ filings),
        np.array([books[title] if title else -1 for title in titles], np.int8),
        *zip(*books, strict=True),
    )
