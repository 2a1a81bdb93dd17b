import os
import signal
import subprocess
import sys
import time

RESULTS = ("data", "metrics", "plots")
ONE_COMPONENT = {"lsa": {"mine": {"tfidf": "mine", "n_components": 1}}}


def test_a_second_repro_runs_nothing(project):
    assert project.repro() == set()
    assert not project.git("status", "--porcelain")


def test_dvc_can_show_the_metrics_and_plots(project):
    assert "metrics/mine_knn.json" in project.dvc("metrics", "show")
    project.dvc("plots", "show")
    page = (project / "dvc_plots/index.html").read_text("utf-8")
    assert "confusion.png" in page
    assert "labels.json" in page


def test_a_pull_restores_each_commits_data_and_models_without_training(project, tmp_path):
    project.dvc("remote", "add", "--default", "store", str(tmp_path / "store"))
    project.commit()
    project.dvc("push")
    older = project.contents(*RESULTS)
    project.add("params.yaml", ONE_COMPONENT)
    project.repro()
    project.commit()
    project.dvc("push")
    assert project.contents(*RESULTS) != older

    clone = project.clone(tmp_path / "clone")
    clone.dvc("pull")
    assert clone.contents(*RESULTS) == project.contents(*RESULTS)
    assert clone.repro() == set()
    clone.git("checkout", "--quiet", "HEAD~")
    clone.dvc("pull")
    assert clone.contents(*RESULTS) == older


def test_a_killed_training_stage_leaves_no_run_and_the_next_repro_recovers(project):
    earlier = project.contents("data/runs/mine_knn", "metrics")
    stage = project / "stages/train_knn.py"
    working = stage.read_text("utf-8")
    # It waits once the model is half written, so that the kill always lands there.
    waiting = "import time, stages.workspace.runs as r\nr._test = lambda *_: time.sleep(600)\n"
    stage.write_text(waiting + working, "utf-8")
    with subprocess.Popen(
        [sys.executable, "-m", "dvc", "repro", "--quiet"],
        cwd=project.folder,
        env=project.environment,
        start_new_session=True,
    ) as repro:
        while not list(project.folder.glob("data/runs/*.partial/work/new/tables")):
            assert repro.poll() is None
            time.sleep(0.05)
        os.killpg(repro.pid, signal.SIGKILL)
    assert not (project / "data/runs/mine_knn").exists()

    stage.write_text(working + "# Not in the run cache.\n", "utf-8")
    assert project.repro() == {"train_knn@mine_knn"}
    assert project.contents("data/runs/mine_knn", "metrics") == earlier
