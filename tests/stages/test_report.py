"""The evaluate and report stages, and the tables made from their metrics, on made-up runs."""

import json
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from stages import evaluate, report
from stages.evaluation.predictions import HeldOut
from workflows import results

MARKUP = '<script src="https://example.invalid/x.js">&amp;</script>'
METRICS = {
    "paper_cnn_tfidf": {"accuracy": 0.8412, "ci_low": 0.82, "ci_high": 0.86},
    "six_cnn": {"accuracy": 0.88, "ci_low": 0.87, "ci_high": 0.89},
    "six_best": {"accuracy": 0.93, "ci_low": 0.92, "ci_high": 0.94, "languages": 2},
    "paper_knn_lsa": {"micro_f1": 0.222, "ci_low": 0.2, "ci_high": 0.24, "hamming_loss": 0.03},
    "eight/paper_knn_lsa": {"micro_f1": 0.555, "ci_low": 0.5, "ci_high": 0.6, "hamming_loss": 0.16},
    "my_map": {"quantization_error": 1.25},
    "paper_lr": {"accuracy": 0.777, "ci_low": 0.7, "ci_high": 0.8},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """paper_lr has a metrics file left over, but params.yaml does not list it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("project"))
        listed = ["paper_cnn_tfidf", "six_cnn", "six_best", "paper_knn_lsa", "mine"]
        settings = {"seed": 0, "fetch": {"quran_labels": "subjects"}, "som": {"my_map": {}}}
        Path("params.yaml").write_text(yaml.safe_dump(settings | {"evaluate": listed}))
        Path("metrics/eight").mkdir(parents=True)
        for run, numbers in METRICS.items():
            Path("metrics", f"{run}.json").write_text(json.dumps(numbers))

        true = np.eye(2, dtype=bool)[[0, 0, 1, 1]]
        scores = np.array([[0.9, 0.1], [0.8, 0.2], [0.75, 0.25], [0.4, 0.6]])
        run = HeldOut(
            labels=("fasting", "<i>mine</i>"),
            multi_label=False,
            repeats=np.zeros(4, int),
            ids=["1", "2", "3", "4"],
            groups=np.arange(4),
            passages=None,
            true=true,
            accepted=true,
            predicted=scores > 0.5,
            scores=scores,
            texts=["a", "b", MARKUP, "d"],
        )
        folder = Path("data/runs/mine")
        (folder / "tables").mkdir(parents=True)
        run.write(folder / "predictions.parquet")
        votes = {"passage": [1, 2], "true": ["meccan", "medinan"], "predicted": ["meccan"] * 2}
        pq.write_table(pa.table(votes), folder / "tables/votes.parquet")
        about = {"validation": 0.7, "languages": ["ar", "en", "id"], "reads_neighbours": True}
        (folder / "run.json").write_text(json.dumps(about))
        patch.setattr(sys, "argv", ["evaluate", "mine"])
        evaluate.main()
        report.main()
        yield


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in {"src", "href"}]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def markup(project):
    return Path("report.html").read_text("utf-8")


def test_evaluate_writes_flat_metrics_and_the_votes_misses(project):
    numbers = json.loads(Path("metrics/mine.json").read_bytes())
    assert (numbers["accuracy"], numbers["validation"]) == (0.75, 0.7)
    assert all(isinstance(value, int | float) for value in numbers.values())
    assert json.loads(Path("plots/mine/vote_misses.json").read_bytes()) == [
        {"passage": 2, "true": "Medinan", "predicted": "Meccan"}
    ]


def test_the_page_holds_its_figures_and_loads_nothing(markup):
    addresses = Page(markup).addresses
    assert sum(address.startswith("data:image/png") for address in addresses) == 4
    assert [at for at in addresses if not at.startswith(("data:", "#"))] == ["https://tanzil.net"]
    assert not re.search(r"url\(|@import", markup)


def test_markup_in_a_text_or_label_shows_as_text(markup):
    page = Page(markup)
    assert MARKUP in page.text
    assert "<i>mine</i>" in page.text
    assert not page.tags & {"script", "i"}


def test_the_page_follows_params_and_says_what_a_run_reads(markup):
    text = Page(markup).text
    assert "my_map" in text
    assert "reads 3 languages and neighbouring verses" in text
    assert "paper_lr" not in text


def test_only_the_eight_labels_stand_beside_the_paper(markup):
    sections = [Page(section).text for section in markup.split("<section")[2:]]
    (eight,) = (section for section in sections if "0.555" in section)
    (default,) = (section for section in sections if "0.222" in section)
    assert "published 0.47" in eight
    assert "0.47" not in default


def test_the_marked_table_is_replaced_and_the_rest_is_kept(project):
    document = results.refreshed("Above\n<!-- results -->\nold\n<!-- /results -->\nBelow\n")
    lines = document.splitlines()
    assert lines[4] == (
        "| Six hadith topics | Accuracy | 0.85 | 0.841 (0.820–0.860) | 0.880 (0.870–0.890) "
        "| 0.930 (0.920–0.940), reading 2 languages |  |"
    )
    assert (lines[0], lines[-1]) == ("Above", "Below")
    assert "old" not in lines
    assert results.refreshed(document) == document


def test_each_published_figure_is_printed_beside_ours(project, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["results"])
    results.main()
    rows = [line.split()[:4] for line in capsys.readouterr().out.splitlines()]
    assert ["paper_cnn_tfidf", "accuracy", "0.85", "0.841"] in rows
    assert ["paper_knn_lsa", "hamming_loss", "0.1466", "0.160"] in rows
    assert ["paper_knn_lsa", "micro_f1", "0.222", "(0.200–0.240)"] in rows
