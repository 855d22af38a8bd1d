"""The line that the user drags by two handles, or sets by its weights."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.analysis.verdict import moved_origin
from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.geometry.lines import (
    ExactLine,
    Handles,
    line_scores,
    line_through,
)
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.viewport import Viewport

OWN_LINE = "own-line"  # its name in `View.shown`
Weights = tuple[float, float, float]  # w₁, w₂ and b, in the file's units
# Places for the first handles, as shares of the view's width and height.
_FIRST_PLACES = (
    ((0.25, 0.65), (0.75, 0.35)),
    ((0.25, 0.35), (0.75, 0.65)),
    ((0.45, 0.75), (0.55, 0.25)),
    ((0.25, 0.5), (0.75, 0.5)),
)


@dataclass(frozen=True, eq=False)
class OwnLine:
    """`handles` has a row for each, or none if there is no line. `wrong` is over all rows."""

    problem: Problem
    typed: Weights
    handles: Floats
    wrong: Mask

    @property
    def weights(self) -> Floats:
        """Laid out as the run's, with 0 for any lifted feature."""
        return np.array([*self.typed[:2], *[0.0] * (self.problem.feature_count - 2), self.typed[2]])

    @property
    def start(self) -> tuple[float, ...]:
        """As start weights, which are in the units trained on."""
        scaler = self.problem.scaler
        start = scaler.weights_as_trained(self.weights) if scaler else self.weights
        if self.problem.settings.no_bias:
            start[-1] = 0
        return tuple((start + 0.0).tolist())

    @property
    def misclassified(self) -> int:
        held_out = self.problem.held_out
        return int(np.count_nonzero(self.wrong if held_out is None else self.wrong & ~held_out))


def own_line_of(problem: Problem, view: View) -> OwnLine | None:
    """None unless it is switched on, and the run has one line through two features."""
    if not problem.model.has_one_line:
        return None
    if OWN_LINE not in view.shown or view.own_line is None or len(problem.input_names) != 2:
        return None
    return _own_line(problem, view.own_line, view.own_weights)


def weights_through(handles: Handles, side: int = 1) -> Weights:
    """With `side` 1, class +1 is on the right of the way from the first handle to the second."""
    a, b, c = (float(side * weight) for weight in line_through(handles))
    return a, b, c


def unsolved_line(problem: Problem, viewport: Viewport) -> tuple[Handles, Weights]:
    """A line across the view that leaves work to do: if it can, even with its sides swapped."""
    rect, tried = viewport.rect, []
    for places in _FIRST_PLACES:
        first, second = (
            viewport.short_decimals((rect.x() + x * rect.width(), rect.y() + y * rect.height()))
            for x, y in places
        )
        handles = _pinned(problem, (*first, *second))
        lines = [_own_line(problem, handles, weights_through(handles, side)) for side in (1, -1)]
        lines.sort(key=lambda line: line.misclassified)
        if lines[0].misclassified:
            return handles, lines[0].typed
        tried.append((handles, lines[1].typed))
    return tried[0]


@lru_cache(maxsize=1)
def _own_line(problem: Problem, handles: Handles, weights: Weights | None) -> OwnLine:
    handles = _pinned(problem, handles)
    if weights is None:  # a lesson may give handles alone, which face the way of fewer mistakes
        a, b, c = line_through(handles)
        lines = [_judged(problem, handles, (side * a, side * b, side * c)) for side in (-1, 1)]
        return min(lines, key=lambda line: line.misclassified)
    a, b, c = map(as_written, weights)
    if problem.settings.no_bias:
        c = -a * as_written(handles[0]) - b * as_written(handles[1])
    return _judged(problem, handles, (a, b, c))


def _judged(problem: Problem, handles: Handles, exact: ExactLine) -> OwnLine:
    typed = float(exact[0]), float(exact[1]), float(exact[2])
    wrong = problem.model.wrong_by(line_scores(problem.points, exact), problem.dataset.labels)
    return OwnLine(problem, typed, _on_line(handles, exact, problem.settings.no_bias), wrong)


def _pinned(problem: Problem, handles: Handles) -> Handles:
    """With no bias, the first handle stays at the origin trained on."""
    if not problem.settings.no_bias:
        return handles
    origin = moved_origin(problem)
    x, y = (0.0, 0.0) if origin is None else origin[:2].tolist()
    return x, y, handles[2], handles[3]


def _on_line(handles: Handles, exact: ExactLine, pinned: bool) -> Floats:
    """The handles, brought onto the line if new weights have left them behind."""
    a, b, c = exact
    length = math.hypot(a, b)
    if not length or abs(c) / length > 1e300:
        return np.empty((0, 2))
    ends = np.reshape(handles, (2, 2)).astype(float)
    if not any(a * as_written(x) + b * as_written(y) + c for x, y in ends.tolist()):
        return ends
    normal = np.array([float(a), float(b)]) / length
    along = np.array([-normal[1], normal[0]]) * math.dist(*ends)
    if pinned:
        return np.array([ends[0], ends[0] + along])
    middle = ends.mean(axis=0)
    middle -= (middle @ normal + float(c) / length) * normal
    return np.array([middle - along / 2, middle + along / 2])
