"""The examples, each with a picture of how its run ends."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from perceptron_gui.files.lessons.folders import example_paths
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.dialogs.dialog import Dialog
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets import column, label, named
from perceptron_gui.ui.window.file_controller import FileController

_THUMBNAIL = QSize(156, 104)
_DRAWN_SIZE = 400, 290  # the whole plot, of which a thumbnail keeps what is inside the axes
_COLUMNS, _ROWS = 5, 3


class Gallery(Dialog):
    """A dialog of the built-in examples. It opens at once, and jobs then draw the pictures."""

    def __init__(self, workspace: Workspace, files: FileController, parent: QWidget) -> None:
        super().__init__(parent, "Examples", "Open")
        self._workspace, self._files = workspace, files
        paths = example_paths()
        self._names = list(paths)
        self._lessons = [read_lesson(path) for path in paths.values()]
        line = self.fontMetrics().lineSpacing()
        cell = _THUMBNAIL + QSize(26, 2 * line + 14)
        self._list = self._make_list(cell)
        self.caption = label()
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.caption.setMinimumHeight(2 * line)
        self.setLayout(column(self._list, self.caption, self.buttons, margin=12))
        wanted = QSize(_COLUMNS * cell.width() + 50, _ROWS * cell.height() + 2 * line + 76)
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.95))
        self._list.currentRowChanged.connect(self._describe)
        self._list.itemActivated.connect(self.accept)
        self._list.setCurrentRow(0)
        self._list.setFocus()
        self._draw(0)

    def done(self, result: int) -> None:
        self._workspace.jobs.cancel("gallery")
        if result == Dialog.DialogCode.Accepted and self.isVisible():
            self._files.load(Source(example=self._names[self._list.currentRow()]))
        super().done(result)

    def _make_list(self, cell: QSize) -> QListWidget:
        tiles = named(QListWidget(), "Examples")
        tiles.setViewMode(QListWidget.ViewMode.IconMode)
        tiles.setMovement(QListWidget.Movement.Static)
        tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        tiles.setTextElideMode(Qt.TextElideMode.ElideNone)
        tiles.setWordWrap(True)
        tiles.setIconSize(_THUMBNAIL)
        tiles.setGridSize(cell)
        blank = QPixmap(_THUMBNAIL)
        blank.fill(self._workspace.theme.panel)
        for lesson in self._lessons:
            item = QListWidgetItem(QIcon(blank), lesson.title, tiles)
            item.setSizeHint(cell - QSize(4, 4))
        return tiles

    def _describe(self, index: int) -> None:
        self.caption.setText(self._lessons[index].caption)

    def _draw(self, index: int) -> None:
        def show(image: QImage) -> None:
            picture = QPixmap.fromImage(image)
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)  # a tint would change the classes' colours
            self._list.item(index).setIcon(icon)
            self._draw(index + 1)

        if index < len(self._lessons):
            size = _THUMBNAIL * self.devicePixelRatioF()
            work = partial(thumbnail, self._lessons[index], self._workspace.theme, size)
            self._workspace.jobs.start("gallery", work, show)


def thumbnail(lesson: Lesson, theme: Theme, size: QSize, progress: Progress) -> QImage:
    """A small picture of a lesson's points and last line, without words."""
    lesson = replace(lesson, view=View(shown=frozenset()))
    run = Run(lesson.problem()).finish(progress)
    scene = Scene(run, run.last_frame(), lesson, theme, bare=True)
    return _small_picture(Plot().with_results(scene, progress), size)


@in_gui_thread
def _small_picture(scene: Scene, size: QSize) -> QImage:
    plot, zoom = Plot(), 2
    plot.small = True
    whole = QImage(QSize(*_DRAWN_SIZE) * zoom, QImage.Format.Format_RGB32)
    with QPainter(whole) as painter:
        plot.paint(painter, (whole.width(), whole.height()), zoom, scene)
    assert plot.flat
    inside = QRectF(plot.flat.rect.topLeft() * zoom, plot.flat.rect.size() * zoom)
    return whole.copy(inside.toRect()).scaled(
        size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
