"""Weights as pictures: the visited row, and the template that each class builds from rows."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.images import ImageShape, image_shape_of
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, Meaning, draw_key, draw_title
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import class_title, label_title
from perceptron_gui.wording.numbers import rounded

_TYPE, _GAP = 12, 8
_LEAST_TILE, _LEAST_CELL = 36, 56  # a cell has room for a heading
_SHADES = 255  # an odd number, so that 0 has the middle one
_SHARP_SIDE = 256  # readers of SVG and PDF blur a small image as they enlarge it
_BY_EPOCH = "Step by point or update to see a picture x change the weights."
_NO_VISIT = "Each pixel has a weight. An update adds or takes away a whole picture."


class _Tile(NamedTuple):
    """`shades` run from −1, the paper's colour, to 1, the text's. x was just added `gain` times."""

    name: str
    shades: Floats
    gain: float = 0


class Pixels(Figure):
    name = "pixels"
    title = "Weights as pictures"
    subtitle = "What each class looks for"
    requirement = "Needs points that are pictures"

    def applies(self, scene: Scene) -> bool:
        return _picture(scene) is not None

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "Weights are drawn as pictures where the features are a square of pixels."
        visit = _visit_of(scene)
        if visit is None and scene.view.unit == "epoch" and not scene.standalone:
            return _BY_EPOCH
        if visit is None:
            return _NO_VISIT
        return f"{_about_x(scene)} {_what_it_did(scene, visit)}"

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        with painter.enlarged(rect, 440, 240 if scene.standalone else 300) as whole:
            box, picture = whole.adjusted(8, 6, -8, -6), _picture(scene)
            title = _about_x(scene) if scene.standalone and picture else self.description(scene)
            if title or _has_x(scene):
                without_x = [] if scene.standalone else [_BY_EPOCH, _NO_VISIT]
                draw_title(painter, title, box, _longest_title(scene), *without_x)
            self.least_height = box.top()
            if picture:
                box.setTop(box.top() + draw_key(painter, _meanings(scene), box))
                tiles = _tiles(scene, picture)
                self.least_height = (
                    box.top() + _draw_tiles(painter, tiles, box, scene.standalone) + 6
                )


def _has_x(scene: Scene) -> bool:
    """A slide that steps by epoch shows the weights alone."""
    return not (scene.standalone and scene.view.unit == "epoch" and not scene.question)


def _visit_of(scene: Scene) -> Visit | None:
    return scene.marked_visit if _has_x(scene) else None


def _about_x(scene: Scene) -> str:
    """All that a slide says, since its frames show what x did."""
    if visit := _visit_of(scene):
        name = label_title(scene.problem.dataset, visit.label)
        return f"x is point {visit.row + 1:,}, of class {name}."
    return ""


def _longest_title(scene: Scene) -> str:
    dataset = scene.problem.dataset
    name = max((label_title(dataset, label) for label in dataset.class_labels), key=len)
    about = f"x is point {len(dataset):,}, of class {name}."
    others = ", ".join(
        [name] * (len(dataset.class_names) - 1 if scene.problem.is_one_vs_rest else 1)
    )
    return about if scene.standalone else f"{about} It is added to {name} and taken from {others}."


def _picture(scene: Scene) -> ImageShape | None:
    problem = scene.problem
    on_all_pixels = (
        problem.model.is_linear and problem.feature_count == problem.dataset.feature_count
    )
    return image_shape_of(problem.dataset) if on_all_pixels else None


def _gains(scene: Scene) -> Floats:
    """For each line. In a batch, no one row makes the change."""
    visit = _visit_of(scene)
    if visit is None or scene.question or scene.problem.batch_size > 1:
        return np.zeros(scene.problem.model.output_count)
    return visit.gains


def _what_it_did(scene: Scene, visit: Visit) -> str:
    if scene.question:
        return ""
    if scene.problem.batch_size > 1:
        return "Its step is summed with its batch’s."
    if not visit.gains.any():
        return "It changes nothing."
    if not scene.problem.is_multiclass:
        return "It is added to w." if visit.gain > 0 else "It is taken from w."
    names = np.array([class_title(name) for name in scene.problem.dataset.class_names])
    changes = {"added to": names[visit.gains > 0], "taken from": names[visit.gains < 0]}
    done = [f"{verb} {', '.join(which)}" for verb, which in changes.items() if len(which)]
    return f"It is {' and '.join(done)}."


def _meanings(scene: Scene) -> list[Meaning]:
    problem, theme = scene.problem, scene.theme
    weight = "weight" if problem.settings.rule == "classic" else "working weight"
    if problem.scaler:
        weight += " of scaled x"
    return [
        Meaning(f"{weight} above 0", LegendSymbol.PATCH, theme.text),
        Meaning("0", LegendSymbol.PATCH, faded(theme.text, 0.5)),
        Meaning("below 0", LegendSymbol.FRAME, theme.muted),
    ]


def _tiles(scene: Scene, picture: ImageShape) -> list[_Tile]:
    """All weights share one scale, on which the largest has the full colour."""
    problem, visit, shape = scene.problem, _visit_of(scene), (picture.side, picture.side)
    blank = _Tile("x" if scene.standalone else "no x", np.full(shape, -1.0))  # it keeps x's place
    tiles = [blank] if _has_x(scene) and not scene.still else []
    if visit:
        x = (problem.points[visit.row] - picture.low) / (picture.high - picture.low or 1)
        tiles = [_Tile("x", 2 * x.clip(0, 1).reshape(shape) - 1)]
    weights = np.atleast_2d(scene.frame.working.trained)[:, :-1]
    shares = np.nan_to_num(weights / np.abs(weights).max())
    shades = np.sign(shares) * np.abs(shares) ** 0.7  # so that small weights show too
    names = map(class_title, problem.dataset.class_names) if len(weights) > 1 else ["w"]
    for name, line, gain in zip(names, shades, _gains(scene), strict=True):
        tiles.append(_Tile(name, line.reshape(shape), gain))
    return tiles


def _draw_tiles(painter: Painter, tiles: list[_Tile], box: QRectF, centred: bool) -> float:
    """In the number of columns that makes them largest. Returns the least height that they need."""
    layouts, heights = [], []
    for columns in range(1, min(len(tiles), max(int(box.width() // _LEAST_CELL), 1)) + 1):
        rows, cell = math.ceil(len(tiles) / columns), box.width() / columns
        heading = max(painter.measure(tile.name, _TYPE, cell - _GAP).height() for tile in tiles) + 2
        side = min(cell - _GAP, box.height() / rows - heading - _GAP)
        layouts.append((side, -columns, heading))  # fewer columns make fuller rows
        heights.append(rows * (_LEAST_TILE + heading + _GAP))
    side, fewness, heading = max(layouts)
    side, columns = max(side, _LEAST_TILE), -fewness
    cell = box.width() / columns
    spare = box.height() - math.ceil(len(tiles) / columns) * (heading + side + _GAP)
    first = box.top() + _GAP / 2 + (max(spare, 0) / 2 if centred else 0)
    for index, tile in enumerate(tiles):
        left = box.left() + index % columns * cell
        top = first + index // columns * (heading + side + _GAP)
        above = QRectF(left + _GAP / 2, top, cell - _GAP, heading)
        _draw_tile(
            painter, tile, above, QRectF(left + (cell - side) / 2, top + heading, side, side)
        )
    return min(heights)


def _draw_tile(painter: Painter, tile: _Tile, above: QRectF, square: QRectF) -> None:
    """A changed one is framed, and has its change beside its name where that fits."""
    theme, heading = painter.theme, tile.name
    painter.image(square, _image(painter, tile))
    if not tile.gain:
        painter.frame(square, theme.grid, 1)
        painter.paragraph(above, heading, _TYPE, None, CENTRE)
        return
    sign = "+" if tile.gain > 0 else "−"
    times = "" if abs(tile.gain) == 1 else f"{rounded(abs(tile.gain), 3)}·"
    changed = f"{heading} ({sign}{times}x)"
    if painter.measure(changed, _TYPE, above.width()).height() <= above.height():
        heading = changed
    painter.frame(square, theme.accent, 3)
    painter.paragraph(above, heading, _TYPE, theme.accent, CENTRE)


def _image(painter: Painter, tile: _Tile) -> QImage:
    """With a byte for each pixel, it goes into an SVG several times as quickly as with four."""
    pixels = np.interp(tile.shades, (-1, 1), (0, _SHADES - 1)).round().astype(np.uint8)
    side = len(pixels)
    image = QImage(pixels.data, side, side, side, QImage.Format.Format_Indexed8).copy()
    image.setColorTable(_shades_between(painter.theme.paper, painter.theme.text))
    return image.scaledToWidth(side * math.ceil(_SHARP_SIDE / side)) if painter.vector else image


@cache
def _shades_between(*colours: str) -> list[int]:
    first, last = (QColor(colour).getRgb() for colour in colours)
    shades = np.linspace(np.array(first), np.array(last), _SHADES).round().astype(int)
    return [QColor(*shade).rgb() for shade in shades.tolist()]
