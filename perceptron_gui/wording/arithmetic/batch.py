"""The arithmetic of a batch: each row's step joins a sum, which is one update."""

import numpy as np

from perceptron_gui.learning.analysis.gram import as_trained
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Group, Visit
from perceptron_gui.wording.arithmetic.one_line import OneLineTeller
from perceptron_gui.wording.numbers import factor, written

_LEAST_TERMS = 3


class BatchTeller(OneLineTeller):
    def changes(self, frame: Frame, visit: Visit) -> list[str]:
        group, old = frame.batch, visit.before.trained
        assert group
        total = self._total(group.done, group.size, self._terms(group, visit.rate), group.step)
        if group.done < group.size:
            return [total, f"Until the group ends: {self.weights(old)}"]
        if not visit.updated or group.step is None:
            return [total, f"No update: {self.weights(old)}"]
        return [total, f"Update: w + Σ{self.moved(old, group.step, frame.working.trained)}"]

    def long_changes(self, gain: float) -> list[str]:
        (x, line), size = self.long_row(), self.problem.batch_size
        total = 10 * line if self.problem.numbers.exact else line / 10
        term = self._term(gain, len(self.problem.dataset), x)
        return [
            self._total(size, size, written(size, lambda _: term, _LEAST_TERMS), total),
            f"Until the group ends: w{self.moved(line, line, line)}",
        ]

    def _terms(self, group: Group, rate: float) -> list[str]:
        """The steps that are not 0. Of many, the first few and the latest."""
        stepping = np.flatnonzero(group.steps)

        def term(place: int) -> str:
            row, g = group.rows[stepping[place]], group.steps[stepping[place]]
            return self._term(
                rate * g, row, as_trained(self.problem, self.problem.points[[row]])[0]
            )

        terms = written(len(stepping), term, max(self.terms, _LEAST_TERMS))
        return terms if len(group.rows) == group.done else ["…", *terms[-1:]]

    def _term(self, gain: float, row: int, x: Floats) -> str:
        return f"{factor(gain)}·{self.vector(x) if self.with_sums else f'(row {row + 1:,})'}"

    def _total(self, done: int, size: int, terms: list[str], total: Floats | None) -> str:
        text = f"The group’s steps after {done:,} of {size:,} rows:  Σ"
        if terms:
            text += " = " + "  + ".join(terms)
        if total is None:
            return text
        text += f"  = {self.vector(total[:-1])}"
        if self.problem.settings.moves_bias:
            text += f",  and {self.bias.value(total[-1])} for {self.bias.symbol}"
        return text
