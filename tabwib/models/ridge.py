"""Ridge regression for many labels at once, by conjugate gradients on the dual problem."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tabwib.arrays import Floats

Kernel = Callable[[Floats], Floats]

# Labels are independent, so blocks of them share the cores and bound the memory.
BLOCK = 16
# The residual's share of the targets. Solving more exactly changes no validation score.
TOLERANCE = 0.02
MOST_STEPS = 60


def solve(
    kernel: Kernel, targets: Floats, weights: Floats, penalty: float, start: Floats
) -> Floats:
    """The `duals` for which `kernel(duals)` best fits `targets`, sought from `start`.

    A row of weight 0 is left out, and then `kernel(duals)` is a held-out score for it.
    """
    roots = np.sqrt(weights, dtype=np.float32)[:, None]
    inverse = np.divide(1, roots, out=np.zeros_like(roots), where=roots > 0)

    def system(block: Floats) -> Floats:
        """(√W K √W + penalty I) block, which is symmetric. The duals are √W times its solution."""
        return np.asarray(roots * kernel(roots * block) + np.float32(penalty) * block)

    def block_of(columns: slice) -> Floats:
        return _conjugate_gradients(
            system, roots * targets[:, columns], inverse * start[:, columns]
        )

    blocks = [slice(i, i + BLOCK) for i in range(0, targets.shape[1], BLOCK)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, len(blocks))) as pool:
        return np.asarray(roots * np.hstack(list(pool.map(block_of, blocks))))


def _conjugate_gradients(system: Kernel, right_side: Floats, solution: Floats) -> Floats:
    residual = right_side - system(solution) if solution.any() else right_side.copy()
    direction, size = residual.copy(), _dot(residual, residual)
    enough = TOLERANCE**2 * _dot(right_side, right_side)
    for _ in range(MOST_STEPS):
        if (size <= enough).all():
            break
        image = system(direction)
        step = _ratio(size, _dot(direction, image))
        solution += step * direction
        residual -= step * image
        size, earlier = _dot(residual, residual), size
        direction = residual + _ratio(size, earlier) * direction
    return solution


def _dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", first, second))


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.divide(above, below, out=np.zeros_like(above), where=below > 0)
