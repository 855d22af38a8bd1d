"""The model's units, layer by layer: their inputs, weights, sums and outputs."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats, subscripted
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.models.model import Classifier, FeatureGrid, UnitLayer
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, Meaning, draw_key, draw_title
from perceptron_gui.ui.figures.drawing.painter import CENTRE, DASHED, RIGHT, SOLID, Painter, Point
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import AS_B, Bias, class_legend, class_title, sign_of
from perceptron_gui.wording.numbers import counted, number, rounded

_TYPE, _MOST_INPUTS, _MOST_ON_A_SLIDE = 13, 8, 4
_MOST_LISTED = 4  # units, for each to have its weights written out
_LEAST_GAP, _MOST_GAP = 25, 70  # from one input or unit to the next
_WIDE = 400  # from here on, the output stands beside the sum and not below it
_WIDEST = 620
_UNIT_HEIGHT, _OUTPUT_HEIGHT = 84, 38
_LEAST_UNIT, _TWO_LINES = 15, 34  # the least room for a unit, and that for words on two lines
_MOST_PICTURE, _MOST_CIRCLE = 56, 40  # the size of a hidden unit
_LONG_NUMBER = "−0.0000"  # room is kept for it, so that nothing moves during a run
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


class _Column(NamedTuple):
    """The first layer's inputs, and what holds for them all through the run."""

    inputs: list[Input]
    most: int  # how many there can be, with the bias
    longest_name: str


class Neuron(Figure):
    name = "neuron"
    title = "Neuron"
    subtitle = "How a score comes about"

    def description(self, scene: Scene) -> str:
        about, layers, *_ = _signal(scene)
        definitions = _definitions(scene.problem, layers, scene.bias)
        return (
            f"{about} {definitions} {_left_out(layers[0].weights.shape[1] - _MOST_INPUTS)}".strip()
        )

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        problem, signal = scene.problem, _signal(scene)
        layers, most = signal.layers, _MOST_ON_A_SLIDE if scene.standalone else _MOST_INPUTS
        is_network, units = len(layers) > 1, len(layers[0].biases)
        inputs = _inputs_of(problem, layers[0], AS_B if is_network else scene.bias, most)
        count = min(_input_count(problem, layers[0]), most) + bool(problem.numbers.bias)
        column = _Column(inputs, count, _longest_name(problem, layers[0]))
        rows = max(count, units + 1 if is_network else 1.5 * units)
        life_size = 480, max(260, 90 + 36 * rows)
        if scene.standalone:
            life_size = 600 if is_network else 440, max(220, 60 + 32 * rows)
        with painter.enlarged(rect, *life_size) as whole:
            spare = max(whole.width() - _WIDEST, 0) / 2
            box = whole.adjusted(8 + spare, 6, -8 - spare, -6)
            _draw_title(painter, scene, signal, most, box)
            if units > 1:  # its lines are too many to carry their weights
                box.setTop(box.top() + draw_key(painter, _meanings(painter, problem), box))
            if is_network:
                hidden = _inputs_of(problem, layers[1], scene.bias, units)
                height = _draw_network(painter, scene, signal, column, hidden, box)
            elif problem.is_multiclass:
                height = _draw_many_units(painter, scene, signal.scores, column, box)
            else:
                height = _draw_one_unit(painter, problem, column, signal.scores, box)
            self.least_height = whole.height() - box.height() + height


def _draw_title(painter: Painter, scene: Scene, signal: _Signal, most: int, box: QRectF) -> None:
    problem, first = scene.problem, signal.layers[0]
    labels = problem.dataset.class_labels
    abouts = [_about_point(problem, len(problem.dataset), label) for label in labels]
    longest = max(abouts if scene.query is None else [*abouts, _about_tested(scene)], key=len)
    title = f"{signal.about} {_left_out(first.weights.shape[1] - most)}"
    longest += f" {_left_out(_input_count(problem, first) - most)}"
    draw_title(painter, title.strip(), box, longest.strip())


def _about_point(problem: Problem, row: int, label: int) -> str:
    name = class_legend(problem.dataset, label)
    if problem.is_multiclass:
        name = class_title(problem.dataset.class_name(label))
    return f"Point {row + 1:,}, of class {name}.{_units(problem)}"


def _about_tested(scene: Scene) -> str:
    weights = "" if scene.standalone else ", under the reported weights"
    return f"The tested point{weights}.{_units(scene.problem)}"


def _units(problem: Problem) -> str:
    return " In scaled units." if problem.scaler else ""


def _signal(scene: Scene) -> _Signal:
    problem, frame, point = scene.problem, scene.frame, scene.query
    visit = scene.question or frame.visit
    is_tested = scene.view.unit == "epoch" or not visit or scene.querying
    if point is not None and is_tested and not scene.question:
        layers = frame.reported.layers(problem.numbers.as_trained(point)[0])
        return _Signal(
            _about_tested(scene), layers, frame.reported.scores(point).ravel(), frame.reported
        )
    if not visit:
        about = "" if scene.standalone else "Take a step, or test a point."
        return _Signal(about + _units(problem), frame.working.layers(), None, frame.working)
    about = _about_point(problem, visit.row, visit.label)
    return _Signal(about, visit.layers, None if scene.question else visit.scores, visit.before)


def _input_count(problem: Problem, layer: UnitLayer) -> int:
    """The most that the layer can have. In dual form, a point becomes an input at its update."""
    return len(problem.train) if problem.model.is_dual else int(layer.weights.shape[1])


def _longest_name(problem: Problem, layer: UnitLayer) -> str:
    if problem.model.is_dual:
        return f"K(point {len(problem.dataset):,})"
    return max(map(layer.input_name, range(layer.weights.shape[1])), key=len, default="")


def _inputs_of(
    problem: Problem, layer: UnitLayer, bias: Bias, most: int = _MOST_INPUTS
) -> list[Input]:
    """Those with the largest weights, and then the bias."""
    sizes = np.abs(layer.weights).max(axis=0)
    places = np.sort(np.argsort(-sizes, kind="stable")[:most]).tolist()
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


def _meanings(painter: Painter, problem: Problem) -> list[Meaning]:
    meanings = [Meaning("weight below 0", LegendSymbol.DASHES, painter.theme.muted)]
    if _has_pictures(problem):
        meanings.append(Meaning("where h is high", LegendSymbol.PATCH, painter.theme.accent))
    return meanings


def _left_out(count: int) -> str:
    return f"Not drawn: {counted(count, 'more input')}." if count > 0 else ""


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
    if problem.settings.learner == "adaline":
        sentences.append("Adaline learns from z itself, and not from its sign.")
    if problem.gives_probability:
        formula = "p = 1\u2060/\u2060(1 + exp(−z))".replace(" ", "\u00a0")
        sentences.append(f"{formula} is the probability of +1.")
    return " ".join(sentences)


def _draw_one_unit(
    painter: Painter, problem: Problem, column: _Column, scores: Floats | None, box: QRectF
) -> float:
    """Returns the height that it needs."""
    theme, wide, inputs = painter.theme, box.width() >= _WIDE, column.inputs
    below = 0 if wide else _OUTPUT_HEIGHT
    nodes, height = _draw_inputs(painter, column, box.adjusted(0, 0, 0, -below), _UNIT_HEIGHT, 0.5)
    used = max(box.height() - below, height)
    hub = box.right() - (120 if wide else 21), box.top() + used / 2
    output = (hub[0] + 90, hub[1]) if wide else (hub[0], box.top() + used + 18)
    texts = [f"× {_brief(one.weights[0])}" for one in inputs]
    level = min(14 + painter.width(f"× {_LONG_NUMBER}", _TYPE), 0.25 * box.width())
    largest = max((abs(one.weights[0]) for one in inputs), default=0)
    for (x, y), one, text in zip(nodes, inputs, texts, strict=True):
        _draw_edge(painter, [(x + 5, y), (x + level, y), hub], one.weights[0], largest)
        painter.text((x + 10, y - 11), text, _TYPE)
    if problem.numbers.bias:
        painter.text((nodes[-1][0] + 10, nodes[-1][1] + 11), "bias", 12, theme.muted)
    _draw_output(painter, problem, scores, hub, output)
    return height + below


def _draw_network(
    painter: Painter,
    scene: Scene,
    signal: _Signal,
    column: _Column,
    hidden: list[Input],
    box: QRectF,
) -> float:
    """The features, the hidden units and the output, left to right. Returns the height it needs."""
    problem, theme, features = scene.problem, painter.theme, column.inputs
    wide, count = box.width() >= _WIDE, len(signal.layers[0].biases)
    below = 0 if wide else _OUTPUT_HEIGHT
    least = max((_LEAST_UNIT + 2 if wide else _TWO_LINES) * len(hidden), _UNIT_HEIGHT)
    share = 0.17 if wide and len(column.longest_name) <= 2 else 0.23
    nodes, height = _draw_inputs(painter, column, box.adjusted(0, 0, 0, -below), least, share)
    used = max(box.height() - below, height)
    gap = used / len(hidden)
    is_roomy = box.width() >= _WIDE + 130 and used >= _TWO_LINES * max(
        column.most, 1.6 * len(hidden)
    )
    shows_update = is_roomy and count <= _MOST_LABELLED and problem.settings.backpropagates
    shows_update &= signal.layers[0].weights.shape[1] <= _MOST_ON_A_SLIDE
    level = _LEVEL + (60 if gap < _TWO_LINES else 40 if shows_update else 0)
    largest_unit = _MOST_PICTURE if _has_pictures(problem) else _MOST_CIRCLE
    half = min(gap - (20 if shows_update else 4), largest_unit, 0.12 * box.width()) / 2
    hub = box.right() - (95 if wide else 21), box.top() + used / 2
    starts = [(left + 5, y) for left, y in nodes]
    if box.width() >= _WIDE + 50 and count <= _MOST_LABELLED:
        for (left, y), one in zip(starts, features, strict=True):
            texts = (rounded(weight, 3) for weight in one.weights)
            painter.text((left + 5, y - 9), f"× {', '.join(texts)}", 12, theme.muted)
        painter.lines([[(left, y), (left + _LEVEL + 20, y)] for left, y in starts], theme.muted, 1)
        starts = [(left + _LEVEL + 20, y) for left, y in starts]
    x = starts[0][0] + 0.42 * (hub[0] - starts[0][0] - level + 30)
    ys = [box.top() + gap * (place + 0.5) for place in range(len(hidden))]

    weights = np.array([one.weights for one in features])
    for (source, unit), weight in np.ndenumerate(weights):
        edge = [starts[source], (x - half, ys[unit])]
        _draw_edge(painter, edge, weight, 2 * np.abs(weights).max())

    pictures = _pictures(painter, problem, signal.classifier)
    largest = max(abs(one.weights[0]) for one in hidden)
    for place, (one, y) in enumerate(zip(hidden, ys, strict=True)):
        path = [(x + half, y), (x + half + level, y), hub]
        _draw_edge(painter, path if gap >= _TWO_LINES else path[1:], one.weights[0], largest)
        name, weight = one.name, f"× {rounded(one.weights[0], 3)}"
        if one.value is not None:
            name += f" = {'?' if scene.question else rounded(one.value, 3)}"
        if place == count:
            name = "bias"
            painter.text((x + half - 4, y), number(one.value or 0), _TYPE, None, RIGHT)
        elif pictures:
            frame = QRectF(x - half, y - half, 2 * half, 2 * half)
            painter.image(frame, pictures[place])
            painter.frame(frame, theme.text, 1.5)
        else:
            painter.circle((x, y), half, theme.text, 2, theme.panel)
            painter.text((x, y), "Σ" if half >= 9 else "", 15, None, CENTRE)
        if gap >= _TWO_LINES:
            painter.text((x + half + 5, y - 11), name, 12)
            painter.text((x + half + 5, y + 10), weight, 12, theme.muted)
        else:
            painter.text((x + half + 5, y), name, 12)
            painter.text((x + half + level - 4, y), weight, 12, theme.muted, RIGHT)
    if shows_update and (visit := scene.update) and visit.before is signal.classifier:
        input_spots = [(left + 10, y + 9) for left, y in nodes]
        unit_spots = [(x + half + level - 4, y + 10) for y in ys]
        _draw_new_weights(painter, scene, visit, input_spots, unit_spots)
        _draw_deltas(painter, scene, visit, [(x - 8, y + half + 9) for y in ys[:count]])
    output = (hub[0] + 65, hub[1]) if wide else (hub[0], box.top() + used + 18)
    _draw_output(painter, problem, signal.scores, hub, output)
    return height + below


def _draw_new_weights(
    painter: Painter, scene: Scene, visit: Visit, input_spots: list[Point], unit_spots: list[Point]
) -> None:
    """What the update made of each weight, by the old one."""
    (first, second), accent = visit.after.layers(), painter.theme.accent
    for spot, one in zip(input_spots, _inputs_of(scene.problem, first, AS_B), strict=True):
        painter.text(spot, f"→ {', '.join(rounded(w, 3) for w in one.weights)}", 12, accent)
    for spot, one in zip(unit_spots, _inputs_of(scene.problem, second, scene.bias), strict=True):
        painter.text(spot, f"→ {rounded(one.weights[0], 3)}", 12, accent, RIGHT)


def _draw_deltas(painter: Painter, scene: Scene, visit: Visit, spots: list[Point]) -> None:
    if visit.deltas is not None:
        for spot, name, delta in zip(
            spots, subscripted("δ", len(spots)), visit.deltas, strict=True
        ):
            painter.text(spot, f"{name} = {rounded(delta, 3)}", 12, scene.theme.accent)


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
    if problem.gives_probability or problem.settings.learner == "sigmoid":
        letter = "p" if problem.gives_probability else "o"
        caption = f"{letter} = {'?' if scores is None else rounded(probability(scores)[0], 3)}"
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
    painter: Painter, scene: Scene, scores: Floats | None, column: _Column, box: QRectF
) -> float:
    """One for each class. Returns the height that it needs."""
    theme, problem = painter.theme, scene.problem
    names, labels = problem.dataset.class_names, problem.dataset.class_labels
    weights, are_few = (
        np.array([one.weights for one in column.inputs]).T,
        len(names) <= _MOST_LISTED,
    )
    lists_weights = are_few and box.width() >= _WIDE and not scene.standalone

    def text_of(name: str, score: str, its_weights: Iterable[str]) -> str:
        text = class_title(name) + ("\n" if are_few else ": ") + f"z = {score}"
        return f"{text}\nweights {', '.join(its_weights)}" if lists_weights else text

    x = box.left() + 0.58 * box.width()
    room = box.right() - x - 20
    longest = text_of(max(names, key=len), _LONG_NUMBER, [_LONG_NUMBER] * column.most)
    least = max(painter.measure(longest, 12, room).height(), _LEAST_UNIT) * len(names)
    nodes, height = _draw_inputs(painter, column, box, least, 0.34)
    gap = max(box.height(), height) / len(names)
    radius = min(14, gap / 2 - 1.5)
    hubs = [(x, box.top() + gap * (index + 0.5)) for index in range(len(names))]
    for (unit, source), weight in np.ndenumerate(weights):
        if weight:
            edge = [(nodes[source][0] + 5, nodes[source][1]), (x - radius - 1, hubs[unit][1])]
            _draw_edge(painter, edge, weight, 2 * np.abs(weights).max())
    winner = None if scores is None else problem.model.classes(scores[None])[0]
    for unit, (hub, name, label) in enumerate(zip(hubs, names, labels, strict=True)):
        colour, filled = theme.of(label), label == winner
        painter.circle(hub, radius, colour, 2.5, colour if filled else theme.paper)
        if radius >= 10:
            painter.text(hub, "Σ", 15, theme.paper if filled else theme.text, CENTRE)
        score = "?" if scores is None else _brief(scores[unit])
        text = text_of(name, score, map(_brief, weights[unit]))
        top = hub[1] - painter.measure(text, 12, room).height() / 2
        painter.paragraph(QRectF(x + 20, top, room, 0), text, 12)
    return height


def _draw_inputs(
    painter: Painter, column: _Column, box: QRectF, least_height: float, share: float
) -> tuple[list[Point], float]:
    """Each one's name, value and node, in at most that `share` of the width.

    Returns the nodes, and the height that the drawing needs.
    """
    room = min(painter.width(column.longest_name, _TYPE) + 86, share * box.width())
    longest = _input_text(painter, column.longest_name, _LONG_NUMBER, room)
    row = max(painter.measure(longest, _TYPE, room).height(), _LEAST_GAP)
    height = max(row * column.most + 10, least_height)
    space, count = max(box.height(), height) - 10, len(column.inputs)
    row = min(space / max(column.most, 1), max(row, _MOST_GAP))
    first = box.top() + 5 + (space - row * (count - 1)) / 2
    nodes = [(box.left() + room + 10, first + row * place) for place in range(count)]
    texts = [
        one.name if one.value is None else _input_text(painter, one.name, _brief(one.value), room)
        for one in column.inputs
    ]
    heights = [painter.measure(text, _TYPE, room).height() for text in texts]
    for node, text, text_height in zip(nodes, texts, heights, strict=True):
        text_box = QRectF(box.left(), node[1] - text_height / 2, room, 0)
        painter.paragraph(text_box, text, _TYPE, None, RIGHT)
        painter.circle(node, 5, painter.theme.text, 2, painter.theme.paper)
    return nodes, height


def _input_text(painter: Painter, name: str, value: str, room: float) -> str:
    """After a name that wraps, the value gets a line of its own, so that it is never split."""
    between = " " if painter.width(name, _TYPE) <= room else "\n"
    return f"{name}{between}=\u00a0{value}"


def _draw_edge(painter: Painter, path: list[Point], weight: float, largest: float) -> None:
    width = 1 + 2.5 * abs(weight) / (largest or 1)
    painter.lines([path], painter.theme.muted, width, DASHED if weight < 0 else SOLID)


def _brief(value: float) -> str:
    """Every digit of a short number, and four of any other."""
    text = number(value, 4)
    return text if len(text) <= 8 else rounded(value)
