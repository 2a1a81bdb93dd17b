"""From nested JSON to rows: one for each text, with the fields of the chapters around it."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabwib.tables import column_names

_SAMPLE_RECORDS = 50
_DEEPEST = 8
_SENTENCE_WORDS = 4

Record = dict[str, Any]
Row = dict[tuple[str, ...], Any]
"""Values by their path of keys."""


def inner_lists(records: Sequence[Record]) -> list[str]:
    """The keys that lead from these records down to their texts, such as chapters and hadiths."""
    keys: list[str] = []
    while len(keys) < _DEEPEST and (key := _list_of_texts(records[:_SAMPLE_RECORDS])):
        keys.append(key)
        records = [item for record in records[:_SAMPLE_RECORDS] for item in _items(record, key)]
    return keys


def flat_rows(record: Record, keys: Sequence[str], place: tuple[str, ...]) -> Iterator[Row]:
    """A record that holds a list has its own fields named under `place`."""
    if not keys:
        yield dict(_leaves(record, ()))
        return
    items = _items(record, keys[0])
    own = {key: value for key, value in record.items() if key != keys[0] or (value and not items)}
    fields = dict(_leaves(own, place))
    rows = [row for item in items for row in flat_rows(item, keys[1:], (*place, keys[0]))]
    yield from ({**fields, **row} for row in rows or [{}])


def has_text(record: Any) -> bool:
    return isinstance(record, dict) and any(
        isinstance(value, str) and column_names.names_text(" ".join(path))
        for path, value in _leaves(record, ())
    )


def _items(record: Record, key: str) -> list[Record]:
    items = record.get(key)
    if not isinstance(items, list):
        return []
    return [item if isinstance(item, dict) else {"text": item} for item in items]


def _list_of_texts(records: Sequence[Record]) -> str | None:
    """Rather than of one text's tags, grades or translations."""
    words: dict[str, int] = {}
    lists = set()
    for record in records:
        for key, value in record.items():
            words[key] = words.get(key, 0) + _words_in_sentences(value)
            if value and isinstance(value, list):
                if column_names.is_made_of(key, column_names.TEXTS):
                    return key
                lists.update([key] if isinstance(value[0], dict) else [])
    if not lists or any(map(has_text, records)):
        return None
    fullest = max(words, key=words.__getitem__)
    return fullest if fullest in lists and words[fullest] else None


def _words_in_sentences(value: Any, depth: int = 0) -> int:
    if isinstance(value, str):
        return count if (count := len(value.split())) >= _SENTENCE_WORDS else 0
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(_words_in_sentences(part, depth + 1) for part in parts if depth < 2 * _DEEPEST)


def _leaves(record: Record, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """An object with no text in it stays one cell."""
    for key, value in record.items():
        if isinstance(value, dict) and len(path) < _DEEPEST:
            inner = list(_leaves(value, (*path, key)))
            if any(isinstance(leaf, str) for _, leaf in inner):
                yield from inner
                continue
        yield (*path, key), value
