"""The nearest points of the hulls: solve on a few rows, add the violated ones, repeat."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.in_floats.cloud import Cloud
from perceptron_gui.learning.separability.in_floats.corral import Corral

_POOL_ROWS = 512


def nearest(cloud: Cloud, scale: Floats, check_cancelled: CancelCheck) -> Corral:
    """The shortest gap between the hulls, with the features multiplied by `scale`.

    It stops where rounding allows no more, so the caller must check what it gets.
    """
    corral = Corral(cloud, scale, np.array([rows[0] for rows in cloud.groups]))
    every_row = np.arange(len(cloud.signed))
    pool_size = min(max(_POOL_ROWS, 2 * len(scale)), len(every_row))
    visited: set[int] = set()
    improving = True
    while improving:
        check_cancelled()
        excess = _violations(corral, every_row, cloud.signed)
        if not excess.max() > 0:
            break
        worst = np.argpartition(excess, -pool_size)[-pool_size:]
        improving = _solve_on(np.union1d(worst, corral.rows), corral, visited, check_cancelled)
    corral.polish()
    return corral


def _solve_on(pool: Rows, corral: Corral, visited: set[int], check_cancelled: CancelCheck) -> bool:
    """Admit the pool's most violated row until none is left. False if it got stuck."""
    signed = corral.cloud.signed[pool]
    known = len(visited)
    while True:
        excess = _violations(corral, pool, signed)
        worst = excess.argmax()
        if not excess[worst] > 0:
            return len(visited) > known
        check_cancelled()
        if not corral.admit(int(pool[worst])):
            return False
        state = hash(np.sort(corral.rows).tobytes())
        if state in visited:  # only rounding can lead back to the same rows
            return False
        visited.add(state)


def _violations(corral: Corral, rows: Rows, signed: Floats) -> Floats:
    """How far each row reaches into the gap. `rows` is sorted, and includes the corral's."""
    cloud = corral.cloud
    if (np.abs(corral.gap) <= EPSILON * cloud.extent * corral.scale).all():
        return np.zeros(len(rows))  # the hulls meet
    weights = corral.direction()
    scores = signed @ weights
    held = scores[np.searchsorted(rows, corral.rows)]
    edges = held[: corral.anchor_count] - 2 * EPSILON * (np.abs(weights) @ cloud.extent)
    # A row of the corral lies on the edge, however its score is rounded.
    np.minimum.at(edges, cloud.batch_of[corral.rows], held)
    return edges[cloud.batch_of[rows]] - scores
