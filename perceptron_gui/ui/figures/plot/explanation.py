"""The words on the plot: a visit's arithmetic, a point's values, and why a line is missing."""

import numpy as np

from perceptron_gui.learning.mistakes import named_classes
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.visit import Visit
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.classes import class_title, sign_of
from perceptron_gui.wording.numbers import counted, number, shortened, vector

_TERMS = 4


def has_long_sums(problem: Problem) -> bool:
    """Whether each sum gets a second line. It holds for a whole run, so the plot keeps its size."""
    units = problem.units
    return problem.width > 2 or not units.exact or units.places + units.weight_places > 6


def arithmetic(scene: Scene, most_terms: int = _TERMS) -> list[tuple[str, str]]:
    """The point, its score and the update, each as a sum and its result."""
    frame, visit = scene.frame, scene.visit
    problem = frame.problem
    if visit is None:
        hint = "The next step shows a visit’s arithmetic." * (not frame.stopped)
        now = "End" if frame.stopped else "Now" if frame.position else "Start"
        return [(f"{now}: {_weights(frame, frame.working.trained)}", ""), (hint, ""), ("", "")]
    point = (
        f"Row {visit.row + 1:,}:  x = {vector(visit.x, most_terms)},  "
        f"target y = {sign_of(visit.label)}{' (scaled units)' * bool(problem.units.scaler)}"
    )
    old = visit.before.trained
    products = [f"{_factor(w)}·{_factor(x)}" for w, x in zip(old, visit.x, strict=False)]
    terms = shortened(products, most_terms) + [_factor(old[-1])] * problem.units.bias
    score = f"{'Score' if problem.settings.rule == 'classic' else 'Working score'} z = "
    score += " + ".join(terms)
    if scene.question:
        return [(point, ""), (score, "= ?"), ("What does it predict, and what happens to w?", "")]
    on_line = visit.score == 0 and problem.settings.tie == "mistake"
    outcome = "on the line" if on_line else f"predicts {sign_of(int(named_classes(visit.score)))}"
    result = f"= {number(visit.score)},  {outcome}: {'a mistake' if visit.mistake else 'right'}"
    kept = f"No update: {_weights(frame, old)}", ""
    return [
        (point, ""),
        (score, result),
        _update(frame, visit, most_terms) if visit.updated else kept,
    ]


def _update(frame: Frame, visit: Visit, most_terms: int) -> tuple[str, str]:
    old, step, new = visit.before.trained, visit.step, frame.working.trained
    old_w, step_w, new_w = (vector(weights[:-1], most_terms) for weights in (old, step, new))
    bias = f",  b = {number(old[-1])} {_plus(step[-1])} = {number(new[-1])}"
    return (
        f"w {_plus(visit.gain)}·x = {old_w} + {step_w}",
        f"= {new_w}{bias * frame.problem.units.bias}",
    )


def _weights(frame: Frame, weights: np.ndarray) -> str:
    bias = f",  b = {number(weights[-1])}" * frame.problem.units.bias
    return f"w = {vector(weights[:-1], _TERMS)}{bias}"


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _plus(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def about_row(frame: Frame, row: int) -> str:
    problem = frame.problem
    held_out = problem.held_out is not None and problem.held_out[row]
    name = class_title(problem.dataset.class_name(problem.dataset.labels[row]))
    return (
        f"Row {row + 1:,}{' (test)' * bool(held_out)}: {vector(problem.points[row])}\n"
        f"Class {name}, score {number(frame.score_of(row))}"
        + ", misclassified"
        * bool(frame.wrong[row])
    )


def about_query(frame: Frame, query: np.ndarray) -> str:
    score = float(frame.reported.scores(query)[0])
    name = class_title(frame.problem.dataset.class_name(int(named_classes(score))))
    tie = " (a tie is named +1)" * (score == 0)
    return f"? at {vector(query[0], _TERMS)}: score {number(score)}, class {name}{tie}"


def line_notes(scene: Scene, line_in_view: bool) -> list[str]:
    frame, weights, notes = scene.frame, scene.frame.reported.weights, []
    if not len(frame.problem.train):
        return []
    if not weights.any():
        fate = "predicts +1" if frame.problem.settings.tie == "positive" else "is a mistake"
        outcome = f", so every score is 0, which {fate}" * (not scene.question)
        notes += [f"No line: all weights are 0{outcome}."]
    elif not weights[:-1].any():
        side = sign_of(int(np.sign(weights[-1])))
        notes += [
            f"No line: w is 0 and the bias is {number(weights[-1])}, so everything is {side}."
        ]
    elif not line_in_view:
        notes += ["The boundary lies outside this view."]
    if scene.view.unit == "epoch" and (updates := len(frame.round_trip)):
        notes += [f"This epoch’s {counted(updates, 'update')} led back to where it began."]
    return notes
