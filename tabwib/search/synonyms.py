"""The words that another translator might have used for a row.

They are learnt from the corpus: the usual translations of the row's Arabic stems, the stems that
stand in for its own in other translations of one report, and those of its other narrations.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

# One stem leads to another only if they go together this much (Dice's coefficient), and this many
# times more than by chance.
LEAST_DICE, LEAST_LIFT = 0.04, 5
MOST_LEADS = 8
LEARNT, NARRATIONS = 0.7, 0.5
WEAKEST = 0.05


def implied_stems(
    own: csr_array, arabic: csr_array, narrations: csr_array, retellings: csr_array
) -> csr_array:
    """For each row, how strongly each stem is implied: 1 is as if it stood there once.

    `own` and `arabic` mark each row's stems. `narrations` marks the rows that are nearly the same,
    and `retellings` all that tell the same report.
    """
    first, second = (own[rows] for rows in retellings.nonzero())
    shared = first.multiply(second)
    learnt = arabic @ _leads(arabic, own) + own @ _leads(first - shared, second - shared)
    # The root lifts a stem that is only the second choice of most translators.
    learnt = _pruned(LEARNT * learnt).minimum(1).sqrt()
    shares = diags_array(NARRATIONS / narrations.sum(axis=1).clip(1)) @ narrations
    return _pruned(learnt + shares @ own)


def _leads(given: csr_array, then: csr_array) -> csr_array:
    """The chance that a row with a stem of `given` has each of its likeliest stems of `then`."""
    together = (given.T @ then).tocoo()
    both, first, second = together.data, given.sum(0)[together.row], then.sum(0)[together.col]
    kept = (both > 1) & (2 * both >= LEAST_DICE * (first + second))
    kept &= both * given.shape[0] > LEAST_LIFT * first * second
    rows, columns = together.row[kept], together.col[kept]
    chances = (both[kept] - 1) / (first[kept] + 2)
    order = np.lexsort((-chances, rows))
    rank = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
    best = order[rank < MOST_LEADS]
    return csr_array((chances[best], (rows[best], columns[best])), together.shape)


def _pruned(strengths: csr_array) -> csr_array:
    pruned = csr_array(strengths, dtype=np.float32)
    pruned.data[pruned.data < WEAKEST] = 0
    pruned.eliminate_zeros()
    return pruned
