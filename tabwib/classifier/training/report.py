"""How a newly trained model did on rows that were held out from it."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class LabelScore:
    label: str
    examples: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Report:
    """`score` is the model's `metric`, and `baseline` that of always giving the commonest label.

    Both are measured on the `tested` rows of `folds` folds, with their reports kept from training.
    """

    rows: int
    skipped: int
    """Rows that had no words or no label."""
    groups: int
    folds: int
    tested: int
    languages: dict[str, int]
    multi_label: bool
    metric: str
    score: float
    baseline: float
    macro_f1: float
    per_label: tuple[LabelScore, ...]
    notes: tuple[str, ...] = ()
    """What a reader of the scores should know."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
