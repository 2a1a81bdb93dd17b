"""`tabwib find`."""

from typing import TYPE_CHECKING

import click

from tabwib.cli import options, terminal
from tabwib.cli.text_input import text_batches
from tabwib.wording import counted, excerpt

if TYPE_CHECKING:
    from tabwib.languages.registry import Language
    from tabwib.search.differences import Difference
    from tabwib.search.results import Finding, Source

_EXCERPT = 300
_SHOWN_DIFFERENCES = 12
_SHOWN_NARRATIONS = 6


@click.command(
    epilog=terminal.examples(
        'tabwib find "Cleanliness is half of faith"',
        'tabwib find "kindness to parents" --collection quran',
        'tabwib find "Bukhari 3208" 2:183',
        "tabwib find --json < sayings.txt",
    )
)
@options.texts
@click.option(
    "--collection",
    "collections",
    multiple=True,
    metavar="NAME",
    help="Search only this: bukhari, muslim, ..., six, hadith or quran. It may be repeated.",
)
@click.option(
    "--topic", "topics", multiple=True, metavar="NAME", help="Search only this topic or theme."
)
@click.option(
    "--top", type=click.IntRange(1, 200), default=10, metavar="N", help="Show N sources, not 10."
)
@options.language
@options.as_json
@options.encoding
def find(
    texts: tuple[str, ...],
    collections: tuple[str, ...],
    topics: tuple[str, ...],
    top: int,
    language: "Language | None",
    as_json: bool,
    encoding: str | None,
) -> None:
    """Find the source of a quotation, the texts on a subject, or the text of a reference.

    With no TEXT, each line of standard input is one. A match is never a grade of authenticity.
    """
    from tabwib.search import finding

    for batch in text_batches(texts, encoding):
        found = finding.find(batch, language, limit=top, collections=collections, topics=topics)
        found.reverse()
        for text in batch:
            one = found.pop()  # So that its sources' texts are not kept.
            if as_json:
                terminal.show_json(one.to_json())
            elif texts == (text,):
                show_finding(one)
            else:
                terminal.show(excerpt(text, 72))
                show_finding(one)
                terminal.show("")


def show_finding(finding: "Finding") -> None:
    terminal.show(f"{finding.match}: {finding.verdict}")
    for place, source in enumerate(finding.sources, 1):
        whole = source.match == "exact" and (place == 1 or source.collection == "quran")
        whole |= (place == 1 and source.match == "variant") or finding.kind == "reference"
        terminal.show("", f"{place}. {source.citation} [{source.match}]")
        terminal.show(*(f"   {line}" for line in _lines(source, finding.language, whole)))


def _lines(source: "Source", language: "Language | None", whole: bool) -> list[str]:
    where = [source.book_en] if source.period is None else [source.period.capitalize()]
    where += [source.in_book] if source.in_book and source.in_book not in source.citation else []
    lines = [" · ".join(filter(None, [*where, " > ".join(source.subjects), source.url]))]
    lines += difference_lines(source.differences)
    if whole:
        lines += dict.fromkeys(" ".join(text.split()) for text in (source.text, source.text_ar))
    else:
        lines.append(shortened(source, language))
    if others := [narration.citation for narration in source.narrations]:
        more = len(others) - _SHOWN_NARRATIONS
        rest = f"; and {more} more" if more > 0 else ""
        lines.append(f"Also in: {'; '.join(others[:_SHOWN_NARRATIONS])}{rest}")
    return [line for line in lines if line]


def shortened(source: "Source", language: "Language | None") -> str:
    """From the matn on, since a chain of narrators alone can fill the excerpt."""
    from tabwib.text.chain import split_chain

    chain, matn = "", source.text
    if language and source.reference is None:
        chain, matn = split_chain(source.text, language)
    return excerpt(f"… {matn}" if chain and matn else source.text, _EXCERPT)


def difference_lines(differences: "tuple[Difference, ...]") -> list[str]:
    """Those with a negation come first."""
    lines = []
    for one in sorted(differences, key=lambda one: not one.negation)[:_SHOWN_DIFFERENCES]:
        typed, source = excerpt(one.typed, 80), excerpt(one.source, 80)
        said = f"yours has {typed}, the source {source}"
        if not (one.typed and one.source):
            said = f"only yours has {typed}" if one.typed else f"only the source has {source}"
        lines.append(f"{'A NEGATION differs' if one.negation else 'Differs'}: {said}")
    if (more := len(differences) - len(lines)) > 0:
        lines.append(f"And {counted(more, 'more difference')}: --json lists them.")
    return lines
