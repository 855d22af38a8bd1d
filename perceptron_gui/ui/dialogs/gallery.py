"""The examples, each with a picture of how its run ends."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.files.lessons.folders import TOPICS, example_paths
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.dialogs.tiles import Tile, TileGrid
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, Theme
from perceptron_gui.ui.widgets import button, column, label, row, widget_of
from perceptron_gui.ui.window.file_controller import FileController

_DRAWN_SIZE = 420, 240  # the whole plot, of which a thumbnail keeps what is inside the axes
_MOST_COLUMNS = 5


class Gallery(QDialog):
    """A dialog of the built-in examples. It opens at once, and jobs then draw the pictures."""

    def __init__(self, workspace: Workspace, files: FileController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Examples")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._files = workspace, files
        self.caption, self.credit = label(), label(role=MUTED)
        paths = example_paths()
        groups = {
            topic: [self._tile(name, read_lesson(paths[name]), words) for name, words in of.items()]
            for topic, of in TOPICS.items()
        }
        room = parent.size() * 0.94
        self.grid = TileGrid(groups, workspace.jobs, _MOST_COLUMNS, room.width())
        buttons = button("&Generate points…", self._generate), button("Close", self.reject)
        for each in buttons:
            each.setAutoDefault(False)
        # A fixed height, or the tiles would move as the pointer passes over them.
        about = widget_of(column(self.caption, self.credit, None))
        about.setFixedHeight(round(4.6 * self.fontMetrics().lineSpacing()))
        foot = row(about, column(*buttons, None))
        foot.setStretch(0, 1)
        self.setLayout(column(self.grid, foot, margin=12))
        self.resize(self.sizeHint().width(), room.height())
        self.finished.connect(self.grid.stop_drawing)
        self.grid.tiles[0].setFocus()

    def _tile(self, name: str, lesson: Lesson, words: str) -> Tile:
        tile = Tile(lesson.title, words, partial(thumbnail, lesson, self._workspace.theme))
        tile.clicked.connect(lambda: self._open(name))
        tile.pointed_at.connect(partial(self._describe, lesson))
        return tile

    def _describe(self, lesson: Lesson) -> None:
        self.caption.setText(lesson.caption)
        self.credit.setText(lesson.credit)

    def _open(self, name: str) -> None:
        self.accept()
        self._files.load(Source(example=name))

    def _generate(self) -> None:
        self.accept()
        self._workspace.document.change_view(front="generator")
        self._workspace.document.set_shown("generator", True)


def last_scene(lesson: Lesson, theme: Theme, progress: Progress) -> Scene:
    """The end of a lesson's run, with nothing switched on."""
    lesson = replace(lesson, view=View(shown=frozenset()))
    run = Run(lesson.problem()).finish(progress)
    return Scene(run, run.last_frame(), lesson, theme)


def thumbnail(lesson: Lesson, theme: Theme, size: QSize, progress: Progress) -> QImage:
    """A small picture of a lesson's points and last line, without words."""
    scene = last_scene(lesson, theme, progress)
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
