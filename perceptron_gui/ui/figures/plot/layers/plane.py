"""The boundary in the 3-D view, where it cuts the box."""

import numpy as np

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.cube import EDGES, Cube
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes, why_no_line
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import rule_title


class CuttingPlane(CubeLayer):
    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        cuts = []
        for a, b in EDGES:
            score_a, score_b = (corner @ cube.plane[:3] + cube.plane[3] for corner in (a, b))
            if (score_a >= 0) != (score_b >= 0):
                cuts.append(a + (b - a) * score_a / (score_a - score_b))
        if cuts:
            corners = cube.projected(np.array(cuts))
            x, y = (corners - corners.mean(axis=0)).T
            outline = corners[np.argsort(np.arctan2(y, x))].tolist()
            ink.fill([outline], faded(ink.theme.muted, 0.3 * scene.rise))
            ink.lines([outline + outline[:1]], faded(ink.theme.text, scene.rise), 2)

    def legend(self, scene: Scene, cube: Cube) -> list[Entry]:
        settings = scene.problem.settings
        if settings.rule == "classic":
            return []
        return [line_entry(rule_title(settings), scene.theme.text)]

    def notes(self, scene: Scene, cube: Cube) -> list[str]:
        return [why_no_line(scene), *round_trip_notes(scene)]
