"""What a node is coloured by: its texts' labels or, where they have none, its region."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import offsets_of
from tabwib.corpora.names import label_names
from tabwib.maps.text_map import Names
from tabwib.models.som import Som
from tabwib.tables.given_labels import label_lists
from tabwib.text.tokens import look_up, places_of

Labels = Sequence[Sequence[str] | str | None]
"""For each text a label, several, or none."""
Colours = list[int | None]
Shares = list[tuple[tuple[int, int], ...]]

_SHARES = 4
_REGION_KEYWORDS = 3


def file_texts(labels: Labels) -> tuple[Names, csr_array]:
    """The labels' names, the commonest first, and which of them each text has."""
    rows = label_lists(labels)
    flat = [label for row in rows for label in row]
    distinct = [label for label, _ in Counter(flat).most_common()]
    offsets = offsets_of(np.fromiter(map(len, rows), np.int64, len(rows)))
    marks = np.ones(len(flat), np.bool_), look_up(flat, places_of(distinct)), offsets
    names = [label_names(label) for label in distinct]
    topics = Names([name.en for name in names], [name.ar for name in names])
    return topics, csr_array(marks, shape=(len(rows), len(distinct)))


def by_label(having: csr_array) -> tuple[Colours, Shares]:
    """Each node's commonest label and runners-up, from how many of its texts have each label."""
    shares = []
    for start, end in zip(having.indptr[:-1], having.indptr[1:], strict=True):
        labels, counts = having.indices[start:end], having.data[start:end]
        best = np.lexsort((labels, -counts))[:_SHARES]
        shares.append(tuple(zip(labels[best].tolist(), counts[best].tolist(), strict=True)))
    return [share[0][0] if share else None for share in shares], shares


def by_region(som: Som, keywords: Sequence[Mapping[str, int]]) -> tuple[Names, Colours]:
    """Merge neighbouring nodes by Ward's method, and name each region by its nodes' keywords."""
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.image import grid_to_graph
    from sklearn.preprocessing import normalize

    ward = AgglomerativeClustering(som.size + 1, connectivity=grid_to_graph(som.size, som.size))
    # By direction alone: by distance, most nodes would join one region around the average text.
    clusters = ward.fit_predict(normalize(som.prototypes - som.prototypes.mean(axis=0))).tolist()
    regions: dict[int, Counter[str]] = {}
    for cluster, named in zip(clusters, keywords, strict=True):
        if named:
            leading = dict(list(named.items())[:_REGION_KEYWORDS])
            regions.setdefault(cluster, Counter()).update(leading)
    names = [
        " · ".join(word for word, _ in words.most_common(_REGION_KEYWORDS))
        for words in regions.values()
    ]
    numbers = {cluster: number for number, cluster in enumerate(regions)}
    colours = [numbers[c] if named else None for c, named in zip(clusters, keywords, strict=True)]
    return Names(names, names), colours
