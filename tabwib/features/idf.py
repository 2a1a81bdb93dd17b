"""The IDF of a large corpus, for a model whose own few texts cannot tell a rare word."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Floats, Keys
from tabwib.features.keys import find
from tabwib.store import Saved


@dataclass(frozen=True, eq=False)
class Idf(Saved):
    keys: Keys
    values: Floats
    """Of each of `keys`, and last of any other."""

    def of(self, keys: Keys) -> Floats:
        places, found = find(keys, self.keys)
        return np.asarray(self.values[np.where(found, places, -1)])
