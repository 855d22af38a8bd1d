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
from perceptron_gui.wording.numbers import number, rounded

_MOST_ROWS = 24
_TYPE = 12
_LEAST_ROW, _TALLEST_ROW, _WIDEST_COLUMN = 15, 44, 72
_ROW_NAMES = 56  # the room for a row's number and label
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
        if not _is_drawn(scene):
            return f"The Gram matrix is drawn for 1 to {_MOST_ROWS} training points."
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
        rows = len(scene.problem.train) if _is_drawn(scene) else 0
        with painter.enlarged(rect, max(460, 44 * rows), max(260, 70 + 22 * rows)) as whole:
            box = whole.adjusted(8, 6, -8, -6)
            draw_title(painter, _title(scene) if rows else self.description(scene), box)
            if rows:
                _draw_table(painter, scene, box)
            self.least_height = box.top() + (rows + 1) * _LEAST_ROW + 8


def _title(scene: Scene) -> str:
    cells = _cells_of(scene.problem)
    return f"The kernel of each pair, from {rounded(cells.lowest)} to {rounded(cells.highest)}"


def _is_drawn(scene: Scene) -> bool:
    return scene.problem.model.is_dual and 0 < len(scene.problem.train) <= _MOST_ROWS


class _Cells:
    """They depend on the rows alone, and not on the moment."""

    def __init__(self, problem: Problem) -> None:
        with np.errstate(all="ignore"):
            table = kernel_of(problem.settings).table(
                problem.scaled_features, problem.scaled_features
            )
        self.lowest, self.highest = table.min(), table.max()
        self._texts = {place: _cell_text(float(value)) for place, value in np.ndenumerate(table)}
        self._widest = max(text_width(text, _TYPE, False) for text in self._texts.values())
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
        if self._widest <= width - 3:
            x, y = first.center().x(), first.center().y()
            for (row, column), text in self._texts.items():
                painter.text((x + column * width, y + row * height), text, _TYPE, None, CENTRE)


_cells_of = lru_cache(maxsize=1)(_Cells)


def _draw_table(painter: Painter, scene: Scene, box: QRectF) -> None:
    problem, theme = scene.problem, painter.theme
    rows = problem.dataset_rows(np.arange(len(problem.train)))
    cells, visit = _cells_of(problem), scene.visit
    alphas = [rounded(alpha) for alpha in scene.frame.working.alphas[rows]]
    beside = 12 + max(24, *(painter.width(text, _TYPE, bold=True) for text in alphas))
    width = min((box.width() - _ROW_NAMES - beside) / len(rows), _WIDEST_COLUMN)
    height = min(max(box.height() / (len(rows) + 1), _LEAST_ROW), _TALLEST_ROW)
    left = box.center().x() - (_ROW_NAMES + width * len(rows) + beside) / 2
    grid = QRectF(left + _ROW_NAMES, box.top() + height, width * len(rows), height * len(rows))
    cells.draw(painter, QRectF(grid.left(), grid.top(), width, height))
    _draw_headings(painter, rows, grid, height)
    painter.text((grid.right() + beside - 4, grid.top() - height / 2), "α", 13, None, RIGHT, True)
    for index, (row, label) in enumerate(zip(rows, problem.train.labels, strict=True)):
        y = grid.top() + (index + 0.5) * height
        painter.text((grid.left() - 28, y), str(row + 1), _TYPE, theme.muted, RIGHT)
        painter.text((grid.left() - 4, y), sign_of(label), _TYPE, theme.of(label), RIGHT)
        painter.text((grid.right() + beside - 4, y), alphas[index], _TYPE, None, RIGHT, True)
        if visit and visit.row == row:
            outline = QRectF(left, y - height / 2, grid.right() + beside - left, height)
            painter.frame(outline, theme.accent, 2)


def _cell_text(value: float) -> str:
    text = number(value, 3)
    return text if len(text) <= 6 else rounded(value, 3 if value > 0.01 else 2)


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
