"""The ways in which a book can be cut into its hadith."""

from typing import Literal

Layout = Literal["numbers", "headings", "blank-lines", "paragraphs", "lines"]
