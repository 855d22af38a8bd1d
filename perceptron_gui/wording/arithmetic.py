"""A step's arithmetic as sentences: the point, its score, and the update."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.visit import Visit
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.numbers import number, shortened, vector

_MOST_TERMS, _USUAL_TERMS = 6, 4
_SAMPLED_ROWS = 200
_LONG_NUMBER = "−0.000000"


class Sentence(NamedTuple):
    """Two spaces in `text` mark where it is best broken across lines."""

    text: str
    tone: Literal["plain", "right", "mistake"] = "plain"


def tellings(frame: Frame, visit: Visit | None, asking: bool = False) -> Iterator[list[Sentence]]:
    """The same step told ever more briefly. A view takes the first that it has room for.

    While `asking`, the score and the update are held back.
    """
    most = max(2, min(frame.problem.width, _MOST_TERMS))
    for terms in range(most, 1, -1):
        yield _told(frame, visit, asking, terms, with_sums=True)
    yield _told(frame, visit, asking, 2, with_sums=False)


def stand_in(problem: Problem, brief: bool = False) -> list[str]:
    """Sentences about as long as this problem's get, for a view to keep room for a whole run.

    With `brief`, they stand in for the last of the `tellings`.
    """
    x, w, z = _long_numbers(problem)
    terms = min(problem.width, _USUAL_TERMS)
    xs, ws = (f"({', '.join(shortened([one] * terms, 2 if brief else terms))})" for one in (x, w))
    products = [] if brief else [f"({w})·{x}"] * terms
    update, bias = f"Update: w − {number(problem.rate)}·x", w
    if not brief:
        update, bias = f"{update} = {ws} + {ws}", f"{w} + {w} = {w}"
    return [
        _point(problem, len(problem.dataset), xs, -1),
        f"{_score(problem, products, w)}  = {z},  predicts −1: a mistake",
        f"{update}  = {ws},  b = {bias}" if problem.units.bias else f"{update}  = {ws}",
    ]


def _long_numbers(problem: Problem) -> tuple[str, str, str]:
    """A feature, a weight and a score."""
    units = problem.units
    if not units.exact:
        return _LONG_NUMBER, _LONG_NUMBER, _LONG_NUMBER
    largest = np.abs(problem.train.points[:_SAMPLED_ROWS]).max(initial=1) / units.feature_unit

    def written(size: float, places: int) -> str:
        return f"−{size:.{places}f}"[: len(_LONG_NUMBER) + 3]

    weight = largest * problem.rate
    return (
        written(largest, units.places),
        written(weight, units.weight_places),
        written(largest * weight, units.places + units.weight_places),
    )


def _told(
    frame: Frame, visit: Visit | None, asking: bool, terms: int, with_sums: bool
) -> list[Sentence]:
    if visit is None:
        return _between_steps(frame, terms)
    problem, old = frame.problem, visit.before.trained
    point = Sentence(_point(problem, visit.row + 1, vector(visit.x, terms), visit.label))
    products = [f"{_factor(w)}·{_factor(x)}" for w, x in zip(old, visit.x, strict=False)]
    score = _score(problem, shortened(products, terms) if with_sums else [], _factor(old[-1]))
    if asking:
        question = "What does it predict, and what happens to w?"
        return [point, Sentence(f"{score}  = ?"), Sentence(question)]
    on_line = visit.score == 0 and problem.settings.tie == "mistake"
    outcome = "on the line" if on_line else f"predicts {sign_of(visit.predicted)}"
    score += f"  = {number(visit.score)},  {outcome}"
    if visit.mistake:
        judged = Sentence(f"{score}: a mistake", "mistake")
    else:
        judged = Sentence(f"{score}: right", "right")
    if not visit.updated:
        return [point, judged, Sentence(f"No update: {_weights(problem, old, terms)}")]
    return [point, judged, Sentence(_update(frame, visit, terms, with_sums))]


def _between_steps(frame: Frame, terms: int) -> list[Sentence]:
    weights = _weights(frame.problem, frame.working.trained, terms)
    if frame.stopped:
        return [Sentence(f"End: {weights}")]
    now = "Now" if frame.position else "Start"
    return [Sentence(f"{now}: {weights}"), Sentence("The next step shows one point’s arithmetic.")]


def _point(problem: Problem, row: int, x: str, label: int) -> str:
    text = f"Row {row:,}:  x = {x},  target y = {sign_of(label)}"
    return f"{text} (scaled units)" if problem.units.scaler else text


def _score(problem: Problem, products: Sequence[str], bias: str) -> str:
    name = "Score" if problem.settings.rule == "classic" else "Working score"
    formula, terms = "w·x", list(products)
    if problem.units.bias:
        formula, terms = "w·x + b", [*products, bias]
    text = f"{name} z = {formula}"
    return f"{text}  = {' + '.join(terms)}" if products else text


def _update(frame: Frame, visit: Visit, terms: int, with_sums: bool) -> str:
    old, step, new = visit.before.trained, visit.step, frame.working.trained
    old_w, step_w, new_w = (vector(weights[:-1], terms) for weights in (old, step, new))
    text, bias = f"Update: w {_plus(visit.gain)}·x", number(new[-1])
    if with_sums:
        text += f" = {old_w} + {step_w}"
        bias = f"{number(old[-1])} {_plus(step[-1])} = {bias}"
    text += f"  = {new_w}"
    return f"{text},  b = {bias}" if frame.problem.units.bias else text


def _weights(problem: Problem, weights: Floats, terms: int) -> str:
    text = f"w = {vector(weights[:-1], terms)}"
    return f"{text},  b = {number(weights[-1])}" if problem.units.bias else text


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _plus(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"
