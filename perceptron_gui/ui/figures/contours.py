"""Lines of equal loss in weight space."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.loss import losses
from perceptron_gui.ui.figures.needs import Need

_NODES = 57  # along each side of the grid
_LEVELS = 7


@dataclass(frozen=True)
class LossContours(Need[list[Floats]]):
    """The segments of each level, lowest first, as the first two weights range within ±`reach`.

    The other weights are `held`.
    """

    reach: float
    held: tuple[float, ...]

    def compute(self, progress: Progress) -> list[Floats]:
        steps = np.linspace(-self.reach, self.reach, _NODES)
        grid = np.stack(np.meshgrid(steps, steps), axis=-1)
        loss, held = np.empty((_NODES, _NODES)), np.tile(self.held, (_NODES, 1))
        for index, pairs in enumerate(grid):
            progress(index / _NODES)
            loss[index] = losses(self.problem, np.hstack([pairs, held]), np.ones(_NODES))
        if not np.isfinite(loss).all():
            return []
        # Squares, so that the rings of a bowl are evenly spaced.
        shares = np.linspace(0, 1, _LEVELS + 1)[1:] ** 2
        levels = loss.min() + shares * (np.median(loss) - loss.min())
        return [_crossings(grid, loss - level) for level in levels]

    def stands_in_for(self, other: Need[Any]) -> bool:
        """In play, the contours of a moment ago are better than a flicker."""
        return isinstance(other, LossContours) and replace(self, held=other.held) == other


def _crossings(grid: Floats, heights: Floats) -> Floats:
    """Where the surface passes 0: a segment for each triangle of the grid that it crosses."""
    nodes = np.dstack([grid, heights])
    a, b, c, d = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, :-1], nodes[1:, 1:]
    corners = np.stack([a, b, c, b, c, d], axis=2).reshape(-1, 3, 3)
    following = np.roll(corners, 1, axis=1)
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)  # two sides, or none
    start, end = corners[crossed], following[crossed]
    share = start[:, 2:] / (start[:, 2:] - end[:, 2:])
    return (start + share * (end - start))[:, :2].reshape(-1, 2, 2)
