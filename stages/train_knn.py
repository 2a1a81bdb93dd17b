"""Search for the best K nearest neighbours, and refit it."""

from pydantic import Field, PositiveInt

from stages.workspace import params
from stages.workspace.features import OneOrMore, read_features
from stages.workspace.runs import Fit, write_run
from tabwib.features.lsa import Lsa
from tabwib.features.tfidf import Tfidf
from tabwib.models.knn import Grid, Weights, search
from tabwib.models.neighbours import Metric
from tabwib.splits.task import Repeat


class KnnParams(params.Params):
    features: str
    n_neighbors: OneOrMore[PositiveInt] = Field([1, 3, 5, 7, 9, 11, 13, 15])
    weights: OneOrMore[Weights] = Field(["uniform", "distance"])
    metric: OneOrMore[Metric] = Field(["euclidean", "manhattan", "cosine"])


@params.plain_errors()
def main(name: str) -> None:
    own = params.read(KnnParams, "knn", name)
    features = read_features(own.features, Tfidf, Lsa)
    grid = Grid(own.metric, own.weights, own.n_neighbors)

    def fit(repeat: Repeat) -> Fit:
        found = search(features.examples, features.candidates(repeat), grid)
        return Fit(found.refit(features.examples), found.best_score, {"search": found.table()})

    write_run(name, features.task, fit, own)


if __name__ == "__main__":
    main(params.key())
