"""Train the term-weight ranker."""

from dataclasses import dataclass
from functools import partial

from stages.workspace import params
from stages.workspace.features import read_features
from stages.workspace.runs import Fit, write_run
from tabwib.features.tfidf import Tfidf
from tabwib.models.published import validate
from tabwib.models.ranker import RankerSettings, fit_ranker
from tabwib.splits.task import Repeat


@dataclass(frozen=True, kw_only=True)
class RankerParams(RankerSettings):
    features: str


@params.plain_errors()
def main(name: str) -> None:
    own = params.read(RankerParams, "ranker", name)
    features = read_features(own.features, Tfidf)
    train = partial(fit_ranker, features.examples, own)

    def fit(repeat: Repeat) -> Fit:
        tfidf = features.of(repeat)
        model = train(tfidf.featurizer, repeat.train)
        example = features.task.texts(model.languages[0]).raw[repeat.test[0]].as_py()
        tables = {
            "term_frequencies": model.term_frequencies(),
            "term_weights": model.strongest(),
            "cumulative_weights": model.cumulative_weights(example),
        }
        return Fit(model, validate(train, features.examples, tfidf), tables)

    write_run(name, features.task, fit, own)


if __name__ == "__main__":
    main(params.key())
