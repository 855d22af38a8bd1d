"""A step's arithmetic: a line on the point, and a row each for its score and the update.

All of it is read from the `Visit`, which has the terms of the score and each weight before and
after. So it holds for any model.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, subscript
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.models.model import Classifier, Parameter, UnitLayer
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import StepUnit
from perceptron_gui.learning.runs.visit import Batch, Visit, WeightChange
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import AS_B, Bias, class_title, label_title, sign_of
from perceptron_gui.wording.numbers import counted, listed, written
from perceptron_gui.wording.outcomes import rule_title
from perceptron_gui.wording.rich_text import GAP, Span, as_plain, words
from perceptron_gui.wording.sums import ALL_DIGITS, USUAL_DIGITS, SumWriter, joined

_FULL_TERMS, _MOST_TERMS, _USUAL_TERMS, _FEWEST_TERMS = 16, 6, 4, 2
_LEAST_BATCH_TERMS = 3
_MOST_UNITS_WITH_SUMS = 4  # the scores of more are given without their sums
_MOST_HIDDEN_WRITTEN = 2  # more hidden units are given together, as vectors
_LONG_NUMBER = -0.123456
_SAMPLED_POINTS = 200

Spans = list[Span]
Asking = bool | StepUnit  # whether a question is open, or the unit of the steps in which one is


class Row(NamedTuple):
    """One row of the arithmetic. One with no `title` goes on from the row above."""

    title: str
    spans: Spans

    @property
    def text(self) -> str:
        return f"{self.title}: {as_plain(self.spans)}" if self.title else as_plain(self.spans)


class Explanation(NamedTuple):
    heading: str
    rows: list[Row]

    @property
    def lines(self) -> list[str]:
        """As plain text."""
        return [self.heading, *(row.text for row in self.rows)]


def explanations(
    frame: Frame, visit: Visit | None, asking: Asking = False, bias: Bias = AS_B
) -> Iterator[Explanation]:
    """The same step, explained ever more briefly. A view takes the first that it has room for.

    While `asking`, the score and the update are held back.
    """
    for explainer in _explainers(frame.problem, bias):
        yield explainer.explain(frame, visit, asking)


def question(asking: Asking) -> str:
    """By update, every point that is shown moves the weights, so it is no use to ask whether."""
    if asking == "update":
        return "The next update comes at this point. What happens to the weights?"
    return "Is this point misclassified?"


def batch_explanations(frame: Frame, bias: Bias = AS_B) -> Iterator[Explanation]:
    """As `explanations`, for a batch that is one step. Its last point alone explains nothing."""
    for explainer in _explainers(frame.problem, bias):
        yield explainer.whole_batch(frame)


def _explainers(problem: Problem, bias: Bias) -> Iterator["StepExplainer"]:
    most = _MOST_TERMS
    if problem.model.is_linear and not problem.model.is_dual and problem.batch_size == 1:
        # No list is longer than a point, so room for more terms would give the same text again.
        most = min(most, max(problem.feature_count, _FEWEST_TERMS + 1))
    for terms in range(most, _FEWEST_TERMS, -1):
        yield StepExplainer(problem, bias, terms)
    if problem.settings.backpropagates:  # the way back keeps its sums the longest
        for brief in (("update",), ("update", "forward")):
            yield StepExplainer(problem, bias, _USUAL_TERMS, brief=brief)
    for terms in (_USUAL_TERMS, _FEWEST_TERMS):
        yield StepExplainer(problem, bias, terms, False)


def full_explanation(
    frame: Frame, visit: Visit | None, asking: Asking = False, bias: Bias = AS_B
) -> Explanation:
    """With all digits, and as many terms as a tooltip has room for."""
    explainer = StepExplainer(frame.problem, bias, _FULL_TERMS, digits=ALL_DIGITS)
    return explainer.explain(frame, visit, asking)


def long_explanation(problem: Problem, brief: bool = False, bias: Bias = AS_B) -> Explanation:
    """About as long as this problem's get, for a view to keep room for a whole run.

    With `brief`, it is as long as the last of the `explanations`.
    """
    explainer = StepExplainer(problem, bias, _FEWEST_TERMS if brief else _USUAL_TERMS, not brief)
    return explainer.step(*_long_step(problem))


@dataclass(frozen=True)
class StepExplainer:
    """Writes lists up to so many `terms`, and either writes `with_sums` or gives results alone."""

    problem: Problem
    bias: Bias
    terms: int
    with_sums: bool = True
    digits: int = USUAL_DIGITS
    brief: tuple[str, ...] = ()  # the parts of a step that have results alone even so

    def explain(self, frame: Frame, visit: Visit | None, asking: Asking) -> Explanation:
        if visit is None:
            return self._between_steps(frame)
        return self._question(visit, asking) if asking else self.step(visit, frame.batch)

    def step(self, visit: Visit, batch: Batch | None) -> Explanation:
        outcome = "misclassified" if visit.mistake else "classified correctly"
        by = "" if self.problem.settings.rule == "classic" else " by the working weights"
        forward, updater = (
            replace(self, with_sums=False) if part in self.brief else self
            for part in ("forward", "update")
        )
        rows = [*forward._hidden_layers(visit), forward.score(visit), *self.reasons(visit)]
        rows += self._backward_pass(visit)
        heading = self._with_units(f"Point {visit.row + 1:,} was {outcome}{by}.")
        return Explanation(heading, rows + updater.update(visit, batch))

    def whole_batch(self, frame: Frame) -> Explanation:
        visit, batch = frame.visit, frame.batch
        assert visit
        assert batch
        heading = f"The steps of a batch of {counted(batch.size, 'point')} add up to one update."
        all_fit = int(np.count_nonzero(batch.g_values)) < self.terms
        sums = replace(self, with_sums=self.with_sums and all_fit)._batch_sums(visit, batch)
        rows = [Row("Batch", _spaced(sums)), *self._moves(visit, gain=None)]
        return Explanation(self._with_units(heading), rows)

    def _question(self, visit: Visit, asking: Asking) -> Explanation:
        writer = self._writer()
        x = writer.vector(visit.x, self._first_feature(visit))
        point = [Span(f"x {writer.equals} "), Span(x, "point")]
        rows = [
            Row("Point", _spaced([point, [words(f"the class is {self._class(visit.label)}")]])),
            *self._hidden_layers(visit),
            self.score(visit, asking=True),
        ]
        return Explanation(self._with_units(question(asking)), rows)

    def _between_steps(self, frame: Frame) -> Explanation:
        """The end gives the run's result. Before it come the weights that the next step uses."""
        settings = self.problem.settings
        classic = settings.rule == "classic"
        if frame.stopped:
            kind = "" if classic else f" ({rule_title(settings)})"
            heading = f"Training has ended with these weights{kind}."
            row = Row("End", self._state(frame.reported))
        else:
            weights = "weights" if classic else "working weights"
            heading = f"The next step checks a point with these {weights}."
            row = Row("Now" if frame.position else "Start", self._state(frame.working))
        return Explanation(self._with_units(heading), [row])

    # The score.

    def score(self, visit: Visit, asking: bool = False) -> Row:
        """The score of each class, and what it predicts."""
        layer, sums = visit.layers[-1], []
        for unit, (name, score) in enumerate(zip(layer.unit_names, visit.scores, strict=True)):
            writer, sides = self._writer(), self._score_symbols(visit)
            if self._has_sums(layer):
                sides.append(self._products(writer, layer, unit, self.bias))
            if asking:
                text = " = ".join([*sides, "?"])
            else:
                text = _equation(writer, sides, writer.number(score, self.digits))
            sums.append([*_owner(name), Span(text)])
        if not asking:
            sums.append([words(self._outcome(visit))])
        return Row("Score" if len(visit.scores) == 1 else "Scores", _spaced(sums))

    def with_bias(self, formula: str) -> str:
        return self.bias.added_to(formula) if self.problem.numbers.bias else formula

    def _score_symbols(self, visit: Visit) -> list[str]:
        """z, if another row uses it, and the formula, if the inputs are not the features."""
        layer, problem = visit.layers[-1], self.problem
        assert layer.inputs is not None
        if len(visit.scores) > 1:
            return []
        if not self.with_sums:
            return ["z"]
        symbols = ["z"] if problem.settings.margin or not problem.is_perceptron else []
        if layer.note or len(visit.layers) > 1:
            symbols.append(self.with_bias(layer.formula))
        return symbols

    def _hidden_layers(self, visit: Visit) -> list[Row]:
        """Each one's outputs are the inputs of the next."""
        rows = []
        for layer, following in pairwise(visit.layers):
            assert following.inputs is not None
            if not self._writes_each(layer):
                rows.append(Row("Hidden", self._hidden_vector(layer, following.inputs)))
                continue
            sums = []
            for unit, name in enumerate(layer.unit_names):
                writer, sides = self._writer(), [name]
                if self.with_sums:
                    sides.append(f"{layer.activation}({self._products(writer, layer, unit, AS_B)})")
                output = writer.number(following.inputs[unit], self.digits)
                sums.append([Span(_equation(writer, sides, output))])
            rows.append(Row("Hidden", _spaced(sums)))
        return rows

    def _hidden_vector(self, layer: UnitLayer, outputs: Floats) -> Spans:
        writer, sides = self._writer(), ["h"]
        if self.with_sums:
            bias = " + c" if self.problem.numbers.bias else ""
            sides.append(f"{layer.activation}({layer.formula}{bias})")
        return [Span(_equation(writer, sides, writer.vector(outputs)))]

    def _writes_each(self, hidden: UnitLayer) -> bool:
        """Whether there is room for every hidden unit's own sums."""
        return len(hidden.unit_names) <= _MOST_HIDDEN_WRITTEN or self.terms == _FULL_TERMS

    def _has_sums(self, layer: UnitLayer) -> bool:
        return self.with_sums and len(layer.unit_names) <= _MOST_UNITS_WITH_SUMS

    def _products(self, writer: SumWriter, layer: UnitLayer, unit: int, bias: Bias) -> str:
        """One unit's sum, with its numbers."""
        assert layer.inputs is not None
        b = layer.biases[unit] if self.problem.numbers.bias else None
        return writer.products(layer.weights[unit], layer.inputs, b, bias.leads)

    def _outcome(self, visit: Visit) -> str:
        if self.problem.is_multiclass:
            tied = bool(np.count_nonzero(visit.scores == visit.scores.max()) > 1)
        else:
            tied = visit.score == 0
        own, predicted = self._class(visit.label), self._class(visit.predicted)
        if tied and self.problem.settings.tie == "mistake":
            tie = "a tie" if self.problem.is_multiclass else "a score of 0"
            return f"{tie} counts as a mistake; the class is {own}"
        predicts = f"{'the tie goes to' if tied else 'predicts'} {predicted}"
        return (
            f"{predicts}, but the class is {own}"
            if visit.mistake
            else f"{predicts}, which is right"
        )

    def _class(self, label: int) -> str:
        problem = self.problem
        return label_title(problem.dataset, label) if problem.is_multiclass else sign_of(label)

    # The learner's step.

    def reasons(self, visit: Visit) -> list[Row]:
        """Why the step is what it is, where a mistake alone doesn't say."""
        if self.problem.is_one_vs_rest:
            return [self._against_the_rest(visit)]
        if not self.problem.is_perceptron:
            return [self._gradient(visit)]
        return [self._margin(visit)] if self.problem.settings.margin else []

    def _margin(self, visit: Visit) -> Row:
        writer, product = self._writer(), visit.label * visit.score
        margin = self.problem.settings.margin
        writer.keep_true([(product,), (-margin,)])
        comparison = f"{writer.number(product)} {'≤' if visit.g else '>'} {writer.number(margin)}"
        note = "short of the margin, so it takes a step" if visit.g else "clear of the margin"
        return Row("Margin", [Span(f"y·z {writer.equals} {comparison}"), GAP, words(note)])

    def _gradient(self, visit: Visit) -> Row:
        writer, formula = self._writer(), LEARNERS[self.problem.settings.learner].step_formula
        with np.errstate(all="ignore"):
            o = float(probability(visit.scores)[0])
        values = {"y": visit.label, "z": visit.score, "t": max(visit.label, 0), "o": o}
        has_output = bool(re.search(r"\bo\b", formula))
        sides = ["g", formula] if formula else ["g"]
        if formula and self.with_sums:
            target, output = "to" if has_output else "yz"
            writer.keep_true([(values[target],), (-values[output],)])

            def value_of(letter: re.Match[str]) -> str:
                write = writer.factor if letter.start() else writer.number
                return write(values[letter[0]])

            sides.append(re.sub(r"\b[yzto]\b", value_of, formula))
        parts = [Span(_equation(writer, sides, writer.number(visit.g, self.digits)))]
        if has_output:
            parts.insert(0, Span(self._stated("o", o)))
        parts.append(Span(self._stated("η·g", visit.gain)))
        if self.problem.gives_probability:
            parts.append(Span(self._stated("P(+1)", o)))
        return Row("Step", _spaced([part] for part in parts))

    def _backward_pass(self, visit: Visit) -> list[Row]:
        """The δs, where a hidden layer learns from this point."""
        hidden, deltas = visit.layers[0], visit.deltas
        if deltas is None or not visit.g:
            return []
        assert hidden.slopes is not None
        sums = [self._stated("g", visit.g)] if self.problem.is_perceptron else []
        if self._writes_each(hidden):
            for j, v in enumerate(visit.layers[-1].weights[0]):
                writer, index = self._writer(), subscript(j + 1)
                sides = [f"δ{index}"]
                if self.with_sums:
                    factors = writer.number(visit.g), *map(writer.factor, (v, hidden.slopes[j]))
                    sides += [f"g·v{index}·f′"] * (j == 0) + ["·".join(factors)]
                sums.append(_equation(writer, sides, writer.number(deltas[j])))
        else:
            writer = self._writer()
            sums.append(_equation(writer, ["δ", "g·v·f′"], writer.vector(deltas)))
        return [Row("Back", _spaced([Span(each)] for each in sums))]

    def _against_the_rest(self, visit: Visit) -> Row:
        """Each class has a perceptron of its own, which steps exactly where it is wrong."""
        names = self.problem.dataset.class_names
        wrong = [class_title(names[k]) for k in np.flatnonzero(visit.g_values).tolist()]
        verdict = f"wrong for {listed(wrong)}" if wrong else "right for every class"
        return Row("Signs", [words(f"against the rest, the sign is {verdict}")])

    # The update.

    def update(self, visit: Visit, batch: Batch | None) -> list[Row]:
        """What the visit changes."""
        rows = []
        if batch:
            note = [words(f"after {batch.done:,} of {batch.size:,} points")]
            rows.append(Row("Batch", _spaced([*self._batch_sums(visit, batch), note])))
        if not visit.updated:
            waiting = batch and batch.done < batch.size
            return [
                *rows,
                Row("Update", [words("none until the batch ends" if waiting else "none")]),
            ]
        return rows + self._moves(visit, None if batch else visit.gain)

    def _moves(self, visit: Visit, gain: float | None) -> list[Row]:
        units = [list(each) for _, each in groupby(visit.changes, lambda each: each.before.unit)]
        if self.problem.is_multiclass:
            moves = self._moves_of_classes(visit, units)
        else:
            *hidden, output = units
            moves = self._moves_of_hidden(visit, hidden, in_batch=gain is None)
            h = visit.layers[-1].inputs if hidden else None
            moves.append(self._changes(output, visit, gain, h))
        return [Row("" if place else "Update", move) for place, move in enumerate(moves)]

    def _moves_of_hidden(
        self, visit: Visit, units: list[list[WeightChange]], in_batch: bool
    ) -> list[Spans]:
        """Of many units, only the one that moves most is written out."""
        deltas = visit.deltas
        if deltas is None:
            return []

        def move(j: int) -> Spans:
            return self._changes(units[j], visit, None if in_batch else visit.rate * deltas[j])

        if self._writes_each(visit.layers[0]):
            return [move(j) for j in range(len(units))]
        sizes = [max(np.abs(change.step).max() for change in unit) for unit in units]
        others = words(f"likewise the other {len(units) - 1} units")
        return [[*move(int(np.argmax(sizes))), GAP, others]]

    def _moves_of_classes(self, visit: Visit, classes: list[list[WeightChange]]) -> list[Spans]:
        """Those that go up, and those that go down. A single one has its numbers written out."""
        moves = []
        for moving in (visit.g_values > 0, visit.g_values < 0):
            places = np.flatnonzero(moving).tolist()
            if len(places) == 1 and self.with_sums:
                moves.append(self._changes(classes[places[0]], visit, visit.gains[places[0]]))
            elif places:
                names = ", ".join(class_title(classes[k][0].before.unit) for k in places)
                move = f"w ← w {self._writer().times(visit.gains[places[0]])}"
                moves.append([words(f"{names}: "), Span(move), Span("x", "point")])
        return moves

    def _changes(
        self,
        changes: list[WeightChange],
        visit: Visit,
        gain: float | None,
        inputs: Floats | None = None,
    ) -> Spans:
        """Those of one unit, whose `inputs` are the point unless they are given."""
        sums = [
            self._vector_change(change, visit, gain, visit.x if inputs is None else inputs)
            if change.before.role == "weights"
            else self._number_change(change, visit.row)
            for change in changes
            if self._is_shown(change.before)
        ]
        return [*_owner(changes[0].before.unit), *_spaced(sums)]

    def _vector_change(
        self, change: WeightChange, visit: Visit, gain: float | None, inputs: Floats
    ) -> Spans:
        (symbol, old, *_), step, new = change
        writer = self._writer()
        first = (
            self._first_feature(visit) if inputs is visit.x and step.shape == inputs.shape else 0
        )
        result = writer.vector(new, first)
        if not self.with_sums:
            return [Span(f"{symbol} {writer.equals} {result}")]
        if gain is not None and _is_gain_times_x(change, gain, inputs):
            factor, added = gain, inputs
        else:
            factor, added = 1.0, step
        for place in range(first, min(first + self.terms, len(old))):
            writer.keep_true([(old[place],), (factor, added[place])])
        start = f"{symbol} = {writer.vector(old, first)} {writer.times(factor)}"
        vector = Span(writer.vector(added, first), "point" if added is visit.x else "maths")
        return [Span(start), vector, Span(f" {writer.equals} {result}")]

    def _number_change(self, change: WeightChange, row: int) -> Spans:
        before, writer = change.before, self._writer()
        name, sign = self.bias.written(before.symbol)
        place = 0
        if before.role == "per point":
            name, place = name + subscript(row + 1), row
        old, step, new = (sign * each[place] for each in (before.values, change.step, change.after))
        if before.role == "bias" and self.problem.settings.holds_bias:
            return [Span(name), words(" stays "), Span(writer.number(new))]
        sides = [name]
        if self.with_sums:
            writer.keep_true([(old,), (step,)])
            sides.append(f"{writer.number(old)} {writer.plus(step)}")
        return [Span(_equation(writer, sides, writer.number(new, self.digits)))]

    def _batch_sums(self, visit: Visit, batch: Batch) -> list[Spans]:
        """The sum of the batch's steps so far, for each parameter of the output that moves."""
        if batch.total is None:
            return []
        moves_bias, sums = self.problem.settings.moves_bias, []
        moving = [each for each in batch.total.parameters if each.role != "bias" or moves_bias]
        of_output = [each for each in moving if not each.unit]
        for parameter in of_output:
            writer = self._writer()
            total = self._value(writer, parameter)
            sides = [f"Δ{self.bias.written(parameter.symbol)[0]}"]
            if self.with_sums and parameter.role == "weights":
                sides += self._batch_steps(writer, visit, batch, parameter.values)
            sums.append([Span(_equation(writer, sides, total))])
        if visit.deltas is not None:
            sums.append([Span("…")])
        return sums

    def _batch_steps(
        self, writer: SumWriter, visit: Visit, batch: Batch, total: Floats
    ) -> list[str]:
        """The steps that are not 0, as one sum, if multiples of the points make up the `total`."""
        problem, stepping = self.problem, np.flatnonzero(batch.g_values)
        if not len(stepping) or total.shape != visit.x.shape:
            return []
        xs = problem.numbers.as_trained(problem.points[batch.rows[stepping]])
        with np.errstate(all="ignore"):
            gains = visit.rate * batch.g_values[stepping]
            if not np.allclose(gains @ xs, total, atol=0):
                return []
        most = min(self.terms, _MOST_TERMS) - 1
        if len(xs) > most and most < _LEAST_BATCH_TERMS:
            return []
        if len(xs) <= most:
            for column in xs.T[: self.terms]:
                writer.keep_true(list(zip(gains, column, strict=True)))
        terms = written(len(xs), lambda k: writer.times(gains[k]) + writer.vector(xs[k]), most)
        return [joined("+ …" if term == "…" else term for term in terms)]

    # Weights and numbers.

    def _state(self, classifier: Classifier) -> Spans:
        """Such as "w = (1, 1), b = −3"."""
        shown = filter(self._is_shown, classifier.parameters)
        units = {unit: list(each) for unit, each in groupby(shown, key=lambda each: each.unit)}
        if len(units) > 1 and not classifier.values.any():
            return [words("every weight is 0")]
        if len(units) > 1 and not (self.with_sums and len(units) <= _MOST_UNITS_WITH_SUMS):
            owners = "classes" if self.problem.is_multiclass else "units"
            return [words(f"each of the {len(units)} {owners} has its own weights")]

        def stated(parameter: Parameter) -> Spans:
            writer = self._writer()
            value = self._value(writer, parameter)
            return [Span(f"{self.bias.written(parameter.symbol)[0]} {writer.equals} {value}")]

        return _spaced([*_owner(unit), *_spaced(map(stated, each))] for unit, each in units.items())

    def _is_shown(self, parameter: Parameter) -> bool:
        return parameter.role != "bias" or self.problem.numbers.bias

    def _value(self, writer: SumWriter, parameter: Parameter) -> str:
        if parameter.role == "bias":
            return writer.number(self.bias.written(parameter.symbol)[1] * parameter.values[0])
        return writer.vector(parameter.values)

    def _stated(self, symbol: str, value: float) -> str:
        writer = self._writer()
        return _equation(writer, [symbol], writer.number(value))

    def _writer(self) -> SumWriter:
        return SumWriter(self.problem.numbers.exact, self.terms, self.digits)

    def _with_units(self, text: str) -> str:
        return f"{text} The numbers are in scaled units." if self.problem.scaler else text

    def _first_feature(self, visit: Visit) -> int:
        """Where to begin, so that a point with blank ends, such as a picture, isn't all 0."""
        x = visit.x
        if x[: self.terms - 1].any() or x[-1] or len(x) <= self.terms:
            return 0
        return int((x != 0).argmax())


def _equation(writer: SumWriter, sides: Sequence[str], result: str) -> str:
    if not sides:
        return result
    if sides[-1] == result:  # a sum of one term
        return _equation(writer, sides[:-1], result)
    return f"{' = '.join(sides)} {writer.equals} {result}"


def _owner(unit: str) -> Spans:
    return [words(f"{class_title(unit)}: ")] if unit else []


def _spaced(parts: Iterable[Spans]) -> Spans:
    return [span for part in parts for span in (GAP, *part)][1:]


def _is_gain_times_x(change: WeightChange, gain: float, x: Floats) -> bool:
    """Whether the step is rate·g·x, apart from rounding. Only then is it written so."""
    if change.step.shape != x.shape:
        return False
    rounding = 1e-15 * (np.abs(change.before.values) + np.abs(change.after))
    with np.errstate(all="ignore"):
        return bool((np.abs(change.step - gain * x) <= rounding).all())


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
