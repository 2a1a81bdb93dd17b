"""Gather every run into one HTML page that opens with no network."""

import base64
import json
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from stages.reporting.findings import gather, number, overview
from stages.reporting.studies import Role, score_name
from stages.workspace import params
from stages.workspace.folders import METRICS, PLOTS
from tabwib.atomic import new_file

PAGE = Path("report.html")
CAPTIONS = {
    "labels": "Precision, recall and F1 per label",
    "confusion": "Confusion matrix",
    "term_weights": "Strongest terms",
    "term_frequencies": "Term frequencies, and the threshold",
    "cumulative_weights": "Cumulative weights of one test text",
    "surah_vote": "Vote of each held-out surah",
    "votes": "Vote of every surah, training ones included (first repeat)",
    "vote_misses": "Surahs that this vote gets wrong (first repeat)",
    "history": "Training curves",
    "search": "Parameter search",
    "coverage": "Accuracy against share answered",
}


@dataclass(frozen=True)
class Exhibits:
    """A run's figures as base64 PNG, and its tables, by caption."""

    figures: dict[str, str]
    tables: dict[str, list[dict[str, object]]]
    mistakes: list[dict[str, object]]


def read_exhibits(run: str) -> Exhibits:
    order = {name: place for place, name in enumerate(CAPTIONS)}
    files = sorted((PLOTS / run).glob("*"), key=lambda f: (order.get(f.stem, len(order)), f))
    figures, tables = {}, {}
    for file in files:
        caption = CAPTIONS.get(file.stem, file.stem.replace("_", " ").capitalize())
        if file.suffix == ".png":
            figures[caption] = base64.b64encode(file.read_bytes()).decode()
        elif file.suffix == ".json":
            tables[caption] = json.loads(file.read_bytes())
    return Exhibits(figures, tables, mistakes=tables.pop("Mistakes", []))


def render() -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("reporting")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": number, "score_name": score_name}
    everything = gather()
    # Only the metrics of other label sets are kept, so the figures belong to the workspace's runs.
    exhibits = {
        (findings.study.title, result.entry.run): read_exhibits(result.entry.run)
        for findings in everything
        if findings.study.folder == METRICS
        for result in findings.results
    }
    return templates.get_template("report.html.j2").render(
        style="report.css",
        everything=everything,
        overview=overview(everything),
        roles=list(Role),
        exhibits=exhibits,
    )


@params.plain_errors()
def main() -> None:
    with new_file(PAGE) as draft:
        draft.write_bytes(render().encode())


if __name__ == "__main__":
    main()
