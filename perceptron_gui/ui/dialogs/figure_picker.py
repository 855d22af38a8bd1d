"""The picker of figures, which opens under the toolbar's button."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QHideEvent, QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QWidget

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.dialogs.gallery import last_scene
from perceptron_gui.ui.dialogs.tiles import Thumbnail, Tile, TileGrid
from perceptron_gui.ui.export.rendering import render_picture
from perceptron_gui.ui.figures.catalogue import FIGURE_KEYS, FIGURES, main_figure
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.panels.docks import PANELS
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets import column, combo, label, named, row
from perceptron_gui.ui.window.actions import Actions

_COLUMNS = 5
_QUICK_WORK = 200_000  # a run of up to so many multiplications is drawn from the present points
_DRAWN_SIZE = 1040, 600
# The example that a thumbnail shows in place of the present points, where "narrow" won't do.
_EXAMPLES = {
    "hidden": "xor-hidden",
    "gram": "quadratic-kernel",
    "pixels": "digits",
    "labellings": "and",
}
_SLOW = {"labellings": "labellings", "experiment": "shuffles"}  # with the figure that is drawn
_TABLES = {
    "table": [("x₁", "x₂", "class"), ("3", "3", "+1"), ("4", "3", "+1"), ("1", "1", "−1")],
    "updates": [
        ("point", "w", "b"),
        ("1", "(3, 3)", "1"),
        ("3", "(2, 2)", "0"),
        ("3", "(1, 1)", "−1"),
    ],
    "compare": [
        ("", "train", "test"),
        ("classic", "85%", "80%"),
        ("pocket", "95%", "90%"),
        ("logistic", "95%", "95%"),
    ],
}


class FigurePicker(QFrame):
    """A tile for each figure and table, and the choice of the main figure."""

    def __init__(self, workspace: Workspace, actions: Actions, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAccessibleName("Picker of figures")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or its button would open it again
        self._workspace, self._actions, self._window = workspace, actions, window
        self._scene = scene = workspace.scene()
        self._tiles = {"chart": self._tile("chart", "Chart", "The count so far")}
        for name, panel in PANELS.items():
            if panel.subtitle:
                words = panel.subtitle if panel.applies(scene) else panel.requirement
                self._tiles[name] = self._tile(name, panel.title, words)
        tiles = list(self._tiles.values())
        self.grid = TileGrid({"": tiles}, workspace.jobs, _COLUMNS, window.width())

        titles = {name: kind.title for name, kind in FIGURES.items()}
        self._main = combo("Main figure", titles, self._choose_main)
        self._main.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._main.setMaxVisibleItems(len(titles))
        self._main.disable(
            {name: kind.requirement for name, kind in FIGURES.items() if not kind().applies(scene)}
        )
        self._main.choose(main_figure(scene))
        self._small = named(QCheckBox("Small plot beside it"), "Small plot beside it")
        self._small.setChecked(scene.view.small_plot)
        self._small.setEnabled(self._main.value != Plot.name)
        self._small.toggled.connect(lambda on: workspace.document.change_view(small_plot=on))
        foot = row(label("Main figure", wrap=False), self._main, self._small, None)
        self.setLayout(column(self.grid, foot, margin=12))
        self._tick_open_figures()

    def open(self) -> None:
        """Show it under the toolbar's button, and within the window."""
        window, button = self._window, self._window.findChild(QWidget, "figures")
        corner = QPoint(window.width(), 0)
        if button and button.isVisible():
            corner = button.mapTo(window, button.rect().bottomRight()) + QPoint(0, 4)
        self.resize(self.sizeHint().boundedTo(window.size() - QSize(0, corner.y() + 4)))
        self.move(window.mapToGlobal(QPoint(max(corner.x() - self.width(), 0), corner.y())))
        self.show()
        self.grid.tiles[0].setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.grid.stop_drawing()

    def _tile(self, name: str, title: str, words: str) -> Tile:
        action = self._actions[name]
        tile = Tile(title, words, self._thumbnail(name, action.isVisible()))
        tile.setEnabled(action.isVisible())
        tile.setCheckable(True)
        if name in FIGURE_KEYS:
            tile.setToolTip(action.toolTip())
        tile.clicked.connect(lambda: self._switch(name, tile.isChecked()))
        return tile

    def _thumbnail(self, name: str, applies: bool) -> Thumbnail:
        theme, problem = self._scene.theme, self._scene.problem
        if name not in FIGURES and name not in _SLOW:
            return partial(_table_picture, _TABLES.get(name, []), theme)
        quick = (
            name not in _SLOW and 0 < problem.epoch_work * problem.settings.epochs <= _QUICK_WORK
        )
        lesson = self._scene.lesson if applies and quick else None
        return partial(_figure_picture, _SLOW.get(name, name), lesson, theme)

    def _switch(self, name: str, on: bool) -> None:
        self.close()
        if not on and name == main_figure(self._workspace.scene()):
            self._workspace.document.change_view(focus=None)
        if self._actions[name].isChecked() != on:
            self._actions[name].trigger()

    def _choose_main(self, name: str) -> None:
        self._workspace.document.change_view(focus=None if name == Plot.name else name)
        self._small.setEnabled(name != Plot.name)
        self._tick_open_figures()

    def _tick_open_figures(self) -> None:
        for name, tile in self._tiles.items():
            is_open = self._actions[name].isChecked() or name == self._main.value
            tile.setChecked(tile.isEnabled() and is_open)


def _figure_picture(
    name: str, lesson: Lesson | None, theme: Theme, size: QSize, progress: Progress
) -> QImage:
    """The figure at the end of the lesson's run or, with no lesson, of an example's."""
    scene = last_scene(lesson or example(_EXAMPLES.get(name, "narrow")), theme, progress)
    return render_picture(scene, _DRAWN_SIZE, name, progress).scaled(
        size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


@in_gui_thread
def _table_picture(
    rows: Sequence[Sequence[str]], theme: Theme, size: QSize, _progress: Progress
) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(theme.panel)
    with QPainter(image) as qt_painter:
        qt_painter.scale(size.width() / 180, size.width() / 180)
        painter = Painter(qt_painter, theme)
        for line, cells in enumerate(rows):
            for place, text in enumerate(cells):
                colour = theme.muted if line else theme.text
                painter.text((35 + 55 * place, 18 + 21 * line), text, 12, colour, CENTRE)
    return image
