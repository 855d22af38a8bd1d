"""A page's pictures: SVG from the app's own painter, with each distinct tag kept once."""

import html
import math
import re
from functools import partial
from itertools import pairwise

from perceptron_gui.ui.export.contract import Size
from perceptron_gui.ui.export.formats.svg import painted_svg
from perceptron_gui.ui.export.painting import Easel, figure_for
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.column import Column

_PHONE_WIDTH = 390
_ENDLESS = 10_000  # a height that no column reaches
_BODY = re.compile(r"<defs>.*</g>", re.DOTALL)
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>")
_TAG = re.compile(r"<[^<]*")  # with any text that follows it
_FONT_FAMILY = re.compile(r'\sfont-family="[^"]*"')
_TEXT = re.compile(r'(<text [^>]*font-size="([\d.]+)" font-weight="(\d+)"[^>]*)>(.*)', re.DOTALL)


class Tags:
    """Most of a picture is the same in the next, so each tag is `kept` once.

    A picture is a list of jumps through them. Most jumps are 1, which compresses well.
    """

    def __init__(self) -> None:
        self.kept: list[str] = []
        self._places: dict[str, int] = {}

    def add_picture(self, svg: str, size: Size) -> list[int]:
        body = _EMPTY_GROUP.sub("", _BODY.findall(svg)[0])
        tags = _TAG.findall(f'<svg viewBox="0 0 {size[0]} {size[1]}">{body}</svg>')
        for tag in tags:
            if tag not in self._places:
                self._places[tag] = len(self.kept)
                self.kept.append(_for_any_font(tag))
        places = [0, *(self._places[tag] for tag in tags)]
        return [place - last for last, place in pairwise(places)]


class Pictures:
    """Paints the steps of one run, for a wide screen and for a phone."""

    def __init__(self, tags: Tags, size: Size, figure_name: str | None) -> None:
        self._tags, self._size, self._figure_name = tags, size, figure_name
        self._easel, self._column = Easel(size, figure_name), Column()

    def wide(self, scene: Scene) -> list[int]:
        svg = painted_svg(self._size, partial(self._easel.paint, scene=scene, vector=True))
        return self._tags.add_picture(svg, self._size)

    def tall(self, scene: Scene) -> list[int]:
        if self._figure_name is None:
            svg = _at_life_size(self._column, scene, _ENDLESS)
            height = math.ceil(self._column.least_height)
        else:
            figure = figure_for(self._figure_name, scene)
            height = math.ceil(max(figure.height_at(_PHONE_WIDTH, scene), _PHONE_WIDTH))
            svg = _at_life_size(figure, scene, height)
        return self._tags.add_picture(svg, (_PHONE_WIDTH, height))


def _at_life_size(figure: Figure, scene: Scene, height: int) -> str:
    size = _PHONE_WIDTH, height
    return painted_svg(size, partial(figure.paint, size=size, zoom=1, scene=scene, vector=True))


def _for_any_font(tag: str) -> str:
    """A text is held to the width that it had here, so the reader's font can't make it overlap."""
    tag = _FONT_FAMILY.sub("", tag)
    text = _TEXT.fullmatch(tag)
    if not text:
        return tag
    opening, size, weight, words = text.groups()
    width = text_width(html.unescape(words), round(float(size)), bold=int(weight) > 400)
    return f'{opening} textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs">{words}'
