"""The verdict's proof for many classes: weights that get every row right, or rows in conflict."""

from typing import Any

import numpy as np

from perceptron_gui.learning.analysis.verdict import ArgmaxAnalysis, ManyClassAnalysis
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.separability import ArgmaxWeights, Separable
from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.class_regions import ManyClassLayer
from perceptron_gui.ui.figures.plot.layers.proof import Proof, draw_triangle
from perceptron_gui.ui.figures.plot.legend import Entry, badge_entry, line_entry
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import class_title


class ClassProof(ManyClassLayer):
    switch = Proof.switch

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [Separability(scene.problem)]

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if analysis := scene.many_class_analysis:
            ink.lines(_solution(analysis, flat), ink.theme.good, 2, DASHED)
            problem = analysis.problem
            for at in flat.place(problem.points[problem.dataset_rows(_witness(analysis))]).tolist():
                draw_triangle(ink, at, 2 * flat.radius + 8)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        analysis = scene.many_class_analysis
        solved = analysis and _solution(analysis, flat)
        return [
            badge_entry("in conflict", draw_triangle).only_if(analysis and not analysis.separable),
            line_entry("a solution", scene.theme.good, DASHED).only_if(solved),
        ]

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        analysis = scene.many_class_analysis
        if analysis is None:
            return []
        if analysis.separable:
            hidden = "Some weights get every training point right. This view can’t show them."
            return [] if flat.plane.holds_any_line else [hidden]
        if isinstance(analysis, ArgmaxAnalysis):
            return ["No weights get all the marked points right."]
        name = class_title(analysis.inseparable[0])
        return [f"Among the marked points, no line splits {name} from the rest."]


def _solution(analysis: ManyClassAnalysis, flat: Flat) -> Outlines:
    """The borders of weights that work, or the line of each class that has one."""
    if not flat.plane.holds_any_line:
        return []
    if isinstance(analysis, ArgmaxAnalysis):
        if not isinstance(verdict := analysis.verdict, ArgmaxWeights):
            return []
        return regions_of(flat, np.column_stack([verdict.weights, verdict.bias])).borders()
    lines: list[Floats] = [
        np.append(own.weights, own.bias) for own in analysis.verdicts if isinstance(own, Separable)
    ]
    return [piece for line in lines for piece in flat.trace(line)]


def _witness(analysis: ManyClassAnalysis) -> Rows:
    """Training rows. For one against the rest, those of the first class that has no line."""
    verdicts = [analysis.verdict] if isinstance(analysis, ArgmaxAnalysis) else analysis.verdicts
    for verdict in verdicts:
        if not isinstance(verdict, ArgmaxWeights | Separable):
            return np.unique(verdict.rows)
    return np.arange(0)
