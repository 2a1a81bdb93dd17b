"""Markup in a pasted text, blanked so that every other character keeps its place."""

import html
import re
from collections.abc import Callable
from functools import cache

from tabwib.languages.indo_pak import HALF_AND_SPACE, HALF_WORD

Replacement = Callable[[re.Match[str]], str]

# A piece of a text that may hold some, for RE2. Only such texts are searched.
CLUE = rf"<[/!a-zA-Z]|&#?\w+;|\[/|\[\w+$|://|www\.|\\[nrt]|\?\?|~~|PageV|ms\d|@|Copy|{HALF_WORD}"

# It fills a place, and is read as nothing.
_JOINER = "\u200d"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>\]]+))"""
# Translators put words in angle and square brackets too, so an attribute must have a value.
_TAG = rf"(?:<|&lt;)/?([a-z][\w:-]*|[A-Z][A-Z\d]*){_ATTRIBUTES}*\s*/?(?:>|&gt;)"
_HIDDEN = r"<!(?:--[^<>]*|[a-zA-Z][^<>]*)>|<!\[CDATA|<(?:script|style)\b[^<>]*>[^<]*"
_CODE = rf"\[(?:/[a-zA-Z]+|[a-zA-Z]+(?:{_ATTRIBUTES}+|=[^\s\[\]]+))\]"
_LINK = r"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]+"
# Page and milestone marks, and tags such as @QB@.
_OPENITI = r"PageV\w+|\bms\d+\b|@[A-Z]\w*@?"
_BUTTONS = r"Report Error \| Share \| Copy"
_BLOCKS = {"br", "dd", "div", "dt", "hr", "li", "p", "td", "th", "tr", "blockquote"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}


def unmarked(text: str) -> str:
    """Without HTML, bracket codes, links and OpenITI's marks, and with halves of words joined."""
    for closed in set(re.findall(r"\[/([a-zA-Z]+)\]", text)[:100]):
        text = text.replace(f"[{closed}]", " " * (len(closed) + 2))
    for pattern, replace in _rules():
        text = pattern.sub(replace, text)
    return text


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _join(match: re.Match[str]) -> str:
    return _JOINER * len(match[0])


def _tag(match: re.Match[str]) -> str:
    """A block ends a line. Any other tag may colour a part of a word."""
    if match[1].lower() in _BLOCKS:
        return "\n".rjust(len(match[0]))
    sides = (
        match.string[match.start() - 1 : match.start()],
        match.string[match.end() : match.end() + 1],
    )
    within = all(side and (side.isalpha() or "\u064b" <= side <= "\u0652") for side in sides)
    return _join(match) if within else _blank(match)


def _entity(match: re.Match[str]) -> str:
    character = html.unescape(html.unescape(match[0]))
    return character.ljust(len(match[0]), " " if character in ' "\xa0' else _JOINER)


@cache
def _rules() -> list[tuple[re.Pattern[str], Replacement]]:
    rules: list[tuple[str, Replacement]] = [
        (f"{_HIDDEN}|{_CODE}", _blank),
        (_TAG, _tag),
        (r"&(?:amp;)?#?\w{1,8};", _entity),
        (rf"{_LINK}|{_OPENITI}|{_BUTTONS}|\n~~|\\[rt](?![a-z])", _blank),
        # A line feed that was escaped once too often.
        (r"\\n", lambda _: "\n "),
        # A character that was lost from within a word.
        (r"\?(?<=[\u0621-\u06d3]\?)\?(?=[\u0621-\u06d3])", _join),
        (HALF_AND_SPACE, lambda match: match[0][:-1] + _JOINER),
    ]
    return [(re.compile(pattern), replace) for pattern, replace in rules]
