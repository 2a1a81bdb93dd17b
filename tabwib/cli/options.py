"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from tabwib.languages.registry import RECORDS
from tabwib.tables.layouts import Layout

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_PATH = click.Path(path_type=Path, readable=False)

texts = click.argument("texts", nargs=-1, metavar="[TEXT]...")
file = click.argument("file", type=_PATH)
columns = click.option(
    "-c",
    "--column",
    multiple=True,
    metavar="NAME",
    help="The texts' column. Repeat it for a translation.",
)
model = click.option(
    "-m",
    "--model",
    default="topics",
    metavar="NAME",
    help="topics (the default), themes, revelation, or a folder from `train` or the pipeline.",
)
topics = click.option(
    "--topics",
    type=_PATH,
    metavar="LIST",
    help="A text file of your own topics, one to a line, as `name` or `name: description`.",
)
language = click.option(
    "--language",
    type=click.Choice(list(RECORDS)),
    help="Read every text in this language, rather than detect it.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line to a result.")
force = click.option(
    "--force", is_flag=True, help="Replace the output even if it may hold someone's work."
)
top = click.option(
    "--top", type=click.IntRange(min=1), default=3, metavar="N", help="Show N topics, not 3."
)
label_separator = click.option(
    "--label-separator",
    metavar="SIGN",
    help="Between a cell's labels, or none. By default ; and |, and commas outside a name.",
)
encoding = click.option(
    "--encoding", metavar="NAME", help="Such as windows-1256, if it cannot be detected."
)


def output(metavar: str, help: str) -> Decorator:
    return click.option("-o", "--output", type=_PATH, required=True, metavar=metavar, help=help)


def reading(command: Callable[..., Any]) -> Callable[..., Any]:
    """The fields of `ReadOptions`."""
    for option in (
        click.option(
            "--layout",
            type=click.Choice(get_args(Layout)),
            help="Where each hadith of a Word or text file starts, if it cannot be told.",
        ),
        click.option(
            "--header-row",
            type=click.IntRange(min=0),
            metavar="N",
            help="The row of column names; 0 if there is none.",
        ),
        click.option("--separator", metavar="SIGN", help="Between cells: a sign, tab or none."),
        encoding,
        click.option("--sheet", metavar="NAME", help="The sheet to read, if there are several."),
    ):
        command = option(command)
    return command
