"""Weights as pictures: the visited row, and the template that each class builds from rows."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.images import ImageShape, image_shape_of
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, draw_key
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import class_title, label_title
from perceptron_gui.wording.numbers import rounded

_TYPE, _GAP = 12, 8
_LEAST_TILE, _LEAST_CELL = 36, 56  # a cell has room for a heading
_SHARP_SIDE = 256  # readers of SVG and PDF blur a small image as they enlarge it


class _Tile(NamedTuple):
    """`shades` run from −1 to 1. `gain` is how many times x was just added."""

    name: str
    shades: Floats
    colour: str  # of a shade of 1
    gain: float = 0


class Pixels(Figure):
    name = "pixels"
    title = "Weights as pictures"
    menu_text = "Weights as p&ictures"

    def applies(self, scene: Scene) -> bool:
        return _picture(scene) is not None

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "Weights are drawn as pictures where the features are a square of pixels."
        visit = scene.marked_visit
        if visit is None and scene.view.unit == "epoch" and not scene.standalone:
            return "Step by point or update to see a picture x change the weights."
        if visit is None:
            return "Each pixel has a weight. An update adds or takes away a whole picture."
        name = label_title(scene.problem.dataset, visit.label)
        return f"x is point {visit.row + 1:,}, of class {name}. {_what_it_did(scene, visit)}"

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        with ink.enlarged(rect, 480, 300) as whole:
            box, text = whole.adjusted(8, 6, -8, -6), self.description(scene)
            height = ink.paragraph(box, text, 13)
            self.least_height = height + 12
            if picture := _picture(scene):
                # Room for a long sentence keeps the pictures still from step to step.
                long = (
                    "x is point 1,000, of class 0. It is added to one template, and taken from one."
                )
                box.setTop(box.top() + max(height, ink.measure(long, 13, box.width()).height()) + 4)
                box.setTop(box.top() + draw_key(ink, _meanings(scene), box))
                if note := _which_weights(scene):
                    box.setTop(box.top() + ink.paragraph(box, note, _TYPE, ink.theme.muted))
                tiles = _tiles(scene, picture)
                self.least_height = box.top() + _draw_tiles(ink, tiles, box) + 6


def _picture(scene: Scene) -> ImageShape | None:
    problem = scene.problem
    on_all_pixels = (
        problem.model.is_linear and problem.feature_count == problem.dataset.feature_count
    )
    return image_shape_of(problem.dataset) if on_all_pixels else None


def _gains(scene: Scene) -> Floats:
    """For each line. In a batch, no one row makes the change."""
    visit = scene.marked_visit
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


def _which_weights(scene: Scene) -> str:
    notes = []
    if scene.problem.settings.rule != "classic":
        notes.append("These are the working weights.")
    if scene.problem.scaler:
        notes.append("x is scaled before it is added.")
    return " ".join(notes)


def _meanings(scene: Scene) -> list[Meaning]:
    theme, dataset = scene.theme, scene.problem.dataset
    texts = {1: "weight above 0", -1: "below 0"}
    if not scene.problem.is_multiclass:
        for label in texts:
            texts[label] += f", for {label_title(dataset, label)}"
    return [Meaning(text, Mark.PATCH, theme.of(label)) for label, text in texts.items()]


def _tiles(scene: Scene, picture: ImageShape) -> list[_Tile]:
    """All weights share one scale, on which the largest has the full colour."""
    problem, visit, shape = scene.problem, scene.marked_visit, (picture.side, picture.side)
    tiles = [_Tile("no x", np.zeros(shape), scene.theme.text)]
    if visit:
        x = (problem.points[visit.row] - picture.low) / (picture.high - picture.low or 1)
        tiles = [_Tile("x", x.clip(0, 1).reshape(shape), scene.theme.text)]
    weights = np.atleast_2d(scene.frame.working.trained)[:, :-1]
    shades = np.nan_to_num(weights / np.abs(weights).max())
    names = map(class_title, problem.dataset.class_names) if len(weights) > 1 else ["w"]
    for name, line, gain in zip(names, shades, _gains(scene), strict=True):
        tiles.append(_Tile(name, line.reshape(shape), scene.theme.of(1), gain))
    return tiles


def _draw_tiles(ink: Ink, tiles: list[_Tile], box: QRectF) -> float:
    """In the number of columns that makes them largest. Returns the least height that they need."""
    layouts, heights = [], []
    for columns in range(1, min(len(tiles), max(int(box.width() // _LEAST_CELL), 1)) + 1):
        rows, cell = math.ceil(len(tiles) / columns), box.width() / columns
        heading = max(ink.measure(tile.name, _TYPE, cell - _GAP).height() for tile in tiles) + 2
        side = min(cell - _GAP, box.height() / rows - heading - _GAP)
        layouts.append((side, columns, heading))
        heights.append(rows * (_LEAST_TILE + heading + _GAP))
    side, columns, heading = max(layouts)
    side, cell = max(side, _LEAST_TILE), box.width() / columns
    for index, tile in enumerate(tiles):
        left = box.left() + index % columns * cell
        top = box.top() + _GAP / 2 + index // columns * (heading + side + _GAP)
        above = QRectF(left + _GAP / 2, top, cell - _GAP, heading)
        _draw_tile(ink, tile, above, QRectF(left + (cell - side) / 2, top + heading, side, side))
    return min(heights)


def _draw_tile(ink: Ink, tile: _Tile, above: QRectF, square: QRectF) -> None:
    """A changed one is framed, and has its change beside its name where that fits."""
    theme, heading = ink.theme, tile.name
    ink.image(square, _image(ink, tile))
    if not tile.gain:
        ink.frame(square, theme.grid, 1)
        ink.paragraph(above, heading, _TYPE, None, CENTRE)
        return
    colour, sign = (theme.good, "+") if tile.gain > 0 else (theme.bad, "−")
    times = "" if abs(tile.gain) == 1 else f"{rounded(abs(tile.gain), 3)}·"
    changed = f"{heading} ({sign}{times}x)"
    if ink.measure(changed, _TYPE, above.width()).height() <= above.height():
        heading = changed
    ink.frame(square, colour, 3)
    ink.paragraph(above, heading, _TYPE, colour, CENTRE)


def _image(ink: Ink, tile: _Tile) -> QImage:
    colours = ink.theme.of(-1), ink.theme.paper, tile.colour
    channels = np.array([QColor(colour).getRgb() for colour in colours]).T
    mixed = [np.interp(tile.shades, (-1, 0, 1), channel) for channel in channels]
    pixels = np.stack(mixed, axis=-1).round().astype(np.uint8)
    side = len(pixels)
    image = QImage(pixels.data, side, side, QImage.Format.Format_RGBX8888).copy()
    return image.scaledToWidth(side * math.ceil(_SHARP_SIDE / side)) if ink.vector else image
