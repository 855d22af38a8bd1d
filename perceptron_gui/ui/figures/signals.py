"""What passes through the neuron: the visited or queried point, in the form that is trained."""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.analysis.gram import as_trained, kernel_table
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.bias import Bias
from perceptron_gui.wording.classes import class_legend, class_title

_MOST_INPUTS = 8


class Signal(NamedTuple):
    """`x` is in the units trained on. None is not known, or held back."""

    about: str
    classifier: Classifier
    x: Floats | None
    scores: Floats | None  # one for each unit


class Input(NamedTuple):
    name: str
    value: float | None
    weights: list[float]  # one for each unit


def signal_of(scene: Scene) -> Signal:
    problem, frame, point = scene.problem, scene.frame, scene.query
    visit = scene.question or frame.visit
    if point is not None and (scene.view.unit == "epoch" or not visit or scene.querying):
        about, scores = "The query point, under the reported weights.", frame.reported.scores(point)
        return Signal(about, frame.reported, as_trained(problem, point)[0], scores.ravel())
    if visit:
        name = class_legend(problem.dataset, visit.label)
        if problem.line_count > 1:
            name = class_title(problem.dataset.class_name(visit.label))
        about = f"Row {visit.row + 1:,}, of class {name}, as it is checked."
        return Signal(about, visit.before, visit.x, None if scene.question else visit.scores)
    return Signal("Take a step, or place a query point.", frame.working, None, None)


def inputs_of(problem: Problem, signal: Signal, bias: Bias) -> tuple[list[Input], int]:
    """The inputs to draw, with the bias last, and how many more there are."""
    if problem.is_dual:
        inputs, count = _likenesses(problem, signal)
        biases = [signal.classifier.bias]
    else:
        *weights, biases = np.atleast_2d(signal.classifier.trained).T.tolist()
        names, count = problem.feature_names[:_MOST_INPUTS], problem.feature_count
        inputs = [
            Input(name, None if signal.x is None else signal.x[index], weights[index])
            for index, name in enumerate(names)
        ]
    hidden = count - len(inputs)
    if problem.numbers.bias:
        inputs.append(Input("x₀", bias.sign, [bias.sign * b + 0.0 for b in biases]))
    return inputs, hidden


def _likenesses(problem: Problem, signal: Signal) -> tuple[list[Input], int]:
    """The rows with the largest α, and how many have any."""
    alphas = signal.classifier.signed_alphas
    support = np.flatnonzero(alphas)
    rows = np.sort(support[np.argsort(-np.abs(alphas[support]), kind="stable")[:_MOST_INPUTS]])
    values: list[float | None] = [None] * len(rows)
    if signal.x is not None and len(rows):
        points = as_trained(problem, problem.points[rows])
        values = kernel_table(problem, points, signal.x[None])[:, 0].tolist()
    inputs = [
        Input(f"K(row\u00a0{row + 1:,})", value, [alphas[row]])
        for row, value in zip(rows, values, strict=True)
    ]
    return inputs, len(support)
