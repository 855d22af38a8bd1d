"""Scores and counts for many rows at once, with the very bits that the loop gets.

numpy's `@` would sum in another order, and count differently near 0.
"""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows
from perceptron_gui.learning.forms.form import CHUNK_CELLS
from perceptron_gui.learning.mistakes import beats, is_right
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.model import Model
from perceptron_gui.learning.progress import chunks

_STRIP = 128  # rows counted between looks at whether counting can stop


def scores_of(points: Floats, lines: Floats, constant: float) -> Floats:
    """Every row's raw score. For several lines, a row of scores for each."""
    scores = np.empty((*lines.shape[:-1], len(points)), lines.dtype)
    line, columns = Line(constant), np.moveaxis(lines, -1, 0)[..., None]
    with np.errstate(all="ignore"):
        for part in chunks(len(points), max(CHUNK_CELLS // lines.size, 1024)):
            scores[..., part] = line.score(columns, points[part].T)
    return scores


class TwoClasses(NamedTuple):
    line: Model[Floats, float]
    tie: int

    def gets_right(self, w: Floats, x: Floats, y: int) -> bool:
        return is_right(self.line.score(w, x), y, self.tie)


class ManyClasses(NamedTuple):
    line: Model[Floats, float]
    tie: int
    class_count: int

    def gets_right(self, w: Floats, x: Floats, y: int) -> bool:
        own, size = max(y, 0), len(x) + 1
        own_score, right = self.line.score(w[own * size :], x), True
        for k in range(self.class_count):  # quicker than finding the rival: no branch to guess
            score = self.line.score(w[k * size :], x)
            right &= (k == own) | beats(own_score, score, own, k, self.tie)
        return right


Judge = TwoClasses | ManyClasses


def count_mistakes(
    judge: Judge,
    points: Floats,
    labels: Labels,
    candidates: Floats,
    to_beat: int,
    counts: Rows,
    wrong: Mask,
) -> None:
    """Fill in each candidate's count of misclassified rows, and which the last gets `wrong`.

    With `to_beat` of 0 or more, a count stops early once it can't be the lowest so far.
    """
    for k in range(len(candidates)):
        w, count = candidates[k], 0
        for first in range(0, len(labels), _STRIP):
            if 0 <= to_beat <= count:
                break
            last = first + _STRIP
            strip, strip_labels, marks = points[first:last], labels[first:last], wrong[first:last]
            for row in range(len(strip_labels)):
                mistake = not judge.gets_right(w, strip[row], strip_labels[row])
                marks[row] = mistake
                count += mistake
        counts[k] = count
        to_beat = min(to_beat, count)
