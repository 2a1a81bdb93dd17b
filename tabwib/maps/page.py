"""A map as one HTML file, which opens from a disk with no network."""

import html
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from math import ceil
from pathlib import Path
from string import Template

from tabwib.languages.registry import Language
from tabwib.limits import MEGABYTE
from tabwib.maps.building import build_map
from tabwib.maps.colouring import Labels
from tabwib.maps.text_map import STATIC, TextMap
from tabwib.models.keyword_map import UNPLACED
from tabwib.outputs import new_output
from tabwib.progress import say

PAGE_BYTES = 60 * MEGABYTE
"""With more text than this, each node keeps its most typical texts, and the page says so."""
_BYTES_AROUND_A_TEXT = 60


def write_map(
    texts: Iterable[str | None],
    out: Path,
    *,
    labels: Labels | None = None,
    title: str,
    language: Language | None = None,
    size: int | None = None,
    force: bool = False,
) -> TextMap:
    """Build a map and write its page. A path that cannot be written is refused before the work."""
    with new_output(out, force) as draft:
        text_map = build_map(texts, labels, language=language, size=size)
        draft.write_bytes(render(text_map, title).encode("utf-8", "replace"))
    if (share := _share_held(text_map, PAGE_BYTES)) < 1:
        say(f"Every text is counted, but the page shows the most typical {share:.0%} of each node.")
    return text_map


def render(text_map: TextMap, title: str, max_bytes: int = PAGE_BYTES) -> str:
    """The page. Its policy lets only its own script and style run, and nothing load."""
    style, script = (_read(f"map.{kind}") + _read(f"page.{kind}") for kind in ("css", "js"))
    return Template(_read("page.html")).substitute(
        language="ar" if text_map.language == "ar" else "en",
        title=html.escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data="\n".join(_data(text_map, _share_held(text_map, max_bytes))),
    )


def _share_held(text_map: TextMap, max_bytes: int) -> float:
    """The share of each node's texts that its page holds."""
    return min(1, max_bytes / sum(len(t.encode()) + _BYTES_AROUND_A_TEXT for t in text_map.texts))


def _data(text_map: TextMap, share: float) -> Iterator[str]:
    yield _block("overview", text_map.to_json())
    for node in range(UNPLACED, len(text_map.nodes)):
        held = ceil(share * len(text_map.rows_of(node)))
        yield _block(f"texts{node}", text_map.texts_json(node, 0, held))


def _block(name: str, content: object) -> str:
    # With no "<" left in it, no text can end the element that holds it.
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{data}</script>'


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _hash(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
