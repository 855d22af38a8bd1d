"""The one composition, for the window, the presentation, copied pictures and exports."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.catalogue import (
    FIGURES,
    figure_beside,
    goes_with_arithmetic,
    main_figure,
)
from perceptron_gui.ui.figures.drawing.items import Part, render_parts
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.figure import Click, Figure, measuring_painter
from perceptron_gui.ui.figures.hidden import HiddenSpace
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.plot.legend import ROW_HEIGHT
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import (
    caption_formulas,
    caption_of,
    has_text,
    slide_caption_of,
    text_slide_of,
)
from perceptron_gui.ui.figures.stage.count import count_of, shows_verdict
from perceptron_gui.ui.figures.stage.layout import (
    SIDE_SHARE,
    SMALL_SHARE,
    Layout,
    Split,
    equal_squares,
    split,
    square_in,
    squeezed,
    with_arithmetic,
    with_both,
    with_chart_and_arithmetic,
)
from perceptron_gui.ui.figures.stage.strip import (
    Strip,
    draw_on_slide,
    has_arithmetic,
    heights_on_slide,
)
from perceptron_gui.ui.figures.stage.text import Paragraphs

ARITHMETIC = "arithmetic"  # the name of its part
# A slide before its zoom. From 4:3 to any wider shape, type of 12 is 1/36 of its height.
_SLIDE_HEIGHT, _NARROWEST_SLIDE = 432, 576
_SLIDE_MARGINS = 24, 14, -24, -10
_TEXT_SLIDE_MARGINS = 56, 24, -56, -32
_TOP = 8
_CLEAR = 6  # between parts, since painting one paints any other that touches it
_SHRINKINGS = 1, 0.85, 0.7, 0.6  # of the stage, for a figure that is too large even when alone
_TYPE, _HEADING = 13, 20


class Stage(Figure):
    """Standing alone, it is a slide. In the window, the count and the open figures are left out.

    The main figure is the plot, unless the lesson puts another in its place.
    To measure a figure is to draw it, so its height is kept until its words outgrow its place.
    That height never falls, so nothing comes and goes in a run.
    """

    name = "stage"
    title = "The whole picture"

    def __init__(self) -> None:
        self.plot = Plot()
        self.places: dict[Figure, QRectF] = {}  # of the other figures, in the last drawing
        self._figures = {name: kind() for name, kind in FIGURES.items()} | {Plot.name: self.plot}
        self._heights: dict[tuple[Figure, float], float] = {}  # that a figure needs at a width
        self._measured_for: object = None

    def zoom_for(self, size: tuple[int, int], scene: Scene) -> float:
        """A slide has the same layout at every size of one shape."""
        lesson, problem = scene.lesson, scene.problem
        data = problem.input_names, problem.dataset.class_names, len(problem.dataset)
        asked = size, self._on_show(scene), lesson.settings, lesson.view.unit, data
        if asked != self._measured_for:
            self._measured_for, self._heights = asked, {}
        if scene.standalone:
            usual = min(size[0] / _NARROWEST_SLIDE, size[1] / _SLIDE_HEIGHT)
        else:
            usual = max(1.0, min(size[0] / 1000, size[1] / 700))
        for zoom in (usual * share for share in _SHRINKINGS):
            if self._has_room(scene, QRectF(0, 0, size[0] / zoom, size[1] / zoom)):
                break
        return zoom

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        wanted = caption_formulas(scene)
        for figure in self._on_show(scene):
            wanted += figure.background_results(scene)
        if scene.standalone and shows_verdict(scene):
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
        parts = [part for part in self._arrange(scene, rect) if part.rect.height() > 1]
        if all(part.name != Plot.name for part in parts):
            self.plot.flat = None
        return parts

    def click(self, at: Point) -> Click | None:
        return figure.click(at) if (figure := self._figure_at(at)) else None

    def row_at(self, at: Point) -> int | None:
        return figure.row_at(at) if (figure := self._figure_at(at)) else None

    def is_3d_at(self, at: Point) -> bool:
        return figure.is_3d_at(at) if (figure := self._figure_at(at)) else False

    def _figure_at(self, at: Point) -> Figure | None:
        return next((figure for figure, place in self.places.items() if place.contains(*at)), None)

    def make_room(self) -> bool:
        outgrown = {
            (figure, place.width()): figure.least_height
            for figure, place in self.places.items()
            if figure.least_height > place.height() + 1
            and figure.least_height > self._heights.get((figure, place.width()), 0)
        }
        self._heights |= outgrown
        return bool(outgrown)

    def _on_show(self, scene: Scene) -> list[Figure]:
        """The main figure, and then any that is beside it."""
        main, beside = main_figure(scene), Plot.name if scene.view.small_plot else None
        if scene.standalone:
            beside = figure_beside(scene)
        return [self._figures[name] for name in dict.fromkeys((main, beside)) if name]

    def _has_room(self, scene: Scene, rect: QRectF) -> bool:
        """Whether the figures can be drawn whole on a stage of this size."""
        main, *beside = self._on_show(scene)
        if main is self.plot and not beside:
            return True
        if scene.standalone:
            box = _slide_bands(scene, rect)[2]
            return any(self._fits(scene, layout) for layout in self._layouts(scene, box))
        box = _bands(scene, rect)[2]
        place = split(box, SMALL_SHARE)[0] if beside else box
        return self._height_of(main, scene, place.width()) <= place.height()

    def _arrange(self, scene: Scene, rect: QRectF) -> list[Part]:
        if is_text_slide(scene):
            box = rect.adjusted(*_TEXT_SLIDE_MARGINS)
            text = text_slide_of(scene, box.width(), box.height())
            top = max(box.center().y() - text.height / 2, rect.top())
            return [text_part("caption", text, box.left(), top, box.width())]
        if scene.standalone:
            return self._arrange_slide(scene, rect)
        caption, strip, box = _bands(scene, rect)
        main, *beside = self._on_show(scene)
        top = rect.top() + (0 if has_cards(scene) else _TOP)
        parts = [
            text_part("caption", caption, box.left(), top, box.width()),
            text_part(
                ARITHMETIC, strip, box.left(), box.bottom() + _CLEAR, box.width(), moves=True
            ),
        ]
        self.plot.small = main is not self.plot
        if beside:
            box, small = split(box, SMALL_SHARE)
            parts.append(self._part_for(self.plot, scene, small))
        return [*parts, self._part_for(main, scene, box)]

    def _arrange_slide(self, scene: Scene, rect: QRectF) -> list[Part]:
        caption, count, box = _slide_bands(scene, rect)
        page, figures = rect.adjusted(*_SLIDE_MARGINS), self._on_show(scene)
        for layout in self._layouts(scene, box):
            if self._fits(scene, layout):
                break
        left, width = page.left(), page.width()
        parts = [text_part("caption", caption, left, page.top(), width)]
        if not (scene.question and layout.arithmetic):  # either one asks the question
            top = page.bottom() - count.height
            parts.append(text_part("count", count, left, top, width, moves=True))
        if place := layout.arithmetic:
            draw = partial(draw_on_slide, scene=scene, place=place)
            parts.append(Part(ARITHMETIC, place.adjusted(-2, -1, 2, 3), draw, moves=True))
        places = {one: place for one, place in zip(figures, layout, strict=False) if place}
        if is_pair := _is_pair(list(places)):
            hidden = self._figures[HiddenSpace.name]
            parts.append(_arrow_part(places[self.plot], places[hidden]))
            places[hidden] = places[hidden].adjusted(-8, -6, 10, 6)  # it has its own margins
        self.plot.small = figures[0] is not self.plot and not is_pair
        for figure, place in places.items():
            parts.append(self._part_for(figure, scene, place, self._has_heading(scene, figure)))
        return parts

    def _layouts(self, scene: Scene, box: QRectF) -> Iterator[Layout]:
        """From the best. Where room is short, something is left out, and nothing is shrunk."""
        figures = main, *others = self._on_show(scene)
        beside = others[0] if others else None
        heights = partial(heights_on_slide, scene)
        explains = has_arithmetic(scene) and goes_with_arithmetic(main.name)
        is_chart = isinstance(beside, HistoryChart)
        if explains and is_chart:
            yield from with_chart_and_arithmetic(box, heights)
        if beside is None or (is_chart and explains and scene.view.front != HistoryChart.name):
            if explains:
                yield from with_arithmetic(box, heights, main is not self.plot)
            yield Layout(box)
            return
        share_out = self._split_for(figures)
        if explains and goes_with_arithmetic(beside.name):
            yield from with_both(box, share_out, heights)
            if main is self.plot and not _is_pair(figures):
                yield from squeezed(box, heights)
        yield Layout(*share_out(box))
        if main is self.plot and not _is_pair(figures):
            large, small = split(box, 0.35)
            yield Layout(small, large)
        is_wanted = main is self.plot or beside.name == scene.view.front
        yield Layout(None, box) if is_wanted else Layout(box)

    def _split_for(self, figures: list[Figure]) -> Split:
        if not _is_pair(figures):
            return partial(split, share=SMALL_SHARE if figures[1] is self.plot else SIDE_SHARE)
        if figures[0] is self.plot:
            return equal_squares
        return lambda box: equal_squares(box)[::-1]  # the plot always comes first

    def _fits(self, scene: Scene, layout: Layout) -> bool:
        return all(
            self._height_of(figure, scene, place.width(), self._has_heading(scene, figure))
            <= place.height() + 1
            for figure, place in zip(self._on_show(scene), layout, strict=False)
            if place
        )

    def _has_heading(self, scene: Scene, figure: Figure) -> bool:
        """On a slide, the title speaks for the main figure."""
        figures = self._on_show(scene)
        is_titled = figure is figures[0] and has_text(scene.lesson)
        return not (is_titled or _is_pair(figures))

    def _height_of(self, figure: Figure, scene: Scene, width: float, headed: bool = True) -> float:
        if figure is self.plot:
            return 0
        if (figure, width) not in self._heights:
            self._heights[figure, width] = figure.height_at(width, scene)
        return self._heights[figure, width] + (_HEADING if headed and figure.subtitle else 0)

    def _part_for(self, figure: Figure, scene: Scene, place: QRectF, headed: bool = True) -> Part:
        if figure is self.plot:
            place = square_in(place) if self.plot.small else place
            self.plot.card = place if has_cards(scene) else None
            outer = place.adjusted(-12, -8, 12, 6)  # the plot has its own margins
            draw_plot = partial(figure.draw, scene=scene, rect=outer)
            return Part(figure.name, place.adjusted(-4, -2, 4, 2), draw_plot, moves=True)
        heading = figure.title if headed and figure.subtitle else ""
        inner = self.places[figure] = place.adjusted(0, _HEADING if heading else 0, 0, 0)

        def draw(painter: Painter) -> None:
            if heading:
                painter.text((place.left() + 8, place.top() + 12), heading, _TYPE, bold=True)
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


def is_text_slide(scene: Scene) -> bool:
    """A lesson with a target has no points at first, and is there for placing them."""
    is_empty = not len(scene.lesson.dataset) and not scene.lesson.target
    return (
        scene.standalone and is_empty and has_text(scene.lesson) and main_figure(scene) == Plot.name
    )


def _slide_bands(scene: Scene, rect: QRectF) -> tuple[Paragraphs, Paragraphs, QRectF]:
    """The caption, the count, and the room between them."""
    page = rect.adjusted(*_SLIDE_MARGINS)
    caption = slide_caption_of(scene, page.width(), page.height())
    count = count_of(scene, page.width())
    above, below = caption.height + 2 * _CLEAR, count.height + _CLEAR + 2
    return caption, count, page.adjusted(0, above, 0, -below)


def _is_pair(figures: list[Figure]) -> bool:
    """Whether they are the same points, before and after the hidden layer."""
    return {figure.name for figure in figures} == {Plot.name, HiddenSpace.name}


def _arrow_part(start: QRectF, end: QRectF) -> Part:
    way = end.center() - start.center()
    middle = start.center() + way / 2 + QPointF(0, ROW_HEIGHT / 2 if way.x() else 0)
    half = way * (16 / way.manhattanLength())
    tail, tip = middle - half, middle + half

    def draw(painter: Painter) -> None:
        painter.arrow((tail.x(), tail.y()), (tip.x(), tip.y()), painter.theme.muted, 2.5)

    return Part("arrow", QRectF(middle.x() - 18, middle.y() - 18, 36, 36), draw)
