"""Tables that can be pasted into the docs, printed a row at a time as they are measured."""

from bench.stopwatch import Trial
from tabwib.languages.registry import Language

LANGUAGES: dict[Language, str] = {"ar": "Arabic", "en": "English"}


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|", flush=True)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duration(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"


def memory(trial: Trial) -> str:
    return f"{trial.megabytes:,.0f} MB"
