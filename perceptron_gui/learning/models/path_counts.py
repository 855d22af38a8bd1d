"""Counts the mistakes of many classes' lines after each of many updates, for the pocket rule.

An update mostly changes two classes, so only those are scored anew. It takes a strip of points at
a time, as columns, so that the processor can work on several points at once.
"""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows, frozen
from perceptron_gui.learning.mistakes import beats
from perceptron_gui.learning.models.model import PointSet
from perceptron_gui.learning.speed import compiling

_STRIP = 128


def count_along(points: PointSet, path: Floats, to_beat: int) -> Rows:
    """How many points each row of weights misclassifies. A count may stop at `to_beat`."""
    model, counts = points.model, np.zeros(len(path), np.int64)
    given = points.inputs, points.labels, frozen(model.hyperplanes(path), np.float64)
    rule = float(model.numbers.constant), model.tie, to_beat
    columns, scores, own_scores, wins = (
        np.zeros((*rows, _STRIP)) for rows in ([model.feature_count], [model.output_count], [], [])
    )
    compiling.call(_count, *given, *rule, columns, scores, own_scores, wins, counts)
    return counts


def _count(
    points: Floats,
    labels: Labels,
    path: Floats,
    constant: float,
    tie: int,
    to_beat: int,
    columns: Floats,
    scores: Floats,
    own_scores: Floats,
    wins: Floats,
    counts: Rows,
) -> None:
    for first in range(0, len(labels), _STRIP):
        strip_labels, scored = labels[first : first + _STRIP], -1
        for i in range(len(path)):
            if counts[i] >= to_beat:
                continue
            if scored < 0:
                _transpose(points[first : first + _STRIP], columns)
            for k in range(len(scores)):
                if scored < 0 or _differ(path[i, k], path[scored, k]):
                    _score_columns(path[i, k], columns, constant, scores[k])
            scored, count = i, 0
            _count_wins(scores, strip_labels, tie, own_scores, wins)
            for row in range(len(strip_labels)):
                count += wins[row] < len(scores) - 1
            counts[i] += count


def _transpose(strip: Floats, columns: Floats) -> None:
    for row in range(len(strip)):
        for j in range(len(columns)):
            columns[j, row] = strip[row, j]


def _differ(one: Floats, other: Floats) -> bool:
    differ = False
    for j in range(len(one)):
        differ |= one[j] != other[j]
    return differ


def _score_columns(w: Floats, columns: Floats, constant: float, z: Floats) -> None:
    """The sums of `Line.score`, in the same order."""
    for row in range(len(z)):
        z[row] = 0
    for j in range(len(columns)):
        weight, x = w[j], columns[j]
        for row in range(len(z)):
            z[row] += weight * x[row]
    bias = w[len(columns)] * constant
    for row in range(len(z)):
        z[row] += bias


def _count_wins(scores: Floats, labels: Labels, tie: int, own_scores: Floats, wins: Floats) -> None:
    """How many classes each point's own class beats. It never beats itself."""
    for row in range(len(labels)):
        own_scores[row], wins[row] = scores[max(labels[row], 0), row], 0
    for k in range(len(scores)):
        z = scores[k]
        for row in range(len(labels)):
            wins[row] += beats(own_scores[row], z[row], max(labels[row], 0), k, tie)
