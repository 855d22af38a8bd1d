"""Scores and counts for many rows at once, with the very bits that the loop gets.

numpy's `@` would sum in another order, and count differently near 0.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.model import Model
from perceptron_gui.learning.training import compiling
from perceptron_gui.learning.training.checked_line import MOST_DOUBT, CheckedLine, doubt_of
from perceptron_gui.learning.training.encoding import Encoding
from perceptron_gui.learning.training.whole import integers, largest

_CHUNK_CELLS = 1 << 16  # fits the processor's cache
_STRIP = 512  # rows counted between looks at whether counting can stop


def scores_of(points: Floats, weights: Floats, constant: float) -> Floats:
    """Every row's raw score. For a stack of weights, a row of scores for each."""
    scores = np.empty((*weights.shape[:-1], len(points)), weights.dtype)
    rows = max(_CHUNK_CELLS // weights.size, 1024)
    line, columns = Line(constant), weights.T[..., None]
    with np.errstate(all="ignore"):
        for first in range(0, len(points), rows):
            scores[..., first : first + rows] = line.score(columns, points[first : first + rows].T)
    return scores


def count_mistakes(
    model: Model,
    points: Floats,
    labels: Labels,
    tie: int,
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
                mistake = not model.is_right(model.score(w, strip[row]), strip_labels[row], tie)
                marks[row] = mistake
                count += mistake
        counts[k] = count
        to_beat = min(to_beat, count)


@dataclass(frozen=True, eq=False)
class RawRows:
    """Rows as the loop sees them, with their labels. No raw input exceeds `largest_input`."""

    inputs: Floats
    labels: Labels
    units: Encoding
    tie: int
    largest_input: float

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def points(self) -> Floats:
        """The inputs as floats, even where that rounds them."""
        return frozen(self.inputs, np.float64)

    def subset(self, rows: Rows) -> "RawRows":
        inputs = self.units.array(self.inputs.take(rows, axis=0))
        return replace(self, inputs=inputs, labels=frozen(self.labels[rows], np.int8))

    def rough_scores(self, weights: Floats) -> Floats:
        """Raw scores in floats, even where that rounds an exact run's."""
        return scores_of(self.points, weights.astype(np.float64), float(self.units.constant))

    def wrong(self, weights: Floats) -> Mask:
        return self._judge(weights[None], -1)[1]

    def count_mistakes(self, candidates: Floats, to_beat: int = -1) -> Rows:
        """A count that can't be lower than `to_beat`, or an earlier count, may be too low."""
        return self._judge(candidates, to_beat)[0]

    def _judge(self, candidates: Floats, to_beat: int) -> tuple[Rows, Mask]:
        doubt = 0.0
        if self.units.exact:
            doubt = doubt_of(self.inputs.shape[1], largest(candidates), self.largest_input)
        line = Line(float(self.units.constant))
        model: Model = CheckedLine(line, doubt) if doubt else line
        counts, wrong = np.empty(len(candidates), np.int64), np.empty(len(self), bool)
        fits = object not in (candidates.dtype, self.inputs.dtype) and doubt < MOST_DOUBT
        if fits and compiling.is_in_use(count_mistakes, model):
            stack = frozen(candidates, np.float64)
            rows = self.inputs, self.labels, self.tie
            compiling.call(count_mistakes, model, *rows, stack, to_beat, counts, wrong)
            return counts, wrong

        # numpy is far quicker than the plain loop.
        size = _CHUNK_CELLS // max(len(self), 1) + 1
        for first in range(0, len(candidates), size):
            scores = self._scores(candidates[first : first + size], doubt)
            with np.errstate(all="ignore"):
                marks = np.logical_not(line.is_right(scores, self.labels, self.tie))  # type: ignore[arg-type]
            counts[first : first + size], wrong = np.count_nonzero(marks, axis=1), marks[-1]
        return counts, wrong

    def _scores(self, candidates: Floats, doubt: float) -> Floats:
        """Float scores, worked out again in whole numbers where their sign is in doubt."""
        constant = self.units.constant
        scores = self.rough_scores(candidates)
        if doubt:
            which, rows = np.nonzero(np.abs(scores) < doubt)
            w, x = integers(candidates[which]), integers(self.inputs[rows])
            scores[which, rows] = Line(int(constant)).score(w.T, x.T)
        return scores
