"""The model's units, layer by layer: their inputs, weights, sums and outputs."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.models.model import Classifier, FeatureGrid, UnitLayer
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, Meaning, draw_key, draw_title
from perceptron_gui.ui.figures.drawing.painter import CENTRE, DASHED, RIGHT, SOLID, Painter, Point
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import AS_B, Bias, class_legend, class_title, sign_of
from perceptron_gui.wording.numbers import counted, number, rounded

_TYPE, _MOST_INPUTS = 13, 8
_MOST_LISTED = 4  # units, for each to have its weights written out
_LEAST_GAP, _MOST_GAP = 26, 70  # from one input or unit to the next
_WIDE = 420  # from here on, the output stands beside the sum and not below it
_UNIT_HEIGHT, _OUTPUT_HEIGHT = 84, 38
_LIFE_SIZE = 480, 260
_HIDDEN_GAP, _MOST_PICTURE = 34, 56  # the least room for a hidden unit, and its largest picture
_LEVEL = 80  # the length of a line's level part, on which its numbers stand
_PICTURE_CELLS = 40  # along each side
_MOST_LABELLED = 2  # hidden units, for the lines into them to carry their weights


class _Signal(NamedTuple):
    """The point that passes through the layers. Its `scores` are None if they are held back."""

    about: str
    layers: list[UnitLayer]
    scores: Floats | None
    classifier: Classifier


class Input(NamedTuple):
    name: str
    value: float | None
    weights: list[float]  # one for each unit


class Neuron(Figure):
    name = "neuron"
    title = "Neuron"
    subtitle = "How a score comes about"

    def description(self, scene: Scene) -> str:
        about, layers, *_ = _signal(scene)
        return f"{about} {_definitions(scene.problem, layers, scene.bias)}"

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        problem, signal = scene.problem, _signal(scene)
        about, layers, scores, _ = signal
        notations = [AS_B] * (len(layers) - 1) + [scene.bias]
        inputs = [_inputs_of(problem, *each) for each in zip(layers, notations, strict=True)]
        rows = max(*map(len, inputs), 1.5 * len(layers[-1].biases))
        with painter.enlarged(rect, _LIFE_SIZE[0], max(_LIFE_SIZE[1], 90 + 36 * rows)) as whole:
            box = whole.adjusted(8, 6, -8, -6)
            draw_title(painter, about, box)
            if len(layers[0].biases) > 1:  # its lines are too many to carry their weights
                box.setTop(box.top() + draw_key(painter, _meanings(painter, problem), box))
            if note := _left_out(layers):
                box.setBottom(box.bottom() - painter.measure(note, 12, box.width()).height() - 4)
            if len(layers) > 1:
                height = _draw_network(painter, problem, signal, inputs, box)
            elif problem.is_multiclass:
                units = _classes(painter, problem, scores)
                height = _draw_many_units(painter, units, inputs[0], box)
            else:
                height = _draw_one_unit(painter, problem, inputs[0], scores, box)
            self.least_height = whole.height() - box.height() + height
            if note:
                box.moveTop(box.top() + max(box.height(), height) + 4)
                painter.paragraph(box, note, 12, painter.theme.muted)


def _signal(scene: Scene) -> _Signal:
    problem, frame, point = scene.problem, scene.frame, scene.query
    visit, units = scene.question or frame.visit, " In scaled units." if problem.scaler else ""
    if point is not None and (scene.view.unit == "epoch" or not visit or scene.querying):
        layers = frame.reported.layers(problem.numbers.as_trained(point)[0])
        about = f"The tested point, under the reported weights.{units}"
        return _Signal(about, layers, frame.reported.scores(point).ravel(), frame.reported)
    if not visit:
        about = f"Take a step, or test a point.{units}"
        return _Signal(about, frame.working.layers(), None, frame.working)
    name = class_legend(problem.dataset, visit.label)
    if problem.is_multiclass:
        name = class_title(problem.dataset.class_name(visit.label))
    about = f"Point {visit.row + 1:,}, of class {name}.{units}"
    return _Signal(about, visit.layers, None if scene.question else visit.scores, visit.before)


def _inputs_of(problem: Problem, layer: UnitLayer, bias: Bias) -> list[Input]:
    """Those with the largest weights, and then the bias."""
    sizes = np.abs(layer.weights).max(axis=0)
    places = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_INPUTS]).tolist()
    inputs = [
        Input(
            layer.input_name(j),
            None if layer.inputs is None else layer.inputs[j],
            layer.weights[:, j].tolist(),
        )
        for j in places
    ]
    if problem.numbers.bias:
        inputs.append(Input("x₀", bias.sign, (bias.sign * layer.biases + 0.0).tolist()))
    return inputs


class _Unit(NamedTuple):
    text: str
    colour: str
    filled: bool = False


def _classes(painter: Painter, problem: Problem, scores: Floats | None) -> list[_Unit]:
    dataset, units = problem.dataset, []
    winner = None if scores is None else problem.model.classes(scores[None])[0]
    for k, (name, label) in enumerate(zip(dataset.class_names, dataset.class_labels, strict=True)):
        text = f"{class_title(name)}\nz = {'?' if scores is None else _brief(scores[k])}"
        units.append(_Unit(text, painter.theme.of(label), label == winner))
    return units


def _meanings(painter: Painter, problem: Problem) -> list[Meaning]:
    meanings = [
        Meaning("weight above 0", LegendSymbol.LINE, painter.theme.muted),
        Meaning("below 0", LegendSymbol.DASHES, painter.theme.muted),
    ]
    if _has_pictures(problem):
        meanings.append(Meaning("where h is high", LegendSymbol.PATCH, painter.theme.accent))
    return meanings


def _left_out(layers: list[UnitLayer]) -> str:
    count = sum(max(layer.weights.shape[1] - _MOST_INPUTS, 0) for layer in layers)
    return f"Not drawn: {counted(count, 'more input')}." if count else ""


def _definitions(problem: Problem, layers: list[UnitLayer], bias: Bias) -> str:
    sentences = ["The score z adds up input × weight."]
    if len(layers) > 1:
        sentences.append(
            f"So does each hidden unit, and its output h is {layers[0].activation}(Σ)."
        )
    if _has_pictures(problem):
        sentences.append("Its picture shows h over the plane of the points.")
    if problem.numbers.bias:
        constant = "the output’s constant input" if len(layers) > 1 else "x₀"
        sentences.append(f"The weight of {constant} is {bias.symbol}.")
    if problem.is_multiclass:
        sentences.append("The highest wins, and is filled in. Thicker lines are larger weights.")
    sentences += [layer.note for layer in layers if layer.note]
    if left_out := _left_out(layers):
        sentences.append(left_out)
    if problem.settings.learner == "adaline":
        sentences.append("Adaline learns from z itself, and not from its sign.")
    if problem.gives_probability:
        formula = "p = 1\u2060/\u2060(1 + exp(−z))".replace(" ", "\u00a0")
        sentences.append(f"{formula} is the probability of +1.")
    return " ".join(sentences)


def _draw_one_unit(
    painter: Painter, problem: Problem, inputs: list[Input], scores: Floats | None, box: QRectF
) -> float:
    """Returns the height that it needs."""
    theme, wide = painter.theme, box.width() >= _WIDE
    below = 0 if wide else _OUTPUT_HEIGHT
    nodes, height = _draw_inputs(painter, inputs, box.adjusted(0, 0, 0, -below), _UNIT_HEIGHT, 0.5)
    used = max(box.height() - below, height)
    hub = box.right() - (150 if wide else 21), box.top() + used / 2
    output = (hub[0] + 120, hub[1]) if wide else (hub[0], box.top() + used + 18)
    texts = [f"× {_brief(one.weights[0])}" for one in inputs]
    level = 14 + max([40, *(painter.width(text, _TYPE) for text in texts)])
    largest = max((abs(one.weights[0]) for one in inputs), default=0)
    for (x, y), one, text in zip(nodes, inputs, texts, strict=True):
        _draw_edge(painter, [(x + 5, y), (x + level, y), hub], one.weights[0], largest)
        painter.text((x + 10, y - 11), text, _TYPE)
    if problem.numbers.bias:
        painter.text((nodes[-1][0] + 10, nodes[-1][1] + 11), "bias", 12, theme.muted)
    _draw_output(painter, problem, scores, hub, output)
    return height + below


def _draw_network(
    painter: Painter, problem: Problem, signal: _Signal, inputs: list[list[Input]], box: QRectF
) -> float:
    """The features, the hidden units and the output, left to right. Returns the height it needs."""
    theme, wide, (features, hidden) = painter.theme, box.width() >= _WIDE, inputs
    below, count = 0 if wide else _OUTPUT_HEIGHT, len(signal.layers[0].biases)
    least = max(_HIDDEN_GAP * len(hidden), _UNIT_HEIGHT)
    nodes, height = _draw_inputs(painter, features, box.adjusted(0, 0, 0, -below), least, 0.22)
    used = max(box.height() - below, height)
    gap = used / len(hidden)
    half = min(gap - 4, _MOST_PICTURE, 0.12 * box.width()) / 2
    hub = box.right() - (120 if wide else 21), box.top() + used / 2
    starts = [(left + 5, y) for left, y in nodes]
    if box.width() >= _WIDE + _LEVEL and count <= _MOST_LABELLED:
        for (left, y), one in zip(starts, features, strict=True):
            texts = (rounded(weight, 3) for weight in one.weights)
            painter.text((left + 5, y - 9), f"× {', '.join(texts)}", 12, theme.muted)
        painter.lines([[(left, y), (left + _LEVEL + 20, y)] for left, y in starts], theme.muted, 1)
        starts = [(left + _LEVEL + 20, y) for left, y in starts]
    x = starts[0][0] + 0.42 * (hub[0] - starts[0][0] - _LEVEL + 30)
    ys = [box.top() + gap * (place + 0.5) for place in range(len(hidden))]

    weights = np.array([one.weights for one in features])
    for (source, unit), weight in np.ndenumerate(weights):
        edge = [starts[source], (x - half, ys[unit])]
        _draw_edge(painter, edge, weight, 2 * np.abs(weights).max())

    pictures = _pictures(painter, problem, signal.classifier)
    largest = max(abs(one.weights[0]) for one in hidden)
    for place, (one, y) in enumerate(zip(hidden, ys, strict=True)):
        _draw_edge(painter, [(x + half, y), (x + half + _LEVEL, y), hub], one.weights[0], largest)
        name = one.name if one.value is None else f"{one.name} = {rounded(one.value, 3)}"
        if place == count:
            name = "bias"
            painter.text((x + half - 4, y), number(one.value or 0), _TYPE, None, RIGHT)
        elif pictures:
            frame = QRectF(x - half, y - half, 2 * half, 2 * half)
            painter.image(frame, pictures[place])
            painter.frame(frame, theme.text, 1.5)
        else:
            painter.circle((x, y), half, theme.text, 2, theme.panel)
            painter.text((x, y), "Σ", 15, None, CENTRE)
        painter.text((x + half + 5, y - 11), name, 12)
        painter.text((x + half + 5, y + 9), f"× {rounded(one.weights[0], 3)}", 12, theme.muted)
    output = (hub[0] + 90, hub[1]) if wide else (hub[0], box.top() + used + 18)
    _draw_output(painter, problem, signal.scores, hub, output)
    return height + below


def _has_pictures(problem: Problem) -> bool:
    return problem.model.hidden_count > 0 and len(problem.input_names) == 2


def _pictures(painter: Painter, problem: Problem, classifier: Classifier) -> list[QImage]:
    """Each hidden unit's h over the plane, on one scale from the paper's colour to the accent."""
    if not _has_pictures(problem):
        return []
    side = _PICTURE_CELLS
    with np.errstate(all="ignore"):
        h = classifier.hidden_outputs(_picture_points(problem)).T.astype(np.float64)
        low, high = min(h.min(), 0), max(h.max(), 1)
        shades = np.nan_to_num((h - low) / (high - low)).clip(0, 1)
    paper, accent = (
        np.array(QColor(c).getRgb()) for c in (painter.theme.paper, painter.theme.accent)
    )
    colours = np.linspace(paper, accent, 256).round().astype(np.uint8)
    return [
        QImage(pixels.tobytes(), side, side, QImage.Format.Format_RGBX8888).copy()
        for pixels in colours[(255 * shades).astype(np.uint8)]
    ]


@lru_cache(maxsize=1)
def _picture_points(problem: Problem) -> Floats:
    """A grid over the points and a little beyond, from its top left corner."""
    points = problem.points if len(problem.points) else np.zeros((1, 2))
    low, high = points.min(axis=0), points.max(axis=0)
    border = np.where(high > low, (high - low) / 4, 1)
    x, y = np.linspace(low - border, high + border, _PICTURE_CELLS).T
    return FeatureGrid([0, 1], x, y[::-1], np.zeros(2)).all_points()


def _draw_output(
    painter: Painter, problem: Problem, scores: Floats | None, hub: Point, output: Point
) -> None:
    theme, (x, y) = painter.theme, output
    colour, answer, score = theme.muted, "?", "z = ?"
    if scores is not None:
        sign = int(problem.model.classes(scores)[0])
        colour, answer, score = theme.of(sign), sign_of(sign), f"z = {_brief(scores[0])}"
    caption = "sign of z"
    if problem.gives_probability:
        caption = f"p = {'?' if scores is None else rounded(probability(scores)[0], 3)}"
    if y == hub[1]:
        painter.arrow(hub, (x - 19, y), theme.text, 2)
        left = min(hub[0] + 4, x + 34 - painter.width(score, 14, bold=True))
        painter.text((left, y - 32), score, 14, bold=True)
        painter.text((x + 28, y + 29), caption, _TYPE, theme.muted, RIGHT)
    else:
        painter.arrow(hub, (x, y - 19), theme.text, 2)
        painter.text((x - 26, y - 8), score, 14, None, RIGHT, bold=True)
        painter.text((x - 26, y + 9), caption, _TYPE, theme.muted, RIGHT)
    painter.circle(hub, 19, theme.text, 2, theme.panel)
    painter.text(hub, "Σ", 20, None, CENTRE)
    painter.circle(output, 18, None, fill=colour)
    painter.text(output, answer, 15, theme.paper, CENTRE, bold=True)


def _draw_many_units(
    painter: Painter, units: list[_Unit], inputs: list[Input], box: QRectF
) -> float:
    """Returns the height that it needs."""
    theme, weights = painter.theme, np.array([one.weights for one in inputs]).T
    texts = [unit.text for unit in units]
    if box.width() >= _WIDE and len(units) <= _MOST_LISTED:
        lists = (", ".join(map(_brief, row)) for row in weights)
        texts = [f"{text}\nweights {each}" for text, each in zip(texts, lists, strict=True)]
    x = box.left() + 0.58 * box.width()
    room = box.right() - x - 20
    least = max(painter.measure(text, 12, room).height() + 4 for text in texts) * len(texts)
    nodes, height = _draw_inputs(painter, inputs, box, least, 0.34)
    gap = max(box.height(), height) / len(texts)
    hubs = [(x, box.top() + gap * (index + 0.5)) for index in range(len(texts))]
    for (unit, source), weight in np.ndenumerate(weights):
        if weight:
            edge = [(nodes[source][0] + 5, nodes[source][1]), (x - 15, hubs[unit][1])]
            _draw_edge(painter, edge, weight, 2 * np.abs(weights).max())
    for index, (hub, (_, colour, filled)) in enumerate(zip(hubs, units, strict=True)):
        painter.circle(hub, 14, colour, 2.5, colour if filled else theme.paper)
        painter.text(hub, "Σ", 15, theme.paper if filled else theme.text, CENTRE)
        top = hub[1] - painter.measure(texts[index], 12, room).height() / 2
        painter.paragraph(QRectF(x + 20, top, room, 0), texts[index], 12)
    return height


def _draw_inputs(
    painter: Painter, inputs: list[Input], box: QRectF, least_height: float, share: float
) -> tuple[list[Point], float]:
    """Each one's name, value and node, in at most that `share` of the width.

    Returns the nodes, and the height that the drawing needs.
    """
    widest = max((painter.width(one.name, _TYPE) for one in inputs), default=0)
    room = min(widest + 86, share * box.width())  # by the names alone, so that it stays put
    texts = [_input_text(painter, one, room) for one in inputs]
    heights = [painter.measure(text, _TYPE, room).height() for text in texts]
    rows = np.maximum(np.array(heights) + 4, _LEAST_GAP)
    height = max(rows.sum() + 10, least_height)
    space = max(box.height(), height) - 10
    rows += min((space - rows.sum()) / max(len(rows), 1), _MOST_GAP - _LEAST_GAP)
    middles = box.top() + 8 + (space - rows.sum()) / 2 + rows.cumsum() - rows / 2
    nodes = [(box.left() + room + 10, y) for y in middles.tolist()]
    for node, text, text_height in zip(nodes, texts, heights, strict=True):
        text_box = QRectF(box.left(), node[1] - text_height / 2, room, 0)
        painter.paragraph(text_box, text, _TYPE, None, RIGHT)
        painter.circle(node, 5, painter.theme.text, 2, painter.theme.paper)
    return nodes, height


def _input_text(painter: Painter, one: Input, room: float) -> str:
    """After a name that wraps, the value gets a line of its own, so that it is never split."""
    if one.value is None:
        return one.name
    between = " " if painter.width(one.name, _TYPE) <= room else "\n"
    return f"{one.name}{between}=\u00a0{_brief(one.value)}"


def _draw_edge(painter: Painter, path: list[Point], weight: float, largest: float) -> None:
    width = 1 + 2.5 * abs(weight) / (largest or 1)
    painter.lines([path], painter.theme.muted, width, DASHED if weight < 0 else SOLID)


def _brief(value: float) -> str:
    """Every digit of a short number, and four of any other."""
    text = number(value, 4)
    return text if len(text) <= 8 else rounded(value)
