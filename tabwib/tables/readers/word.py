"""Reading a Word document as a book."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.books import cues
from tabwib.tables.books.cutting import analyse, as_table
from tabwib.tables.books.lines import Line
from tabwib.tables.columns import column_titles
from tabwib.tables.readers import header
from tabwib.tables.readers.word_numbering import ListNumbers, W, setting
from tabwib.tables.stream import ReadOptions, TableStream

# A text box is stored twice, and a tracked change keeps the words that it removed.
_UNSEEN = ["{*}Fallback", f"{W}del", f"{W}moveFrom"]
_NOTES = ("footnote", "endnote", "comment")
_ASIDE_STYLES = re.compile(r"title|subtitle|toc .*|index .*")
_MOST_BASE_STYLES = 20


def read_word(path: Path, options: ReadOptions) -> TableStream:
    import docx

    try:
        limits.check_unpacked(path, limits.BOOK_BYTES, "Split it.")
        lines = _Document(docx.Document(str(path))).lines()
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError) as error:
        raise InputError(
            f"{path.name} is damaged, has a password, or is not a Word document. Save it as .docx."
        ) from error
    return as_table(analyse(lines, path.name, options.layout, may_be_wrapped=False), path.name, [])


class _Document:
    def __init__(self, document: Any) -> None:
        from docx.oxml import parse_xml
        from lxml.etree import strip_elements

        self._body = document.element.body
        self._styles = {each.get(f"{W}styleId"): each for each in document.styles.element}
        self._parts = [
            (kind, parse_xml(link.target_part.blob))
            for link in document.part.rels.values()
            if (kind := link.reltype.rpartition("/")[2].removesuffix("s"))
            in (*_NOTES, "numbering", "header", "footer")
        ]
        for root in [self._body, *(root for _, root in self._parts)]:
            strip_elements(root, *_UNSEEN)
        self._numbers = ListNumbers(dict(self._parts).get("numbering"))
        self._notes = {
            (f"{W}{kind}Reference", note.get(f"{W}id")): _whole_text(note)
            for kind, root in self._parts
            if kind in _NOTES
            for note in root
        }

    def lines(self) -> list[Line]:
        margins = (_whole_text(root) for kind, root in self._parts if kind in ("header", "footer"))
        lines = [Line(text, aside=True) for text in dict.fromkeys(margins) if text]
        blank = False
        for line in self._blocks(self._body):
            if is_blank := not line.text.strip(cues.SPACES):
                lines += [Line("", aside=True, footnotes=line.footnotes)] if line.footnotes else []
            else:
                line.after_blank = blank
                lines.append(line)
            blank = is_blank
        return lines

    def _blocks(self, parent: Any) -> Iterator[Line]:
        for child in parent:
            if child.tag == f"{W}tbl":
                yield from self._table(child)
                continue
            if child.tag == f"{W}p":
                yield from self._paragraph(child)
            yield from self._blocks(child)  # Content controls and text boxes.

    def _paragraph(self, paragraph: Any) -> Iterator[Line]:
        """One line for each line break in it."""
        styles = [paragraph]
        name = setting(paragraph, "pPr/pStyle")
        while name in self._styles and name and len(styles) <= _MOST_BASE_STYLES:
            styles.append(self._styles[name])
            name = setting(styles[-1], "basedOn")

        def inherited(path: str) -> str | None:
            return next(filter(None, (setting(each, path) for each in styles)), None)

        style, runs = (inherited("name") or "").lower(), _runs(paragraph)
        named = re.fullmatch(r"heading (\d)", style)
        # Word counts outline levels from 0, and gives 9 to plain text.
        level = int(named[1]) if named else (int(inherited("pPr/outlineLvl") or 9) + 1) % 10
        text, aside = "".join(run.text for run in runs), bool(_ASIDE_STYLES.fullmatch(style))
        depth = int(inherited("pPr/numPr/ilvl") or 0)
        label = self._numbers.next_label(inherited("pPr/numPr/numId"), depth)
        bold = all(_is_bold(run) for run in runs if run.text.strip())
        references = ((each.tag, each.get(f"{W}id")) for run in runs for each in run)
        first, *more = [" ".join(text.split())] if level else text.strip("\n").split("\n")
        yield Line(
            label + first if text.strip() else "",
            stands_out=bold or inherited("pPr/jc") == "center",
            level=0 if aside else level,
            aside=aside,
            footnotes=list(filter(None, map(self._notes.get, references))),
        )
        yield from (Line(each, continues=True, aside=aside) for each in more)

    def _table(self, table: Any) -> Iterator[Line]:
        names: list[str] = []
        for row in _own(table, "tr", "tbl"):
            lines = [list(self._blocks(cell)) for cell in _own(row, "tc", "tr")]
            if len(lines) < 2:
                yield from (line for cell in lines for line in cell)
                continue
            cells = ["\n".join(line.text for line in cell).strip() for cell in lines]
            notes = [note for cell in lines for line in cell for note in line.footnotes]
            line = Line("\t".join(cells).strip(), footnotes=notes)
            if not names and header.could_be_names(cells) and header.has_usual_name(cells):
                names, line.aside = cells, True
            else:
                names = (names + [""] * len(cells))[: max(len(names), len(cells))]
                line.cells = dict(zip(column_titles(names), cells, strict=False))
            yield line


def _own(parent: Any, tag: str, parent_tag: str) -> list[Any]:
    """Its descendants with that tag, but for those of another such parent within it."""
    found = parent.iter(W + tag)
    return [each for each in found if next(each.iterancestors(W + parent_tag)) is parent]


def _runs(paragraph: Any) -> list[Any]:
    """python-docx's own list leaves out tracked insertions, fields and content controls."""
    return _own(paragraph, "r", "p")


def _whole_text(element: Any) -> str:
    paragraphs = ("".join(run.text for run in _runs(each)) for each in element.iter(f"{W}p"))
    return "\n".join(paragraphs).strip()


def _is_bold(run: Any) -> bool:
    return any(setting(run, f"rPr/{tag}") in ("true", "1", "on") for tag in ("b", "bCs"))
