"""The multiclass model: a score zₖ = wₖ·x + bₖ for each class. The highest wins."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, class_indices
from perceptron_gui.learning.learners import MANY_CLASS_LEARNERS
from perceptron_gui.learning.learners.learner import PerClass
from perceptron_gui.learning.mistakes import beats, highest_classes, own_and_rival
from perceptron_gui.learning.models.linear import Judge, LinearModel
from perceptron_gui.learning.models.model import LoopModel, Parameter, PointSet, UnitLayer
from perceptron_gui.learning.models.path_counts import count_along
from perceptron_gui.learning.models.setup import Setup
from perceptron_gui.learning.speed import compiling


class ManyLines(NamedTuple):
    """`w` holds each class's weights and bias in turn."""

    line: LoopModel[Floats, float]
    scores: PerClass  # filled anew for each point

    def score(self, w: Floats, x: Floats) -> PerClass:
        z, size = self.scores, len(x) + 1
        for k in range(len(z.of)):
            z.of[k] = self.line.score(w[k * size :], x)
        return z

    def update(self, w: Floats, rate: float, g: PerClass, x: Floats) -> bool:
        updated, size = False, len(x) + 1
        for k in range(len(g.of)):
            updated |= self.line.update(w[k * size :], rate, g.of[k], x)
        return updated


class MulticlassModel(LinearModel):
    """Its scores have a column for each class."""

    name = "classifier"

    def __init__(self, setup: Setup) -> None:
        self.output_count = len(setup.class_names)
        super().__init__(setup)

    @classmethod
    def is_chosen(cls, setup: Setup) -> bool:
        return len(setup.class_names) > 2 or setup.settings.multiclass != "none"

    def for_loop(self) -> ManyLines:
        scores = PerClass(self.numbers.array(np.zeros(self.output_count)).copy())
        if self.settings.multiclass == "one-vs-rest" or self.numbers.exact:
            return ManyLines(self._line_for_signs(), scores)
        return ManyLines(self._plain_line(), scores)

    def parameters(self, w: Floats) -> list[Parameter]:
        lines, parameters = self.hyperplanes(w), []
        for k, name in enumerate(self.setup.class_names):
            parameters.append(Parameter("w", lines[..., k, :-1], "weights", name))
            parameters.append(Parameter("b", lines[..., k, -1:], "bias", name))
        return parameters

    def layers(self, w: Floats, x: Floats | None) -> list[UnitLayer]:
        return [replace(super().layers(w, x)[0], unit_names=self.setup.class_names)]

    def hyperplanes(self, w: Floats) -> Floats:
        return w.reshape(*w.shape[:-1], self.output_count, self.feature_count + 1)

    def classes(self, scores: Floats) -> Labels:
        return highest_classes(scores)

    def wrong_by(self, scores: Floats, labels: Labels) -> Mask:
        own_score, rival_score, rival = own_and_rival(scores, labels)
        right = beats(own_score, rival_score, class_indices(labels), rival, self.tie)  # type: ignore[arg-type]
        return np.logical_not(right)

    def margins(self, scores: Floats, labels: Labels) -> Floats:
        own_score, rival_score, _ = own_and_rival(scores, labels)
        return own_score - rival_score

    def count_to_beat(self, points: PointSet, stack: Floats, to_beat: int) -> Rows:
        compiles = compiling.is_allowed() and object not in (stack.dtype, points.inputs.dtype)
        largest_input = self.run_numbers.largest_input
        if compiles and not self._error_bound(self.hyperplanes(stack), largest_input):
            return count_along(points, stack, to_beat)
        return super().count_to_beat(points, stack, to_beat)

    def _most_growth(self, rate: float, longest: float, slack: float) -> float:
        learner = MANY_CLASS_LEARNERS.get(self.settings.multiclass)
        if learner and not learner.has_mistake_bound:
            return rate * longest * self.setup.most_visits
        return super()._most_growth(rate, longest, slack)

    def _judge(self, error: float) -> Judge | None:
        if error:
            return None
        line = self._line_for_signs() if self.numbers.exact else self._plain_line()
        return _ManyClassJudge(line, self.tie, self.output_count)

    def _by_point(self, scores: Floats) -> Floats:
        return np.swapaxes(scores, -1, -2)

    def _lead(self, scores: Floats) -> Floats:
        ranked = np.sort(scores, axis=-1)
        return ranked[..., -1] - ranked[..., -2]


class _ManyClassJudge(NamedTuple):
    line: LoopModel[Floats, float]
    tie: int
    class_count: int

    def gets_right(self, w: Floats, x: Floats, y: int) -> bool:
        own, size = max(y, 0), len(x) + 1
        own_score, right = self.line.score(w[own * size :], x), True
        for k in range(self.class_count):  # quicker than finding the rival: no branch to guess
            score = self.line.score(w[k * size :], x)
            right &= (k == own) | beats(own_score, score, own, k, self.tie)
        return right
