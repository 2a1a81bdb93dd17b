"""A book as a Word file, with real styles, bookmarks and a table of contents."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from docx.oxml.ns import qn

from tabwib.arranging.layout import RTL_LETTERS, Book, Paragraph, Piece, runs_right_to_left
from tabwib.arranging.word_styles import element, look_of, new_document
from tabwib.wording import counted

_RTL, _LTR = f"[{RTL_LETTERS}]", rf"[^\W\d_{RTL_LETTERS}]"
# By the direction around it: a stretch that runs the other way, from its first letter to its last.
_CONTRARY = {
    False: re.compile(rf"({_RTL}(?:(?:(?!{_LTR}).)*{_RTL})?)", re.S),
    True: re.compile(rf"({_LTR}(?:[^{RTL_LETTERS}]*(?:{_LTR}|[0-9]))?)"),
}
_BREAK = re.compile("(\r\n|[\t\n\v\f\r])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_word(book: Book, paragraphs: Iterable[Paragraph], path: Path) -> list[str]:
    document, styles = new_document(book)
    document.core_properties.title = _NOT_IN_XML.sub("", book.title)[:255]
    # python-docx would search the whole body for its end at each new paragraph.
    end, bookmarks = document.element.body.sectPr, count()
    listing, replaced = [], 0
    for paragraph in paragraphs:
        end.addprevious(node := _paragraph(paragraph, styles[look_of(paragraph)], bookmarks))
        listing += [node] if paragraph.kind == "listing" else []
        replaced += sum(len(_NOT_IN_XML.findall(piece.text)) for piece in paragraph.pieces)
    *start, finish = _field(r'TOC \o "1-1" \h \z')
    listing[0][1:1] = start
    listing[-1].append(finish)
    document.sections[0].footer.paragraphs[0]._p.extend(_field("PAGE"))
    # To memory first: on a full disk, python-docx would leave its archive open.
    document.save(saved := io.BytesIO())
    path.write_bytes(saved.getbuffer())
    note = f"Put \ufffd for {counted(replaced, 'control code')} that Word cannot hold."
    return [note] if replaced else []


def _paragraph(paragraph: Paragraph, style: str, bookmarks: Iterator[int]) -> Any:
    settings = element("pPr", element("pStyle", val=style), element("bidi", val=int(paragraph.rtl)))
    content = []
    for piece in paragraph.pieces:
        runs = list(_runs(piece, paragraph.rtl))
        content += [element("hyperlink", *runs, anchor=piece.link)] if piece.link else runs
    if paragraph.kind == "listing":
        content += [element("r", element("tab")), *_field(f"PAGEREF {paragraph.pieces[0].link}")]
    if paragraph.anchor:
        start = element("bookmarkStart", id=(number := next(bookmarks)), name=paragraph.anchor)
        content = [start, *content, element("bookmarkEnd", id=number)]
    return element("p", settings, *content)


def _runs(piece: Piece, rtl: bool) -> Iterator[Any]:
    """Word goes by each run's mark of direction, and not by its letters."""
    rtl = runs_right_to_left(piece.text) if piece.is_given else rtl
    stretches = _CONTRARY[rtl].split(_NOT_IN_XML.sub("\ufffd", piece.text))
    for at, stretch in enumerate(stretches):
        marks = ["b", "bCs"] * piece.is_number + ["rtl"] * (rtl != at % 2)
        if stretch:
            letters = [element("rPr", *map(element, marks))] if marks else []
            yield element("r", *letters, *map(_content, filter(None, _BREAK.split(stretch))))


def _content(text: str) -> Any:
    if _BREAK.fullmatch(text):
        return element("tab" if text == "\t" else "br")
    return _with_text("t", text)


def _field(code: str) -> list[Any]:
    begin, separate, end = (
        element("fldChar", fldCharType=at) for at in ("begin", "separate", "end")
    )
    return [element("r", part) for part in (begin, _with_text("instrText", code), separate, end)]


def _with_text(tag: str, text: str) -> Any:
    node = element(tag)
    node.text = text
    node.set(qn("xml:space"), "preserve")
    return node
