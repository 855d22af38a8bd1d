"""Lines of equal loss in weight space."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.ink import Polyline
from perceptron_gui.ui.figures.plot.terrain import Terrain

_NODES = 57  # along each side of the grid
_LEVELS = 7


@dataclass(frozen=True)
class LossContours(BackgroundResult[list[Floats]]):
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
            loss[index] = self.problem.losses(np.hstack([pairs, held]), np.ones(_NODES))
        if not np.isfinite(loss).all():
            return []
        # Squares, so that the rings of a bowl are evenly spaced.
        shares = np.linspace(0, 1, _LEVELS + 1)[1:] ** 2
        levels = loss.min() + shares * (np.median(loss) - loss.min())
        terrain = Terrain(steps, steps, loss)
        return [_segments(terrain.lines(level)) for level in levels]

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """In play, the contours of a moment ago are better than a flicker."""
        return isinstance(other, LossContours) and replace(self, held=other.held) == other


def _segments(lines: list[Polyline]) -> Floats:
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    return np.concatenate([np.empty((0, 2, 2)), *pairs])
