"""Turns the table in `menus.py` into Qt's actions, with their keys, icons and buttons."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence, QPainter, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.keyboard import KeyGroup, OtherLayouts, key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import Theme


def _arc(centre: Point, radius: float, start: int, end: int) -> list[Point]:
    """Points along a circle, clockwise between two angles in degrees."""
    angles = map(math.radians, range(start, end + 1, 5))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


# The name of each class's icon and action, and its label.
CLASS_ICONS = {"negative": -1, "positive": 1, **{f"class-{n}": n for n in range(2, MAX_CLASSES)}}
# Icons are drawn in a square of side 20.
_MINUS: list[Point] = [(5, 10), (15, 10)]
_STROKES: dict[str, list[list[Point]]] = {
    "add-class": [_MINUS, [(10, 5), (10, 15)]],
    "remove-class": [_MINUS],
    "forward": [[(8, 5), (13, 10), (8, 15)]],
    "end": [[(3, 10), (13, 10)], [(9, 6), (13, 10), (9, 14)], [(16.5, 5), (16.5, 15)]],
    "start": [[(3.5, 3), (3.5, 7.5), (8, 7.5)], [(3.5, 7.5), *_arc((10, 10), 6.5, -145, 160)]],
    "undo": [
        [(7, 3.5), (3, 7.5), (7, 11.5)],
        [(3, 7.5), *_arc((12.5, 12), 4.5, -90, 90), (8, 16.5)],
    ],
}
_SOLIDS: dict[str, list[list[Point]]] = {
    "play": [[(3, 3), (15, 10), (3, 17)]],
    "pause": [[(x, 4), (x + 4, 4), (x + 4, 16), (x, 16)] for x in (3, 10)],
}
_MIRRORED = {"back": "forward", "redo": "undo"}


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

    def show_words(self, on: bool) -> None:
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if on else style.ToolButtonIconOnly)


class Actions(dict[str, QAction]):
    """The table's actions by name. Their keys work wherever the focus is, menu bar or none."""

    def __init__(
        self, workspace: Workspace, window: QWidget, groups: dict[str, list[ActionSpec]]
    ) -> None:
        super().__init__()
        self._workspace, self._groups = workspace, groups
        self._specs = [spec for specs in groups.values() for spec in specs]
        for spec in self._specs:
            self[spec.name] = self._action_for(spec, window)
        window.addActions(list(self.values()))
        OtherLayouts(window)
        workspace.changed.connect(self.refresh)
        workspace.document.view_changed.connect(self.refresh)
        workspace.player.run_replaced.connect(self.refresh)
        workspace.document.state_changed.connect(self._follow_document)

    def button(self, name: str, text: str = "") -> ToolButton:
        """A button for an action. It shows the `text`, or else the icon of that name."""
        widget, action = ToolButton(), self[name]
        widget.setObjectName(name)
        widget.setDefaultAction(action)
        widget.setAccessibleName(text.rstrip(" ▾") or action.text().replace("&", "").strip())
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        if text:
            action.setIconText(text)
            widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        else:
            side = widget.fontMetrics().height()
            widget.setIconSize(QSize(side, side))
            action.setIconVisibleInMenu(False)
            action.setIcon(icon(name, self._workspace.theme))
        return widget

    def repaint_icons(self) -> None:
        for name, action in self.items():
            if not action.icon().isNull():
                action.setIcon(icon(name, self._workspace.theme))

    def key_list(self) -> list[KeyGroup]:
        return [KeyGroup(heading, self._keys_of(specs)) for heading, specs in self._groups.items()]

    def _keys_of(self, specs: list[ActionSpec]) -> list[tuple[str, str]]:
        """Each action's keys and title. A second key is listed where there is room for it."""
        listed = []
        for spec in specs:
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
            draw_marker(painter, (10, 10), CLASS_ICONS[name], 7)
        elif name in _SOLIDS:  # these are on the filled button
            painter.fill(_SOLIDS[name], theme.paper)
        else:
            painter.lines(_STROKES[_MIRRORED.get(name, name)], theme.text, 1.6)
    return QIcon(pixmap)
