"""The verdict's proof for many classes: weights that get every row right, or rows in conflict."""

from typing import Any

import numpy as np

from perceptron_gui.learning.analysis.verdict import ArgmaxAnalysis, ManyClassAnalysis
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.separability import ArgmaxWeights, Separable
from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.class_regions import ManyClassLayer
from perceptron_gui.ui.figures.plot.layers.proof import Proof
from perceptron_gui.ui.figures.plot.notes import Name, line_names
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

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        analysis = scene.many_class_analysis
        return line_names(
            "a solution", scene.theme.good, _solution(analysis, flat) if analysis else []
        )

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        analysis = scene.many_class_analysis
        if analysis is None:
            return []
        if analysis.separable:
            hidden = "Some weights get every training point right. This view can’t show them."
            return [] if flat.plane.holds_any_line else [hidden]
        if isinstance(analysis, ArgmaxAnalysis):
            return ["No weights get all the large points right."]
        name = class_title(analysis.inseparable[0])
        return [f"Among the large points, no line splits {name} from the rest."]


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
