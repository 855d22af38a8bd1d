"""The arithmetic of the perceptron, Adaline and logistic regression, one row at a time."""

import re

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.wording.arithmetic.teller import LONG_NUMBER, Sentence, Teller
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.numbers import factor, number, plus


class OneLineTeller(Teller):
    def question(self, visit: Visit) -> str:
        return f"{self.score(visit)}  = ?"

    def judgement(self, visit: Visit) -> Sentence:
        on_line = visit.score == 0 and self.problem.settings.tie == "mistake"
        outcome = f"predicts {sign_of(visit.predicted)}"
        if on_line:
            outcome = "on the line" if self.problem.has_weights else "on the boundary"
        text = f"{self.score(visit)}  = {number(visit.score)},  {outcome}"
        if visit.mistake:
            return Sentence(f"{text}: a mistake", "mistake")
        return Sentence(f"{text}: right", "right")

    def score(self, visit: Visit) -> str:
        """Up to its result."""
        return self._score(visit.before.trained, visit.x)

    def steps(self, frame: Frame, visit: Visit) -> list[str]:
        reasons = self._reasons(visit.label, visit.score, visit.g, visit.rate, visit.gain)
        return [*reasons, *self.changes(frame, visit)]

    def changes(self, frame: Frame, visit: Visit) -> list[str]:
        if not visit.updated:
            return [f"No update: {self.state(visit.before)}"]
        moved = self.moved(visit.before.trained, visit.step, frame.working.trained)
        return [f"Update: w {plus(visit.gain)}·x{moved}"]

    def state(self, classifier: Classifier) -> str:
        return self.weights(classifier.trained)

    def stand_in(self) -> list[str]:
        problem, z = self.problem, self.long_numbers().z
        gain = -problem.rate if problem.is_perceptron else LONG_NUMBER / 1000
        return [
            self.point(len(problem.dataset), self.long_row()[0], -1),
            f"{self.long_score()}  = {number(z)},  predicts −1: a mistake",
            *self._reasons(-1, -z, LONG_NUMBER / 10, problem.rate, gain),
            *self.long_changes(gain),
        ]

    def long_score(self) -> str:
        x, line = self.long_row()
        return self._score(line, x)

    def long_changes(self, gain: float) -> list[str]:
        _, line = self.long_row()
        return [f"Update: w {plus(gain)}·x{self.moved(line, line, line)}"]

    def _score(self, line: Floats, x: Floats) -> str:
        text = f"{self.score_name} z = {self.sum_of(['w·x'])}"
        return f"{text}  = {self.products(line, x)}" if self.with_sums else text

    def _reasons(self, y: int, z: float, g: float, rate: float, gain: float) -> list[str]:
        """Why the step is what it is, where a mistake alone doesn't say."""
        settings = self.problem.settings
        if not self.problem.is_perceptron:
            return [self._slope(y, z, g, rate, gain)]
        if not settings.margin:
            return []
        product, margin = f"y·z = {number(y * z)}", f"M = {number(settings.margin)}"
        if not g:
            return [f"{product} > {margin}:  clear of the margin"]
        return [f"{product} ≤ {margin}:  short of the margin, so it takes a step"]

    def _slope(self, y: int, z: float, g: float, rate: float, gain: float) -> str:
        learner = self.problem.settings.learner
        formula, step = LEARNERS[learner].step_formula, "η·g"
        if self.with_sums:
            values = {"y": factor(y), "z": factor(z)}
            formula += "  = " + re.sub(r"\b[yz]\b", lambda letter: values[letter[0]], formula)
            step += f" = {number(rate)}·{factor(g)}"
        text = f"g = {formula} = {number(g)},  step {step} = {number(gain)}"
        if learner == "logistic":
            with np.errstate(all="ignore"):
                return f"Probability of +1: {number(float(probability(np.array(z))))},  {text}"
        return text
