"""The confusion matrix: how many rows of each class are taken for each class."""

import math
from collections import defaultdict
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.confusion import Confusion, confusion_of
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import CENTRE, RIGHT, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import class_title
from perceptron_gui.wording.numbers import counted

_TYPE, _LINE, _GAP = 12, 16, 10
_LEAST_COLUMN, _WIDEST_COLUMN, _TALLEST_ROW = 20, 84, 64
_ROOMY_WIDTH = 220
_NAMES_SHARE = 0.36  # of a matrix's width, at most
_LIGHTEST, _DARKEST = 0.22, 0.42  # a single row shows, and the numbers stay readable
_INSTANT_WORK = 100_000


@dataclass(frozen=True)
class Counts(BackgroundResult[Confusion]):
    frame: Frame

    def compute(self, progress: Progress) -> Confusion:
        return confusion_of(self.frame, progress)

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """The figure says so while it shows those of another moment."""
        return isinstance(other, Counts) and other.problem is self.problem


class ConfusionMatrix(Figure):
    name = "confusion"
    title = "Confusion matrix"
    subtitle = "Which class is taken for which"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [Counts(scene.problem, scene.frame)] if _is_slow(scene) else []

    def description(self, scene: Scene) -> str:
        if not len(scene.problem.train):
            return "Place some points first."
        return "How many points of each true class are predicted as each class."

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        classes = len(scene.problem.dataset.class_names)
        parts = 2 if scene.problem.test else 1
        life_size = max(440, parts * (100 + 24 * classes)), 230 + 12 * classes
        with painter.enlarged(rect, *life_size) as whole:
            box = whole.adjusted(8, 6, -8, -6)
            if len(scene.problem.train):
                self.least_height = _draw_matrices(painter, scene, box) + 12
            else:
                self.least_height = painter.paragraph(box, self.description(scene), _TYPE) + 12


def _is_slow(scene: Scene) -> bool:
    problem = scene.problem
    return len(problem.dataset) * problem.model.update_work > _INSTANT_WORK


def _counts_and_note(scene: Scene) -> tuple[Confusion | None, str]:
    if scene.no_line_yet:
        return None, "Nothing is counted until the first step."
    if not _is_slow(scene):
        return confusion_of(scene.frame), ""
    result = Counts(scene.problem, scene.frame)
    counts = scene.results.get(result)
    if counts is None:
        return None, "Counting…"
    if result in scene.results:
        return counts, ""
    return counts, f"As after {counted(counts.updates, 'update')}. Counting…"


def _draw_matrices(painter: Painter, scene: Scene, box: QRectF) -> float:
    """Side by side where they fit. Returns the least height that they need."""
    counts, note = _counts_and_note(scene)
    tables = {"Training points": counts.train if counts else None}
    if scene.problem.test:
        tables["Test points"] = counts.test if counts else None
    half = _Matrix(painter, scene, (box.width() - _GAP) / 2)
    along_x = 2 if len(tables) == 2 and half.is_roomy else 1
    down = len(tables) // along_x
    matrix = half if along_x == 2 else _Matrix(painter, scene, box.width())

    below: float = _LINE if _is_slow(scene) else 0  # for the note, which comes and goes
    height = matrix.height_within((box.height() - below) / down - _GAP) + _GAP
    for index, (title, table) in enumerate(tables.items()):
        left = box.left() + index % along_x * (matrix.width + _GAP)
        matrix.draw(
            QRectF(left, box.top() + index // along_x * height, 0, height - _GAP), title, table
        )
    rest = box.adjusted(0, down * height - _GAP / 2, 0, 0)
    if note:
        below = max(below, painter.paragraph(rest, note, _TYPE, painter.theme.muted))
    if matrix.left_out_counts:
        rest.setTop(rest.top() + below)
        below += painter.paragraph(rest, "Widen it to see every count.", _TYPE, painter.theme.muted)
    return down * (matrix.height_within(0) + _GAP) + below


class _Matrix:
    """The layout at one width. Where the names are too long to head a column, letters do."""

    def __init__(self, painter: Painter, scene: Scene, width: float) -> None:
        dataset = scene.problem.dataset
        self._painter, self.width = painter, width
        self.left_out_counts = False
        self._colours = [painter.theme.of(label) for label in dataset.class_labels]
        self._columns = len(dataset.class_names)
        if scene.problem.settings.tie == "mistake":
            self._columns += 1  # ties come and go, so their column keeps its room
        self._names = self._headings = [class_title(name) for name in dataset.class_names]
        self._share_width()
        if max(painter.width(name, _TYPE) for name in self._headings) > self.column - 4:
            self._headings = list(ascii_uppercase[: len(self._names)])
            pairs = zip(self._headings, self._names, strict=True)
            self._names = [f"{letter}: {name}" for letter, name in pairs]
            self._share_width()
        self._name_heights = [
            painter.measure(name, _TYPE, self._beside - 6).height() for name in self._names
        ]
        longest_title = _score("Training points", len(dataset), len(dataset))
        self._above = painter.measure(longest_title, 13, width).height() + 2 * _LINE + 4

    @property
    def is_roomy(self) -> bool:
        wraps = max(self._name_heights) > _LINE
        return self.column >= _LEAST_COLUMN and (self.width >= _ROOMY_WIDTH or not wraps)

    def height_within(self, room: float) -> float:
        row = min((room - self._above) / len(self._names), _TALLEST_ROW, self.column)
        return self._above + len(self._names) * max(row, _LINE, *self._name_heights)

    def draw(self, box: QRectF, title: str, table: Rows | None) -> None:
        painter, classes, muted = self._painter, len(self._names), self._painter.theme.muted
        box.setWidth(self.width)
        if table is not None:
            title = _score(title, int(table.sum() - table.trace()), int(table.sum()))
        painter.paragraph(box, title, 13, muted)
        box.translate((self.width - self._beside - self._columns * self.column) / 2, 0)
        left, top = box.left() + self._beside, box.top() + self._above
        row = (box.bottom() - top) / classes
        middle = left + classes * self.column / 2
        painter.text((middle, top - 1.5 * _LINE), "predicted", _TYPE, muted, CENTRE)
        painter.text((left - 6, top - _LINE / 2), "true", _TYPE, muted, RIGHT)
        for index, colour in enumerate(self._colours):
            at = left + (index + 0.5) * self.column, top - _LINE / 2
            painter.text(at, self._headings[index], _TYPE, colour, CENTRE)
            y = top + (index + 0.5) * row - self._name_heights[index] / 2
            place = QRectF(box.left(), y, self._beside - 6, 0)
            painter.paragraph(place, self._names[index], _TYPE, colour, RIGHT)
        if table is not None and table[:, -1].any():
            at = left + (classes + 0.5) * self.column, top - _LINE / 2
            painter.text(at, "tie", _TYPE, muted, CENTRE)
        elif table is not None:
            table = table[:, :-1]
        self._draw_cells(QRectF(left, top, self.column, row), table)

    def _share_width(self) -> None:
        longest = max(self._painter.width(name, _TYPE) for name in ["true", *self._names])
        self._beside = min(longest + 8, max(self.width * _NAMES_SHARE, 32))
        self.column = min((self.width - self._beside) / self._columns, _WIDEST_COLUMN)

    def _draw_cells(self, first: QRectF, table: Rows | None) -> None:
        """A cell's shade is its share of its true class."""
        painter, theme, classes = self._painter, self._painter.theme, len(self._names)
        counts = np.zeros((classes, classes), np.int64) if table is None else table
        totals, faint = counts.sum(axis=1).tolist(), faded(theme.muted, 0.6)
        width, height, inner = first.width(), first.height(), first.adjusted(0.5, 0.5, -0.5, -0.5)
        by_shade = defaultdict(list)
        for (true, predicted), count in np.ndenumerate(counts):
            shade = faded(theme.muted, 0.06)
            if count:
                colour = theme.good if predicted == true else theme.muted
                share = math.sqrt(count / totals[true])
                shade = faded(colour, _LIGHTEST + (_DARKEST - _LIGHTEST) * share)
            by_shade[shade].append(inner.translated(predicted * width, true * height))
        for shade, cells in by_shade.items():
            painter.blocks(cells, shade)
        if table is None:
            return
        x, y = first.center().x(), first.center().y()
        for true, row in enumerate(table.tolist()):
            for predicted, count in enumerate(row):
                at, text = (x + predicted * width, y + true * height), self._fitting(count)
                self.left_out_counts |= not text
                painter.text(at, text, _TYPE, None if count else faint, CENTRE)

    def _fitting(self, count: int) -> str:
        """In full, or in thousands, or else the shade must do."""
        texts = [str(count)] if count < 1000 else [f"{count:,}", str(count), f"{count / 1000:.0f}k"]
        for text in texts:
            if self._painter.width(text, _TYPE) <= self.column:
                return text
        return ""


def _score(title: str, wrong: int, rows: int) -> str:
    return f"{title}: {wrong:,} of {rows:,} misclassified"
