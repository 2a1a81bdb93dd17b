"""What a cached thing was made with. When this changes, the thing is built again."""

import zlib
from functools import cache
from pathlib import Path

from tabwib.store import FORMAT
from tabwib.version import __version__

PACKAGE = Path(__file__).parents[2]
# The pins, the text path and the learner. A version number alone would miss an install from git.
INGREDIENTS = (
    "arrays.py",
    "corpora/*.*",
    "text/*.*",
    "splits/*.py",
    "features/*.py",
    "models/*.py",
    "classifier/books.py",
    "classifier/builtin/*.py",
    "classifier/nearest.py",
    "classifier/subject.py",
    "classifier/builtin/unrelated/*.txt",
)


def recipe(*settings: object) -> str:
    """Describe the settings, and the code and pins that turn sources into models."""
    return f"tabwib {__version__}, format {FORMAT}, code {_code():08x}, settings {settings!r}"


@cache
def _code() -> int:
    paths = (path for pattern in INGREDIENTS for path in sorted(PACKAGE.glob(pattern)))
    return zlib.crc32(b"".join(path.read_bytes() for path in paths))
