"""The one composition, for the window, the presentation, copied pictures and exports."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.catalogue import FIGURES, open_figures
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.figure import Click, Figure, unseen_ink
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import caption_formulas, caption_of
from perceptron_gui.ui.figures.stage.count import count_of
from perceptron_gui.ui.figures.stage.layout import Flaw, Layout, lay_out
from perceptron_gui.ui.figures.stage.paragraphs import Paragraphs
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.ui.figures.stage.strip import Strip

# Least widths and heights before the zoom. The first that holds the figures gives the largest type.
_PAGES = ((850, 560), (900, 610), (960, 660), (1024, 720), (1100, 780), (1200, 840))
_WIDE = 1.2  # from this width for its height, the figures stand beside the plot
_LEAST_FIGURE = 170
_TYPE, _HEADING = 13, 20


class Stage(Figure):
    """In the window, the count and the figures have widgets of their own, and are left out.

    To measure a figure is to draw it, so its height is kept until its words outgrow its place.
    """

    name = "stage"
    title = "The whole picture"

    def __init__(self) -> None:
        self.plot = Plot()
        self.places: dict[Figure, QRectF] = {}  # of the other figures, in the last drawing
        self._figures = {name: kind() for name, kind in FIGURES.items() if kind is not Plot}
        self._heights: dict[tuple[Figure, float], float] = {}  # that a figure needs at a width
        self._outgrown = False  # whether one has outgrown its place since the zoom was chosen
        self._answered: set[type] = set()  # the kinds of slow result that the zoom allows for
        self._ended = False  # whether it allows for the words on the run's end
        self._zoomed_for: object = None
        self._zoom = 1.0

    def zoom_for(self, size: tuple[int, int], scene: Scene) -> float:
        """A picture that stands alone has the same layout at every size.

        While the same things are on show, the zoom only ever falls, so that it doesn't pulse.
        """
        if not scene.standalone:
            return max(1.0, min(size[0] / 1000, size[1] / 700))
        lesson = scene.lesson
        contents = self._beside(scene), lesson.settings, lesson.caption, lesson.view.unit
        asked = size, contents, scene.problem.feature_count
        answered = {
            type(result) for result in self.background_results(scene) if result in scene.results
        }
        ended = bool(scene.frame.stopped)
        if asked != self._zoomed_for:
            self._zoom, self._answered = self._best_zoom(size, scene), set()
        elif self._outgrown or not answered <= self._answered or (ended and not self._ended):
            self._zoom = min(self._zoom, self._best_zoom(size, scene))
        self._zoomed_for, self._outgrown, self._ended = asked, False, ended
        self._answered |= answered
        return self._zoom

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        wanted = caption_formulas(scene)
        for figure in (self.plot, *self._beside(scene)):
            wanted += figure.background_results(scene)
        if scene.standalone and scene.shows("verdict"):
            wanted.append(Separability(scene.problem))
        return wanted

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        # A vector page would keep whatever is painted over, so figures with words are tried first.
        if ink.vector and any(figure.menu_text for figure in self._beside(scene)):
            with unseen_ink(scene) as unseen:
                self._draw_surroundings(unseen, scene, rect)
            self._make_room()
        room = self._draw_surroundings(ink, scene, rect)
        if not ink.vector and self._make_room():
            ink.block(rect, ink.theme.paper)
            room = self._draw_surroundings(ink, scene, rect)
        self.plot.draw(ink, scene, room)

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

    def _best_zoom(self, size: tuple[int, int], scene: Scene) -> float:
        """The largest of those with the least flaw. If none holds every figure, the smallest."""
        self._heights, flaws = {}, {}
        for width, height in _PAGES:
            zoom = min(size[0] / width, size[1] / height)
            rect = QRectF(0, 0, size[0] / zoom, size[1] / zoom)
            _, _, box = _bands(scene, rect)
            layout = self._lay_out(scene, self._beside(scene), partial(count_of, scene), box, rect)
            if layout.flaw is Flaw.NONE:
                return zoom
            if layout.flaw is not Flaw.NO_ROOM:
                flaws[zoom] = layout.flaw
        return min(flaws, key=lambda zoom: flaws[zoom], default=zoom)

    def _make_room(self) -> bool:
        """For any figure that outgrew its place in the last drawing. Returns whether one did."""
        outgrown = {
            (figure, place.width()): figure.least_height
            for figure, place in self.places.items()
            if figure.least_height > place.height() + 1
        }
        if outgrown:
            self._heights |= outgrown
            self._outgrown = True
        return bool(outgrown)

    def _draw_surroundings(self, ink: Ink, scene: Scene, rect: QRectF) -> QRectF:
        """All but the plot. Returns the plot's place."""
        self.places = {}
        caption, strip, box = _bands(scene, rect)
        caption.draw(ink, (box.left(), box.top() - caption.height))
        strip.draw(ink, (box.left(), box.bottom()))
        if scene.standalone:
            box = self._draw_beside(ink, scene, box, rect)
        return box.adjusted(-12, -8, 12, 6)  # the plot has its own margins

    def _draw_beside(self, ink: Ink, scene: Scene, box: QRectF, page: QRectF) -> QRectF:
        """The count and the figures. Returns the room that is left for the plot."""
        figures, count_at = self._beside(scene), cache(partial(count_of, scene))
        layout = self._lay_out(scene, figures, count_at, box, page)
        if layout.flaw is Flaw.NO_ROOM:
            figures.sort(key=lambda figure: figure.name != scene.view.front)
            box = box.adjusted(0, 0, 0, -line_height(_TYPE))
            layout = self._lay_out(scene, figures, count_at, box, page)
            if left_out := [figure.name for figure in figures[len(layout.figures) :]]:
                text = f"No room for: {', '.join(left_out)}. Close another figure."
                note = Prose(text, _TYPE, box.width())
                note.draw(ink, (box.left(), box.bottom()), ink.theme.muted)
        count_at(layout.count.width()).draw(ink, (layout.count.left(), layout.count.top()))
        for figure, place in zip(figures, layout.figures, strict=False):
            self._draw_figure(ink, scene, figure, place)
        return layout.plot

    def _lay_out(
        self,
        scene: Scene,
        figures: list[Figure],
        count_at: Callable[[float], Paragraphs],
        box: QRectF,
        page: QRectF,
    ) -> Layout:
        heights = [partial(self._height_of, figure, scene) for figure in figures]
        wide = page.width() >= _WIDE * page.height()
        return lay_out(box, lambda width: count_at(width).height, heights, wide)

    def _height_of(self, figure: Figure, scene: Scene, width: float) -> float:
        """With its heading."""
        if (figure, width) not in self._heights:
            self._heights[figure, width] = max(figure.height_at(width, scene), _LEAST_FIGURE)
        return self._heights[figure, width] + (_HEADING if figure.menu_text else 0)

    def _draw_figure(self, ink: Ink, scene: Scene, figure: Figure, place: QRectF) -> None:
        if figure.menu_text:
            ink.block(QRectF(place.left(), place.top(), place.width(), 1), ink.theme.grid)
            ink.text((place.left() + 8, place.top() + 12), figure.title, _TYPE, bold=True)
            place = place.adjusted(0, _HEADING, 0, 0)
        self.places[figure] = place
        with ink.clipped(place.adjusted(-7, 0, 7, 4)):
            figure.draw(ink, scene, place)


def _bands(scene: Scene, rect: QRectF) -> tuple[Paragraphs, Strip, QRectF]:
    """The caption, the arithmetic, and the room between them."""
    box = rect.adjusted(12, 8, -12, -6)
    caption, strip = caption_of(scene, box.width()), Strip(scene, box.width())
    return caption, strip, box.adjusted(0, caption.height, 0, -strip.height)
