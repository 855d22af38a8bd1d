"""The boundary in the 3-D view, where it cuts the box."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.cube import EDGES, Cube
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes, why_no_line
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry, arrow_entry
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import sign_of
from perceptron_gui.wording.outcomes import boundary_title

_ARROW = 0.45  # in the box, whose edges are 2 long


class CuttingPlane(CubeLayer):
    """It has the colour of the class on the side that is seen, and an arrow into the +1 side."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        cuts = _cuts(cube)
        if not len(cuts):
            return
        corners = cube.projected(cuts)
        x, y = (corners - corners.mean(axis=0)).T
        outline = corners[np.argsort(np.arctan2(y, x))].tolist()
        edge = faded(ink.theme.text, scene.rise)
        ink.fill([outline], faded(ink.theme.of(cube.side_seen), 0.22 * scene.rise))
        ink.outline(outline, edge, 2)
        # At a corner, where it is clear of the points and can be seen from either side.
        start = cuts[np.argmax(x)]
        foot, tip = cube.projected(np.array([start, start + _ARROW * cube.normal])).tolist()
        if math.dist(foot, tip) > 10:
            draw_side_arrow(ink, (foot, tip), "+1", edge)

    def legend(self, scene: Scene, cube: Cube) -> list[Entry]:
        theme, name = scene.theme, boundary_title(scene.problem.settings)
        look = faded(theme.of(cube.side_seen), 0.22), theme.text
        entries = [
            area_entry(f"{name}, seen from its {sign_of(cube.side_seen)} side", look),
            arrow_entry("to +1", theme.text, 2.5),
        ]
        in_view = len(_cuts(cube))
        return [entry.only_if(in_view) for entry in entries]

    def notes(self, scene: Scene, cube: Cube) -> list[str]:
        return [] if scene.no_line_yet else [why_no_line(scene), *round_trip_notes(scene)]


def _cuts(cube: Cube) -> Floats:
    """Where the plane meets the edges of the box."""
    cuts = []
    for a, b in EDGES:
        score_a, score_b = (corner @ cube.plane[:3] + cube.plane[3] for corner in (a, b))
        if (score_a >= 0) != (score_b >= 0):
            cuts.append(a + (b - a) * score_a / (score_a - score_b))
    return np.array(cuts)
