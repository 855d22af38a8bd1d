"""The boundary in the 3-D view, where it cuts the box."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink, Polyline
from perceptron_gui.ui.figures.plot.cube import EDGES, Cube
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes, why_no_line
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_ARROW = 0.45  # in the box, whose edges are 2 long


class CuttingPlane(CubeLayer):
    """It has the colour of the class on the side that is seen, and an arrow into the +1 side."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        if before := _outline_before(scene, cube):
            ink.lines(before, faded(ink.theme.muted, scene.rise), 1.5, DASHED)
        cuts = _cuts(cube, cube.plane)
        if not len(cuts):
            return
        corners = cube.projected(cuts)
        outline = corners.tolist()
        edge = faded(ink.theme.text, scene.rise)
        ink.fill([outline], faded(ink.theme.of(cube.side_seen), 0.22 * scene.rise))
        ink.outline(outline, edge, 2)
        # At a corner, where it is clear of the points and can be seen from either side.
        start = cuts[corners[:, 0].argmax()]
        foot, tip = cube.projected(np.array([start, start + _ARROW * cube.normal])).tolist()
        if math.dist(foot, tip) > 10:
            draw_side_arrow(ink, (foot, tip), "+1", edge)

    def names(self, scene: Scene, cube: Cube) -> list[Name]:
        return line_names("before", scene.theme.muted, _outline_before(scene, cube))

    def notes(self, scene: Scene, cube: Cube) -> list[str]:
        return [] if scene.no_line_yet else [why_no_line(scene), *round_trip_notes(scene)]


def _outline_before(scene: Scene, cube: Cube) -> list[Polyline]:
    """With several added features, the height itself depends on the weights, so there is none."""
    if scene.before is None or scene.problem.feature_count > 3:
        return []
    cuts = _cuts(cube, cube.plane_of(scene.before.weights))
    return [cube.projected(np.vstack([cuts, cuts[:1]]))] if len(cuts) else []


def _cuts(cube: Cube, plane: Floats) -> Floats:
    """Where a plane meets the edges of the box, in order around it."""
    cuts = []
    for a, b in EDGES:
        score_a, score_b = (corner @ plane[:3] + plane[3] for corner in (a, b))
        if (score_a >= 0) != (score_b >= 0):
            cuts.append(a + (b - a) * score_a / (score_a - score_b))
    corners = np.reshape(cuts, (-1, 3))
    x, y = cube.projected(corners).T
    return corners[np.argsort(np.arctan2(y - y.mean(), x - x.mean()))] if cuts else corners
