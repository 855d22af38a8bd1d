"""The words on the plot: a visit's arithmetic, a point's values, and why a line is missing."""

import numpy as np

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
        hint = "" if frame.stopped else "The next step shows a visit’s arithmetic."
        now = "End" if frame.stopped else "Now" if frame.position else "Start"
        return [(f"{now}: {_weights(frame, frame.working.trained)}", ""), (hint, ""), ("", "")]
    point = f"Row {visit.row + 1:,}:  x = {vector(visit.x, most_terms)},  "
    point += f"target y = {sign_of(visit.label)}"
    if problem.units.scaler:
        point += " (scaled units)"
    old = visit.before.trained
    products = [f"{_factor(w)}·{_factor(x)}" for w, x in zip(old, visit.x, strict=False)]
    terms = shortened(products, most_terms)
    if problem.units.bias:
        terms = [*terms, _factor(old[-1])]
    score = f"{'Score' if problem.settings.rule == 'classic' else 'Working score'} z = "
    score += " + ".join(terms)
    if scene.question:
        return [(point, ""), (score, "= ?"), ("What does it predict, and what happens to w?", "")]
    on_line = visit.score == 0 and problem.settings.tie == "mistake"
    outcome = "on the line" if on_line else f"predicts {sign_of(visit.predicted)}"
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
    result = f"= {new_w}"
    if frame.problem.units.bias:
        result += f",  b = {number(old[-1])} {_plus(step[-1])} = {number(new[-1])}"
    return f"w {_plus(visit.gain)}·x = {old_w} + {step_w}", result


def _weights(frame: Frame, weights: np.ndarray) -> str:
    text = f"w = {vector(weights[:-1], _TERMS)}"
    return f"{text},  b = {number(weights[-1])}" if frame.problem.units.bias else text


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _plus(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def about_row(frame: Frame, row: int) -> str:
    problem = frame.problem
    held_out = problem.held_out is not None and problem.held_out[row]
    name = class_title(problem.dataset.class_name(problem.dataset.labels[row]))
    role = " (test)" if held_out else ""
    outcome = ", misclassified" if frame.wrong[row] else ""
    return (
        f"Row {row + 1:,}{role}: {vector(problem.points[row])}\n"
        f"Class {name}, score {number(frame.score_of(row))}{outcome}"
    )


def about_query(frame: Frame, query: np.ndarray) -> str:
    score = float(frame.reported.scores(query)[0])
    label = int(frame.reported.classes(query)[0])
    name = class_title(frame.problem.dataset.class_name(label))
    tie = f" (a tie is named {sign_of(label)})" if score == 0 else ""
    return f"? at {vector(query[0], _TERMS)}: score {number(score)}, class {name}{tie}"


def why_no_line(scene: Scene) -> str:
    """Empty if the weights make a line."""
    train, weights = scene.problem.train, scene.frame.reported.weights
    if not len(train) or weights[:-1].any():
        return ""
    if bias := weights[-1]:
        side = sign_of(int(np.sign(bias)))
        return f"No line: w is 0 and the bias is {number(bias)}, so everything is {side}."
    if scene.question:
        return "No line: all weights are 0."
    fate = "predicts +1" if scene.problem.settings.tie == "positive" else "is a mistake"
    return f"No line: all weights are 0, so every score is 0, which {fate}."


def round_trip_notes(scene: Scene) -> list[str]:
    if scene.view.unit == "epoch" and (updates := len(scene.frame.round_trip)):
        return [f"This epoch’s {counted(updates, 'update')} led back to where it began."]
    return []
