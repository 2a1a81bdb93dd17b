"""Fit a vocabulary and its inverse document frequencies."""

from dataclasses import dataclass
from functools import partial

from pydantic import PositiveInt

from stages.workspace import params
from stages.workspace.features import TextParams, featurize
from tabwib.features.tfidf import Weighting, fit_tfidf


@dataclass(frozen=True, kw_only=True)
class TfidfParams(TextParams):
    weighting: Weighting = "tfidf"
    max_features: PositiveInt | None = None


@params.plain_errors()
def main(name: str) -> None:
    own = params.read(TfidfParams, "tfidf", name)
    fit = partial(fit_tfidf, weighting=own.weighting, max_features=own.max_features)
    featurize(f"tfidf/{name}", own, fit)


if __name__ == "__main__":
    main(params.key())
