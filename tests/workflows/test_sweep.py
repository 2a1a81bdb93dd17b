from matplotlib.image import imread

from workflows.sweep import select, table
from workflows.sweep_figure import draw_sweep
from workflows.trials import Trial


def cells(markdown):
    header, _, *rows = (
        [c.strip() for c in line.split("|")[1:-1]] for line in markdown.splitlines()
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_an_experiment_runs_only_the_stages_that_it_affects(project):
    assert "No finished experiment" in project.workflow("sweep", succeeds=False).stderr
    output = project.dvc("exp", "run", "-S", "lsa.mine.n_components=2")
    assert project.stages_run(output) == {
        "featurize_lsa@mine",
        "train_knn@mine_knn",
        "evaluate@mine_knn",
        "report",
    }
    # With a target, KNN is left behind its features: its old score must not pass for a trial.
    project.dvc("exp", "run", "-S", "tfidf.mine.stemming=light", "evaluate@mine_ranker")
    rows = cells(project.workflow("sweep", "mine_knn", "--markdown").stdout)
    assert [next(iter(row)) for row in rows] == ["n_components"] * 2
    (row,) = (row for row in rows if row["n_components"] == "2")
    assert row["validation"] == f"{project.metrics('mine_knn')['validation']:.3f}"


def test_a_queued_sweep_is_ranked_by_validation(project):
    grid = ("-S", "lsa.mine.n_components=2,20", "-S", "tfidf.mine.stemming=none,light")
    project.dvc("exp", "run", "--queue", *grid, "evaluate@mine_knn")
    project.dvc("exp", "run", "--run-all")

    rows = cells(project.workflow("sweep", "--markdown").stdout)
    assert sorted((row["n_components"], row["stemming"]) for row in rows) == [
        ("2", "light"),
        ("2", "none"),
        ("20", "light"),
        ("20", "none"),
    ]
    scores = [float(row["validation"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > scores[-1]
    assert imread(project / "sweep.png").std() > 0

    shown = project.workflow("sweep", "--where", "tfidf.mine.stemming=none").stdout.splitlines()
    assert len(shown) == 2 + 2
    assert max(map(len, shown)) <= 80
    assert not project.git("status", "--porcelain")


def test_a_run_without_the_swept_param_stands_beside_it_and_test_scores_do_not_rank(tmp_path):
    def trial(run, params, validation, test):
        numbers = {"micro_f1": test, "ci_low": test - 0.02, "ci_high": test + 0.02}
        return Trial("name", run, params, frozenset(), numbers | {"validation": validation})

    trials = [
        trial("lsa", {"lsa.a.n_components": "50"}, 0.4, 0.6),
        trial("lsa", {"lsa.a.n_components": "100"}, 0.5, 0.45),
        trial("plain", {}, 0.55, 0.5),
    ]
    ranked = select(trials, ["lsa", "plain"], [])
    assert table(ranked, with_experiments=False).rows == [
        ("plain", "", "0.550", "0.500 (0.480–0.520)"),
        ("lsa", "100", "0.500", "0.450 (0.430–0.470)"),
        ("lsa", "50", "0.400", "0.600 (0.580–0.620)"),
    ]
    assert select(trials, ["lsa"], ["n_components=50"]) == trials[:1]
    draw_sweep(ranked, tmp_path / "sweep.png")
    assert imread(tmp_path / "sweep.png").std() > 0
