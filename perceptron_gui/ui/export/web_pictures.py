"""Draws a run's figures for a web page, each as an SVG of its own that suits any screen."""

import html
import math
import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.export.formats import FIGURE_SIZE, WHOLE_SIZE, Export, Size
from perceptron_gui.ui.export.pictures import fit_for_xml, painted_svg
from perceptron_gui.ui.export.rendering import figure_for
from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure, open_figures
from perceptron_gui.ui.figures.drawing.lettering import maths_family, maths_width, text_width
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.plot.layers.update_sum import draw_sum_in
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread

Picture = list[int]  # jumps through the tags of a `TagTable`

# At these sizes the type can be read on a phone, and on a laptop it is as large as on a slide.
_MAIN_SIZE, _SIDE_SIZE, _SUM_SIZE = (460, 345), (340, 190), (170, 100)
_CLIP = re.compile(r'<clipPath id="(\w+)">\s*(<path [^>]*>)')
_CLIPPED = re.compile(r'\s*<g clip-path="url\(#(\w+)\)">')
_TAG = re.compile(r"<[^<]*")  # with any text that follows it
# Where the font lacks an invisible mark, as Inter does, Qt writes it as a text of its own.
_ONLY_MARKS = re.compile(r"<text [^>]*>[\N{LEFT-TO-RIGHT MARK}\N{WORD JOINER}]+</text>")
_NEEDLESS_DIGITS = re.compile(r"(?<=\.\d)\d+(?=[ ,\"])")  # past a tenth of a pixel
_OUTLINE = re.compile(r' (?:d|points)="[^"]*"')
_FONT_FAMILY = re.compile(r'\sfont-family="[^"]*"')
_TEXT = re.compile(r'(<text [^>]*font-size="([\d.]+)" font-weight="(\d+)"[^>]*)>(.*)', re.DOTALL)


class TagTable:
    """Keeps each distinct SVG tag once, because most of a picture is the same in the next.

    A picture is then a list of jumps through `kept`. Most jumps are 1, which compresses well.
    """

    def __init__(self) -> None:
        self.kept: list[str] = []
        self._places: dict[str, int] = {}
        self._groups: dict[str, list[int]] = {}
        self._clip_names: dict[str, str] = {}  # by outline, since all pictures share one page

    def add_picture(self, svg: str) -> Picture:
        """Qt writes a flat list of groups, one for each change of pen. Most of them are empty."""
        definitions, _, body = svg.partition("</defs>")
        clips = dict(_CLIP.findall(definitions))
        places, defined, open_clip = [0], set(), None
        for group in body[body.index(">") + 1 :].split("</g>"):
            last = group.rfind("<")
            if last < 0 or group.startswith(("<g ", "</svg"), last):
                continue
            clipped = _CLIPPED.match(group)
            clip = clips[clipped[1]] if clipped else None
            if clip != open_clip:
                places += self._places_of("</g>") if open_clip else []
                if clip:
                    name = self._clip_names.setdefault(clip, f"clip{len(self._clip_names)}")
                    if clip not in defined:
                        places += self._places_of(f'<clipPath id="{name}">{clip}</clipPath>')
                        defined.add(clip)
                    places += self._places_of(f'<g clip-path="url(#{name})">')
                open_clip = clip
            places += self._places_of(group[clipped.end() if clipped else 0 :] + "</g>")
        places += self._places_of("</g>") if open_clip else []
        return [place - last for last, place in pairwise(places)]

    def _places_of(self, group: str) -> list[int]:
        if group not in self._groups:
            self._groups[group] = [*map(self._place_of, _TAG.findall(_ONLY_MARKS.sub("", group)))]
        return self._groups[group]

    def _place_of(self, tag: str) -> int:
        if tag not in self._places:
            self._places[tag] = len(self.kept)
            is_shape = tag.startswith(("<path", "<poly"))
            kept = _OUTLINE.sub(_shortened, tag) if is_shape else _for_any_font(fit_for_xml(tag))
            self.kept.append(kept)
        return self._places[tag]


@dataclass
class Box:
    """The place of one figure. It is as high as any step needs, so the layout holds still."""

    heading: str
    width: int
    height: int


class StepPainter:
    """Paints the steps of one run: the main figure first, and then those beside it."""

    def __init__(self, tags: TagTable, first: Scene, last: Scene, export: Export) -> None:
        self._tags = tags
        self._pictures: dict[Hashable, Picture] = {}
        self._figures = [figure_for(export.figure, last)] if export.figure else _figures_of(last)
        sizes = [_main_size(export.size), *[_SIDE_SIZE] * len(self._figures[1:])]
        self.boxes = [
            Box(figure.title if figure.subtitle else "", *size)
            for figure, size in zip(self._figures, sizes, strict=True)
        ]
        self._make_room(self.with_results(first, export.progress))
        self._make_room(self.with_results(last, export.progress))

    def with_results(self, scene: Scene, progress: Progress) -> Scene:
        """The page has every open figure, and so needs more results than a slide does."""
        for figure in self._figures:
            scene = figure.with_results(scene, progress)
        return scene

    @in_gui_thread
    def figures(self, scene: Scene) -> list[Picture]:
        pictures = []
        for figure, box in zip(self._figures, self.boxes, strict=True):
            key = figure, _what_shows(figure, scene)
            if key not in self._pictures:
                self._pictures[key] = self._tags.add_picture(self._svg_of(figure, box, scene))
            pictures.append(self._pictures[key])
        return pictures

    def vector_sum(self, scene: Scene) -> Picture:
        def paint(qt_painter: QPainter) -> None:
            draw_sum_in(Painter(qt_painter, scene.theme, True), scene, QRectF(0, 0, *_SUM_SIZE))

        return self._tags.add_picture(painted_svg(_SUM_SIZE, paint))

    @in_gui_thread
    def _make_room(self, scene: Scene) -> None:
        for figure, box in zip(self._figures, self.boxes, strict=True):
            box.height = max(box.height, math.ceil(figure.height_at(box.width, scene)))

    def _svg_of(self, figure: Figure, box: Box, scene: Scene) -> str:
        def painted() -> str:
            size = box.width, box.height
            return painted_svg(
                size, partial(figure.paint, size=size, zoom=1, scene=scene, vector=True)
            )

        svg = painted()
        if figure.least_height <= box.height + 1:
            return svg
        box.height = math.ceil(figure.least_height)
        return painted()


def _what_shows(figure: Figure, scene: Scene) -> Hashable:
    """Scenes of one run that agree in this have the same picture.

    An update looks the same by point and by update, but for a batch's, and the chart's axis.
    """
    unit = scene.view.unit
    if unit == "epoch" or scene.problem.batch_size > 1 or isinstance(figure, HistoryChart):
        return scene.frame.position, unit
    return scene.frame.position, scene.visit is not None


def _main_size(asked: Size) -> Size:
    """A page fits its reader's screen, so a size that the user chose gives only the shape."""
    if asked in (WHOLE_SIZE, FIGURE_SIZE):
        return _MAIN_SIZE
    scale = max(_MAIN_SIZE[0] / asked[0], _MAIN_SIZE[1] / asked[1])
    return round(scale * asked[0]), round(scale * asked[1])


def _figures_of(scene: Scene) -> list[Figure]:
    plot = [Plot.name] if scene.view.small_plot else []
    names = dict.fromkeys([main_figure(scene), *plot, *open_figures(scene.view)])
    figures = [FIGURES[name]() for name in names]
    for figure in figures[1:]:
        if isinstance(figure, Plot):
            figure.small = True
    return [figure for figure in figures if figure.applies(scene)]


def _shortened(outline: re.Match[str]) -> str:
    return _NEEDLESS_DIGITS.sub("", outline[0])


def _for_any_font(tag: str) -> str:
    """A text is held to the width that it had here, so the reader's font can't make it overlap."""
    is_maths = f'font-family="{maths_family()}"' in tag
    tag = _FONT_FAMILY.sub(' font-family="serif"' if is_maths else "", tag)
    text = _TEXT.fullmatch(tag)
    if not text:
        return tag
    opening, size, weight, words = text.groups()
    plain, pixels = html.unescape(words), round(float(size))
    if is_maths:
        width = maths_width(plain, pixels, italic='font-style="italic"' in opening)
    else:
        width = text_width(plain, pixels, bold=int(weight) > 400)
    return f'{opening} textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs">{words}'
