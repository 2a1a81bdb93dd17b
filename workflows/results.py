"""Print each published figure beside ours, or write the results tables into the docs."""

import argparse
import re
from pathlib import Path

from stages.reporting.findings import Findings, Result, figure, gather, overview
from stages.reporting.studies import Role, score_name
from tabwib.atomic import new_file
from workflows.tables import TextTable

DOCUMENTS = (Path("README.md"), Path("docs/studies.md"))
_MARKED = re.compile(r"(<!-- (results|runs) -->\n).*?(<!-- /\2 -->)", re.DOTALL)


def overview_table(everything: list[Findings]) -> TextTable:
    def cell(result: Result | None, score: str) -> str:
        if result is None:
            return ""
        return figure(result.numbers, score) + (f", reading {result.reads}" if result.reads else "")

    return TextTable(
        ["Study", "Score", "Published", *(role.value for role in Role)],
        [
            [
                findings.study.title,
                score_name(findings.score),
                findings.published,
                *(cell(findings.playing(role), findings.score) for role in Role),
            ]
            for findings in overview(everything)
        ],
    )


def study_table(findings: Findings) -> TextTable:
    def cell(result: Result, score: str) -> str:
        published = result.published(score)
        return figure(result.numbers, score) + (f"; published {published}" if published else "")

    scores = findings.study.scores
    return TextTable(
        ["Run", "Method", *map(score_name, scores)],
        [
            [
                f"`{result.entry.run}`",
                result.entry.method + (f", reading {result.reads}" if result.reads else ""),
                *(cell(result, score) for score in scores),
            ]
            for result in findings.results
        ],
    )


def terminal_table(findings: Findings) -> TextTable:
    """A line for each run's main score, and for any other that was published."""
    rows = []
    for result in findings.results:
        held = [score for score in findings.study.scores if score in result.numbers]
        for score in dict.fromkeys([*held[:1], *result.entry.published]):
            cells = result.published(score), figure(result.numbers, score), result.reads
            rows.append([result.entry.run, score, *cells])
    return TextTable(["Run", "Score", "Published", "Ours (95% interval)", "Reads"], rows)


def refreshed(document: str) -> str:
    """The document with its marked tables generated anew from metrics/."""
    everything = gather()
    tables = {
        "results": overview_table(everything).markdown(),
        "runs": "\n\n".join(
            f"**{findings.study.title}**\n\n{study_table(findings).markdown()}"
            for findings in everything
        ),
    }
    return _MARKED.sub(lambda marks: f"{marks[1]}{tables[marks[2]]}\n{marks[3]}", document)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m workflows.results", description=__doc__)
    parser.add_argument("--write", action="store_true", help="update README.md and docs/studies.md")
    if parser.parse_args().write:
        for path in DOCUMENTS:
            with new_file(path) as draft:
                draft.write_bytes(refreshed(path.read_text("utf-8")).encode())
        return
    for findings in gather():
        print(f"\n{findings.study.title}")
        terminal_table(findings).show()


if __name__ == "__main__":
    main()
