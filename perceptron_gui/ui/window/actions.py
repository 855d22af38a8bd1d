"""Turns the table in `menus.py` into Qt's actions, with their keys, icons and buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QIcon, QKeySequence, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.keyboard import OtherLayouts, key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import GOOD, Theme, faded

AROUND_WORDS = 54  # pixels: the icon, the frame and the gap to the next button
# The name of each class's icon and action, and its label.
CLASS_ICONS = {"negative": -1, "positive": 1, **{f"class-{n}": n for n in range(2, MAX_CLASSES)}}
_MINUS: list[Point] = [(4, 10), (16, 10)]
_STROKES: dict[str, list[list[Point]]] = {
    "add-class": [_MINUS, [(10, 4), (10, 16)]],
    "remove-class": [_MINUS],
}
_BAR: list[Point] = [(15, 4), (17.5, 4), (17.5, 16), (15, 16)]
_SOLIDS: dict[str, list[list[Point]]] = {
    "play": [[(5, 3), (17, 10), (5, 17)]],
    "pause": [[(x, 4), (x + 4, 4), (x + 4, 16), (x, 16)] for x in (4, 12)],
    "forward": [[(8, 4), (15.5, 10), (8, 16), (6, 14), (11, 10), (6, 6)]],
    "end": [[(4, 4), (14, 10), (4, 16)], _BAR],
    "erase": [
        [(11, 3), (18, 9), (13, 14.5), (6, 8.5)],
        [(5, 9.5), (12, 15.5), (10, 17), (6, 17), (2, 13)],
    ],
}
_MIRRORED = {"back": "forward", "start": "end"}
_SPRAY = [(10, 10), (5, 6), (14, 5), (16, 12), (10, 16), (4, 13), (9, 3)]


@dataclass(frozen=True)
class ActionSpec:
    """One thing that the user can do, from a menu, a button or a key.

    `keys` are separated by spaces. An action with `checked` is a switch. For a scene in which it is
    not `offered`, it is hidden and its keys do nothing. Any `many_class_text` replaces the text
    while there are more than two classes.
    """

    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    checked: Callable[[], bool] | None = None
    offered: Callable[[Scene], bool] | None = None
    many_class_text: str = ""

    @property
    def title(self) -> str:
        """The text without the mark of its menu key."""
        return self.text.replace("&", "")


class ToolButton(QToolButton):
    """The button of an action, in the toolbar or the playback bar."""

    highlighted = False

    def show_words(self, on: bool) -> None:
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if on else style.ToolButtonIconOnly)

    def highlight(self, on: bool) -> None:
        """Mark it as the next thing to press."""
        if on != self.highlighted:
            self.highlighted = on
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Outline a chosen tool, since the style's own mark is too faint for a projector."""
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as qt_painter:
                qt_painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                qt_painter.setPen(QPen(self.palette().windowText(), 2))
                qt_painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)
        elif self.highlighted:
            with QPainter(self) as qt_painter:
                qt_painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                colour = self.palette().color(GOOD)
                qt_painter.setPen(QPen(colour, 3))
                qt_painter.setBrush(QColor(faded(colour.name(), 0.2)))
                qt_painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 4, 4)


class Actions(dict[str, QAction]):
    """The table's actions by name. Their keys work wherever the focus is, menu bar or none."""

    def __init__(self, workspace: Workspace, window: QWidget, specs: list[ActionSpec]) -> None:
        super().__init__()
        self._workspace, self._specs = workspace, specs
        for spec in specs:
            self[spec.name] = self._action_for(spec, window)
        window.addActions(list(self.values()))
        OtherLayouts(window)
        workspace.changed.connect(self.refresh)
        workspace.document.view_changed.connect(self.refresh)
        workspace.player.run_replaced.connect(self.refresh)
        workspace.document.state_changed.connect(self._follow_document)

    def button(self, name: str, with_text: bool = False) -> ToolButton:
        widget = ToolButton()
        widget.setObjectName(name)
        widget.setDefaultAction(self[name])
        widget.setAccessibleName(self[name].text().replace("&", ""))
        widget.show_words(with_text)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setMinimumSize(36, 32)
        self[name].setIconVisibleInMenu(False)
        self.set_icon(name, name)
        return widget

    def set_icon(self, name: str, picture: str) -> None:
        self[name].setData(picture)
        self[name].setIcon(icon(picture, self._workspace.theme))

    def repaint_icons(self) -> None:
        for name, action in self.items():
            if action.data():
                self.set_icon(name, action.data())

    def key_list(self) -> list[tuple[str, str]]:
        """Each action's keys and title. A second key is listed where there is room for it."""
        listed = []
        for spec in self._specs:
            if self[spec.name].isVisible() and (keys := spec.keys.split()):
                shown = keys[:1] if "Ctrl" in keys[0] else keys[:2]
                title = self._text_of(spec).replace("&", "").rstrip("…")
                listed.append((", ".join(map(key_name, shown)), title))
        return listed

    def refresh(self) -> None:
        scene = self._workspace.scene()
        for spec in self._specs:
            if spec.checked:
                self[spec.name].setChecked(spec.checked())
            if spec.offered:
                self[spec.name].setVisible(spec.offered(scene))
            if spec.many_class_text:
                self[spec.name].setText(self._text_of(spec))
        self._follow_document()

    def _follow_document(self) -> None:
        document = self._workspace.document
        self["undo"].setText(f"&Undo {document.undo.undoText()}")
        self["redo"].setText(f"&Redo {document.undo.redoText()}")
        self["undo"].setEnabled(document.undo.canUndo())
        self["redo"].setEnabled(document.undo.canRedo())
        self["columns"].setEnabled(document.table is not None)

    def _text_of(self, spec: ActionSpec) -> str:
        many = len(self._workspace.document.dataset.class_names) > 2
        return spec.many_class_text if many and spec.many_class_text else spec.text

    def _action_for(self, spec: ActionSpec, window: QWidget) -> QAction:
        action = QAction(spec.text, window, checkable=spec.checked is not None)
        keys = spec.keys.split()
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{spec.title} ({key_name(keys[0])})" if keys else spec.title)
        action.triggered.connect(partial(self._run, spec))
        return action

    def _run(self, spec: ActionSpec, _checked: bool = False) -> None:
        spec.run()
        self.refresh()


@cache
def icon(name: str, theme: Theme) -> QIcon:
    """A button's icon. It is drawn here, so that it follows the theme and needs no special font."""
    pixmap = QPixmap(60, 60)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as qt_painter:
        qt_painter.scale(3, 3)
        painter = Painter(qt_painter, theme)
        if name in _MIRRORED:
            qt_painter.translate(20, 0)
            qt_painter.scale(-1, 1)
        if name in CLASS_ICONS:
            draw_marker(painter, (10, 10), CLASS_ICONS[name], 7.5)
        elif name in _STROKES:
            painter.lines(_STROKES[name], theme.text, 2)
        elif name == "spray":
            for spot in _SPRAY:
                painter.circle(spot, 1.6, None, fill=theme.text)
        elif name == "query":
            painter.circle((10, 10), 8.5, theme.text, 1.5)
            painter.text((10, 10), "?", 13, None, CENTRE, True)
        else:
            painter.fill(_SOLIDS[_MIRRORED.get(name, name)], theme.text)
    return QIcon(pixmap)
