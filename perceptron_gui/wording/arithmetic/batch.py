"""The arithmetic of a batch: each row's step joins a sum, which is one update."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.gram import as_trained
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.group import Group
from perceptron_gui.learning.training.visit import Visit
from perceptron_gui.wording.arithmetic.one_line import OneLineTeller
from perceptron_gui.wording.numbers import factor, plus, written


class BatchTeller(OneLineTeller):
    def changes(self, frame: Frame, visit: Visit) -> list[str]:
        group, old = frame.group, visit.before.trained
        assert group
        terms = self._terms(group, visit.rate) if self.with_sums else []
        lines = [self._total(group.done, group.size, terms, group.step, visit.gain)]
        if group.done < group.size:
            return [*lines, f"Until the group ends: {self.weights(old)}"]
        if not visit.updated or group.step is None:
            return [*lines, f"No update: {self.weights(old)}"]
        return [*lines, f"Update: w + Σ{self.moved(old, group.step, frame.working.trained)}"]

    def long_changes(self, gain: float) -> list[str]:
        (x, line), size = self.long_row(), self.problem.group_size
        terms = [f"{factor(gain)}·{self.vector(x)}"] * min(size, 3) if self.with_sums else []
        return [
            self._total(size, size, terms, 10 * line, gain),
            f"Until the group ends: w{self.moved(line, line, line)}",
        ]

    def _terms(self, group: Group, rate: float) -> list[str]:
        """The steps that are not 0. Of many, the first few and the latest."""
        stepping = np.flatnonzero(group.steps)

        def term(place: int) -> str:
            index = stepping[place]
            x = as_trained(self.problem, self.problem.points[group.rows[[index]]])[0]
            return f"{factor(rate * group.steps[index])}·{self.vector(x)}"

        if len(group.rows) < group.done:
            return ["…", *written(len(stepping), term, self.terms)[-1:]]
        return written(len(stepping), term, self.terms)

    def _total(
        self, done: int, size: int, terms: list[str], total: Floats | None, gain: float
    ) -> str:
        own = f"steps by {plus(gain).replace(' ', '')}·x" if gain else "has no step"
        text = f"It {own}.  After {done:,} of the group’s {size:,} rows,"
        if total is None:
            return f"{text}  the sum Σ of the steps is still growing"
        text += "  the sum of the steps is Σ"
        if terms:
            text += "  = " + "  + ".join(terms)
        text += f"  = {self.vector(total[:-1])}"
        if self.problem.units.bias and not self.problem.settings.fixed_bias:
            text += f",  and {self.bias.value(total[-1])} for {self.bias.symbol}"
        return text
