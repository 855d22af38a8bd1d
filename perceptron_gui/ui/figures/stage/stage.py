"""The one composition, for the window, the presentation, copied pictures and exports."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.catalogue import FIGURES, open_figures
from perceptron_gui.ui.figures.figure import Click, Figure
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.needs import Need, Separability
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import Caption, caption_needs
from perceptron_gui.ui.figures.stage.count import Count
from perceptron_gui.ui.figures.stage.layout import Layout, lay_out
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.ui.figures.stage.strip import Strip

# Least widths and heights before the zoom. The first that holds the figures gives the largest type.
_PAGES = ((850, 560), (900, 610), (960, 660), (1024, 720), (1100, 780), (1200, 840))
_NARROWEST_PLOT = 0.75  # for its height, unless there is no other way
_WIDE = 1.2  # from this width for its height, the figures stand beside the plot
_LEAST_FIGURE = 170
_TYPE, _HEADING = 13, 20


class Stage(Figure):
    """In the window, the count and the figures have widgets of their own, and are left out."""

    name = "stage"
    title = "The whole picture"

    def __init__(self) -> None:
        self.plot = Plot()
        self.places: dict[Figure, QRectF] = {}  # of the other figures, in the last drawing
        self._figures = {name: kind() for name, kind in FIGURES.items() if kind is not Plot}
        self._heights: dict[tuple[Figure, float], float] = {}  # that a figure needs at a width
        self._measured_for: object = None
        self._left_out: list[str] = []
        self._zoomed_for: object = None
        self._zoom = 1.0

    def zoom_for(self, size: tuple[int, int], scene: Scene) -> float:
        """A picture that stands alone has the same layout at every size."""
        if not scene.standalone:
            return max(1.0, min(size[0] / 1000, size[1] / 700))
        lesson = scene.lesson
        contents = self._beside(scene), lesson.settings, lesson.caption, lesson.view.unit
        asked = size, contents, scene.problem.width, scene.verdict is None
        zooms = [min(size[0] / width, size[1] / height) for width, height in _PAGES]
        if asked != self._zoomed_for or (self._left_out and self._zoom > zooms[-1]):
            self._zoomed_for, self._zoom = asked, self._best_zoom(zooms, size, scene)
        return self._zoom

    def needs(self, scene: Scene) -> list[Need[Any]]:
        needs = caption_needs(scene)
        for figure in (self.plot, *self._beside(scene)):
            needs += figure.needs(scene)
        if scene.standalone and scene.shows("verdict"):
            needs.append(Separability(scene.problem))
        return needs

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        self.places, self._left_out = {}, []
        caption, strip, box = self._bands(scene, rect)
        caption.draw(ink, (box.left(), box.top() - caption.height))
        strip.draw(ink, (box.left(), box.bottom()))
        if scene.standalone:
            box = self._draw_beside(ink, scene, box, _is_wide(rect))
            scene = replace(scene, beside_count=True)
        self.plot.draw(ink, scene, box.adjusted(-12, -8, 12, 6))  # the plot has its own margins

    def click(self, at: Point) -> Click | None:
        for figure, place in self.places.items():
            if place.contains(*at):
                return figure.click(at)
        return None

    def _beside(self, scene: Scene) -> list[Figure]:
        if not scene.standalone:
            return []
        figures = [self._figures[name] for name in open_figures(scene.view)]
        return [figure for figure in figures if figure.applies(scene)]

    def _best_zoom(self, zooms: list[float], size: tuple[int, int], scene: Scene) -> float:
        """The largest that holds every figure, with as little wrong in its layout as can be."""
        figures, flawed = self._beside(scene), []
        for zoom in zooms:
            rect = QRectF(0, 0, size[0] / zoom, size[1] / zoom)
            _, _, box = self._bands(scene, rect)
            layout = self._lay_out(scene, box, partial(Count, scene), figures, _is_wide(rect))
            if len(layout.figures) == len(figures):
                narrow = layout.plot.width() < _NARROWEST_PLOT * layout.plot.height()
                if not narrow and not layout.wastes_a_column:
                    return zoom
                flawed.append((zoom, narrow))
        wide_enough = [zoom for zoom, narrow in flawed if not narrow]
        return max(wide_enough or [zoom for zoom, _ in flawed], default=zooms[-1])

    def _bands(self, scene: Scene, rect: QRectF) -> tuple[Caption, Strip, QRectF]:
        """The caption, the arithmetic, and the room between them."""
        if self._measured_for != (scene.problem, rect):
            self._measured_for, self._heights = (scene.problem, rect), {}
        box = rect.adjusted(12, 8, -12, -6)
        caption, strip = Caption(scene, box.width()), Strip(scene, box.width())
        return caption, strip, box.adjusted(0, caption.height, 0, -strip.height)

    def _draw_beside(self, ink: Ink, scene: Scene, box: QRectF, wide: bool) -> QRectF:
        """Returns the room that is left for the plot."""
        figures, whole = self._beside(scene), box
        count_at = cache(partial(Count, scene))
        layout = self._lay_out(scene, box, count_at, figures, wide)
        if len(layout.figures) < len(figures):
            figures.sort(key=lambda figure: figure.name != scene.view.front)
            box = box.adjusted(0, 0, 0, -line_height(_TYPE))
            layout = self._lay_out(scene, box, count_at, figures, wide)
            self._left_out = [figure.name for figure in figures[len(layout.figures) :]]
            if self._left_out:
                text = f"No room for: {', '.join(self._left_out)}. Close another figure."
                Prose(text, _TYPE, box.width()).draw(
                    ink, (box.left(), box.bottom()), ink.theme.muted
                )
        count_at(layout.count.width()).draw(ink, (layout.count.left(), layout.count.top()))
        for index, place in layout.figures.items():
            figure = figures[index]
            place = self.places[figure] = draw_heading(ink, figure, place)
            with ink.clipped(place.adjusted(-7, 0, 7, 4)):
                figure.draw(ink, scene, place)
            outgrown = figure.least_height > place.height()
            if outgrown and self._note_height(figure, place.width(), figure.least_height):
                # Its words have outgrown their room. That is too rare to measure in every frame.
                ink.block(whole.adjusted(-7, 0, 7, 4), ink.theme.paper)
                return self._draw_beside(ink, scene, whole, wide)
        return layout.plot

    def _lay_out(
        self,
        scene: Scene,
        box: QRectF,
        count_at: Callable[[float], Count],
        figures: list[Figure],
        wide: bool,
    ) -> Layout:
        def height_of(figure: Figure, width: float) -> float:
            if (figure, width) not in self._heights:
                self._note_height(figure, width, figure.height_at(width, scene))
            return self._heights[figure, width] + (_HEADING if figure.menu_text else 0)

        heights = [partial(height_of, figure) for figure in figures]
        return lay_out(box, lambda width: count_at(width).height, heights, wide)

    def _note_height(self, figure: Figure, width: float, height: float) -> bool:
        """Whether it is more than before. Keeping the most keeps the figures from hopping about."""
        known = self._heights.get((figure, width), _LEAST_FIGURE)
        self._heights[figure, width] = max(known, height)
        return height > known


def draw_heading(ink: Ink, figure: Figure, place: QRectF) -> QRectF:
    """Returns the rest of the place."""
    if not figure.menu_text:
        return place
    ink.block(QRectF(place.left(), place.top(), place.width(), 1), ink.theme.grid)
    ink.text((place.left() + 8, place.top() + 12), figure.title, _TYPE, bold=True)
    return place.adjusted(0, _HEADING, 0, 0)


def _is_wide(rect: QRectF) -> bool:
    return rect.width() >= _WIDE * rect.height()
