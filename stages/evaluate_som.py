"""Place every row of a split on its map, score the map, and draw it."""

from stages.evaluation.som_scores import score_map
from stages.figures.som_exhibits import write_map_exhibits
from stages.train_som import SomParams
from stages.workspace import params
from stages.workspace.folders import PLOTS, RUNS, SPLITS, write_metrics
from tabwib import store
from tabwib.atomic import new_folder
from tabwib.models.keyword_map import KeywordMap
from tabwib.splits.task import Task


@params.plain_errors()
def main(name: str) -> None:
    own, seed = params.read(SomParams, "som", name), params.seed()
    task = Task.read(SPLITS / own.split)
    model = store.load(RUNS / name / "model", KeywordMap)
    placement = model.place(task.texts(own.language))
    metrics = score_map(model, placement, task, own.paper_keywords, seed)

    with new_folder(PLOTS / name) as draft:
        write_map_exhibits(name, model, placement, task, own.paper_keywords, draft)
    write_metrics(name, metrics)


if __name__ == "__main__":
    main(params.key())
