"""The surface that a lift puts the points on: a bowl or a saddle, as a net."""

import math
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_WIRES, _KNOTS = 11, 21
_ALONG_X = np.stack(np.meshgrid(np.linspace(-1, 1, _KNOTS), np.linspace(-1, 1, _WIRES)), axis=-1)
_FLOOR = np.concatenate([_ALONG_X, _ALONG_X[..., ::-1]]).reshape(-1, 2)  # the net, laid flat


class Surface(CubeLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.settings.lift != "none"

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        lines = [cube.projected(part) for part in _parts(cube.over(_FLOOR).tobytes())]
        ink.lines(lines, faded(ink.theme.muted, 0.35 * scene.rise), 1)


@lru_cache(maxsize=1)
def _parts(knots: bytes) -> list[Floats]:
    """Kept by value: neither a turn of the view nor most steps move the net within the box."""
    wires = np.frombuffer(knots).reshape(-1, _KNOTS, 3)
    return [part for wire in wires for part in _inside_box(wire)]


def _inside_box(wire: Floats) -> list[Floats]:
    """The parts of a wire that lie between the floor and the lid."""
    parts: list[list[list[float]]] = [[]]
    knots = wire.tolist()
    for last, knot in zip([knots[0], *knots], knots, strict=False):
        was_inside, is_inside = abs(last[2]) <= 1, abs(knot[2]) <= 1
        if is_inside and not was_inside:
            parts.append([_crossing(knot, last)])
        if is_inside:
            parts[-1].append(knot)
        elif was_inside:
            parts[-1].append(_crossing(last, knot))
    return [np.array(part) for part in parts if part]


def _crossing(inner: list[float], outer: list[float]) -> list[float]:
    share = (math.copysign(1, outer[2]) - inner[2]) / (outer[2] - inner[2])
    return [start + share * (end - start) for start, end in zip(inner, outer, strict=True)]
