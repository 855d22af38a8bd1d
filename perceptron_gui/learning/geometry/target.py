"""A target: the line that gives points their true class, and the square that they come from."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Labels
from perceptron_gui.learning.data.edits import Change, Edit, Insert
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.geometry.lines import (
    ExactLine,
    ExactPolygon,
    Handles,
    area,
    clip,
    line_scores,
    line_through,
)
from perceptron_gui.learning.mistakes import TIES, named_classes
from perceptron_gui.learning.settings import Settings

_MOST_ASPECT_RATIO = 4  # features whose ranges differ by more get a rectangle
SHORTEST_SIDE = 1e-100  # products of coordinates stay clear of underflow


class Square(NamedTuple):
    """The region that points are drawn from. Features of very different ranges stretch it."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def corners(self) -> ExactPolygon:
        left, right, bottom, top = map(as_written, self)
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    @property
    def is_oblong(self) -> bool:
        left, right, bottom, top = map(as_written, self)
        return right - left != top - bottom

    def rounded(self, points: Floats, digits: int) -> Floats:
        """The points, rounded to so many digits of each side's length, to read well in a table."""
        sides = self.right - self.left, self.top - self.bottom
        columns = [
            column.round(digits - 1 - math.floor(math.log10(side)))
            for column, side in zip(points.T, sides, strict=True)
        ]
        return np.column_stack(columns) + 0.0  # adding zero turns −0.0 into 0.0

    def random_points(self, count: int, random: "np.random.RandomState", digits: int) -> Floats:
        lows, highs = (self.left, self.bottom), (self.right, self.top)
        return self.rounded(random.uniform(lows, highs, (count, 2)), digits).clip(lows, highs)


STANDARD_SQUARE = Square(-1.0, 1.0, -1.0, 1.0)


@dataclass(frozen=True)
class Target:
    """The true decision boundary: a line through two `handles`, which the user can drag.

    Class +1 is on the line, and on the right of the way from the first handle to the second.
    """

    handles: Handles
    square: Square = STANDARD_SQUARE

    @property
    def line(self) -> ExactLine:
        return line_through(self.handles)

    def swapped(self) -> "Target":
        """The same line, with the classes on the other sides."""
        x0, y0, x1, y1 = self.handles
        return replace(self, handles=(x1, y1, x0, y0))

    def labels(self, points: Floats) -> Labels:
        return named_classes(line_scores(points, self.line), tie=1)

    def relabelling(self, dataset: Dataset) -> Change:
        """The edit that gives every point the target's class."""
        labels = self.labels(dataset.points)
        rows = np.flatnonzero(labels != dataset.labels)
        return Change(rows, dataset.points[rows], labels[rows])

    def labelled(self, edit: Edit, before: Dataset) -> Edit:
        """The edit, with the target's class for new and moved points. A flip stays, as noise."""
        if isinstance(edit, Insert):
            return replace(edit, labels=self.labels(edit.points))
        if isinstance(edit, Change):
            moved = (edit.points != before.points[edit.rows]).any(axis=1)
            return replace(edit, labels=np.where(moved, self.labels(edit.points), edit.labels))
        return edit

    def sample(self, count: int, random: "np.random.RandomState") -> Dataset:
        """Points drawn uniformly in the square."""
        points = self.square.random_points(count, random, digits=4 if count <= 2000 else 5)
        return Dataset(points, self.labels(points))


def takes_target(dataset: Dataset, settings: Settings) -> bool:
    """Whether a target can label these points, which needs two features and two classes."""
    return dataset.feature_count == 2 and len(dataset.class_names) == 2 and settings.pair is None


def random_target(random: "np.random.RandomState", square: Square = STANDARD_SQUARE) -> Target:
    """A target through two random points of the square."""
    while True:
        x0, y0, x1, y1 = square.random_points(2, random, digits=3).ravel().tolist()
        if (x0, y0) != (x1, y1):
            return Target((x0, y0, x1, y1), square)


def first_target(dataset: Dataset) -> Target:
    """A target to begin with: midway between the classes' means, so that it changes few labels."""
    square = square_around(dataset.points)
    corner = np.array([square.left, square.bottom])
    sides = np.array([square.right, square.top]) - corner
    shares = _between_classes((dataset.points - corner) / sides, dataset.labels)
    x0, y0, x1, y1 = square.rounded(corner + shares * sides, digits=3).ravel().tolist()
    target = Target((x0, y0, x1, y1), square)
    changed = len(target.relabelling(dataset).rows)
    return target.swapped() if 2 * changed > len(dataset) else target


def square_around(points: Floats) -> Square:
    """A square with round edges that holds the points. It is [−1, 1]² if that suits them."""
    if not len(points):
        return STANDARD_SQUARE
    lows, highs = points.min(axis=0), points.max(axis=0)
    spans, reach = highs - lows, np.maximum(-lows, highs)
    if reach.max() <= 1 and not 0 < spans.max() < 0.2:
        return STANDARD_SQUARE
    spans = np.where(spans > 0, spans, spans.max() or 2)
    spans = np.maximum(spans, np.maximum(1e-9 * reach, 100 * SHORTEST_SIDE))
    even = spans.max() <= _MOST_ASPECT_RATIO * spans.min()
    if even:
        spans[:] = spans.max()
    steps = [Fraction(10) ** math.floor(math.log10(span / 3)) for span in spans]
    firsts = [math.floor(as_written(low) / step) for low, step in zip(lows, steps, strict=True)]
    lasts = [math.ceil(as_written(high) / step) for high, step in zip(highs, steps, strict=True)]
    counts = [last - first for first, last in zip(firsts, lasts, strict=True)]
    edges = []
    for first, count, step in zip(firsts, counts, steps, strict=True):
        wanted = max(*counts, 2) if even else max(count, 2)
        start = first - (wanted - count) // 2
        edges += [float(start * step), float((start + wanted) * step)]
    return Square(*edges)


def _between_classes(shares: Floats, labels: Labels) -> Floats:
    """Two handles between the classes, in units where the square runs from 0 to 1."""
    slant = np.array([[0.2, 0.7], [0.8, 0.3]])
    if (labels > 0).all() or (labels < 0).all():
        return slant
    positive, negative = shares[labels > 0].mean(axis=0), shares[labels < 0].mean(axis=0)
    a, b = (positive - negative).tolist()
    c = float((negative - positive) @ (positive + negative) / 2)
    cut = clip([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)], a, b, c)[1]
    if len(cut) != 2 or math.dist(*cut) < 0.2:
        return slant
    start, end = np.array(cut)
    return np.array([0.8 * start + 0.2 * end, 0.2 * start + 0.8 * end])


@dataclass(frozen=True)
class Disagreement:
    """The parts of the square that a line gets wrong. Their share of it is the true error."""

    polygons: list[ExactPolygon]
    true_error: float


def disagreement(target: Target, weights: Floats, tie: str = "mistake") -> Disagreement:
    """Where the line of finite weights w₁, w₂ and b differs from the target, worked out exactly.

    If all three are 0, the `tie` rule decides. The line x = 0 misses x = 0.5 on a quarter:

    >>> disagreement(Target((0.5, -1, 0.5, 1)), np.array([1.0, 0.0, 0.0])).true_error
    0.25
    """
    square, truth = target.square.corners, target.line
    learned = [as_written(weight) for weight in weights]
    if not any(learned):
        if not TIES[tie]:
            return Disagreement([square], 1.0)
        learned[-1] += TIES[tie]
    polygons = []
    for side in (1, -1):
        of_class = clip(square, *(side * weight for weight in truth))[0]
        taken_for_other = clip(of_class, *(-side * weight for weight in learned))[0]
        if area(taken_for_other):
            polygons.append(taken_for_other)
    return Disagreement(polygons, float(sum(map(area, polygons)) / area(square)))
