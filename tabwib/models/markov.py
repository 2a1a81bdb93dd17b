"""The forward-backward algorithm, for a hidden Markov model whose state seldom changes."""

import numpy as np

from tabwib.arrays import Floats

# A step costs NumPy the same for one row as for many, so the rows are cut into lanes that advance
# together. Each lane starts early, by enough rows to forget where it started.
_LANE, _RUN_UP = 256, 192


def posteriors(likelihoods: Floats, switch_rate: float, start: Floats) -> Floats:
    """Each row's probability of each state, given all the rows.

    From one row to the next the state stays, or at `switch_rate` is drawn afresh from `start`.
    """
    # Such a chain is the same in both directions, so the backward pass is a forward one.
    joint = _filtered(likelihoods, switch_rate, start) * likelihoods
    joint *= _filtered(likelihoods[::-1], switch_rate, start)[::-1]
    joint /= start
    joint /= joint.sum(axis=1, keepdims=True)
    return joint


def _filtered(likelihoods: Floats, switch_rate: float, start: Floats) -> Floats:
    """Each row's probability of each state, given the rows before it."""
    size, states = likelihoods.shape
    lanes = -(-size // _LANE)
    padded = np.ones((_RUN_UP + lanes * _LANE, states), np.float32)
    padded[_RUN_UP : _RUN_UP + size] = likelihoods
    found = np.empty((lanes, _LANE, states), np.float32)
    belief = np.tile(start, (lanes, 1)).astype(np.float32)
    afresh, ones = switch_rate * belief[0], np.ones(states, np.float32)
    for step in range(_RUN_UP + _LANE):
        if step >= _RUN_UP:
            found[:, step - _RUN_UP] = belief
        belief *= padded[step::_LANE][:lanes]
        belief *= ((1 - switch_rate) / (belief @ ones))[:, None]
        belief += afresh
    return found.reshape(-1, states)[:size]
