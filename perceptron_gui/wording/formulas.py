"""A model in symbols: its update, what the letters stand for, and its boundary's equation."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, subscripted
from perceptron_gui.learning.data.preprocessing import lifted, lifted_names
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.learners.learner import MulticlassLearner
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import AS_B, Bias, class_title
from perceptron_gui.wording.numbers import listed, unbroken, written
from perceptron_gui.wording.rich_text import Span, as_plain, words
from perceptron_gui.wording.sums import SumWriter, joined

_RATES = {"constant": "η", "decay": "(η / epoch)", "random": "ηₑ"}


def update_formula(problem: Problem, bias: Bias = AS_B) -> str:
    settings, learner, rate = problem.settings, problem.learner, _RATES[problem.settings.schedule]
    if isinstance(learner, MulticlassLearner) and not learner.is_one_vs_rest:
        up, down = (unbroken(f"w ← w {sign} {rate}·x") for sign in "+−")
        text = f"On a mistake: {up} for the point’s class, {down} for {learner.lowered_classes}"
        return f"{text}, and {bias.symbol} to match" if settings.moves_bias else text
    g = _step(problem)
    gain = f"{rate}·Σ {g}" if settings.batch != 1 else f"{rate}·{g}"
    size = rate if settings.update == "label" else f"2·{rate}"
    own = problem.model.update_formula.format(gain=gain, size=size, rate=rate)
    steps = (own or "update the weights").split(", ")
    if settings.moves_bias:
        steps.append(f"{bias.symbol} ← {bias.symbol} {bias.operator} {gain}")
    if formula := LEARNERS[settings.learner].step_formula:
        steps.append(f"with g = {formula}")
    elif problem.is_perceptron and settings.backpropagates:  # the δs are defined by g
        steps.append(f"with g = {g}")
    return f"{_occasion(problem)}: {', '.join(map(unbroken, steps))}"


def update_symbols(problem: Problem, bias: Bias = AS_B) -> str:
    """What the letters of `update_formula` stand for."""
    settings, formula = problem.settings, update_formula(problem, bias)
    score = problem.classifier(problem.start).layers()[-1].formula
    if not settings.no_bias:
        score = bias.added_to(score)
    whose = "a class’s score for" if problem.is_multiclass else "the score of"
    meanings = [f"z = {score} is {whose} a point x"]
    if problem.is_one_vs_rest:
        meanings.append("y is +1 for that class and −1 for the rest")
    elif not problem.is_multiclass:
        meanings.append("y its class (±1)")
    if "ŷ" in formula:
        meanings.append("ŷ the class that z predicts")
    if problem.is_perceptron and settings.margin:
        meanings.append("M the margin")
    meanings += map(unbroken, (*problem.model.definitions, *LEARNERS[settings.learner].definitions))
    meanings.append(
        "ηₑ this epoch’s learning rate" if settings.schedule == "random" else "η the learning rate"
    )
    text, loss = f"{listed(meanings)}.", LEARNERS[settings.learner].loss_formula
    return text if problem.is_perceptron or not loss else f"{text} The loss is {unbroken(loss)}."


def _step(problem: Problem) -> str:
    settings = problem.settings
    if not problem.is_perceptron:
        return "g"
    if settings.update == "label":
        return "y"
    return "2y" if settings.margin else "(y − ŷ)"  # inside the margin, ŷ may well be y


def _occasion(problem: Problem) -> str:
    settings = problem.settings
    if not problem.is_perceptron:
        return "At every point" if settings.batch == 1 else "Over each batch"
    when = "y·z ≤ 0" if settings.tie == "mistake" else "ŷ ≠ y"
    if settings.margin:
        when = unbroken("y·z ≤ M")
    if settings.batch != 1:
        return f"Over a batch’s points with {when}"
    return f"For each class, if {when}" if problem.is_multiclass else f"If {when}"


_MOST_WEIGHTS = 12  # of many classes together; more would crowd out the chart
_LONG_WEIGHT = -1000.25
_NOISE = 1e-14  # as a share of the largest term
_MOST_SAMPLED = 1000  # points, for the sizes of the features


def symbols(problem: Problem) -> tuple[str, ...]:
    """x₁, x₂, … and the lifted features, as factors."""
    names, lift = problem.input_names, problem.settings.lift
    if lift == "none" and all(re.fullmatch("x[₀-₉]+", name) for name in names):
        return names  # columns 1 and 3 of a file with no header stay x₁ and x₃
    lifted = (f"({name})" if "+" in name else name for name in lifted_names(lift, len(names)))
    return (*subscripted("x", len(names)), *lifted)


def equation_count(problem: Problem) -> int:
    """Only a linear model has any, and many classes have one each if there is room."""
    lines = problem.model.output_count
    if not problem.model.is_linear or (
        lines > 1 and lines * (problem.feature_count + 1) > _MOST_WEIGHTS
    ):
        return 0
    return lines


def equations(problem: Problem, classifier: Classifier | None, bias: Bias = AS_B) -> list[str]:
    """With no classifier they have long numbers, for a view to keep room for a whole run."""
    return [as_plain(spans) for spans in equation_spans(problem, classifier, bias)]


def equation_spans(
    problem: Problem, classifier: Classifier | None, bias: Bias = AS_B
) -> list[list[Span]]:
    """The `equations`, ready to be set as rich text."""
    count = equation_count(problem)
    if not count:
        return []
    lines = np.full((count, problem.feature_count + 1), _LONG_WEIGHT)
    if classifier:
        lines = classifier.weights.reshape(lines.shape)
    if count == 1 and not lines[0, :-1].any():  # its equation would be such as "−2 = 0"
        return [[words("No boundary, because "), Span(unbroken("w = 0"))]]
    if count == 1:
        return [[Span(equation(problem, lines[0], bias))]]
    return [
        [words(f"{class_title(name)}: "), Span(unbroken("z = ") + _score(problem, line, bias))]
        for name, line in zip(problem.dataset.class_names, lines, strict=True)
    ]


def equation(problem: Problem, weights: Floats, bias: Bias = AS_B) -> str:
    """The boundary, such as "−x₁ + 4x₂ = 0". It breaks across lines between its terms only."""
    if bias.sign < 0:
        weights = _without_noise(problem, weights)
        threshold = _writer(problem).number(-weights[-1])
        return _joined(_products(problem, weights)) + unbroken(f" = {threshold}")
    return _score(problem, weights, bias) + unbroken(" = 0")


def _score(problem: Problem, weights: Floats, bias: Bias) -> str:
    weights = _without_noise(problem, weights)
    terms = _products(problem, weights)
    if weights[-1]:
        terms.insert(0 if bias.leads else len(terms), _writer(problem).plus(weights[-1]))
    return _joined(terms)


def _without_noise(problem: Problem, weights: Floats) -> Floats:
    """A weight that rounding alone has left, such as 9e−19 beside 0.5, becomes 0.

    Terms are compared, and not weights, since a tiny weight matters if its feature is huge.
    """
    may_be_noise = np.abs(weights[weights != 0]) < _NOISE * np.abs(weights).max()
    if problem.numbers.exact or not len(problem.points) or not may_be_noise.any():
        return weights
    spread = problem.points[:: len(problem.points) // _MOST_SAMPLED + 1]
    with np.errstate(all="ignore"):
        features = lifted(spread, problem.settings.lift)
        sizes = np.abs(weights) * np.append(np.abs(features).max(axis=0), 1)
    is_noise = (sizes > 0) & (sizes < _NOISE * sizes.max()) & np.isfinite(sizes).all()
    return weights if is_noise[:-1].all() else np.where(is_noise, 0, weights)


def _products(problem: Problem, weights: Floats) -> list[str]:
    """Those whose weight is not 0."""
    names, places, writer = symbols(problem), np.flatnonzero(weights[:-1]), _writer(problem)

    def product(place: int) -> str:
        times = writer.times(weights[places[place]])
        if "e" not in times:  # "1e−5x" would be hard to read
            times = times.removesuffix("·")
        return times + names[places[place]]

    return ["+ …" if term == "…" else term for term in written(len(places), product, writer.terms)]


def _writer(problem: Problem) -> SumWriter:
    return SumWriter(problem.numbers.exact, terms=5)


def _joined(terms: Sequence[str]) -> str:
    return re.sub("(?<=[+−]) ", "\N{NO-BREAK SPACE}", joined(terms))
