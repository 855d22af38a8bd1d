"""What practice says: its questions, its hints, the working and the ending."""

from dataclasses import dataclass

from perceptron_gui.learning.homework.practice import MOST_FEATURES, Practice, Slip, SlipName
from perceptron_gui.wording.arithmetic import StepExplainer
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.notation import Bias, label_title, sign_of
from perceptron_gui.wording.numbers import counted, listed, number, unbroken, vector
from perceptron_gui.wording.sums import ALL_DIGITS

_TIES = {"mistake": "counts as a mistake", "positive": "predicts +1", "negative": "predicts −1"}

# None of them holds a number of the answer.
_HINTS: dict[SlipName, str] = {
    "tie": "A score of 0 {tie}.",
    "float": "On paper the score is 0, but this run uses floating point, which rounds it to one "
    "side. Take the other answer. It doesn’t count as a slip.",
    "margin": "Mind the margin: a point on the right side can still be too near the line.",
    "bias-left-out": "Did you leave the bias out? The score is {score}.",
    "score": "Work out the score {score} again, and compare its sign with y.",
    "unchanged": "Those are the old weights. This point moves them, with y = {y}.",
    "bias-not-updated": "The bias was not updated. It takes a step too, with 1 for its input.",
    "bias-updated": "The bias was updated, but here it is fixed.",
    "bias-first": "The bias was written first. The order is {order}.",
    "bias-last": "The numbers are in another order. It should be {order}.",
    "sign": "The sign is wrong: the step was subtracted. Add it, and mind that y = {y}.",
    "bias-sign": "The sign of the bias’s step is wrong: {bias} moved the wrong way.",
    "double-step": "That is a double step: twice what an update adds.",
    "single-step": "That is half a step. Here y − ŷ is 2y, not y.",
    "rate-left-out": "The learning rate was left out: the step is multiplied by η = {rate}.",
    "step-alone": "That is the step alone. Add it to the old weights.",
    "wrong-point": "That is the step for point {other}, but it is point {row}’s turn.",
    "arithmetic": "Check {off}.",
}
_ENDINGS = {
    "converged": "Converged",
    "tolerated": "Stopped with few enough updates",
    "limit": "Stopped at the epoch limit",
    "overflow": "Stopped, as the weights overflow",
}


@dataclass(frozen=True)
class Coach:
    """Words for a `practice` as it stands now."""

    practice: Practice
    bias: Bias

    @property
    def form(self) -> AnswerForm:
        return AnswerForm(self.practice.problem, self.bias)

    def place(self) -> str:
        practice = self.practice
        if practice.asking == "nothing":
            return "Finished"
        text = f"Step {practice.upcoming.position:,}, in epoch {practice.upcoming.epoch:,}"
        if practice.problem.settings.schedule != "constant":
            text += f", with η = {number(practice.visit.rate)}"
        return text

    def weights(self) -> str:
        return self.form.stated(self.practice.frame.working.trained)

    def point(self) -> str:
        visit = self.practice.visit
        x, y = unbroken(f"x = {vector(visit.x)}"), sign_of(visit.label)
        text = f"Point {visit.row + 1}:  {x},  {unbroken(f'y = {y}')}"
        name = label_title(self.practice.problem.dataset, visit.label)
        return text if name in (y, y.removeprefix("+")) else f"{text} (class {name})"

    def question(self) -> str:
        practice = self.practice
        if practice.asking == "weights":
            return "What are the new weights?"
        if practice.asking == "nothing":
            return self._ending()
        if practice.problem.settings.margin:
            return "Is this point misclassified, or short of the margin?"
        return "Is this point misclassified?"

    def hint(self, slip: Slip) -> str:
        visit, form = self.practice.visit, self.form
        name = slip.name
        if self.bias.leads and name == "bias-first":
            name = "bias-last"  # whose words suit any order
        return _HINTS[name].format(
            score=unbroken(f"z = {self._explainer.with_bias('w·x')}"),
            y=sign_of(visit.label),
            tie=_TIES[self.practice.problem.settings.tie],
            order=form.heading,
            bias=self.bias.symbol,
            rate=number(visit.rate),
            row=visit.row + 1,
            other=(slip.row or 0) + 1,
            off=listed([form.names[place] for place in slip.off]),
        )

    def working(self) -> str:
        """The arithmetic that answers the question."""
        visit, explainer = self.practice.visit, self._explainer
        if self.practice.asking == "weights":
            rows = [*explainer.reasons(visit), *explainer.update(visit, None)]
        else:
            rows = [explainer.score(visit), *explainer.reasons(visit)]
        return "\n".join(row.text for row in rows)

    @property
    def _explainer(self) -> StepExplainer:
        return StepExplainer(self.practice.problem, self.bias, MOST_FEATURES, digits=ALL_DIGITS)

    def _ending(self) -> str:
        frame, slips = self.practice.frame, self.practice.slips
        steps, updates = counted(frame.position, "step"), counted(frame.updates, "update")
        made = counted(slips, "slip") if slips else "no slips"
        return f"{_ENDINGS[str(frame.stopped)]}: {steps}, {updates}, {made}."
