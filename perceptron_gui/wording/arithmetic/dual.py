"""The arithmetic of the dual form: a sum over the rows, and one α that grows."""

import numpy as np

from perceptron_gui.learning.analysis.gram import as_trained, kernel_table
from perceptron_gui.learning.data.dataset import Floats, subscript
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.wording.arithmetic.one_line import OneLineTeller
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.equations import KERNEL_SUM
from perceptron_gui.wording.numbers import factor, number, written


class DualTeller(OneLineTeller):
    @property
    def learned(self) -> str:
        return "α"

    def score(self, visit: Visit) -> str:
        """Rows whose α is 0 add nothing, and are left out."""
        problem, alphas = self.problem, visit.before.signed_alphas
        support = np.flatnonzero(alphas)

        def term(place: int) -> str:
            row = support[place]
            other = as_trained(problem, problem.points[[row]])
            return _term(alphas[row], kernel_table(problem, other, visit.x[None]).item())

        return self._kernel_sum(written(len(support), term, self.terms), visit.before.bias)

    def changes(self, frame: Frame, visit: Visit) -> list[str]:
        row, before, after = visit.row, visit.before, frame.working
        if not visit.updated:
            alpha = f"α{subscript(row + 1)} stays {number(before.alphas[row])}"
            return [f"No update: {alpha}{self.and_bias(before.bias)}"]
        text = self._grown(row, before.alphas[row], abs(visit.gain), after.alphas[row])
        text += self.and_moved_bias(before.bias, visit.gain, after.bias)
        if self.problem.has_weights:
            text += self._and_weights(after.trained)
        return [text]

    def state(self, classifier: Classifier) -> str:
        return f"α = {self.vector(classifier.alphas)}{self.and_bias(classifier.bias)}"

    def long_score(self) -> str:
        term = _term(10 * self.problem.rate, self.long_numbers().z)
        count = min(len(self.problem.train), self.terms)
        return self._kernel_sum([term] * count, -10 * self.problem.rate)

    def long_changes(self, gain: float) -> list[str]:
        large, (_, line) = 100 * gain, self.long_row()
        text = self._grown(len(self.problem.dataset), large, gain, large)
        text += self.and_moved_bias(large, gain, large)
        if self.problem.has_weights:
            text += self._and_weights(line)
        return [text]

    def _kernel_sum(self, terms: list[str], b: float) -> str:
        text = f"{self.score_name} z = {self.sum_of([KERNEL_SUM])}"
        return f"{text}  = {self.sum_of(terms or ['0'], b)}" if self.with_sums else text

    def _and_weights(self, line: Floats) -> str:
        return f",  so w = Σ αᵢ·yᵢ·xᵢ = {self.vector(line[:-1])}"

    def _grown(self, row: int, old: float, step: float, new: float) -> str:
        growth = f"{number(old)} + {number(step)} = " if self.with_sums else ""
        return f"Update: α{subscript(row + 1)} = {growth}{number(new)}"


def _term(signed_alpha: float, likeness: float) -> str:
    sign = sign_of(1 if signed_alpha > 0 else -1)
    return f"{number(abs(signed_alpha))}·({sign})·{factor(likeness)}"
