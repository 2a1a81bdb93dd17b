import numpy as np
import pytest
from scipy.sparse import csc_array

from tabwib.models import lexicon
from tabwib.models.lexicon import Weights


@pytest.mark.parametrize("at_once", [1, 7, 1000])
def test_adding_up_equals_a_dense_product_in_any_batch(monkeypatch, at_once):
    monkeypatch.setattr(lexicon, "_ROWS_AT_ONCE", at_once)
    random = np.random.default_rng(0)
    keys, known = np.arange(60, dtype=np.uint64), random.random(60) < 0.7
    rows = random.normal(size=(60, 3)) * known[:, None]
    weights = Weights.rounded(keys[known], rows[known])
    counts = (random.random((8, 60)) * (random.random((8, 60)) < 0.4)).astype(np.float32)

    sums = weights.add_up(keys, csc_array(counts))
    np.testing.assert_allclose(sums, counts @ rows, atol=1e-3)
    for own, expected in zip(counts, sums, strict=True):
        alone = weights.add_up(keys[own > 0], csc_array(own[None, own > 0]))
        assert alone[0].tolist() == expected.tolist()
