"""One table, printed for a terminal or as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text


@dataclass(frozen=True)
class TextTable:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        cells = ([" ".join(cell.replace("|", r"\|").split()) for cell in line] for line in lines)
        return "\n".join(f"| {' | '.join(line)} |" for line in cells)

    def show(self) -> None:
        """Cells wrap to fit the terminal, and nothing is cut off."""
        columns = (Column(Text(name), overflow="fold") for name in self.header)
        table = Table(
            *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1)
        )
        for row in self.rows:
            table.add_row(*map(Text, row))
        Console().print(table)
