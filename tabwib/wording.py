"""Counts, lists and quotations, as messages give them."""

from collections.abc import Iterable, Mapping


def counted(number: int, thing: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], most: int = 10) -> str:
    """Such as "a, b and 3 more"."""
    every = list(items)
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if every[most:] else "")


def under(fewest: int, counts: Mapping[str, int]) -> list[str]:
    """Each name that has fewer than `fewest`, in quotes and with its count."""
    # Chapter titles often differ only at their end.
    return [f"{excerpt(name, 100)} ({n})" for name, n in sorted(counts.items()) if n < fewest]


def excerpt(text: str, length: int = 40) -> str:
    """The start of a user's text, in quotes."""
    line = " ".join(text[: 4 * length].split())
    return f'"{line}"' if len(line) <= length else f'"{line[:length]}…"'
