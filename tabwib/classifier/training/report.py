"""How a newly trained model did on rows that were held out from it."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Method = Literal["adjusted", "with_corpus", "from_scratch"]


@dataclass(frozen=True)
class LabelScore:
    label: str
    examples: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class LanguageScore:
    tested: int
    score: float | None


@dataclass(frozen=True)
class Comparison:
    """The model that training started from and the new one, on the same held-out rows."""

    before: float
    after: float
    rows_better: int
    rows_worse: int
    p_value: float
    more_than_noise: bool


@dataclass(frozen=True)
class Report:
    """`score` is the model's `metric`, and `baseline` that of always giving the commonest label.

    Both are measured on the `tested` rows of `folds` folds, with their reports kept from training.
    A score is None where no row could be tested.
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
    score: float | None
    baseline: float | None
    macro_f1: float | None
    per_label: tuple[LabelScore, ...]
    notes: tuple[str, ...] = ()
    """What a reader of the scores should know."""
    per_language: dict[str, LanguageScore] = field(default_factory=dict)
    comparison: Comparison | None = None
    method: Method = "from_scratch"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
