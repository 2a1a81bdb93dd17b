import re
from pathlib import Path
from typing import get_args

import pytest

import tabwib
from tabwib.reasons import REASONS, Reason


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_commands_and_the_page_word_every_reason(language):
    script = Path(tabwib.__file__).parent / f"web/static/scripts/wording/{language}.js"
    table = script.read_text("utf-8").partition("reasons: {")[2].partition("}")[0]
    assert re.findall(r"^ +(\w+):", table, re.MULTILINE) == [*REASONS] == [*get_args(Reason)]
