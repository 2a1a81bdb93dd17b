"""The settings of the project's own learner, and those that the built-in models use."""

from dataclasses import dataclass

from tabwib.errors import InputError


@dataclass(frozen=True)
class LinearSettings:
    """The defaults suit hundreds or thousands of rows. docs/models.md says how they were chosen."""

    strength: float = 0.8
    """How closely to fit the training rows: the inverse of the ridge penalty."""
    drop_chain: bool = True
    gram_sizes: tuple[int, ...] = (3, 4)
    """The lengths of the character n-grams that let a new word borrow from known ones."""
    longest_run: int = 2
    reach: int = 1
    phrase_weight: float = 0.45
    balance: float = 0.3
    """From 0, where every row counts the same, to 1, where every label does."""
    borrowing: float = 0.15
    """How much each near-duplicate's label counts towards a row's own, in training."""
    pseudo_label_weight: float = 0.4
    """How much a model-labelled row counts, where there are some."""
    distillation: float = 0.3
    """In a language that those rows lack: their model's share of each row's soft target."""
    windows: tuple[int, ...] = ()
    """Read the neighbouring rows of a passage, up to each of these distances."""

    def __post_init__(self) -> None:
        for name, fits, accepts in (
            ("strength", 0 < self.strength <= 1e4, "a number above 0, up to 10000"),
            ("gram_sizes", all(2 <= size <= 8 for size in self.gram_sizes), "sizes from 2 to 8"),
            ("longest_run", 1 <= self.longest_run <= 5, "1 to 5"),
            ("reach", 0 <= self.reach <= 10, "0 to 10"),
            ("phrase_weight", 0 <= self.phrase_weight <= 10, "0 to 10"),
            ("balance", 0 <= self.balance <= 1, "0 to 1"),
            ("borrowing", 0 <= self.borrowing <= 1, "0 to 1"),
            ("pseudo_label_weight", 0 < self.pseudo_label_weight <= 1, "a number above 0, up to 1"),
            ("distillation", 0 <= self.distillation <= 1, "0 to 1"),
            ("windows", all(reach >= 1 for reach in self.windows), "distances of 1 or more"),
        ):
            if not fits:
                raise InputError(f"{name} is {getattr(self, name)}, but it accepts {accepts}.")


DEFAULT = LinearSettings()
# With tens of thousands of rows, phrases recur often enough to be trusted.
TOPICS = LinearSettings(strength=0.45, phrase_weight=0.9)
THEMES = REVELATION = LinearSettings(drop_chain=False)
