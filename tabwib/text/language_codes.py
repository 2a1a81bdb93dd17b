"""The languages that texts can be in."""

from typing import Literal

Language = Literal["ar", "en", "id"]
