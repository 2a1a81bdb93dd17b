import json
import re


def verdicts(report):
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in report.splitlines())
    return {(row[0], row[1]): row[5] for row in rows if len(row) == 6 and "mine" in row[0]}


def test_no_change_is_one_line_even_if_the_base_was_committed_on_another_processor(project):
    numbers = project.metrics("mine_knn")
    numbers["accuracy"] += 0.01
    (project / "metrics/mine_knn.json").write_text(json.dumps(numbers))
    project.commit()
    done = project.workflow("compare", "main")
    assert done.stdout.startswith("No change")
    assert len(done.stdout.splitlines()) == 1
    assert not any(stage.startswith("train") for stage in project.stages_run(done.stderr))
    assert len(project.git("worktree", "list").splitlines()) == 1


def test_a_real_loss_is_marked_beside_both_diffs_and_the_base_is_not_trained_again(project):
    project.git("switch", "--create", "change")
    project.add("params.yaml", {"lsa": {"mine": {"tfidf": "mine", "n_components": 1}}})
    done = project.workflow("compare", "main")
    found = verdicts(done.stdout)
    assert found["mine_knn", "accuracy"] == "**worse**"
    assert {run for run, _ in found} == {"mine_knn"}
    assert "lsa.mine.n_components" in done.stdout.partition("`dvc params diff`")[2]
    assert "metrics/mine_knn.json" in done.stdout.partition("`dvc metrics diff`")[2]
    assert not re.search("[0-9a-f]{40}", done.stdout)
    assert done.stderr.count("Running stage 'train") == 1


def test_a_base_that_is_not_in_the_cache_is_run_with_its_own_code(project):
    ranker = project / "tabwib/models/ranker.py"
    working = ranker.read_text("utf-8")
    ranker.write_text(working.replace("counter, weights,", "counter, weights[:, ::-1],"), "utf-8")
    project.commit()
    ranker.write_text(working, "utf-8")
    assert verdicts(project.workflow("compare", "main").stdout)["mine_ranker", "accuracy"] == (
        "**better**"
    )


def test_other_test_rows_are_not_comparable(project):
    project.add("params.yaml", {"seed": 1})
    found = verdicts(project.workflow("compare", "main").stdout)
    assert [verdict.partition(":")[0] for verdict in found.values()] == ["not comparable"] * 2


def test_an_unknown_base_fails_before_any_work(project):
    done = project.workflow("compare", "nowhere", succeeds=False)
    assert "nowhere" in done.stderr
    assert "Traceback" not in done.stderr
