"""A book as one HTML file, with no script, for a screen or a printer."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from tabwib.arranging.layout import Book, Kind, Paragraph, Piece

_TAGS: dict[Kind, str] = {
    "title": "h1",
    "contents": "h2",
    "chapter": "h2",
    "section": "h3",
    "listing": "li",
}
_HEAD = """<!doctype html>
<html lang="{language}" dir="{direction}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
"""


def write_web_page(book: Book, paragraphs: Iterable[Paragraph], path: Path) -> list[str]:
    head = _HEAD.format(
        language=book.language,
        direction="rtl" if book.rtl else "ltr",
        title=escape(book.title),
        style=files("tabwib.arranging").joinpath("book.css").read_text("utf-8"),
    )
    with path.open("w", encoding="utf-8", errors="replace", newline="") as page:
        page.write(head)
        for is_listing, some in groupby(paragraphs, lambda each: each.kind == "listing"):
            page.write("<nav><ol>\n" if is_listing else "")
            page.writelines(map(_element, some))
            page.write("</ol></nav>\n" if is_listing else "")
        page.write("</body>\n</html>\n")
    return []


def _element(paragraph: Paragraph) -> str:
    tag = _TAGS.get(paragraph.kind, "p")
    anchor = f' id="{paragraph.anchor}"' if paragraph.anchor else ""
    direction = f'lang="{paragraph.language}" dir="{"rtl" if paragraph.rtl else "ltr"}"'
    content = "".join(map(_inline, paragraph.pieces))
    return f'<{tag} class="{paragraph.kind}"{anchor} {direction}>{content}</{tag}>\n'


def _inline(piece: Piece) -> str:
    # A browser would read a bare carriage return as a line feed.
    text = escape(piece.text, quote=False).replace("\r", "&#13;")
    text = f"<bdi>{text}</bdi>" if piece.is_given else text
    text = f"<b>{text}</b>" if piece.is_number else text
    return f'<a href="#{piece.link}">{text}</a>' if piece.link else text
