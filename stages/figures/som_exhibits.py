"""Which tables and figures a map gets."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from stages.evaluation.records import Records, write_records
from stages.evaluation.som_scores import keyword_fates
from stages.figures import som_figures
from tabwib.corpora.names import label_names
from tabwib.features.keyword_spelling import Speller
from tabwib.models.keyword_map import KeywordMap, Placement, texts_with
from tabwib.splits.task import Task

# Past these, a bar for each keyword in each node cannot be read.
_MOST_BARS = 60
_LARGEST_BAR_MAP = 10


def write_map_exhibits(
    name: str,
    model: KeywordMap,
    placement: Placement,
    task: Task,
    expected: Sequence[str],
    folder: Path,
) -> None:
    """Fill `folder` with PNG figures and JSON tables. Nodes are numbered from 1, row by row."""
    nodes = node_records(model, placement, task)
    write_records(nodes, folder / "nodes.json")
    if expected:
        fates = keyword_fates(model.keywords, expected).items()
        records = [{"keyword": w, "here": fate, "kept": int(fate == "kept")} for w, fate in fates]
        write_records(records, folder / "paper_keywords.json")
    keywords, size = model.keywords, model.som.size
    if keywords.lsa or len(keywords.words) > _MOST_BARS or size > _LARGEST_BAR_MAP:
        som_figures.draw_topic_map(nodes, size, folder / "topic_map.png", name)
        return

    texts = task.texts(keywords.preparation.language)
    speller = Speller(keywords, texts, np.zeros(len(task), np.int64))
    words = [speller.spell(0, column) for column in range(len(keywords.words))]
    ids, counts = task.table["id"].to_pylist(), placement.counts.toarray().astype(np.int64)
    cells = [
        {"id": ids[row], "keyword": words[column], "count": counts[row, column]}
        for row, column in zip(*counts.nonzero(), strict=True)
    ]
    write_records(cells, folder / "keyword_matrix.json")
    som_figures.draw_keyword_matrix(counts, ids, words, folder / "keyword_matrix.png", name)
    som_figures.draw_prototype_map(model.som, words, folder / "prototype_map.png", name)
    members = [counts[placement.nodes == node] for node in range(size**2)]
    som_figures.draw_feature_map(members, size, words, folder / "feature_map.png", name)


def node_records(model: KeywordMap, placement: Placement, task: Task) -> Records:
    having = texts_with(csr_array(task.targets), placement.nodes, len(model.names)).toarray()
    sizes = np.bincount(placement.nodes + 1, minlength=len(model.names) + 1)[1:]
    return [
        {
            "node": node + 1,
            "keywords": ", ".join(list(names)[:5]),
            "label": label_names(task.labels[having[node].argmax()]).en if sizes[node] else "",
            "share": having[node].max() / max(1, sizes[node]),
            "texts": sizes[node],
        }
        for node, names in enumerate(model.names)
    ]
