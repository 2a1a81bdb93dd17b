"""The columns that `tag` adds: their names, and finding them again in a table that comes back."""

import re
from collections.abc import Sequence

import pyarrow as pa

from tabwib.tables.column_names import plain

RANKS = ("", "_2nd", "_3rd")
ANSWERS = pa.schema(
    [
        *(
            (name + rank, type_)
            for rank in RANKS
            for name, type_ in [("topic", pa.string()), ("probability", pa.float64())]
        ),
        ("other_topics", pa.string()),
        ("review", pa.bool_()),
        ("no_topic", pa.string()),
    ]
)
COPIES = {"model_topic": "topic", "model_others": "other_topics", "model_review": "review"}
"""What the model said stands twice, so that a person's change to one shows against the other."""
ADDED = pa.schema(
    [
        *ANSWERS,
        ("checked", pa.bool_()),
        *(ANSWERS.field(of).with_name(name) for name, of in COPIES.items()),
        ("tagged_by", pa.string()),
    ]
)

Places = dict[str, int]
"""Where a table has each of the columns of `ADDED`, whatever it is called there."""


def added_names(existing: Sequence[str]) -> dict[str, str]:
    """Each added column's name: that of an earlier tagging, or one that is none of the user's."""
    earlier = {name: existing[place] for name, place in tag_columns(existing).items()}
    return free_names(ADDED.names, existing) | earlier


def free_names(wanted: Sequence[str], existing: Sequence[str]) -> dict[str, str]:
    plain_names, names = [plain(name[:100]) for name in existing], {}
    for name in wanted:
        rank = 1 + max(_namesakes(name, plain_names).values(), default=-1)
        names[name] = {0: name, 1: f"suggested_{name}"}.get(rank, f"suggested_{name}_{rank}")
    return names


def tag_columns(names: Sequence[str]) -> Places:
    """Those of an earlier tagging, or none."""
    return next(iter(tag_rounds(names)), {})


def tag_rounds(names: Sequence[str]) -> list[Places]:
    """Oldest first. Only the first release added a further set of columns for each round."""
    plain_names = [plain(name[:100]) for name in names]
    found = {name: list(_namesakes(name, plain_names)) for name in ADDED.names}
    count = min(len(found[name]) for name in ("topic", "review", "no_topic"))
    count = count or bool(found["topic"] and found["model_topic"])
    # The user's own columns took the plainest names, so the added ones have the last.
    rounds = [
        {name: places[-min(back, len(places))] for name, places in found.items() if places}
        for back in range(count, 0, -1)
    ]
    if found["model_topic"]:
        return rounds[:1]
    return [
        {name: at for name, at in places.items() if name in ANSWERS.names or at > places["topic"]}
        for places in rounds
    ]


def _namesakes(name: str, plain_names: list[str]) -> dict[int, int]:
    """Their places and ranks, in order: topic is 0, suggested_topic 1, suggested_topic_2 2."""
    pattern = re.compile(rf"{plain(name)}|(suggested {plain(name)})(?: (\d+))?")
    matches = [(pattern.fullmatch(title), place) for place, title in enumerate(plain_names)]
    ranked = [(int(match[2] or bool(match[1])), place) for match, place in matches if match]
    return {place: rank for rank, place in sorted(ranked)}
