"""The texts of `predict` and `explain`: the arguments, or else the lines of standard input."""

import io
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import cast

from tabwib.cli import terminal
from tabwib.errors import InputError


def text_batches(arguments: tuple[str, ...], encoding: str | None) -> Iterator[list[str]]:
    """Lines are handed over as they arrive, so a program can hold a conversation over a pipe."""
    if arguments and arguments != ("-",):
        if len(arguments) == 1 and "." in arguments[0] and os.path.isfile(arguments[0]):  # noqa: PTH113
            terminal.tell(["Read that as a text. For the file of that name, use `tabwib tag`."])
        yield list(arguments)
        return
    from tabwib import limits
    from tabwib.tables.readers.decoding import FIRST_BYTES, line_batches
    from tabwib.text.strings import to_arrow

    if sys.stdin is None:
        raise InputError("Give a text, or pipe some in.")
    if sys.stdin.isatty():
        keys = "Ctrl-Z, then Enter," if os.name == "nt" else "Ctrl-D"
        terminal.tell([f"Type or paste one text to a line. {keys} ends."])
    chunks = iter(partial(cast(io.BufferedReader, sys.stdin.buffer).read1, FIRST_BYTES), b"")
    notes: list[str] = []
    count = 0
    for lines in filter(None, line_batches(chunks, "standard input", encoding, notes)):
        terminal.tell([] if count else notes)
        texts = [line.rstrip("\r\n") for line in lines]
        limits.check_texts(to_arrow(texts), "Line {} of standard input", count + 1)
        count += len(texts)
        yield texts
        sys.stdout.flush()
