"""The separable share of random labellings against N/d, beside Cover's formula."""

from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.experiments import (
    MOST_POINTS_PER_WEIGHT,
    TRIALS,
    cover_share,
    measured_shares,
)
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import Axis, Chart, Scale, Series
from perceptron_gui.ui.figures.drawing.key import Mark
from perceptron_gui.ui.figures.experiments.experiment import Experiment, OnOwnPoints
from perceptron_gui.ui.figures.scene import Scene

_DIMENSIONS = 3, 15  # the first is a line in the plane
_MARKS = Mark.DOT, Mark.TRIANGLE
_MOST_MARKS = 20


class MeasuredShares(OnOwnPoints[list[Floats]]):
    def compute(self, progress: Progress) -> list[Floats]:
        return [
            measured_shares(dimensions, part_of(progress, done, len(_DIMENSIONS)))
            for done, dimensions in enumerate(_DIMENSIONS)
        ]


class CoverShares(Experiment):
    name = "cover"
    title = "Separable share of random labellings"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [MeasuredShares(scene.problem)]

    def description(self, scene: Scene) -> str:
        if scene.results.get(MeasuredShares(scene.problem)) is None:
            return "Labelling random points at random…"
        return (
            f"The separable share of {TRIALS} random labellings of N random points, for d weights "
            "with the bias. Cover’s formula gives one half at N = 2d."
        )

    def charts(self, scene: Scene) -> list[Chart]:
        measured = scene.results.get(MeasuredShares(scene.problem))
        if measured is None:
            return []
        series, colours = [], (scene.theme.accent, scene.theme.good)
        for d, shares, mark, colour in zip(_DIMENSIONS, measured, _MARKS, colours, strict=True):
            points = np.arange(1, len(shares) + 1)
            formula = np.array([cover_share(count, d) for count in points.tolist()])
            marked = points % max(1, len(points) // _MOST_MARKS) == 0
            series += [
                Series(f"measured, d = {d}", points[marked] / d, shares[marked], colour, mark),
                Series(f"formula, d = {d}", points / d, formula, colour),
            ]
        across, up = Axis(0, MOST_POINTS_PER_WEIGHT), Axis(0, 1, Scale.FRACTIONAL)
        return [Chart(series, across, up, "points for each weight, N/d")]
