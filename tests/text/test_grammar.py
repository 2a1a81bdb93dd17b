import numpy as np
import pytest

from tabwib.text.chain import in_matn
from tabwib.text.grammar import FEW_TEXTS
from tabwib.text.texts import Texts


@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_small_batch_is_cut_as_a_large_one_is(hadith, language):
    tokens = Texts(hadith[f"text_{language}"].to_pylist()[::16]).tokens
    batches = np.array_split(np.arange(len(tokens)), len(tokens) // FEW_TEXTS + 1)
    in_parts = np.concatenate([in_matn(tokens.take(rows), language) for rows in batches])
    assert len(batches) > 1
    assert not in_parts.all()
    assert np.array_equal(in_parts, in_matn(tokens, language))
