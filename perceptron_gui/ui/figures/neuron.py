"""The perceptron as a neuron: inputs, weights, sum and output for one point."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import CENTRE, RIGHT, Ink, Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.equations import symbols
from perceptron_gui.wording.numbers import number

_MOST_INPUTS = 8
_TYPE = 13
_LEAST_GAP = 26
_STACKED_GAP = 32  # in less, an input's name stands beside its value


class _Signal(NamedTuple):
    """What passes through the neuron. None is not known, or held back."""

    weights: list[float]
    inputs: list[float] | None
    score: float | None
    about: str


class Neuron(Figure):
    name = "neuron"
    title = "Neuron"
    menu_text = "&Neuron diagram"

    def description(self, scene: Scene) -> str:
        about = _signal(scene).about
        return f"{about} In scaled units." if scene.problem.units.scaler else about

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        box, signal = rect.adjusted(8, 8, -8, -8), _signal(scene)
        height = ink.paragraph(box, self.description(scene), _TYPE, ink.theme.muted)
        two_lines = ink.measure("\n", _TYPE, box.width()).height()
        box.setTop(box.top() + max(height, two_lines) + 6)  # it stays put as the words change
        hub = box.right() - 96, box.center().y() - 8
        _draw_inputs(ink, scene.problem, signal, box, hub)
        _draw_output(ink, scene.frame.problem, signal.score, box, hub)
        rows = min(scene.problem.width, _MOST_INPUTS) + 1
        self.least_height = box.top() - rect.top() + rows * _LEAST_GAP + 38


def _signal(scene: Scene) -> _Signal:
    frame, point = scene.frame, scene.query
    visit = scene.question or frame.visit
    if point is not None and (scene.view.unit == "epoch" or not visit or scene.querying):
        inputs = replace(scene.problem.units, places=0).encode(point)[0].tolist()
        score = float(frame.reported.scores(point)[0])
        about = "The query point, under the reported weights."
        return _Signal(frame.reported.trained.tolist(), inputs, score, about)
    if visit:
        row = f"Row {visit.row + 1:,} ({sign_of(visit.label)})"
        return _Signal(
            visit.before.trained.tolist(),
            visit.x.tolist(),
            None if scene.question else visit.score,
            f"{row}, with the weights from before this visit.",
        )
    about = "Take a step, or place a query point."
    return _Signal(frame.working.trained.tolist(), None, None, about)


def _draw_inputs(ink: Ink, problem: Problem, signal: _Signal, box: QRectF, hub: Point) -> None:
    theme, names = ink.theme, symbols(problem)
    if signal.inputs is None:
        values = ["" for _ in names[:_MOST_INPUTS]]
    else:
        values = [number(x, 4) for x in signal.inputs[:_MOST_INPUTS]]
    rows = list(zip(names, values, signal.weights, strict=False))
    if problem.units.bias:
        rows.append(("bias", "1", signal.weights[-1]))
    gap = min(84, (box.height() - 30) / len(rows))
    start = box.left() + 74
    largest = max(abs(weight) for _, _, weight in rows) or 1
    for index, (name, value, weight) in enumerate(rows):
        y = hub[1] + gap * (index - (len(rows) - 1) / 2)
        colour = theme.of(1 if weight > 0 else -1) if weight else theme.muted
        ink.lines([[(start, y), (start + 86, y), hub]], colour, 1 + 4 * abs(weight) / largest)
        ink.circle((start, y), 6, theme.text, 2, theme.paper)
        if gap < _STACKED_GAP:
            name_at, value_at = (box.left() + 16, y), (start - 10, y)
        else:
            name_at, value_at = (start - 12, y - 8), (start - 12, y + 9)
        ink.text(name_at, name, ink.fitted([name], 13, 60), theme.muted, RIGHT)
        ink.text(value_at, value, ink.fitted([value], 14, 60), None, RIGHT)
        text = f"× {number(weight, 4)}"
        ink.text((start + 10, y - 12), text, ink.fitted([text], 14, 84), colour)
    if (hidden := len(names) - _MOST_INPUTS) > 0:
        ink.text(
            (box.left() + 8, box.bottom() - 12), f"and {hidden:,} more inputs", 12, theme.muted
        )


def _draw_output(ink: Ink, problem: Problem, score: float | None, box: QRectF, hub: Point) -> None:
    theme, middle = ink.theme, hub[1]
    output = box.right() - 28, middle
    if score is None:
        colour, answer, sum_text = theme.muted, "?", "z = ?"
    else:
        sign = int(problem.form.classes(np.array(score)))
        colour, answer, sum_text = theme.of(sign), sign_of(sign), f"z = {number(score)}"
    ink.arrow(hub, (output[0] - 21, middle), theme.text, 2)
    ink.circle(hub, 22, theme.text, 2, theme.panel)
    ink.text(hub, "Σ", 22, None, CENTRE)
    ink.circle(output, 20, None, fill=colour)
    ink.text(output, answer, 16, theme.paper, CENTRE, bold=True)
    ink.text((output[0], middle - 34), "sign", 13, theme.muted, CENTRE)
    size = ink.fitted([sum_text], 15, 104, bold=True)
    ink.text((box.right() - 6, middle + 40), sum_text, size, None, RIGHT, bold=True)
