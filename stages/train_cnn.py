"""Train the convolutional network, stopping early on validation rows."""

from dataclasses import dataclass

from stages.workspace import params
from stages.workspace.features import read_features
from stages.workspace.runs import Fit, write_run
from tabwib.features.tfidf import Tfidf
from tabwib.features.w2v import Word2Vec
from tabwib.models.cnn import CnnSettings, fit_cnn
from tabwib.splits.task import Repeat


@dataclass(frozen=True, kw_only=True)
class CnnParams(CnnSettings):
    features: str


@params.plain_errors()
def main(name: str) -> None:
    own, seed = params.read(CnnParams, "cnn", name), params.seed()
    features = read_features(own.features, Tfidf, Word2Vec)
    settings = params.only(CnnSettings, own)

    def fit(repeat: Repeat) -> Fit:
        model, history = fit_cnn(features.examples, features.of(repeat), settings, seed)
        return Fit(model, history.best.val_accuracy, {"history": history.table()})

    write_run(name, features.task, fit, own)


if __name__ == "__main__":
    main(params.key())
