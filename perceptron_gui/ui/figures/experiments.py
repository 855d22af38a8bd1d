"""The experiments: many runs at once, each shown as a sentence above its charts."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.experiments import (
    MOST_POINTS_PER_WEIGHT,
    TRIALS,
    LearningCurve,
    Shuffles,
    Sweep,
    cover_share,
    first_shuffles,
    learning_curve,
    measured_shares,
    sweep_margin,
)
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import (
    LIFE_SIZE,
    Axis,
    Chart,
    Scale,
    Series,
    powers_around,
)
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, draw_title
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.generalisation import curve_summary
from perceptron_gui.wording.numbers import counted

Value = TypeVar("Value")
_GAP = 6
_WIDE = 440  # from here on, a slide's charts stand side by side. In less, it shows the first.
_CHART_ROOM = 40  # beyond the least that a chart can be drawn in


@dataclass(frozen=True)
class OnOwnPoints(BackgroundResult[Value]):
    """An experiment that generates its points, and so is not run again when the problem changes."""

    problem: Problem = field(compare=False)


class Experiment(Figure):
    """An experiment is a background result, so it runs as soon as it is shown or exported."""

    requirement = "Needs the perceptron and one line"

    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_one_line_perceptron

    @abstractmethod
    def charts(self, scene: Scene) -> list[Chart]:
        """There are none until the result is known."""

    def summary(self, scene: Scene) -> str:
        """The line above the charts."""
        return self.description(scene)

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        with painter.enlarged(rect, *LIFE_SIZE) as whole:
            box = whole.adjusted(8, 6, -8, -4)
            charts = self.charts(scene)
            draw_title(painter, self.summary(scene) if charts else self.description(scene), box)
            if scene.standalone and box.width() < _WIDE:
                charts = charts[:1]
            columns, rows = (len(charts), 1) if scene.standalone else (1, len(charts))
            for index, chart in enumerate(charts):
                width, height = (box.width() + _GAP) / columns, box.height() / rows
                left, top = (
                    box.left() + index % columns * width,
                    box.top() + index // columns * height,
                )
                chart.draw(painter, QRectF(left, top + _GAP, width - _GAP, height - _GAP))
            tallest = max((chart.least_height for chart in charts), default=0)
            self.least_height = box.top() + rows * (_GAP + tallest + _CHART_ROOM)


_MOST_BARS = 20


class FirstShuffles(BackgroundResult[Shuffles]):
    waits_for_a_pause = True

    def compute(self, progress: Progress) -> Shuffles:
        return first_shuffles(self.problem, progress)


def shuffles_of(scene: Scene) -> Shuffles | None:
    """Those that were asked for, or else those that ran by themselves."""
    return scene.lesson.shuffles or scene.results.get(FirstShuffles(scene.problem))


class ShuffledRuns(Experiment):
    name = "shuffles"
    title = "Updates over the shuffles"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if scene.lesson.shuffles or not len(scene.problem.train) or not self.applies(scene):
            return []
        return [FirstShuffles(scene.problem)]

    def description(self, scene: Scene) -> str:
        if not len(scene.problem.train):
            return "Place some points, to train on them in many orders."
        result = shuffles_of(scene)
        if result is None:
            return "Training on these points in many orders…"
        start = ", from the line before the last edit" if scene.problem.warm_start else ""
        runs, low, high = len(result.updates), result.updates.min(), result.updates.max()
        if runs == 1:
            outcome = "converged after" if result.converged else "had not converged after"
            return f"In one shuffled order{start}, the run {outcome} {counted(low, 'update')}."
        spread = f"Updates: {low:,} to {high:,}, median {np.median(result.updates):,.10g}."
        if low == high:
            spread = f"Each took {counted(low, 'update')}."
        return f"In shuffled orders{start}, {result.converged} of {runs} converged. {spread}"

    def charts(self, scene: Scene) -> list[Chart]:
        result = shuffles_of(scene)
        if result is None:
            return []
        low, high = int(result.updates.min()), int(result.updates.max())
        size = (high - low) // _MOST_BARS + 1
        runs = np.bincount((result.updates - low) // size).astype(float)
        middles = low + (size - 1) / 2 + size * np.arange(len(runs), dtype=float)
        bars = Series("", middles, runs, scene.theme.muted, LegendSymbol.PATCH, size)
        along_x = Axis(max(low - size, -0.5), middles[-1] + size)
        return [Chart([bars], along_x, Axis(0, runs.max()), "runs, by the updates that they took")]


class SweptMargins(OnOwnPoints[Sweep]):
    def compute(self, progress: Progress) -> Sweep:
        return sweep_margin(progress)


def _sweep_of(scene: Scene) -> Sweep | None:
    return scene.lesson.sweep or scene.results.get(SweptMargins(scene.problem))


class MarginSweep(Experiment):
    name = "sweep"
    title = "Updates by margin"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [] if scene.lesson.sweep else [SweptMargins(scene.problem)]

    def description(self, scene: Scene) -> str:
        if _sweep_of(scene) is None:
            return "Training on generated points with ever narrower gaps…"
        return "On generated points, each run stays under its bound."

    def charts(self, scene: Scene) -> list[Chart]:
        sweep, theme = _sweep_of(scene), scene.theme
        if sweep is None:
            return []
        series = [
            Series(
                "updates", sweep.margins, sweep.updates, theme.accent, LegendSymbol.DOT, named_at=0
            ),
            Series(
                "bound (R/γ)²",
                sweep.margins,
                sweep.bounds,
                theme.muted,
                LegendSymbol.TRIANGLE,
                named_at=0.3,
            ),
        ]
        along_y = powers_around(np.append(sweep.updates, sweep.bounds))
        along_x = Axis(powers_around(sweep.margins).low, sweep.margins.max(), Scale.LOGARITHMIC)
        return [Chart(series, along_x, along_y, "margin (logarithmic axes)")]


_COUNTS = (5, 10, 20, 50, 100)


class FirstCurve(OnOwnPoints[LearningCurve]):
    """The first few of the runs, to show until all are done."""

    def compute(self, progress: Progress) -> LearningCurve:
        return learning_curve(_COUNTS, 10, progress)


class WholeCurve(OnOwnPoints[LearningCurve]):
    def compute(self, progress: Progress) -> LearningCurve:
        return learning_curve(_COUNTS, 100, progress)


def _curve_of(scene: Scene) -> LearningCurve | None:
    results = scene.results
    return results.get(WholeCurve(scene.problem)) or results.get(FirstCurve(scene.problem))


class Generalisation(Experiment):
    name = "generalisation"
    title = "True error by number of points"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [FirstCurve(scene.problem), WholeCurve(scene.problem)]

    def description(self, scene: Scene) -> str:
        curve = _curve_of(scene)
        return curve_summary(curve) if curve else "Training on the points of random targets…"

    def summary(self, scene: Scene) -> str:
        curve = _curve_of(scene)
        return f"Means over {curve.runs} random targets" if curve else ""

    def charts(self, scene: Scene) -> list[Chart]:
        curve, theme = _curve_of(scene), scene.theme
        if curve is None:
            return []
        counts, true_errors = curve.counts, 100 * curve.true_errors
        errors = [
            Series("true error, %", counts, true_errors, theme.accent, named_at=0.4),
            Series(
                "training error, %",
                counts,
                100 * curve.training_errors,
                theme.muted,
                LegendSymbol.DASHES,
                named_at=0.2 if scene.standalone else None,
            ),
        ]
        updates = Series("updates", counts, curve.updates, theme.text, named_at=0.6)
        along_x = Axis(0, counts[-1])
        return [
            Chart(
                errors,
                along_x,
                Axis(0, true_errors.max(), Scale.FRACTIONAL),
                "points" if scene.standalone else "",
            ),
            Chart([updates], along_x, Axis(0, curve.updates.max()), "points"),
        ]


_DIMENSIONS = 3, 15  # the first is a line in the plane
_MARKS = LegendSymbol.DOT, LegendSymbol.TRIANGLE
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

    def summary(self, scene: Scene) -> str:
        return "The separable share: measured (marks), and by Cover’s formula (lines)"

    def charts(self, scene: Scene) -> list[Chart]:
        measured = scene.results.get(MeasuredShares(scene.problem))
        if measured is None:
            return []
        series, colours = [], (scene.theme.muted, scene.theme.accent)
        for d, shares, mark, colour in zip(_DIMENSIONS, measured, _MARKS, colours, strict=True):
            points = np.arange(1, len(shares) + 1)
            formula = np.array([cover_share(count, d) for count in points.tolist()])
            marked = points % max(1, len(points) // _MOST_MARKS) == 0
            series += [
                Series("", points[marked] / d, shares[marked], colour, mark),
                Series(
                    f"d = {d}",
                    points / d,
                    formula,
                    colour,
                    named_at=0.72 if mark is LegendSymbol.DOT else 0.4,
                ),
            ]
        along_x, along_y = Axis(0, MOST_POINTS_PER_WEIGHT), Axis(0, 1, Scale.FRACTIONAL)
        return [Chart(series, along_x, along_y, "points for each weight, N/d")]


_LISTED: list[type[Experiment]] = [
    ShuffledRuns,
    MarginSweep,
    Generalisation,
    CoverShares,
]
EXPERIMENTS = {kind.name: kind for kind in _LISTED}


def chosen_experiment(view: View) -> str:
    """The first one, where a lesson names one that this version lacks."""
    return view.experiment if view.experiment in EXPERIMENTS else _LISTED[0].name
