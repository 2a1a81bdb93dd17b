"""Train a logistic regression."""

from functools import partial

from pydantic import PositiveFloat

from stages.workspace import params
from stages.workspace.features import read_features
from stages.workspace.runs import Fit, write_run
from tabwib.features.tfidf import Tfidf
from tabwib.models.lr import corpus_counts, fit_lr, votes
from tabwib.models.published import validate
from tabwib.splits.task import Repeat


class LrParams(params.Params):
    features: str
    c: PositiveFloat = 1.0


@params.plain_errors()
def main(name: str) -> None:
    own = params.read(LrParams, "lr", name)
    features = read_features(own.features, Tfidf)
    examples, passages = features.examples, features.task.passages
    train = partial(fit_lr, examples, own.c)

    def fit(repeat: Repeat) -> Fit:
        tfidf = features.of(repeat)
        model = train(tfidf.featurizer, repeat.train)
        tables = {"term_weights": model.strongest(), "corpus": corpus_counts(examples)}
        if passages is not None and not examples.multi_label:
            tables["votes"] = votes(model, examples, passages, repeat.train)
        return Fit(model, validate(train, examples, tfidf), tables)

    write_run(name, features.task, fit, own)


if __name__ == "__main__":
    main(params.key())
