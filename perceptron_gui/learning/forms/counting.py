"""Scores and counts for many rows at once, with the very bits that the loop gets.

numpy's `@` would sum in another order, and count differently near 0.
"""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows
from perceptron_gui.learning.forms.form import CHUNK_CELLS
from perceptron_gui.learning.models.line import Line

_STRIP = 128  # rows counted between looks at whether counting can stop


def scores_of(points: Floats, lines: Floats, constant: float) -> Floats:
    """Every row's raw score. For several lines, a row of scores for each."""
    scores = np.empty((*lines.shape[:-1], len(points)), lines.dtype)
    rows = max(CHUNK_CELLS // lines.size, 1024)
    line, columns = Line(constant), np.moveaxis(lines, -1, 0)[..., None]
    with np.errstate(all="ignore"):
        for first in range(0, len(points), rows):
            scores[..., first : first + rows] = line.score(columns, points[first : first + rows].T)
    return scores


def count_mistakes(
    model: Line,
    points: Floats,
    labels: Labels,
    tie: int,
    candidates: Floats,
    to_beat: int,
    counts: Rows,
    wrong: Mask,
) -> None:
    """Fill in each candidate's count of misclassified rows, and which the last gets `wrong`.

    Any model that can say `is_right` will do for the line. With `to_beat` of 0 or more,
    a count stops early once it can't be the lowest so far.
    """
    for k in range(len(candidates)):
        w, count = candidates[k], 0
        for first in range(0, len(labels), _STRIP):
            if 0 <= to_beat <= count:
                break
            last = first + _STRIP
            strip, strip_labels, marks = points[first:last], labels[first:last], wrong[first:last]
            for row in range(len(strip_labels)):
                mistake = not model.is_right(model.score(w, strip[row]), strip_labels[row], tie)
                marks[row] = mistake
                count += mistake
        counts[k] = count
        to_beat = min(to_beat, count)
