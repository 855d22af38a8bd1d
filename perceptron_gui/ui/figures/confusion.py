"""The confusion matrix: how many rows of each class are taken for each class."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.confusion import Confusion, confusion_of
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.painter import CENTRE, LEFT, RIGHT, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import class_title
from perceptron_gui.wording.numbers import counted

_TYPE, _LINE, _GAP = 12, 16, 10
_LEAST_COLUMN, _WIDEST_COLUMN, _LEAST_ROW, _TALLEST_ROW = 17, 84, 14, 64
_MOST_STACKED = 4  # classes, for a slide to hold one matrix above the other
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
        if scene.standalone:
            life_size = 260 + 140 * parts, 180 + 10 * classes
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
    if scene.no_line_yet or scene.question:  # the counts could give a question's answer away
        return None, ""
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
    """Side by side where they fit. Returns the least height, which is the same all through a run.

    A slide that has room for only one shows that of the test points.
    """
    counts, note = _counts_and_note(scene)
    tables = {"Training": counts.train if counts else None}
    if scene.problem.test:
        tables["Test"] = counts.test if counts else None
    half = _Matrix(painter, scene, (box.width() - _GAP) / 2)
    along_x = 2 if len(tables) == 2 and half.is_roomy else 1
    is_large = len(scene.problem.dataset.class_names) > _MOST_STACKED
    if scene.standalone and is_large and len(tables) > along_x:
        del tables["Training"]
    down = len(tables) // along_x
    matrix = half if along_x == 2 else _Matrix(painter, scene, box.width())

    # Notes come and go, so their room is kept.
    asks_for_width = not scene.standalone and matrix.may_leave_out_counts
    below = _LINE * (_is_slow(scene) + asks_for_width)
    share = (box.height() - below + _GAP) / down
    height = matrix.height_within(share - _GAP)
    top = box.top() + (max(share - _GAP - height, 0) * down / 2 if scene.standalone else 0)
    for index, (title, table) in enumerate(tables.items()):
        left = box.left() + index % along_x * (matrix.width + _GAP)
        place = QRectF(left, top + index // along_x * (height + _GAP), matrix.width, height)
        matrix.draw(place, title, table)
    notes = [note] if note else []
    if asks_for_width and matrix.left_out_counts:
        notes.append("Widen it to see every count.")
    for index, text in enumerate(notes):
        y = top + down * (height + _GAP) + index * _LINE
        painter.text((box.left(), y), text, _TYPE, painter.theme.muted)
    return down * (matrix.height_within(0) + _GAP) - _GAP + below


class _Matrix:
    """The layout at one width. Where the names are too long to head a column, letters do.

    A dock grows to hold a long name. A slide can't, so it shortens the name.
    """

    def __init__(self, painter: Painter, scene: Scene, width: float) -> None:
        dataset = scene.problem.dataset
        self._painter, self._scene, self.width = painter, scene, width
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
        self._name_height = max(
            painter.measure(name, _TYPE, self._beside - 6).height() for name in self._names
        )
        longest_title = self._title("Training", len(dataset), len(dataset))
        self._has_title = bool(scene.problem.test) or not scene.standalone  # a slide has a count
        self._above = (
            2 * _LINE + self._has_title * painter.measure(longest_title, 13, width).height()
        )

    @property
    def is_roomy(self) -> bool:
        wraps = self._name_height > _LINE
        return self.column >= _LEAST_COLUMN and (self.width >= _ROOMY_WIDTH or not wraps)

    @property
    def may_leave_out_counts(self) -> bool:
        return not self._fitting(min(len(self._scene.problem.dataset), 999))

    def height_within(self, room: float) -> float:
        most = (room - self._above) / len(self._names)
        name = min(self._name_height, most) if self._scene.standalone else self._name_height
        row = max(min(most, _TALLEST_ROW, self.column), _LEAST_ROW, name)
        return self._above + len(self._names) * row

    def draw(self, box: QRectF, part: str, table: Rows | None) -> None:
        painter, classes, muted = self._painter, len(self._names), self._painter.theme.muted
        title = f"{part} points"
        if table is not None:
            title = self._title(part, int(table.sum() - table.trace()), int(table.sum()))
        if self._has_title:
            painter.paragraph(box, title, 13, muted, CENTRE if self._scene.standalone else LEFT)
        box.translate((self.width - self._beside - self._columns * self.column) / 2, 0)
        left, top = box.left() + self._beside, box.top() + self._above
        row = (box.bottom() - top) / classes
        middle = left + classes * self.column / 2
        painter.text((middle, top - 1.5 * _LINE), "predicted", _TYPE, muted, CENTRE)
        painter.text((left - 6, top - _LINE / 2), "true", _TYPE, muted, RIGHT)
        for index, colour in enumerate(self._colours):
            at = left + (index + 0.5) * self.column, top - _LINE / 2
            painter.text(at, self._headings[index], _TYPE, colour, CENTRE)
            room = self._beside - 6
            name = _shortened(self._names[index], room, max(row, _LINE))
            y = top + (index + 0.5) * row - painter.measure(name, _TYPE, room).height() / 2
            painter.paragraph(QRectF(box.left(), y, room, 0), name, _TYPE, colour, RIGHT)
        if table is not None and table[:, -1].any():
            at = left + (classes + 0.5) * self.column, top - _LINE / 2
            painter.text(at, "tie", _TYPE, muted, CENTRE)
        elif table is not None:
            table = table[:, :-1]
        self._draw_cells(QRectF(left, top, self.column, row), table)
        if self._scene.no_line_yet and not self._scene.standalone:
            note = "Nothing is counted until the first step."
            painter.card((middle, top + classes * row / 2), note, box, _TYPE, muted, (0.5, 0.5))

    def _title(self, part: str, wrong: int, rows: int) -> str:
        noun = "" if self._scene.standalone else " points"
        return f"{part}{noun}: {wrong:,} of {rows:,} misclassified"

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


@lru_cache(maxsize=64)
def _shortened(name: str, width: float, height: float) -> str:
    """The whole name if it fits the box. Or else its start and end, where names often differ."""

    def with_letters(count: int) -> str:
        return (
            name
            if count == len(name)
            else f"{name[: count - count // 3]}…{name[len(name) - count // 3 :]}"
        )

    def height_with(count: int) -> float:
        return wrapped_box(with_letters(count), _TYPE, width).height()

    if height_with(len(name)) <= height + 0.5:
        return name
    return with_letters(max(bisect_right(range(len(name)), height + 0.5, key=height_with) - 1, 1))
