"""What a classifier is made of, which is also what `tabwib train` saves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tabwib.arrays import Keys
from tabwib.classifier.books import Shelf
from tabwib.classifier.subject import Subject
from tabwib.models.interface import Scorer
from tabwib.store import Saved


def together(languages: Iterable[str]) -> str:
    """The name of languages that are read together, such as "ar+en"."""
    return "+".join(sorted(languages))


@dataclass(frozen=True, eq=False)
class Model(Saved):
    """A built-in model's mappings load each value when it is first asked for."""

    labels: tuple[str, ...]
    multi_label: bool
    readers: Mapping[str, str]
    """For each language, or set of them, that the model takes: the name of its scorer."""
    scorers: Mapping[str, Scorer]
    vocabularies: Mapping[str, Keys] = field(default_factory=dict)
    """By language, the words of the training texts. They settle a doubt about the language."""
    subjects: Mapping[str, Subject] = field(default_factory=dict)
    shelves: Mapping[str, Shelf] = field(default_factory=dict)
    verbatim: bool = False
    """A pipeline run, which must answer as it did there: every row scored, no label added."""

    def reader(self, languages: str) -> Scorer:
        return self.scorers[self.readers[languages]]

    def whole(self) -> "Model":
        """The same model with every part in memory."""
        parts = ("scorers", "vocabularies", "subjects", "shelves")
        return replace(self, **{part: dict(getattr(self, part)) for part in parts})  # type: ignore[arg-type]

    @classmethod
    def of_run(cls, scorer: Scorer) -> "Model":
        readers = {together(scorer.languages): "run"}
        return cls(scorer.labels, scorer.multi_label, readers, {"run": scorer}, verbatim=True)
