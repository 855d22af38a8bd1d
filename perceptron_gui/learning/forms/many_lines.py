"""A line for each class. Its scores have a column for each."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, class_indices
from perceptron_gui.learning.exact.whole import integers
from perceptron_gui.learning.forms.counting import ManyClasses, scores_of
from perceptron_gui.learning.forms.form import PointSet
from perceptron_gui.learning.forms.one_line import OneLine
from perceptron_gui.learning.mistakes import beats, highest_classes
from perceptron_gui.learning.models.many_lines import ManyLines, PerClass, own_and_rival


@dataclass(frozen=True, eq=False)
class LinePerClass(OneLine):
    class_count: int

    @property
    def visit_work(self) -> int:
        return self.class_count * (self.feature_count + 1)

    def model(self) -> ManyLines:
        scores = PerClass(self.numbers.array(np.zeros(self.class_count)).copy())
        if self.settings.multiclass == "one-vs-rest" or self.numbers.exact:
            return ManyLines(self._line_for_signs(), scores)
        return ManyLines(self._plain_line(), scores)

    def lines(self, weights: Floats) -> Floats:
        return weights.reshape(*weights.shape[:-1], self.class_count, self.feature_count + 1)

    def classes(self, scores: Floats) -> Labels:
        return highest_classes(scores)

    def wrong(self, rows: PointSet, stack: Floats) -> Mask:
        scores = self.float_scores(rows, stack)
        doubt = self._doubt(self.lines(stack), self.arithmetic.largest_input)
        wrong = self.wrong_by(scores, rows.labels)
        if not doubt:
            return wrong
        for which in range(len(stack)):
            near = self._clearance(scores[which]) < 2 * doubt
            w, x = integers(self.lines(stack[which])), integers(rows.inputs[near])
            exact = scores_of(x, w, int(self.numbers.constant)).T
            wrong[which, near] = self.wrong_by(exact, rows.labels[near])
        return wrong

    def wrong_by(self, scores: Floats, labels: Labels) -> Mask:
        own_score, rival_score, rival = own_and_rival(scores, labels)
        right = beats(own_score, rival_score, class_indices(labels), rival, self.tie)  # type: ignore[arg-type]
        return np.logical_not(right)

    def _judge(self, doubt: float) -> ManyClasses | None:
        if doubt:
            return None
        line = self._line_for_signs() if self.numbers.exact else self._plain_line()
        return ManyClasses(line, self.tie, self.class_count)

    def _by_row(self, scores: Floats) -> Floats:
        return np.swapaxes(scores, -1, -2)

    def _clearance(self, scores: Floats) -> Floats:
        ranked = np.sort(scores, axis=-1)
        return ranked[..., -1] - ranked[..., -2]
