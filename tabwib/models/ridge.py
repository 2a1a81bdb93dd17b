"""Ridge regression for many labels at once, by conjugate gradients on the dual or the primal."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy as np

from tabwib.arrays import Floats

Kernel = Callable[[Floats], Floats]


class Design(Protocol):
    """A matrix X of rows by features."""

    def times(self, coefficients: Floats, /) -> Floats: ...

    def transposed_times(self, by_row: Floats, /) -> Floats: ...

    def diagonal(self, weights: Floats, /) -> Floats:
        """Of Xᵀ W X, or something near it."""


# Labels are independent, so blocks of them share the cores and bound the memory.
BLOCK = 16
# The residual's share of the targets. Solving more exactly changes no validation score.
TOLERANCE = 0.02
# The same for the primal, whose residual is measured after preconditioning.
PRIMAL_TOLERANCE = 0.1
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
        right_side, first = roots * targets[:, columns], inverse * start[:, columns]
        return _conjugate_gradients(system, right_side, first, TOLERANCE)

    return np.asarray(roots * _by_blocks(block_of, targets.shape[1]))


def solve_primal(
    design: Design, targets: Floats, weights: Floats, penalty: float, start: Floats
) -> Floats:
    """As `solve`, but for the coefficients themselves.

    The dual takes more steps the more rows there are. Here the common features, which are the
    cause, can be scaled down (Jacobi preconditioning).
    """
    scale = ((design.diagonal(weights) + np.float32(penalty)) ** -0.5)[:, None]

    def system(block: Floats) -> Floats:
        """S (Xᵀ W X + penalty I) S block. The coefficients are S times its solution."""
        coefficients = scale * block
        image = design.transposed_times(weights[:, None] * design.times(coefficients))
        coefficients *= np.float32(penalty)
        image += coefficients
        return np.multiply(image, scale, out=image)

    def block_of(columns: slice) -> Floats:
        right_side = scale * design.transposed_times(weights[:, None] * targets[:, columns])
        return _conjugate_gradients(system, right_side, start[:, columns] / scale, PRIMAL_TOLERANCE)

    return np.asarray(scale * _by_blocks(block_of, targets.shape[1]))


def _by_blocks(solve_block: Callable[[slice], Floats], labels: int) -> Floats:
    blocks = [slice(i, i + BLOCK) for i in range(0, labels, BLOCK)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, len(blocks))) as pool:
        return np.hstack(list(pool.map(solve_block, blocks)))


def _conjugate_gradients(
    system: Kernel, right_side: Floats, solution: Floats, tolerance: float
) -> Floats:
    """It overwrites both arrays, since in the primal each is as large as the model."""
    enough, residual = tolerance**2 * _dot(right_side, right_side), right_side
    if solution.any():
        residual -= system(solution)
    direction, size = residual.copy(), _dot(residual, residual)
    for _ in range(MOST_STEPS):
        if (size <= enough).all():
            break
        image = system(direction)
        step = _ratio(size, _dot(direction, image))
        residual -= np.multiply(step, image, out=image)
        solution += np.multiply(step, direction, out=image)
        del image
        size, earlier = _dot(residual, residual), size
        direction *= _ratio(size, earlier)
        direction += residual
    return solution


def _dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", first, second))


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.divide(above, below, out=np.zeros_like(above), where=below > 0)
