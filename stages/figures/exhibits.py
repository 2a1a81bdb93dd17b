"""Which tables and figures a run gets."""

from collections.abc import Mapping
from pathlib import Path

from stages.evaluation import records
from stages.evaluation.predictions import HeldOut
from stages.evaluation.records import Records
from stages.evaluation.summary import answers
from stages.evaluation.votes import surah_votes
from stages.figures import classifier_figures
from stages.figures.method_figures import DRAWINGS


def write_exhibits(
    name: str, run: HeldOut, method_tables: Mapping[str, Records], folder: Path
) -> None:
    """Fill `folder` with PNG figures and JSON tables."""
    tables = {"labels": records.label_records(run), "mistakes": records.mistake_records(run)}
    classifier_figures.draw_label_scores(run, folder / "labels.png", name)
    if run.multi_label:
        cells = run.scores.ravel(), run.true.ravel()
        classifier_figures.draw_reliability(*cells, folder / "reliability.png", name)
    else:
        tables["confusion"] = records.confusion_records(run)
        classifier_figures.draw_confusion(run, folder / "confusion.png", name)
        classifier_figures.draw_reliability(*answers(run), folder / "reliability.png", name)
        classifier_figures.draw_coverage(*answers(run), folder / "coverage.png", name)
    if votes := surah_votes(run):
        tables["surah_vote"] = records.surah_records(votes, run.labels)
        classifier_figures.draw_surah_vote(tables["surah_vote"], folder / "surah_vote.png", name)
    tables["vote_misses"] = [
        vote for vote in method_tables.get("votes", ()) if vote["true"] != vote["predicted"]
    ]
    for title, table in {**tables, **method_tables}.items():
        if table:
            records.write_records(table, folder / f"{title}.json")
            if title in DRAWINGS:
                DRAWINGS[title](table, folder / f"{title}.png", name)
