"""The dual form's Gram matrix: the kernel between each two training rows, beside each row's α."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.models.kernel_functions import kernel_of
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.key import draw_title
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import CENTRE, RIGHT, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import sign_of
from perceptron_gui.wording.numbers import number, rounded, signed

_MOST_ROWS, _MOST_ON_A_SLIDE = 24, 10
_TYPE = 12
_LEAST_ROW, _TALLEST_ROW, _WIDEST_COLUMN = 15, 44, 72
_ROW_NAMES, _ALPHAS = 56, 48  # the room for a row's number and label, and for its α
_DARKEST = 0.4  # so that the numbers stay readable


class Gram(Figure):
    name = "gram"
    title = "Gram matrix"
    subtitle = "The kernel of each pair of points"
    requirement = "Needs a kernel"

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.is_dual

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "The Gram matrix belongs to the dual form. Choose a kernel to see it."
        if not len(scene.problem.train):
            return "Place some points first."
        text = (
            "A cell is the kernel K of two points. Each point has a label y, and a weight α "
            "that grows at its updates. Its score sums α·y·K over the columns"
        )
        bias = number(scene.frame.working.bias)
        text += f", plus the bias of {bias}." if scene.problem.numbers.bias else "."
        if scene.problem.settings.rule != "classic":
            text += " These are the working weights."
        return f"{text} In scaled units." if scene.problem.scaler else text

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        most = _MOST_ON_A_SLIDE if scene.standalone else _MOST_ROWS
        rows = min(len(scene.problem.train), most) if self.applies(scene) else 0
        width, height = (420, 220) if scene.standalone else (460, 260)
        with painter.enlarged(
            rect, max(width, 110 + 44 * rows), max(height, 70 + 22 * rows)
        ) as whole:
            box = whole.adjusted(8, 6, -8, -6)
            draw_title(painter, _title(scene, rows) if rows else self.description(scene), box)
            if rows:
                _draw_table(painter, scene, rows, box)
            self.least_height = box.top() + (rows + 1) * _LEAST_ROW + 8


def _title(scene: Scene, rows: int) -> str:
    cells, count = _cells_of(scene.problem, rows), len(scene.problem.train)
    is_linear = scene.problem.settings.kernel == "linear"
    title = f"The {'dot product' if is_linear else 'kernel'} of each pair"
    if rows < count:
        title += f" of the first {rows} of {count:,} points"
    span = f"from {rounded(cells.lowest)} to {rounded(cells.highest)}"
    return title if scene.standalone else f"{title}, {span}"


class _Cells:
    """Those of the first so many training rows. They don't depend on the moment."""

    def __init__(self, problem: Problem, rows: int) -> None:
        features = problem.scaled_features[:rows]
        with np.errstate(all="ignore"):
            table = kernel_of(problem.settings).table(features, features)
        self.lowest, self.highest = table.min(), table.max()
        self._writings = [
            {place: write(float(value)) for place, value in np.ndenumerate(table)}
            for write in (_cell_text, _two_decimals)[: 2 if 0.1 <= abs(table).max() <= 1 else 1]
        ]
        self._widths = [
            max(text_width(text, _TYPE, False) for text in texts.values())
            for texts in self._writings
        ]
        self._by_shade: dict[float, list[tuple[int, ...]]] = defaultdict(list)
        shares = np.nan_to_num((table - self.lowest) / (self.highest - self.lowest))
        for place, shade in np.ndenumerate(np.round(_DARKEST * shares, 2)):
            self._by_shade[float(shade)].append(place)

    def draw(self, painter: Painter, first: QRectF) -> None:
        """Each has a shade, and its number too if all of them fit."""
        width, height = first.width(), first.height()
        for shade, places in self._by_shade.items():
            cells = [first.translated(column * width, row * height) for row, column in places]
            painter.blocks(cells, faded(painter.theme.muted, 0.05 + shade))
        x, y = first.center().x(), first.center().y()
        for texts, widest in zip(self._writings, self._widths, strict=True):
            if widest <= width - 3:
                for (row, column), text in texts.items():
                    painter.text((x + column * width, y + row * height), text, _TYPE, None, CENTRE)
                return


_cells_of = lru_cache(maxsize=2)(_Cells)


def _draw_table(painter: Painter, scene: Scene, count: int, box: QRectF) -> None:
    problem, theme, visit = scene.problem, painter.theme, scene.visit
    rows = problem.dataset_rows(np.arange(count))
    alphas = [rounded(alpha) for alpha in scene.frame.working.alphas[rows]]
    width = min((box.width() - _ROW_NAMES - _ALPHAS) / count, _WIDEST_COLUMN)
    height = min(max(box.height() / (count + 1), _LEAST_ROW), _TALLEST_ROW)
    left = box.center().x() - (_ROW_NAMES + width * count + _ALPHAS) / 2
    grid = QRectF(left + _ROW_NAMES, box.top() + height, width * count, height * count)
    right = grid.right() + _ALPHAS
    _cells_of(problem, count).draw(painter, QRectF(grid.left(), grid.top(), width, height))
    _draw_headings(painter, rows, grid, height)
    painter.text((right - 4, grid.top() - height / 2), "α", 13, None, RIGHT, True)
    for index, (row, label) in enumerate(zip(rows, problem.train.labels[:count], strict=True)):
        y = grid.top() + (index + 0.5) * height
        painter.text((grid.left() - 28, y), str(row + 1), _TYPE, theme.muted, RIGHT)
        painter.text((grid.left() - 4, y), sign_of(label), _TYPE, theme.of(label), RIGHT)
        painter.text((right - 4, y), alphas[index], _TYPE, None, RIGHT, True)
        if visit and visit.row == row:
            painter.frame(QRectF(left, y - height / 2, right - left, height), theme.accent, 2)


def _cell_text(value: float) -> str:
    text = number(value, 3)
    return text if len(text) <= 6 else rounded(value, 3 if value > 0.01 else 2)


def _two_decimals(value: float) -> str:
    """For narrow cells of a kernel that stays within ±1."""
    return signed(f"{value:.2f}")


def _draw_headings(painter: Painter, rows: Rows, grid: QRectF, height: float) -> None:
    """In narrow columns, only every so many is numbered."""
    width, y, muted = grid.width() / len(rows), grid.top() - height / 2, painter.theme.muted
    painter.text((grid.left() - 24, y), "point", _TYPE, muted, RIGHT)
    painter.text((grid.left() - 8, y), "y", _TYPE, muted, RIGHT)
    every = int((painter.width(str(rows[-1] + 1), _TYPE) + 4) / max(width, 1)) + 1
    for index in range(0, len(rows), every):
        painter.text(
            (grid.left() + (index + 0.5) * width, y), str(rows[index] + 1), _TYPE, muted, CENTRE
        )
