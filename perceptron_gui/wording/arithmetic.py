"""A step's arithmetic as sentences: the point, its score, and the update.

All of it is read from the `Visit`, which has the terms of the score and each weight before and
after. So it holds for any model.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, class_index, subscript
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.models.model import Classifier, Parameter, UnitLayer
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Batch, Visit, WeightChange
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import AS_B, Bias, class_title, label_title, sign_of
from perceptron_gui.wording.numbers import factor, number, plus, written
from perceptron_gui.wording.outcomes import rule_title

_MOST_TERMS, _USUAL_TERMS, _FEWEST_TERMS = 6, 4, 2
_LEAST_BATCH_TERMS = 3
_MOST_WORKED_UNITS = 4  # the scores of more are given without their sums
_LONG_NUMBER = -0.123456
_SAMPLED_POINTS = 200


class Sentence(NamedTuple):
    """Two spaces in `text` mark where it is best broken across lines."""

    text: str
    tone: Literal["plain", "right", "mistake"] = "plain"


def explanations(
    frame: Frame, visit: Visit | None, asking: bool = False, bias: Bias = AS_B
) -> Iterator[list[Sentence]]:
    """The same step, explained ever more briefly. A view takes the first that it has room for.

    While `asking`, the score and the update are held back.
    """
    sizes = [(terms, True) for terms in range(_MOST_TERMS, _FEWEST_TERMS - 1, -1)]
    for terms, with_sums in [*sizes, (_FEWEST_TERMS, False)]:
        first = _first_feature(visit.x, terms) if visit else 0
        explainer = StepExplainer(frame.problem, bias, terms, with_sums, first)
        if visit is None:
            yield explainer.between_steps(frame)
        else:
            yield explainer.question(visit) if asking else explainer.explain(visit, frame.batch)


def long_explanation(problem: Problem, brief: bool = False, bias: Bias = AS_B) -> list[str]:
    """Sentences about as long as this problem's get, for a view to keep room for a whole run.

    With `brief`, they are as long as the last of the `explanations`.
    """
    explainer = StepExplainer(problem, bias, _FEWEST_TERMS if brief else _USUAL_TERMS, not brief)
    return [sentence.text for sentence in explainer.explain(*_long_step(problem))]


@dataclass(frozen=True)
class StepExplainer:
    """Writes lists up to so many `terms`, and either works `with_sums` or gives results alone.

    With a `first_feature` past 0, lists of the features begin there.
    """

    problem: Problem
    bias: Bias
    terms: int
    with_sums: bool
    first_feature: int = 0

    def explain(self, visit: Visit, batch: Batch | None) -> list[Sentence]:
        before = [self._point(visit), *self._hidden_layers(visit)]
        after = [*self.reasons(visit), *self.update(visit, batch)]
        return [*map(Sentence, before), self.score(visit), *map(Sentence, after)]

    def question(self, visit: Visit) -> list[Sentence]:
        scores = self._scores(visit.layers[-1], ["?"] * len(visit.scores))
        question = "What does it predict, and what happens to the weights?"
        return list(
            map(Sentence, [self._point(visit), *self._hidden_layers(visit), scores, question])
        )

    def between_steps(self, frame: Frame) -> list[Sentence]:
        """The end gives the run's result. Before it come the weights that the next step uses."""
        settings = self.problem.settings
        classic = settings.rule == "classic"
        if frame.stopped:
            end = "End" if classic else f"End ({rule_title(settings)})"
            return [Sentence(self._with_units(f"{end}: {self._state(frame.reported)}"))]
        now = "Now" if classic else "Now (working weights)"
        state = self._with_units(self._state(frame.working))
        return [
            Sentence(f"{now if frame.position else 'Start'}: {state}"),
            Sentence("The next step shows one point’s arithmetic."),
        ]

    # The score.

    def score(self, visit: Visit) -> Sentence:
        """The score, and whether it is right."""
        text = self._scores(visit.layers[-1], list(map(number, visit.scores)))
        text += self._outcome(visit)
        if visit.mistake:
            return Sentence(f"{text}: a mistake", "mistake")
        return Sentence(f"{text}: right", "right")

    def with_bias(self, terms: Sequence[str], b: float | None = None) -> str:
        """A sum with any bias: as a number if `b` is given, or else as its symbol."""
        return self.bias.added_to(terms, b) if self.problem.numbers.bias else " + ".join(terms)

    def _point(self, visit: Visit) -> str:
        target = f"target y = {sign_of(visit.label)}"
        if self.problem.is_multiclass:
            target = f"class {label_title(self.problem.dataset, visit.label)}"
        return self._with_units(f"Point {visit.row + 1:,}:  x = {self._vector(visit.x)},  {target}")

    def _hidden_layers(self, visit: Visit) -> list[str]:
        """Each one's outputs are the inputs of the next."""
        sentences = []
        for layer, following in zip(visit.layers, visit.layers[1:], strict=False):
            assert following.inputs is not None
            units = []
            for k, (name, output) in enumerate(
                zip(layer.unit_names, following.inputs, strict=True)
            ):
                working = f"{layer.activation}({self._products(layer, k, AS_B)}) = "
                units.append(f"{name} = {working * self._works_out(layer)}{number(output)}")
            sentences.append(f"Hidden:  {';  '.join(units)}")
        return sentences

    def _scores(self, layer: UnitLayer, results: list[str]) -> str:
        name = "Score" if self.problem.settings.rule == "classic" else "Working score"
        formula, works_out = self.with_bias([layer.formula]), self._works_out(layer)
        if len(results) == 1:
            working = f"  = {self._products(layer, 0, self.bias)}" if works_out else ""
            return f"{name} z = {formula}{working}  = {results[0]}"
        each = []
        for k, (unit, result) in enumerate(zip(layer.unit_names, results, strict=True)):
            working = f"{self._products(layer, k, self.bias)} = " if works_out else ""
            each.append(f"{class_title(unit)}: {working}{result}")
        return f"{name}s z = {formula}.  {';  '.join(each)}"

    def _works_out(self, layer: UnitLayer) -> bool:
        return self.with_sums and len(layer.unit_names) <= _MOST_WORKED_UNITS

    def _products(self, layer: UnitLayer, unit: int, bias: Bias) -> str:
        """One unit's sum, with its numbers."""
        weights, inputs = layer.weights[unit], layer.inputs
        assert inputs is not None
        terms = self._written(len(inputs), lambda j: f"{factor(weights[j])}·{factor(inputs[j])}")
        if self.problem.numbers.bias:
            return bias.added_to(terms or ["0"], layer.biases[unit])
        return " + ".join(terms or ["0"])

    def _outcome(self, visit: Visit) -> str:
        problem, tie_is_mistake = self.problem, self.problem.settings.tie == "mistake"
        if not problem.is_multiclass:
            if visit.score == 0 and tie_is_mistake:
                return ",  on the line" if problem.model.is_linear else ",  on the boundary"
            return f",  predicts {sign_of(visit.predicted)}"
        winner = label_title(problem.dataset, visit.predicted)
        if np.count_nonzero(visit.scores == visit.scores.max()) == 1:
            return f".  Highest is {winner}"
        return ".  The highest are tied" if tie_is_mistake else f".  The tie goes to {winner}"

    # The learner's step.

    def reasons(self, visit: Visit) -> list[str]:
        """Why the step is what it is, where a mistake alone doesn't say."""
        margin = self.problem.settings.margin
        if self.problem.is_one_vs_rest:
            return [self._against_the_rest(visit)]
        if not self.problem.is_perceptron:
            return [self._gradient(visit)]
        if not margin:
            return []
        product, wanted = f"y·z = {number(visit.label * visit.score)}", f"M = {number(margin)}"
        if not visit.g:
            return [f"{product} > {wanted}:  clear of the margin"]
        return [f"{product} ≤ {wanted}:  short of the margin, so it takes a step"]

    def _gradient(self, visit: Visit) -> str:
        formula, step = LEARNERS[self.problem.settings.learner].step_formula, "η·g"
        if self.with_sums and formula:
            values = {"y": factor(visit.label), "z": factor(visit.score)}
            formula += "  = " + re.sub(r"\b[yz]\b", lambda letter: values[letter[0]], formula)
            step += f" = {number(visit.rate)}·{factor(visit.g)}"
        g = " = ".join(filter(None, ["g", formula, number(visit.g)]))
        text = f"{g},  step {step} = {number(visit.gain)}"
        if self.problem.gives_probability:
            with np.errstate(all="ignore"):
                return f"Probability of +1: {number(probability(visit.scores)[0])},  {text}"
        return text

    def _against_the_rest(self, visit: Visit) -> str:
        """How each class's own perceptron does. It steps exactly where it is wrong."""
        names = list(map(class_title, self.problem.dataset.class_names))
        own, verdicts = (
            class_index(visit.label),
            ["wrong" if g else "right" for g in visit.g_values],
        )
        if len(names) > _MOST_WORKED_UNITS:
            wrong = [names[k] for k in np.flatnonzero(visit.g_values).tolist() if k != own]
            others = f"wrong for {', '.join(wrong)}" if wrong else "all right"
            return (
                f"Against the rest:  {names[own]} (y = +1) is {verdicts[own]};"
                f"  the others (y = −1) are {others}"
            )
        each = (
            f"{names[k]} (y = {'+1' if k == own else '−1'}) is {verdict}"
            for k, verdict in enumerate(verdicts)
        )
        return f"Against the rest:  {';  '.join(each)}"

    # The update.

    def update(self, visit: Visit, batch: Batch | None) -> list[str]:
        """What the visit changes."""
        lines = [self._batch_total(visit, batch)] if batch else []
        if not visit.updated:
            waiting = batch and batch.done < batch.size
            state = self._state(visit.before, visit.row)
            return [*lines, f"{'Until the batch ends' if waiting else 'No update'}: {state}"]
        units = {
            unit: list(changes)
            for unit, changes in groupby(visit.changes, key=lambda change: change.before.unit)
        }
        if self.problem.is_multiclass:
            return self._moves_of_classes(visit, list(units.values()))
        for unit, changes in units.items():
            gain = None if batch else visit.gain
            title = f"Update {unit}".strip()
            lines.append(f"{title}: {self._changes(changes, visit, gain)}")
        return lines

    def _moves_of_classes(self, visit: Visit, classes: list[list[WeightChange]]) -> list[str]:
        """Those that go up, and those that go down. A single one has its numbers written out."""
        lines = []
        for way, moving in (("Up", visit.g_values > 0), ("Down", visit.g_values < 0)):
            if places := np.flatnonzero(moving).tolist():
                names = ", ".join(class_title(classes[k][0].before.unit) for k in places)
                gain = visit.gains[places[0]]
                move = f"w {plus(gain)}·x"
                if len(places) == 1:
                    move = self._changes(classes[places[0]], visit, gain)
                lines.append(f"{way} for {names}: {move}")
        return lines

    def _changes(self, changes: list[WeightChange], visit: Visit, gain: float | None) -> str:
        shown = (change for change in changes if self._is_shown(change.before))
        return ",  ".join(self._change(change, visit, gain) for change in shown)

    def _change(self, change: WeightChange, visit: Visit, gain: float | None) -> str:
        before, step, after = change
        if before.role == "weights":
            name = before.symbol
            if gain is not None and _is_gain_times_x(change, gain, visit.x):
                name, step = f"{name} {plus(gain)}·x", gain * visit.x
            working = f" = {self._vector(before.values)} + {self._vector(step)}"
            return f"{name}{working * self.with_sums}  = {self._vector(after)}"
        place = visit.row if before.role == "per point" else 0
        name, sign = self._written_as(before, visit.row)
        if before.role == "bias" and self.problem.settings.holds_bias:
            return f"{name} stays {number(sign * after[place])}"
        working = f"{number(sign * before.values[place])} {plus(sign * step[place])} = "
        return f"{name} = {working * self.with_sums}{number(sign * after[place])}"

    def _batch_total(self, visit: Visit, batch: Batch) -> str:
        """The steps that are not 0, and their sum. Of many, the first few and the latest."""
        problem, stepping = self.problem, np.flatnonzero(batch.g_values)

        def term(place: int) -> str:
            row, g = batch.rows[stepping[place]], batch.g_values[stepping[place]]
            x = problem.numbers.as_trained(problem.points[[row]])[0]
            point = self._vector(x) if self.with_sums else f"(point {row + 1:,})"
            return f"{factor(visit.rate * g)}·{point}"

        text = f"The batch’s steps after {batch.done:,} of {batch.size:,} points:  Σ"
        if len(stepping) and problem.model.is_linear:
            terms = written(len(stepping), term, max(self.terms, _LEAST_BATCH_TERMS))
            text += " = " + "  + ".join(
                terms if len(batch.rows) == batch.done else ["…", terms[-1]]
            )
        if batch.total is None:
            return text
        moving = (
            p for p in batch.total.parameters if p.role != "bias" or problem.settings.moves_bias
        )
        first, *others = moving
        text += f"  = {self._value(first)}"
        for other in others[:1]:
            text += f",  and {self._value(other)} for {self._written_as(other)[0]}"
        return text + (", …" if len(others) > 1 else "")

    # Weights and lists.

    def _state(self, classifier: Classifier, row: int | None = None) -> str:
        """Such as "w = (1, 1),  b = −3". With a `row`, only its own α is given."""
        shown = filter(self._is_shown, classifier.parameters)
        units = {unit: list(each) for unit, each in groupby(shown, key=lambda each: each.unit)}
        if len(units) > 1 and row is not None:
            return "every weight stays as it is"
        if len(units) > 1 and not classifier.values.any():
            return "every weight is 0"
        if len(units) > 1 and not (self.with_sums and len(units) <= _MOST_WORKED_UNITS):
            owners = "classes" if self.problem.is_multiclass else "units"
            return f"each of the {len(units)} {owners} has its own weights"
        return ";  ".join(
            f"{class_title(unit)} has " * bool(unit)
            + ",  ".join(f"{self._written_as(p, row)[0]} = {self._value(p, row)}" for p in each)
            for unit, each in units.items()
        )

    def _is_shown(self, parameter: Parameter) -> bool:
        return parameter.role != "bias" or self.problem.numbers.bias

    def _written_as(self, parameter: Parameter, row: int | None = None) -> tuple[str, int]:
        """Its symbol, and the sign that the notation gives to its value."""
        if parameter.role == "per point" and row is not None:
            return parameter.symbol + subscript(row + 1), 1
        return self.bias.written(parameter.symbol)

    def _value(self, parameter: Parameter, row: int | None = None) -> str:
        if parameter.role == "bias":
            return number(self._written_as(parameter)[1] * parameter.values[0])
        if parameter.role == "per point" and row is not None:
            return number(parameter.values[row])
        return self._vector(parameter.values)

    def _with_units(self, text: str) -> str:
        return f"{text} (scaled units)" if self.problem.scaler else text

    def _vector(self, values: Floats) -> str:
        return f"({', '.join(self._written(len(values), lambda j: number(values[j])))})"

    def _written(self, count: int, write: Callable[[int], str]) -> list[str]:
        if not self.first_feature or count != self.problem.feature_count:
            return written(count, write, self.terms)
        places = range(self.first_feature, min(self.first_feature + self.terms - 1, count - 1))
        return ["…", *map(write, places), "…"]


def _is_gain_times_x(change: WeightChange, gain: float, x: Floats) -> bool:
    """Whether the step is rate·g·x, apart from rounding. Only then is it written so."""
    if change.step.shape != x.shape:
        return False
    rounding = 1e-15 * (np.abs(change.before.values) + np.abs(change.after))
    with np.errstate(all="ignore"):
        return bool((np.abs(change.step - gain * x) <= rounding).all())


def _first_feature(x: Floats, terms: int) -> int:
    """Where to begin, so that a point with blank ends, as a picture has, doesn't read as all 0."""
    if x[: terms - 1].any() or x[-1] or len(x) <= terms:
        return 0
    return int((x != 0).argmax())


def _long_step(problem: Problem) -> tuple[Visit, Batch | None]:
    """A made-up update, whose numbers are written about as long as the run's get."""
    numbers, outputs = problem.numbers, problem.model.output_count
    x, w, z = _LONG_NUMBER, _LONG_NUMBER / 10, _LONG_NUMBER
    if numbers.exact and numbers.denominator == 1:
        sample = problem.train.points[:_SAMPLED_POINTS]
        size = float(np.abs(sample).max(initial=1) / numbers.feature_scale)
        weight = size * problem.rate * (100 if problem.feature_count > _USUAL_TERMS else 1)
        x, w = _long_like(size, numbers.places), _long_like(weight, numbers.weight_places)
        z = _long_like(size * weight, numbers.places + numbers.weight_places)

    def all_at(value: float) -> Classifier:
        stored = int(Fraction(str(value)) * numbers.weight_scale) if numbers.exact else value
        return problem.classifier(np.full(len(problem.start), stored, problem.start.dtype))

    steps = np.full(outputs, -1.0 if problem.is_perceptron else _LONG_NUMBER / 10)
    if problem.is_multiclass:
        steps[0], steps[2:] = 1, -problem.is_one_vs_rest
    names = problem.dataset.class_names
    label = problem.dataset.class_labels[max(range(outputs), key=lambda k: len(names[k]))]
    visit = Visit(
        row=len(problem.dataset) - 1,
        x=np.full(problem.feature_count, x),
        label=label,
        scores=np.full(outputs, z),
        predicted=label,
        mistake=True,
        rate=problem.rate,
        g_values=steps,
        gains=problem.rate * steps,
        updated=True,
        before=all_at(w),
        after=all_at(w + x * problem.rate * steps[-1] if outputs == 1 else 2 * w),
    )
    if problem.batch_size == 1:
        return visit, None
    size, rows = problem.batch_size, problem.train.indices[-_USUAL_TERMS:]
    return visit, Batch(size, len(rows), rows, np.resize(steps, len(rows)), all_at(10 * w))


def _long_like(size: float, places: int) -> float:
    """A negative number of this size with none of its decimal places 0, up to ten digits."""
    whole = f"{min(size, 1e9):.0f}"
    return -float(f"{whole}.{'8' * min(places, 10 - len(whole))}")
