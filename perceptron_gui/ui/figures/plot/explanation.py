"""The words on the plot: a point's values, and why a line is missing."""

import numpy as np

from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import class_title, label_title, sign_of
from perceptron_gui.wording.numbers import counted, number, vector

_TERMS = 4


def about_row(frame: Frame, row: int) -> str:
    problem = frame.problem
    held_out = problem.held_out is not None and problem.held_out[row]
    name = label_title(problem.dataset, problem.dataset.labels[row])
    role = " (test)" if held_out else ""
    outcome = ", misclassified" if frame.wrong[row] else ""
    point = f"Point {row + 1:,}{role}: {vector(problem.points[row])}\nClass {name}"
    if problem.is_multiclass:
        return f"{point}{outcome}\n{_prediction(frame, problem.points[[row]])}"
    return f"{point}, score {number(frame.score_of(row))}{outcome}"


def about_query(frame: Frame, query: np.ndarray) -> str:
    if frame.problem.is_multiclass:
        return f"? at {vector(query[0], _TERMS)}\n{_prediction(frame, query)}"
    score = float(frame.reported.scores(query)[0])
    label = int(frame.reported.classes(query)[0])
    name = label_title(frame.problem.dataset, label)
    tie = f" (a tie is named {sign_of(label)})" if score == 0 else ""
    text = f"? at {vector(query[0], _TERMS)}: score {number(score)}, class {name}{tie}"
    if frame.problem.gives_probability:
        return f"{text}\nProbability of +1: {number(float(probability(np.array(score))))}"
    return text


def _prediction(frame: Frame, point: np.ndarray) -> str:
    """Among many classes: the scores, highest first, and the class that they name."""
    scores = frame.reported.scores(point)[0]
    names = [class_title(name) for name in frame.problem.dataset.class_names]
    order = np.argsort(-scores, kind="stable")
    listed = [f"{names[index]}: {number(scores[index])}" for index in order]
    tie = " (the first of a tie)" if scores[order[0]] == scores[order[1]] else ""
    return f"Predicted {names[order[0]]}{tie}. Scores of {'; '.join(listed)}"


def why_no_line(scene: Scene) -> str:
    """Empty if the weights make a line."""
    train, weights = scene.problem.train, scene.drawn.reported.weights
    if not len(train) or weights[:-1].any():
        return ""
    if scene.question:
        return "No line: w is 0."
    if bias := weights[-1]:
        side = sign_of(int(np.sign(bias)))
        return f"No line: w is 0 and the bias is {number(bias)}, so everything is {side}."
    return f"No line: all weights are 0, so every score is 0, {zero_score_fate(scene)}."


def zero_score_fate(scene: Scene) -> str:
    label = TIES[scene.problem.settings.tie]
    return f"which predicts {sign_of(label)}" if label else "which is a mistake"


def round_trip_notes(scene: Scene) -> list[str]:
    if scene.view.unit == "epoch" and (updates := len(scene.drawn.round_trip)):
        return [f"This epoch’s {counted(updates, 'update')} led back to where it began."]
    return []
