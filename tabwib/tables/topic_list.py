"""A user's own list of topics: one to a line, each with a description if they wish."""

import re
from pathlib import Path

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.readers.decoding import file_text
from tabwib.wording import excerpt

_LIST_MARK = re.compile(r"^(?:\d+\s?[.)-]|[-*•])\s+")


def read_topic_list(path: Path, encoding: str | None = None) -> dict[str, str]:
    """Each name in order, with what follows a tab or else a colon, or ""."""
    if not path.is_file():
        raise InputError(f"There is no file {path}. --topics takes a text file, a topic to a line.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".docx", ".doc"):
        raise InputError(f"Save {path.name} as plain text, with one topic to a line.")
    limits.check_size(path.stat().st_size, limits.ROW_BYTES, path.name)
    topics: dict[str, str] = {}
    for number, whole in enumerate(file_text(path, encoding, []).splitlines(), 1):
        line = _LIST_MARK.sub("", whole.lstrip())
        name, _, description = map(str.strip, line.partition("\t" if "\t" in line else ":"))
        if name in topics or (description and not name):
            fault = f"names {excerpt(name)} again" if name else "has no name"
            raise InputError(
                f"Line {number} of {path.name} {fault}. A name ends at a tab, or else at a colon."
            )
        if name:
            topics[name] = description
    if not topics:
        raise InputError(f"{path.name} names no topic.")
    return topics
