"""Learn Word2Vec vectors from the training texts."""

from dataclasses import dataclass
from functools import partial

from stages.workspace import params
from stages.workspace.features import TextParams, featurize
from tabwib.features.w2v import Word2VecSettings, fit_w2v


@dataclass(frozen=True, kw_only=True)
class W2vParams(Word2VecSettings, TextParams):
    """The keys of one entry under `w2v`."""


@params.plain_errors()
def main(name: str) -> None:
    own = params.read(W2vParams, "w2v", name)
    featurize(f"w2v/{name}", own, partial(fit_w2v, settings=own, seed=params.seed()))


if __name__ == "__main__":
    main(params.key())
