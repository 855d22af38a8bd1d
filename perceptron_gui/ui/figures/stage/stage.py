"""The one composition, for the window, the presentation, copied pictures and exports."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure, open_figures
from perceptron_gui.ui.figures.drawing.items import Part, render_parts
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.figure import Click, Figure, measuring_painter
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import caption_formulas, caption_of
from perceptron_gui.ui.figures.stage.count import count_of
from perceptron_gui.ui.figures.stage.layout import (
    Flaw,
    Layout,
    beside_small_plot,
    lay_out,
    square_in,
)
from perceptron_gui.ui.figures.stage.strip import Strip
from perceptron_gui.ui.figures.stage.text import Paragraphs, Prose, line_height

# Least widths and heights before the zoom. The first that holds the figures gives the largest type.
_PAGES = ((850, 560), (900, 610), (960, 660), (1024, 720), (1100, 780), (1200, 840))
ARITHMETIC = "arithmetic"  # the name of its part
_WIDE = 1.2  # from this width for its height, the figures stand beside the plot
_LEAST_FIGURE = 170
_TOP = 8
_CLEAR = 6  # between parts, since painting one paints any other that touches it
_SHRINKINGS = 1, 0.85, 0.7, 0.6  # of the window's stage, for a main figure that needs the room
_TYPE, _HEADING = 13, 20


class Stage(Figure):
    """In the window, the count and the figures have widgets of their own, and are left out.

    The main figure is the plot, unless the lesson puts another in its place.
    To measure a figure is to draw it, so its height is kept until its words outgrow its place.
    """

    name = "stage"
    title = "The whole picture"

    def __init__(self) -> None:
        self.plot = Plot()
        self.places: dict[Figure, QRectF] = {}  # of the other figures, in the last drawing
        self._figures = {name: kind() for name, kind in FIGURES.items()} | {Plot.name: self.plot}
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
            return self._zoom_in_window(size, scene)
        lesson = scene.lesson
        contents = self._on_show(scene), lesson.settings, lesson.caption, lesson.view.unit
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
        for figure in self._on_show(scene):
            wanted += figure.background_results(scene)
        if scene.standalone and scene.shows("verdict"):
            wanted.append(Separability(scene.problem))
        return wanted

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        for part in self.parts(scene, rect):
            part.draw(painter)

    def render(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        # A vector page would keep whatever is painted over, so figures with words are tried first.
        if painter.vector and any(figure.subtitle for figure in self._on_show(scene)):
            with measuring_painter(scene) as unseen:
                render_parts(unseen, [part for part in self.parts(scene, rect) if not part.moves])
            self.make_room()
        super().render(painter, scene, rect)
        if not painter.vector and self.make_room():
            painter.block(rect, painter.theme.paper)
            super().render(painter, scene, rect)

    def parts(self, scene: Scene, rect: QRectF) -> list[Part]:
        self.places = {}
        if self.plot not in self._on_show(scene):
            self.plot.flat = None
        return [part for part in self._arrange(scene, rect) if part.rect.height() > 1]

    def click(self, at: Point) -> Click | None:
        return figure.click(at) if (figure := self._figure_at(at)) else None

    def row_at(self, at: Point) -> int | None:
        return figure.row_at(at) if (figure := self._figure_at(at)) else None

    def is_3d_at(self, at: Point) -> bool:
        return figure.is_3d_at(at) if (figure := self._figure_at(at)) else False

    def _figure_at(self, at: Point) -> Figure | None:
        return next((figure for figure, place in self.places.items() if place.contains(*at)), None)

    def _on_show(self, scene: Scene) -> list[Figure]:
        """The main figure, and then those beside it."""
        names = [main_figure(scene)]
        if scene.view.small_plot:
            names.append(Plot.name)
        if scene.standalone:
            names += open_figures(scene.view)
        figures = [self._figures[name] for name in dict.fromkeys(names)]
        return [figure for figure in figures if figure.applies(scene)]

    def _zoom_in_window(self, size: tuple[int, int], scene: Scene) -> float:
        usual = max(1.0, min(size[0] / 1000, size[1] / 700))
        main, *beside = self._on_show(scene)
        if main is self.plot:
            return usual
        if (asked := (size, main, scene.lesson.settings)) != self._zoomed_for:
            self._zoomed_for, self._heights = asked, {}
        for zoom in (usual * share for share in _SHRINKINGS):
            _, _, box = _bands(scene, QRectF(0, 0, size[0] / zoom, size[1] / zoom))
            place = beside_small_plot(box)[0] if beside else box
            if self._height_of(main, scene, place.width()) <= place.height():
                break
        return zoom

    def _best_zoom(self, size: tuple[int, int], scene: Scene) -> float:
        """The largest of those with the least flaw. If none holds every figure, the smallest."""
        self._heights, flaws = {}, {}
        for width, height in _PAGES:
            zoom = min(size[0] / width, size[1] / height)
            rect = QRectF(0, 0, size[0] / zoom, size[1] / zoom)
            _, _, box = _bands(scene, rect)
            layout = self._lay_out(
                scene, self._on_show(scene)[1:], partial(count_of, scene), box, rect
            )
            main, place = self._on_show(scene)[0], layout.main
            if self._height_of(main, scene, place.width()) > place.height():
                continue
            if layout.flaw is Flaw.NONE:
                return zoom
            if layout.flaw is not Flaw.NO_ROOM:
                flaws[zoom] = layout.flaw
        return min(flaws, key=lambda zoom: flaws[zoom], default=zoom)

    def make_room(self) -> bool:
        outgrown = {
            (figure, place.width()): figure.least_height
            for figure, place in self.places.items()
            if figure.least_height > place.height() + 1
            and figure.least_height > self._heights.get((figure, place.width()), 0)
        }
        if outgrown:
            self._heights |= outgrown
            self._outgrown = True
        return bool(outgrown)

    def _arrange(self, scene: Scene, rect: QRectF) -> list[Part]:
        caption, strip, box = _bands(scene, rect)
        main, *beside = self._on_show(scene)
        top = rect.top() + (0 if has_cards(scene) else _TOP)
        parts = [
            text_part("caption", caption, box.left(), top, box.width()),
            text_part(
                ARITHMETIC, strip, box.left(), box.bottom() + _CLEAR, box.width(), moves=True
            ),
        ]
        if scene.standalone:
            box, others = self._arrange_beside(scene, beside, box, rect)
            parts += others
        elif beside:
            box, small = beside_small_plot(box)
            parts.append(self._part_for(self.plot, scene, small))
        return [*parts, self._part_for(main, scene, box)]

    def _arrange_beside(
        self, scene: Scene, figures: list[Figure], box: QRectF, page: QRectF
    ) -> tuple[QRectF, list[Part]]:
        """The room that is left for the main figure, and the count and the other figures."""
        count_at, parts = cache(partial(count_of, scene)), []
        layout = self._lay_out(scene, figures, count_at, box, page)
        if layout.flaw is Flaw.NO_ROOM:
            figures.sort(key=lambda figure: figure.name != scene.view.front)
            box = box.adjusted(0, 0, 0, -line_height(_TYPE))
            layout = self._lay_out(scene, figures, count_at, box, page)
            if left_out := [figure.name for figure in figures[len(layout.figures) :]]:
                text = f"No room for: {', '.join(left_out)}. Close another figure."
                note = Paragraphs()
                note.add(Prose(text, _TYPE, box.width()), scene.theme.muted)
                parts.append(text_part("note", note, box.left(), box.bottom(), box.width()))
        left, top, width = layout.count.left(), layout.count.top(), layout.count.width()
        parts.append(text_part("count", count_at(width), left, top, width, moves=True))
        for figure, place in zip(figures, layout.figures, strict=False):
            parts.append(self._part_for(figure, scene, place))
        return layout.main, parts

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
        square = main_figure(scene) == Plot.name
        return lay_out(box, lambda width: count_at(width).height, heights, wide, square)

    def _height_of(self, figure: Figure, scene: Scene, width: float) -> float:
        """With its heading."""
        if figure is self.plot:
            return 0 if main_figure(scene) == Plot.name else _LEAST_FIGURE
        if (figure, width) not in self._heights:
            self._heights[figure, width] = max(figure.height_at(width, scene), _LEAST_FIGURE)
        return self._heights[figure, width] + (_HEADING if figure.subtitle else 0)

    def _part_for(self, figure: Figure, scene: Scene, place: QRectF) -> Part:
        if figure is self.plot:
            self.plot.small = main_figure(scene) != Plot.name
            place = square_in(place) if self.plot.small else place
            self.plot.card = place if has_cards(scene) else None
            outer = place.adjusted(-12, -8, 12, 6)  # the plot has its own margins
            draw_plot = partial(figure.draw, scene=scene, rect=outer)
            return Part(figure.name, place.adjusted(-4, -2, 4, 2), draw_plot, moves=True)
        inner = self.places[figure] = place.adjusted(0, _HEADING if figure.subtitle else 0, 0, 0)

        def draw(painter: Painter) -> None:
            if figure.subtitle:
                painter.text((place.left() + 8, place.top() + 12), figure.title, _TYPE, bold=True)
            with painter.clipped(inner.adjusted(-7, 0, 7, 2)):
                figure.draw(painter, scene, inner)

        return Part(figure.name, place.adjusted(-7, 0, 7, 2), draw, figure.follows_motion)


def text_part(
    name: str, text: Paragraphs | Strip, left: float, top: float, width: float, moves: bool = False
) -> Part:
    rect = QRectF(left, top, width, text.height).adjusted(-2, 0, 2, 1)
    return Part(name, rect, lambda painter: text.draw(painter, (left, top)), moves)


def has_cards(scene: Scene) -> bool:
    """Whether the plot and the arithmetic are cards of the window, with no paper around them."""
    return not scene.standalone and main_figure(scene) == Plot.name


def _bands(scene: Scene, rect: QRectF) -> tuple[Paragraphs, Strip, QRectF]:
    """The caption, the arithmetic, and the room between them."""
    box = rect.adjusted(1, 1, -1, -1) if has_cards(scene) else rect.adjusted(12, _TOP, -12, -6)
    caption, strip = caption_of(scene, box.width()), Strip(scene, box.width())
    above, below = (text.height and text.height + _CLEAR for text in (caption, strip))
    return caption, strip, box.adjusted(0, above, 0, -below)
