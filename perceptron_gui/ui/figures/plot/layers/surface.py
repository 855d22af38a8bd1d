"""The surface that a lift puts the points on: a bowl or a saddle, as a net."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_WIRES, _KNOTS = 11, 21


class Surface(CubeLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.settings.lift != "none"

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        grid = np.meshgrid(np.linspace(-1, 1, _KNOTS), np.linspace(-1, 1, _WIRES))
        along_x = np.stack(grid, axis=-1)
        floor = np.concatenate([along_x, along_x[..., ::-1]])
        wires = cube.over(floor.reshape(-1, 2)).reshape(-1, _KNOTS, 3)
        starts, ends = wires[:, :-1].reshape(-1, 3), wires[:, 1:].reshape(-1, 3)
        inside = (np.abs(starts[:, 2]) <= 1) | (np.abs(ends[:, 2]) <= 1)
        starts, ends = starts[inside], ends[inside]
        pieces = [cube.projected(_cut_at_box(a, b)) for a, b in ((starts, ends), (ends, starts))]
        ink.lines(np.stack(pieces, axis=1).tolist(), faded(ink.theme.good, 0.45), 1)

    def legend(self, scene: Scene, cube: Cube) -> list[Entry]:
        text = "surface that the points are lifted onto"
        return [line_entry(text, faded(scene.theme.good, 0.6), width=1)]


def _cut_at_box(ends: Floats, others: Floats) -> Floats:
    """Those `ends` that lie over the lid or under the floor, drawn back towards the `others`."""
    excess = ends[:, 2] - np.clip(ends[:, 2], -1, 1)
    rise = ends[:, 2] - others[:, 2]
    share = np.divide(excess, rise, out=np.zeros(len(ends)), where=excess != 0)
    return ends + share[:, None] * (others - ends)
