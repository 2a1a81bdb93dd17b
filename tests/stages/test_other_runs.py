from pathlib import Path

import pytest
import yaml

from stages.reporting.other_runs import origin, with_others
from stages.reporting.studies import STUDIES

PARAMS = yaml.safe_load((Path(__file__).parents[2] / "params.yaml").read_bytes())
ONE_LABEL = {"accuracy": 0.5, "validation": 0.5}
SEVERAL = {"micro_f1": 0.5}


def homes(runs):
    """The title above each run, given its entry and its numbers."""
    params = PARAMS | {"new": {run: entry for run, (entry, _) in runs.items()}}
    studies = with_others(STUDIES, {run: numbers for run, (_, numbers) in runs.items()}, params)
    return [study.title for study in studies for entry in study.entries if entry.run in runs]


@pytest.mark.parametrize(
    ("entry", "numbers", "title"),
    [
        ({"features": "tfidf/six"}, ONE_LABEL, "Six hadith topics"),
        ({"split": "books"}, ONE_LABEL, "Eight Bukhari books"),
        ({"features": "lsa/themes"}, SEVERAL, "Qur'an themes, '{labels}' labels (as configured)"),
        ({"split": "hajj"}, {"quantization_error": 1.0}, "Keyword map"),
    ],
)
def test_a_run_on_a_studys_split_joins_that_study(entry, numbers, title):
    assert homes({"a": (entry, numbers)}) == [title]


@pytest.mark.parametrize("split", ["mine", "topics"])
def test_runs_on_a_split_of_no_one_study_share_a_table(split):
    run = ({"split": split}, ONE_LABEL)
    assert homes({"a": run, "b": run}) == [f"Runs on the split '{split}'"] * 2


@pytest.mark.parametrize("run", ["six_paper", "themes"])
def test_a_run_may_share_its_name_with_splits_and_features(run):
    assert origin(run, PARAMS | {"new": {run: {"split": "books"}}}) == ("new", "books")
