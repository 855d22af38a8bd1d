"""The words on the plot: a visit's arithmetic, a point's values, and why a line is missing."""

import numpy as np

from ...learning.frame import Frame, Visit
from ...learning.units import named_classes
from ...learning.words import class_title, counted, number, shortened, sign_of, vector
from .scene import Scene

_TERMS = 4


def arithmetic(scene: Scene) -> list[str]:
    """Three lines: the point, its score and outcome, and the update."""
    frame, visit = scene.frame, scene.visit
    problem = frame.problem
    if visit is None:
        hint = "The next step visits a point and shows its arithmetic." * bool(len(problem.train))
        return [f"Start: {_weights(frame, frame.working.trained)}", hint, ""]
    scaled = " (scaled units)" * bool(problem.units.scaler)
    point = (
        f"Row {visit.row + 1:,}:  x = {vector(visit.x, _TERMS)},  target y = {sign_of(visit.label)}"
    )
    old = visit.before.trained
    products = [f"{_factor(w)}·{_factor(x)}" for w, x in zip(old, visit.x, strict=False)]
    terms = shortened(products, _TERMS) + [_factor(old[-1])] * problem.units.bias
    score = f"Score z = {' + '.join(terms)} ="
    if scene.question:
        return [point + scaled, f"{score} ?", "What does it predict, and what happens to w?"]
    on_line = visit.score == 0 and not problem.train.zero_is_positive
    outcome = "on the line" if on_line else f"predicts {sign_of(int(named_classes(visit.score)))}"
    return [
        point + scaled,
        f"{score} {number(visit.score)},  {outcome}: {'a mistake' if visit.mistake else 'right'}",
        _update(frame, visit) if visit.mistake else f"No update: {_weights(frame, old)}",
    ]


def _update(frame: Frame, visit: Visit) -> str:
    old, step, new = visit.before.trained, visit.step, frame.working.trained
    old_w, step_w, new_w = (vector(weights[:-1], _TERMS) for weights in (old, step, new))
    text = f"w {_plus(visit.gain)}·x = {old_w} + {step_w} = {new_w}"
    if frame.problem.units.bias:
        text += f",  b = {number(old[-1])} {_plus(step[-1])} = {number(new[-1])}"
    return text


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
    return f"{vector(query[0], _TERMS)}: score {number(score)}, class {name}"


def line_notes(scene: Scene, line_in_view: bool) -> list[str]:
    frame, weights, notes = scene.frame, scene.frame.reported.weights, []
    if not len(frame.problem.train):
        return []
    if not weights.any():
        fate = "predicts +1" if frame.problem.train.zero_is_positive else "is a mistake"
        notes += [f"No line: all weights are 0, so every score is 0, which {fate}."]
    elif not weights[:-1].any():
        side = sign_of(int(np.sign(weights[-1])))
        notes += [
            f"No line: w is 0 and the bias is {number(weights[-1])}, so everything is {side}."
        ]
    elif not line_in_view:
        notes += ["The boundary lies outside this view."]
    updates, trail = frame.epoch_updates, frame.trail.raw
    if (
        frame.ends_epoch
        and 0 < updates <= len(trail)
        and (trail[-updates] == frame.working.raw).all()
    ):
        notes += [f"This epoch’s {counted(updates, 'update')} led back to where it began."]
    return notes
