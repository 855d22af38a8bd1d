"""The one composition, for the window, the presentation, copied pictures and exports."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.catalogue import FIGURES, open_figures
from perceptron_gui.ui.figures.figure import Figure, Seek
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.needs import Need, Separability
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import caption_needs, draw_caption
from perceptron_gui.ui.figures.stage.count import Count
from perceptron_gui.ui.figures.stage.layout import Layout, lay_out
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.ui.figures.stage.strip import draw_strip

# The least width and height before the zoom, by the number of figures beside the plot.
_PAGES = ((760, 560), (780, 580), (1024, 640), (1024, 700), (1080, 720))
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

    def zoom_for(self, size: tuple[int, int], scene: Scene) -> float:
        """A picture that stands alone has the same layout at every size."""
        if not scene.standalone:
            return max(1.0, min(size[0] / 1000, size[1] / 700))
        width, height = _PAGES[min(len(self._beside(scene)), len(_PAGES) - 1)]
        return min(size[0] / width, size[1] / height)

    def needs(self, scene: Scene) -> list[Need[Any]]:
        needs = caption_needs(scene)
        for figure in (self.plot, *self._beside(scene)):
            needs += figure.needs(scene)
        if scene.standalone and scene.shows("verdict"):
            needs.append(Separability(scene.problem))
        return needs

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        box = draw_caption(ink, scene, rect.adjusted(12, 8, -12, -6))
        box = draw_strip(ink, scene, box)
        self.places = {}
        if self._measured_for != (scene.problem, rect):
            self._measured_for, self._heights = (scene.problem, rect), {}
        if scene.standalone:
            box = self._draw_beside(ink, scene, box, rect.width() >= _WIDE * rect.height())
        self.plot.draw(ink, scene, box.adjusted(-12, -8, 12, 6))  # the plot has its own margins

    def click(self, at: Point) -> Seek | None:
        for figure, place in self.places.items():
            if place.contains(*at):
                return figure.click(at)
        return None

    def _beside(self, scene: Scene) -> list[Figure]:
        if not scene.standalone:
            return []
        figures = [self._figures[name] for name in open_figures(scene.view)]
        return [figure for figure in figures if figure.applies(scene)]

    def _draw_beside(self, ink: Ink, scene: Scene, box: QRectF, wide: bool) -> QRectF:
        """Returns the room that is left for the plot."""
        figures, whole = self._beside(scene), box
        layout = self._lay_out(ink, scene, box, figures, wide)
        if len(layout.figures) < len(figures):
            figures.sort(key=lambda figure: figure.name != scene.view.front)
            box = box.adjusted(0, 0, 0, -line_height(_TYPE))
            layout = self._lay_out(ink, scene, box, figures, wide)
            if missing := [one.name for one in figures[len(layout.figures) :]]:
                text = f"No room for: {', '.join(missing)}. Close another figure."
                Prose(ink, text, _TYPE, box.width()).draw(
                    (box.left(), box.bottom()), ink.theme.muted
                )
        Count(ink, scene, layout.count.width()).draw((layout.count.left(), layout.count.top()))
        for index, place in layout.figures.items():
            figure = figures[index]
            if figure.menu_text:
                ink.block(QRectF(place.left(), place.top(), place.width(), 1), ink.theme.grid)
                ink.text((place.left() + 8, place.top() + 12), figure.title, _TYPE, bold=True)
                place = place.adjusted(0, _HEADING, 0, 0)
            self.places[figure] = place
            with ink.clipped(place):
                figure.draw(ink, scene, place)
            if self._note_height(figure, place.width(), figure.least_height):
                # Its words have outgrown their room. That is too rare to measure in every frame.
                ink.block(whole, ink.theme.paper)
                return self._draw_beside(ink, scene, whole, wide)
        return layout.plot

    def _lay_out(
        self, ink: Ink, scene: Scene, box: QRectF, figures: list[Figure], wide: bool
    ) -> Layout:
        def height_of(figure: Figure, width: float) -> float:
            if ink.vector or (figure, width) not in self._heights:
                self._note_height(figure, width, figure.height_at(width, scene))
            return self._heights[figure, width] + (_HEADING if figure.menu_text else 0)

        heights = [partial(height_of, figure) for figure in figures]
        return lay_out(box, lambda width: Count(ink, scene, width).height, heights, wide)

    def _note_height(self, figure: Figure, width: float, height: float) -> bool:
        """Whether it is more than before. Keeping the most keeps the figures from hopping about."""
        known = self._heights.get((figure, width), _LEAST_FIGURE)
        self._heights[figure, width] = max(known, height)
        return height > known
