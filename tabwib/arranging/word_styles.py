"""The page and the styles of a Word book. A publisher changes its look by changing these alone."""

from typing import Any, NamedTuple

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt

from tabwib.arranging.layout import Book, Paragraph

_WIDTH, _HEIGHT, _MARGIN = 21, 29.7, 2.75
_FONT, _ARABIC_FONT, _URDU_FONT = "Times New Roman", "Amiri", "Noto Nastaliq Urdu"


class _Look(NamedTuple):
    name: str
    size: int
    before: int
    after: int
    centred: bool = False


_LOOKS = {
    "title": _Look("Title", 30, 200, 0, centred=True),
    "contents": _Look("TOC Heading", 20, 0, 18, centred=True),
    "listing": _Look("toc 1", 12, 0, 3),
    "chapter": _Look("Heading 1", 20, 36, 18, centred=True),
    "section": _Look("Heading 2", 13, 18, 3),
    "text": _Look("Hadith", 12, 10, 2),
    "ar": _Look("Hadith Arabic", 12, 10, 2),
    "ur": _Look("Hadith Urdu", 12, 10, 2),
    "source": _Look("Hadith Source", 9, 0, 4),
    "note": _Look("Hadith Note", 10, 0, 3),
    "footer": _Look("Footer", 10, 0, 0, centred=True),
}


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """One of WordprocessingML's."""
    node = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(v) for key, v in attributes.items()})
    node.extend(children)
    return node


def look_of(paragraph: Paragraph) -> str:
    if paragraph.kind == "text" and paragraph.rtl:
        return "ur" if paragraph.language == "ur" else "ar"
    return paragraph.kind


def new_document(book: Book) -> tuple[Any, dict[str, str]]:
    """An empty document, and the id of the style for each look."""
    document = Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.language = book.language
    page = document.sections[0]
    page.page_width, page.page_height = Cm(_WIDTH), Cm(_HEIGHT)
    page.left_margin = page.right_margin = Cm(_MARGIN)
    page.different_first_page_header_footer = True
    if book.rtl:
        document.element.body.sectPr.find(qn("w:docGrid")).addprevious(element("bidi"))
    styles = {key: _style(document, key, book) for key in _LOOKS}
    for key in ("contents", "chapter"):
        styles[key].paragraph_format.page_break_before = True
    tabs = styles["listing"].paragraph_format.tab_stops
    tabs.add_tab_stop(Cm(_WIDTH - 2 * _MARGIN), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    # Last, as python-docx does not know its place among a paragraph's settings.
    for key, style in styles.items():
        if key in ("ar", "ur") or (book.rtl and key != "text"):
            style.element.pPr.find(qn("w:spacing")).addprevious(element("bidi"))
    # Only Word can tell the pages' numbers, so it is asked to fill them in.
    document.settings.element.find(qn("w:compat")).addprevious(element("updateFields", val="true"))
    return document, {key: style.style_id for key, style in styles.items()}


def _style(document: Any, key: str, book: Book) -> Any:
    look, styles = _LOOKS[key], document.styles
    if look.name not in styles:
        styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH, builtin=key == "listing")
        styles[look.name].base_style = styles["Normal"]
        styles[look.name].quick_style = True
    style = styles[look.name]
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after = Pt(look.before), Pt(look.after)
    spacing.alignment = WD_ALIGN_PARAGRAPH.CENTER if look.centred else None
    spacing.widow_control = True
    spacing.line_spacing = 1.15 if key == "text" else 1.0
    is_urdu = key == "ur" or (book.language == "ur" and key not in ("ar", "text"))
    # Arabic letters look smaller than Latin ones of the same size, and Nastaliq ones do not.
    size = look.size if is_urdu else round(look.size * 1.2)
    is_heading = key in ("contents", "chapter", "section")
    letters = style.element.get_or_add_rPr()
    letters[:] = [
        element("rFonts", ascii=_FONT, hAnsi=_FONT, cs=_URDU_FONT if is_urdu else _ARABIC_FONT),
        *([element("b"), element("bCs")] if is_heading else []),
        element("color", val="555555" if key == "source" else "000000"),
        element("sz", val=2 * look.size),
        element("szCs", val=2 * size),
        element("lang", bidi="ur-PK" if is_urdu else "ar-SA"),
    ]
    return style
