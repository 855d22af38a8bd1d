"""The geometry of the proofs: the widest margin, points in conflict, convex hulls, w*, γ and R."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.verdict import ArgmaxAnalysis, ManyClassAnalysis, margin_of
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.separability import ArgmaxWeights, Inseparable, Separable, hull
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult, MistakeBound, Separability
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.painter import CENTRE, DASHED, DOTTED, Painter
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.emphasis import (
    PROOF,
)
from perceptron_gui.ui.figures.plot.layer import Layer2D, Switch
from perceptron_gui.ui.figures.plot.layers.many_classes import ManyClassLayer
from perceptron_gui.ui.figures.plot.notes import Name, hidden_by, line_names
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.convergence import is_on_the_plot
from perceptron_gui.wording.notation import class_title
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.verdicts import conflict

_MOST_JOINED = 6
_CARD_TYPE, _CARD_WIDTH, _CARD_PADDING = 15, 340, 13
_CARD_GAP = 34  # from the points in conflict, and from the axes' numbers


class Proof(Layer2D):
    switch = Switch(PROOF, "Proof: &margin or conflict", "M", "the proof")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [Separability(scene.problem)]

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        analysis = scene.analysis
        if analysis is None:
            return
        if isinstance(analysis.verdict, Separable):
            if flat.plane.holds_any_line:
                _draw_margins(painter, scene.drawn, flat, analysis.verdict)
        else:
            _draw_witness(painter, analysis.problem, flat, analysis.verdict)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        verdict = scene.analysis.verdict if scene.analysis else None
        if not isinstance(verdict, Separable) or not flat.plane.holds_any_line:
            return []
        edge = _moved_both_ways(np.append(verdict.weights, verdict.bias), verdict.margin)[0]
        title = "widest margin" if verdict.widest else "a margin"
        names = line_names(title, scene.theme.good, flat.trace(edge))
        if not flat.plane.straight or not (
            middle := flat.trace(np.append(verdict.weights, verdict.bias))
        ):
            return names
        return [_facing_away(name, np.asarray(middle[0][0])) for name in names]

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        analysis = scene.analysis
        if analysis is None or not isinstance(analysis.verdict, Separable):
            return []
        own = margin_of(scene.drawn)
        best = "Widest margin" if analysis.verdict.widest else "A margin, not the widest"
        whose = "The perceptron" if scene.problem.is_perceptron else "The boundary"
        mine = f"{whose} has none yet." if own is None else f"{whose}’s own: {rounded(own)}."
        return [f"{best}: {rounded(analysis.verdict.margin)}. {mine}"]


def _facing_away(name: Name, inside: Floats) -> Name:
    """The name of a band's straight edge, kept outside the band."""
    outward = ((name.anchors - inside) * name.ways).sum(axis=1) >= 0
    return name._replace(anchors=name.anchors[outward], ways=name.ways[outward])


class ConflictCard(Layer2D):
    """Says why no line works, beside the points in conflict."""

    on_top = True

    def applies(self, scene: Scene) -> bool:
        return scene.shows(PROOF) and scene.problem.model.has_one_line

    def covers(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        card = _conflict_card(scene, flat)
        return [card[0]] if card else []

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if card := _conflict_card(scene, flat):
            (box, text), pad = card, _CARD_PADDING
            painter.use(painter.theme.grid, fill=painter.theme.paper).drawRoundedRect(box, 10, 10)
            painter.paragraph(box.adjusted(pad, pad, -pad, -pad), text, _CARD_TYPE)


def _conflict_card(scene: Scene, flat: Projection2D) -> tuple[QRectF, str] | None:
    """Its box and its words. It takes the place near the conflict that hides the fewest points."""
    analysis = scene.analysis
    if analysis is None or isinstance(analysis.verdict, Separable):
        return None
    text, area = conflict(analysis), flat.rect.adjusted(_CARD_GAP, 8, -8, -_CARD_GAP)
    words = wrapped_box(text, _CARD_TYPE, min(_CARD_WIDTH, area.width() - 2 * _CARD_PADDING))
    size = np.array([words.width(), words.height()]) + 2 * _CARD_PADDING
    witness = _pixels(analysis.problem, analysis.verdict.rows, flat)
    low, high = witness.min(axis=0), witness.max(axis=0)
    before, middle, after = low - _CARD_GAP - size, (low + high - size) / 2, high + _CARD_GAP
    first, last = (area.left(), area.top()), (area.right(), area.bottom()) - size
    corners = [
        (x, y) for x in (after[0], before[0], middle[0]) for y in (before[1], middle[1], after[1])
    ]
    corners += [(x, y) for x in (last[0], first[0]) for y in (first[1], last[1])]
    boxes = [QRectF(*corner, *size) for corner in np.clip(corners, first, last).tolist()]
    return min(boxes, key=lambda box: (hidden_by(box, witness), hidden_by(box, flat.spots))), text


def _draw_margins(painter: Painter, frame: Frame, flat: Projection2D, verdict: Separable) -> None:
    good, widest = painter.theme.good, np.append(verdict.weights, verdict.bias)
    edges = _moved_both_ways(widest, verdict.margin)
    painter.fill([outline for edge in edges for outline in flat.side(edge)], faded(good, 0.16))
    painter.lines([line for edge in edges for line in flat.trace(edge)], good, 1)
    painter.lines(flat.trace(widest), good, 2, DASHED)
    if own := margin_of(frame):
        for edge in _moved_both_ways(frame.reported.weights, own):
            painter.lines(flat.trace(edge), painter.theme.text, 1, DOTTED)


def _moved_both_ways(weights: Floats, distance: float) -> list[Floats]:
    shift = distance * slope_length(weights)
    return [np.append(weights[:-1], weights[-1] + side * shift) for side in (-1, 1)]


def _draw_witness(
    painter: Painter, problem: Problem, flat: Projection2D, verdict: Inseparable
) -> None:
    theme, labels = painter.theme, problem.train.labels[verdict.rows]
    pixels = _pixels(problem, verdict.rows, flat)
    if flat.plane.straight and not problem.numbers.bias:
        origin = flat.place(verdict.meeting[None])[0].tolist()
        painter.lines([[origin, at] for at in pixels.tolist()], theme.muted, 1)
    if _is_joined(verdict, flat):
        for label in (-1, 1):
            corners = pixels[labels == label].tolist()
            if len(corners) > 2:
                painter.fill([corners], faded(theme.of(label), 0.18))
                corners.append(corners[0])
            painter.lines([corners], theme.of(label), 2)


def _is_joined(verdict: Inseparable, flat: Projection2D) -> bool:
    return flat.plane.straight and len(verdict.rows) <= _MOST_JOINED


def _pixels(problem: Problem, train_rows: Rows, flat: Projection2D) -> Floats:
    return flat.place(problem.points[problem.dataset_rows(train_rows)])


class ClassProof(ManyClassLayer):
    switch = Proof.switch

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [Separability(scene.problem)]

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if analysis := scene.many_class_analysis:
            painter.lines(_solution(analysis, flat), painter.theme.good, 2, DASHED)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        analysis = scene.many_class_analysis
        return line_names(
            "a solution", scene.theme.good, _solution(analysis, flat) if analysis else []
        )

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        analysis = scene.many_class_analysis
        if analysis is None:
            return []
        if analysis.separable:
            hidden = "Some weights get every training point right. This view can’t show them."
            return [] if flat.plane.holds_any_line else [hidden]
        if isinstance(analysis, ArgmaxAnalysis):
            return ["No weights get all the highlighted points right."]
        name = class_title(analysis.inseparable[0])
        return [f"Among the highlighted points, no line splits {name} from the rest."]


def _solution(analysis: ManyClassAnalysis, flat: Projection2D) -> Outlines:
    """The borders of weights that work, or the line of each class that has one."""
    if not flat.plane.holds_any_line:
        return []
    if isinstance(analysis, ArgmaxAnalysis):
        if not isinstance(verdict := analysis.verdict, ArgmaxWeights):
            return []
        return regions_of(flat, np.column_stack([verdict.weights, verdict.bias])).borders()
    lines: list[Floats] = [
        np.append(own.weights, own.bias) for own in analysis.verdicts if isinstance(own, Separable)
    ]
    return [piece for line in lines for piece in flat.trace(line)]


_MOST_CORNERS = 2000


class HullCorners(BackgroundResult[dict[int, Floats]]):
    """By class, for the training rows."""

    def compute(self, progress: Progress) -> dict[int, Floats]:
        features, labels = self.problem.train_features, self.problem.train.labels
        corners = {}
        for label in self.problem.dataset.class_labels:
            if len(points := features[:, :2].compress(labels == label, axis=0)):
                corners[label] = points[hull(points)]
        return corners


class Hulls(Layer2D):
    switch = Switch("hulls", "Convex &hulls", "H", "the hulls")

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [HullCorners(scene.problem)] if _has_two_features(scene) else []

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not _has_two_features(scene):
            return
        for label, corners in (scene.results.get(HullCorners(scene.problem)) or {}).items():
            outline = flat.place(corners[:: len(corners) // _MOST_CORNERS + 1]).tolist()
            painter.fill([outline], faded(painter.theme.of(label), 0.16))
            painter.outline(outline, painter.theme.of(label), 1.5)

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        return [] if _has_two_features(scene) else ["Convex hulls are drawn for two features only."]


def _has_two_features(scene: Scene) -> bool:
    return len(scene.problem.input_names) == 2


_TURNS = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_ARROW, _ROOM_ENOUGH = 56, 32  # pixels
_MOST_AVOIDED = 100  # points
_BAND = 0.16


class BoundMarks(Layer2D):
    """It goes with the figure of the proof."""

    def applies(self, scene: Scene) -> bool:
        return scene.shows("convergence") and is_on_the_plot(scene.problem)

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [MistakeBound(scene.problem)]

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        bound, theme = scene.results.get(MistakeBound(scene.problem)), painter.theme
        if bound is None:
            return
        best = bound.direction
        best_line = flat.trace(np.append(best, 0))
        if not scene.shows(PROOF):  # which draws the same margin
            edges = [np.append(best, side * bound.gamma) for side in (-1, 1)]
            outlines = [outline for edge in edges for outline in flat.side(edge)]
            painter.fill(outlines, faded(theme.good, _BAND))
            painter.lines(best_line, theme.good, 2, DASHED)

        painter.lines([flat.place(bound.radius * _CIRCLE).tolist()], theme.muted, 1.5, DOTTED)
        radius = flat.place(np.array([np.zeros(2), bound.longest]))
        painter.lines([radius.tolist()], theme.muted, 1.5, DOTTED)
        _name(painter, radius, "R", theme.muted)

        origin, far = flat.place(np.array([np.zeros(2), bound.radius * best]))
        along, along_x = _ARROW * _unit(far - origin), (origin - far) * bound.gamma / bound.radius
        avoided = np.vstack([flat.spots[:_MOST_AVOIDED], origin, _name_place(radius)])
        for ends in best_line:
            # The update's arrows crowd the origin, so the line's far end comes first.
            near_end, far_end = sorted(np.array(ends), key=lambda end: math.dist(end, origin))
            feet = np.linspace(far_end, near_end, 21)[2:-2]
            foot = _clearest(feet, [along, along_x], avoided, flat.rect)
            arrow, gap = np.array([foot, foot + along]), np.array([foot, foot + along_x])
            painter.arrow(tuple(foot), tuple(foot + along), theme.good, 2)
            _name(painter, arrow, "w*", theme.good)
            painter.lines([gap.tolist()], theme.good, 4)
            _name(painter, gap, "γ", theme.good)


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.hypot(*vector)) or 1)


def _clearest(feet: Floats, arms: list[Floats], avoided: Floats, rect: QRectF) -> Floats:
    """The first foot whose arms and their names have room enough, or else the one with most."""
    parts = [np.linspace((0, 0), arm, 5) for arm in arms]
    names = [_name_place(part) for part in parts]
    spots = feet[:, None] + np.vstack([*parts, *names])
    to_others = np.linalg.norm(spots[:, :, None] - avoided, axis=3).min(axis=(1, 2))
    to_edges = np.minimum(spots - (rect.left(), rect.top()), (rect.right(), rect.bottom()) - spots)
    room = np.minimum(to_others, 2 * to_edges.min(axis=(1, 2)))  # an edge has no width of its own
    foot: Floats = feet[np.argmax(np.minimum(room, _ROOM_ENOUGH))]
    return foot


def _name_place(segment: Floats) -> Floats:
    """Past its end and to one side, clear of any point there."""
    x, y = _unit(segment[-1] - segment[0])
    place: Floats = segment[-1] + 12 * np.array([x + y, y - x])
    return place


def _name(painter: Painter, ends: Floats, text: str, colour: str) -> None:
    painter.text(_name_place(ends).tolist(), text, 15, colour, CENTRE, bold=True)
