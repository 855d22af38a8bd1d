"""The boundary and the update as formulas."""

import re
from collections.abc import Sequence

from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.learning.data.lifts import lifted_names
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import (
    number,
    shortened,
)


def symbols(problem: Problem) -> tuple[str, ...]:
    """x₁, x₂, … and the lifted features, as factors."""
    names, lift = problem.input_names, problem.settings.lift
    if lift == "none" and all(re.fullmatch("x[₀-₉]+", name) for name in names):
        return names  # columns 1 and 3 of a file with no header stay x₁ and x₃
    lifted = (f"({name})" if "+" in name else name for name in lifted_names(lift, len(names)))
    return (*subscripted("x", len(names)), *lifted)


def equation(problem: Problem, weights: Sequence[float]) -> str:
    """The boundary. It breaks across lines between its terms only."""
    factors = [f"·{symbol}" for symbol in symbols(problem)]
    if problem.units.bias or weights[-1]:  # a line through the scaled origin has a bias here
        factors.append("")
    terms = [
        f"{'−' if weight < 0 else '+'}\u00a0{number(abs(weight))}{factor}"
        for weight, factor in zip(weights, factors, strict=False)
    ]
    terms[0] = terms[0].replace("\u00a0", "", 1).removeprefix("+")
    return " ".join(shortened(terms)) + "\u00a0=\u00a00"


def update_formula(settings: Settings) -> str:
    rate = {"constant": "η", "decay": "(η / epoch)", "random": "ηₑ"}[settings.schedule]
    gain = f"{rate}·{'y' if settings.update == 'label' else '(y − ŷ)'}"
    when = "y·z ≤ 0" if settings.tie == "mistake" else "ŷ ≠ y"
    steps = [f"w ← w + {gain}·x"]
    if not (settings.no_bias or settings.fixed_bias):
        steps.append(f"b ← b + {gain}")
    return f"If {when}: " + ", ".join(step.replace(" ", "\u00a0") for step in steps)


def update_symbols(settings: Settings) -> str:
    """What the letters of `update_formula` stand for."""
    score = "z = w·x" if settings.no_bias else "z = w·x + b"
    meanings = [f"{score} is the score of a point x", "y its class (±1)"]
    if settings.update == "error" or settings.tie != "mistake":
        meanings.append("ŷ the class that z predicts")
    meanings.append("ηₑ this epoch’s rate" if settings.schedule == "random" else "η the rate")
    return f"{', '.join(meanings[:-1])} and {meanings[-1]}."
