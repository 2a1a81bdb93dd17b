"""A laid-out map with its texts, and the JSON that the view draws it from."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.intake.detection import detect
from tabwib.languages.registry import RECORDS, Language, same_script
from tabwib.limits import check_texts
from tabwib.models.keyword_map import UNPLACED, KeywordMap, Placement
from tabwib.store import Saved
from tabwib.text.texts import Texts

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True, eq=False)
class Names(Saved):
    """Some things' names in each language of the interface."""

    en: list[str]
    ar: list[str]

    def to_json(self, place: int) -> dict[str, str]:
        return {"en": self.en[place], "ar": self.ar[place]}


@dataclass(frozen=True)
class Node(Saved):
    keywords: dict[str, int]
    """As they are written, the most telling first, and how many of its texts have each."""
    topic: int | None
    """What it is coloured by: its texts' commonest label or, with no labels, its region."""
    shares: tuple[tuple[int, int], ...]
    """Its commonest labels, and how many of its texts have each."""


@dataclass(frozen=True, eq=False)
class TextMap(Saved):
    """Nodes are numbered from 0, row by row. Node -1 holds the texts that have no place."""

    model: KeywordMap
    nodes: tuple[Node, ...]
    topics: Names
    texts: list[str]
    filings: csr_array
    """Which labels each text has."""
    order: Indices
    """The texts by node, and within a node the nearest to its prototype first."""
    offsets: Indices
    """Where each node's texts start in `order`, node -1 first."""
    sources: Names | None = None
    """Where each text comes from."""

    @property
    def language(self) -> Language:
        return self.model.keywords.preparation.language

    @property
    def size(self) -> int:
        return self.model.som.size

    @property
    def unplaced(self) -> int:
        return len(self.rows_of(UNPLACED))

    @property
    def placed(self) -> int:
        return len(self.texts) - self.unplaced

    def rows_of(self, node: int) -> Indices:
        if not UNPLACED <= node < len(self.nodes):
            raise InputError(f"There is no node {node}: they run from 0 to {len(self.nodes) - 1}.")
        return self.order[self.offsets[node + 1] : self.offsets[node + 2]]

    def locate(self, text: str) -> int | None:
        """The node where a text lands, or None if it has none of the map's keywords."""
        texts = Texts([text])
        check_texts(texts.raw, "The text")
        node = int(place_readable(self.model, texts).nodes[0])
        return None if node == UNPLACED else node

    def to_json(self) -> dict[str, Any]:
        """Everything that the view needs but the texts."""
        return {
            "language": self.language,
            "direction": "rtl" if RECORDS[self.language].script.right_to_left else "ltr",
            "size": self.size,
            "placed": self.placed,
            "unplaced": self.unplaced,
            "labelled": self.filings.nnz > 0,
            "topics": [self.topics.to_json(topic) for topic in range(len(self.topics.en))],
            "nodes": [
                {
                    "count": len(self.rows_of(number)),
                    "keywords": [{"text": word, "count": n} for word, n in node.keywords.items()],
                    "topic": node.topic,
                    "topics": [list(share) for share in node.shares],
                }
                for number, node in enumerate(self.nodes)
            ],
            "wording": json.loads((STATIC / "wording.json").read_bytes()),
        }

    def texts_json(self, node: int, start: int = 0, count: int = 20) -> list[dict[str, Any]]:
        """Some of a node's texts, exactly as they were given. `row` counts from 1."""
        if min(start, count) < 0:
            raise InputError("start and count cannot be negative.")
        labels, bounds = self.filings.indices, self.filings.indptr
        return [
            {
                "text": self.texts[row],
                "row": row + 1,
                "topics": labels[bounds[row] : bounds[row + 1]].tolist(),
                "source": self.sources and self.sources.to_json(row),
            }
            for row in self.rows_of(node)[start : start + count].tolist()
        ]


def in_script(texts: Texts, language: Language) -> Indices:
    """The rows that a map in this language reads. Short texts in one script look alike."""
    return np.flatnonzero(np.isin(detect(texts), ["", *same_script(language)]))


def place_readable(model: KeywordMap, texts: Texts) -> Placement:
    """A text in the other script has no place, even if it quotes one of the keywords."""
    placement = model.place(texts)
    apart = np.ones(len(texts), np.bool_)
    apart[in_script(texts, model.keywords.preparation.language)] = False
    placement.nodes[apart] = UNPLACED
    return placement
