"""The boundary as an equation, or each class's score."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, subscripted
from perceptron_gui.learning.data.preprocessing import lifted_names
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import AS_B, Bias
from perceptron_gui.wording.classes import class_title
from perceptron_gui.wording.numbers import plus, unbroken, written

KERNEL_SUM = "Σ αᵢ·yᵢ·K(xᵢ, x)"
_MOST_WEIGHTS = 12  # of many classes together; more would crowd out the chart
_LONG_WEIGHT = -1000.25


def symbols(problem: Problem) -> tuple[str, ...]:
    """x₁, x₂, … and the lifted features, as factors."""
    names, lift = problem.input_names, problem.settings.lift
    if lift == "none" and all(re.fullmatch("x[₀-₉]+", name) for name in names):
        return names  # columns 1 and 3 of a file with no header stay x₁ and x₃
    lifted = (f"({name})" if "+" in name else name for name in lifted_names(lift, len(names)))
    return (*subscripted("x", len(names)), *lifted)


def equation_count(problem: Problem) -> int:
    """A curved kernel has none, and many classes have one each if there is room."""
    lines = problem.line_count
    if not problem.has_weights or (
        lines > 1 and lines * (problem.feature_count + 1) > _MOST_WEIGHTS
    ):
        return 0
    return lines


def equations(problem: Problem, classifier: Classifier | None, bias: Bias = AS_B) -> list[str]:
    """With no classifier they have long numbers, for a view to keep room for a whole run."""
    count = equation_count(problem)
    if not count:
        return []
    lines = np.full((count, problem.feature_count + 1), _LONG_WEIGHT)
    if classifier:
        lines = classifier.weights.reshape(lines.shape)
    if count == 1:
        return [equation(problem, lines[0], bias)]
    return [
        f"{class_title(name)}: {unbroken('z = ')}{_score(problem, line, bias)}"
        for name, line in zip(problem.dataset.class_names, lines, strict=True)
    ]


def equation(problem: Problem, weights: Floats, bias: Bias = AS_B) -> str:
    """The boundary. It breaks across lines between its terms only."""
    if bias.sign < 0:
        return _joined(_products(problem, weights)) + unbroken(f" = {bias.value(weights[-1])}")
    return _score(problem, weights, bias) + unbroken(" = 0")


def _score(problem: Problem, weights: Floats, bias: Bias) -> str:
    terms = _products(problem, weights)
    if problem.numbers.bias or weights[-1]:  # a line through the scaled origin has a bias here
        terms.insert(0 if bias.leads else len(terms), plus(weights[-1]))
    return _joined(terms)


def _products(problem: Problem, weights: Floats) -> list[str]:
    names = symbols(problem)
    return written(len(names), lambda j: f"{plus(weights[j])}·{names[j]}", most=5)


def _joined(terms: Sequence[str]) -> str:
    first = terms[0].replace(" ", "", 1).removeprefix("+")
    return " ".join([first, *map(unbroken, terms[1:])])
