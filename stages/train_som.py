"""Choose keywords and lay out a self-organising map, on the first repeat's training rows."""

from dataclasses import asdict, dataclass, field

from pydantic import NonNegativeInt, PositiveInt

from stages.workspace import params
from stages.workspace.features import TextParams
from stages.workspace.folders import RUNS, SPLITS
from tabwib import store
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.features.keywords import KeywordSettings
from tabwib.models.keyword_map import fit_keyword_map
from tabwib.models.som import SomSettings
from tabwib.splits.task import Task
from tabwib.text.stemming import Stemming

_MOST_UNREDUCED = 1000


@dataclass(frozen=True, kw_only=True)
class SomParams(SomSettings, KeywordSettings, TextParams):
    """The defaults are the published method."""

    stemming: Stemming = "light"
    threshold: NonNegativeInt = 2
    max_keywords: PositiveInt = 26
    paper_keywords: list[str] = field(default_factory=list)
    """Keywords to look for among those that come out. They have no part in training."""

    def __post_init__(self) -> None:
        if self.n_components is None and self.max_keywords > _MOST_UNREDUCED:
            raise InputError(f"max_keywords above {_MOST_UNREDUCED} needs n_components.")
        if self.n_components is None and self.smoothing:
            raise InputError("smoothing needs n_components.")


@params.plain_errors()
def main(name: str) -> None:
    own, seed = params.read(SomParams, "som", name), params.seed()
    task = Task.read(SPLITS / own.split)
    texts = task.texts(own.language).take(task.repeats[0].train)
    model = fit_keyword_map(texts, own.preparation, words=own, layout=own, seed=seed)
    with new_folder(RUNS / name) as draft:
        store.save(model, draft / "model", {"run": name, "params": asdict(own)})


if __name__ == "__main__":
    main(params.key())
