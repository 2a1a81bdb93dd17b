"""Counts and quotations, as messages give them."""


def counted(number: int, thing: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def excerpt(text: str, length: int = 40) -> str:
    """The start of a user's text, in quotes."""
    line = " ".join(text[: 4 * length].split())
    return f'"{line}"' if len(line) <= length else f'"{line[:length]}…"'
