"""A whole picture, put together from its layers."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.ink import CENTRE, Ink
from perceptron_gui.ui.figures.markers import radius_for, ring_radius
from perceptron_gui.ui.figures.plot import bands
from perceptron_gui.ui.figures.plot.boundary import draw_arrows, draw_lines, draw_sides
from perceptron_gui.ui.figures.plot.explanation import about_query, about_row, line_notes
from perceptron_gui.ui.figures.plot.notes import Notes
from perceptron_gui.ui.figures.plot.overlays import draw_overlays
from perceptron_gui.ui.figures.plot.own_line import handles_of
from perceptron_gui.ui.figures.plot.planes import Plane, plane_of
from perceptron_gui.ui.figures.plot.points import Points
from perceptron_gui.ui.figures.plot.space import Space
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import ending

_LEGEND = 26
_MOST_SELECTED = 500
_HOW_TO_BEGIN = (
    "Click to place a point, and right-click for the other class.",
    "Or drop a data file here, paste a table, or pick one of the Examples.",
)


def zoom_for(width: float, height: float, for_a_hall: bool = False) -> float:
    """How much larger than life everything is drawn, so that big screens get big type."""
    if for_a_hall:
        return min(width / 700, height / 540)
    return max(1.0, min(width / 1000, height / 700))


class Picture:
    """Paints scenes, and remembers where the last one put things. Its pixels are before `zoom`."""

    def __init__(self) -> None:
        self.points: Points | None = None  # None in the 3-D view
        self.zoom = 1.0
        self._spots: Floats = np.empty((0, 2))  # where the points are, for notes to keep clear of

    def paint(
        self,
        painter: QPainter,
        size: tuple[int, int],
        zoom: float,
        scene: Scene,
        vector: bool = False,
    ) -> None:
        self.zoom = zoom
        painter.save()
        try:
            painter.scale(zoom, zoom)
            with np.errstate(all="ignore"):
                self._paint(
                    Ink(painter, scene.theme, vector), size[0] / zoom, size[1] / zoom, scene
                )
        finally:
            painter.restore()

    def _paint(self, ink: Ink, width: float, height: float, scene: Scene) -> None:
        ink.block(QRectF(0, 0, width + 1, height + 1), ink.theme.paper)
        box = bands.draw_caption(ink, scene, QRectF(12, 8, width - 24, height - 14))
        if scene.standalone:
            box = bands.draw_count(ink, scene, box)
        box = bands.draw_footer(ink, scene, box)
        area = box.adjusted(0, _LEGEND, 0, 0)
        if scene.in_space:
            self.points = None
            notes = self._paint_space(ink, scene, area)
        else:
            plane = plane_of(scene)
            area = inside_axes(area, plane.names[0])
            notes = self._paint_plane(ink, scene, plane, area)
        flat = self.points
        lines_drawn, dense = bool(flat and flat.plane.holds_any_line), bool(flat and flat.dense)
        legend = QRectF(box.left(), box.top(), box.width(), _LEGEND)
        bands.draw_legend(ink, scene, legend, lines_drawn, dense)
        if not len(scene.frame.problem.dataset):
            for index, line in enumerate(_HOW_TO_BEGIN):
                at = area.center().x(), area.top() + area.height() / 4 + 40 * index
                ink.card(at, line, area, 17 - 2 * index, anchor=(0.5, 0.5))
        if (query := scene.query) is not None:
            notes.append(about_query(scene.frame, query))
        if scene.standalone:
            notes.append(ending(scene.frame))
        board = Notes(ink, area, self._spots)
        for note in filter(None, notes):
            board.add(note)
        if scene.remark:
            board.add(scene.remark, 14, ink.theme.accent, top=True)

    def _paint_plane(self, ink: Ink, scene: Scene, plane: Plane, rect: QRectF) -> list[str]:
        viewport = Viewport.showing(scene.view.extent or plane.fit(), rect, plane.holds_any_line)
        points = self.points
        if not points or (points.plane, points.viewport, points.theme) != (
            plane,
            viewport,
            ink.theme,
        ):
            points = self.points = Points(plane, viewport, ink.theme)

        self._spots = points.spots

        def pixels(rows: Floats) -> Floats:
            return viewport.to_pixels(*plane.place(rows))

        draw_sides(ink, scene, plane, viewport)
        draw_axes(ink, viewport, plane.names)
        wrong = None if scene.question else scene.frame.wrong  # a ring would give the answer away
        with ink.clipped(rect):
            if points.dense:
                points.draw(ink, wrong)
            notes = draw_overlays(ink, scene, plane, viewport)
            draw_lines(ink, scene, plane, viewport)
            draw_arrows(ink, scene, points)
            if not points.dense:
                points.draw(ink, wrong)
            if scene.shows("own-line"):
                for at in (
                    pixels(handles_of(plane.problem, scene.view.own_line)).tolist()
                    if plane.editable
                    else ()
                ):
                    ink.circle(at, 9, ink.theme.accent, 3, ink.theme.paper)
            _draw_marks(ink, scene, pixels, points.radius, rect)
        in_view = bool(plane.trace(scene.frame.reported.weights, viewport))
        scales = "The axes differ in scale, so w need not look perpendicular to the line."
        uneven = not viewport.one_scale and plane.holds_any_line and bool(plane.names[1])
        return [plane.note, scales * uneven, *line_notes(scene, in_view), *notes]

    def _paint_space(self, ink: Ink, scene: Scene, rect: QRectF) -> list[str]:
        space = Space(scene, rect)
        notes, self._spots = space.draw(ink), space.spots
        _draw_marks(ink, scene, space.pixels, radius_for(len(scene.frame.problem.dataset)), rect)
        if scene.frame.problem.width == 2:
            notes.append("Choose a lift under More, and the points rise.")
        if scene.view.shown & {"hulls", "proof", "own-line"}:
            notes.append("Hulls, the proof and your own line show in the flat view.")
        return [*notes, *line_notes(scene, True)]


def _draw_marks(
    ink: Ink, scene: Scene, pixels: Callable[[Floats], Floats], radius: float, rect: QRectF
) -> None:
    """The selected, visited, queried and hovered points."""
    frame, theme, ring = scene.frame, ink.theme, ring_radius(radius)
    points = frame.problem.points
    selected = scene.selection[:_MOST_SELECTED]
    if len(selected := selected[selected < len(points)]):
        for at in pixels(points[selected]).tolist():
            ink.circle(at, ring + 3, faded(theme.accent, 0.6), 4)
    if visit := scene.visit:
        at = pixels(points[[visit.row]])[0].tolist()
        ink.circle(at, ring + 9, theme.accent, 3, faded(theme.accent, 0.15))
    if (query := scene.query) is not None:
        x, y = pixels(query)[0].tolist()
        ink.circle((x, y), 11, theme.text, 2, theme.paper)
        ink.text((x, y), "?", 15, None, CENTRE, True)
    if scene.hover is not None and scene.hover < len(points):
        x, y = pixels(points[[scene.hover]])[0].tolist()
        below = y < rect.top() + 70
        ink.card(
            (x, y + (22 if below else -16)),
            about_row(frame, scene.hover),
            rect,
            anchor=(0.5, not below),
        )
