"""The arithmetic of many classes: every score, and which weights go up and down."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, class_index
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.wording.arithmetic.teller import Sentence, Teller
from perceptron_gui.wording.classes import class_title
from perceptron_gui.wording.numbers import number, plus

_MOST_WORKED_CLASSES = 4  # the scores of more are given without their sums


class ManyClassTeller(Teller):
    @property
    def learned(self) -> str:
        return "the weights"

    def target(self, label: int) -> str:
        return f"class {self._name(class_index(label))}"

    def question(self, visit: Visit) -> str:
        return self._scores(visit.before.trained, visit.x, ["?"] * len(visit.scores))

    def judgement(self, visit: Visit) -> Sentence:
        text = self._scores(visit.before.trained, visit.x, list(map(number, visit.scores)))
        tied = np.count_nonzero(visit.scores == visit.scores.max()) > 1
        outcome = f"Highest is {self._name(class_index(visit.predicted))}"
        if tied and self.problem.settings.tie == "mistake":
            outcome = "The highest are tied"
        elif tied:
            outcome = f"The tie goes to {self._name(class_index(visit.predicted))}"
        if visit.mistake:
            return Sentence(f"{text}.  {outcome}: a mistake", "mistake")
        return Sentence(f"{text}.  {outcome}: right", "right")

    def steps(self, frame: Frame, visit: Visit) -> list[str]:
        lines = []
        if self.problem.multiclass == "one-vs-rest":
            lines.append(self._verdicts(class_index(visit.label), visit.steps))
        if not visit.updated:
            return [*lines, "No update: every class keeps its weights"]
        old, new = visit.before.trained, frame.working.trained
        for moving in (visit.steps > 0, visit.steps < 0):
            if classes := np.flatnonzero(moving).tolist():
                k = classes[0]
                lines.append(self._move(classes, visit.gains[k], old[k], visit.step[k], new[k]))
        return lines

    def state(self, classifier: Classifier) -> str:
        if not classifier.trained.any():
            return "every class’s weights are 0"
        if not self._works_scores:
            return f"each of the {self.problem.line_count} classes has its own weights"
        lines = enumerate(classifier.trained)
        return ";  ".join(f"{self._name(k)} has {self.weights(line)}" for k, line in lines)

    def stand_in(self) -> list[str]:
        problem, (x, line) = self.problem, self.long_row()
        count, z = problem.line_count, number(self.long_numbers().z)
        longest = max(range(count), key=lambda k: len(self._name(k)))
        scores = self._scores(np.array([line] * count), x, [z] * count)
        up = down = self._move([longest], -problem.rate, line, line, line)
        verdicts = []
        if problem.multiclass == "one-vs-rest":
            verdicts.append(self._verdicts(0, np.ones(count)))
            all_down = self._move(list(range(count)), -problem.rate, line, line, line)
            down = max(down, all_down, key=len)
        return [
            self.point(len(problem.dataset), x, longest),
            f"{scores}.  The tie goes to {self._name(longest)}: a mistake",
            *verdicts,
            up,
            down,
        ]

    @property
    def _works_scores(self) -> bool:
        return self.with_sums and self.problem.line_count <= _MOST_WORKED_CLASSES

    def _name(self, index: int) -> str:
        return class_title(self.problem.dataset.class_names[index])

    def _scores(self, lines: Floats, x: Floats, results: list[str]) -> str:
        each = []
        for k, result in enumerate(results):
            working = f"{self.products(lines[k], x)} = " if self._works_scores else ""
            each.append(f"{self._name(k)}: {working}{result}")
        return f"{self.score_name}s z = {self.sum_of(['w·x'])}.  {';  '.join(each)}"

    def _verdicts(self, own: int, steps: Floats) -> str:
        """How each class's own perceptron fares. It steps exactly where it is wrong."""
        verdicts = ["wrong" if step else "right" for step in steps]
        wrong = [self._name(k) for k in np.flatnonzero(steps).tolist() if k != own]
        if self.problem.line_count > _MOST_WORKED_CLASSES:
            others = f"wrong for {', '.join(wrong)}" if wrong else "all right"
            return (
                f"Against the rest:  {self._name(own)} (y = +1) is {verdicts[own]};"
                f"  the others (y = −1) are {others}"
            )
        each = (
            f"{self._name(k)} (y = {'+1' if k == own else '−1'}) is {verdict}"
            for k, verdict in enumerate(verdicts)
        )
        return f"Against the rest:  {';  '.join(each)}"

    def _move(self, classes: list[int], gain: float, old: Floats, step: Floats, new: Floats) -> str:
        """The classes that move one way. The numbers are written out for a single one."""
        names = ", ".join(map(self._name, classes))
        text = f"{'Up' if gain > 0 else 'Down'} for {names}: w {plus(gain)}·x"
        return text + self.moved(old, step, new) if len(classes) == 1 else text
