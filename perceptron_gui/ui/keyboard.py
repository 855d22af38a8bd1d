"""The keyboard: the names of keys, shortcuts in other layouts, and the list that F1 shows."""

import sys
from itertools import combinations, pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter
from perceptron_gui.ui.panels.panel import PaintedWidget
from perceptron_gui.ui.state.workspace import Workspace

# What a US keyboard has at each key's number. A clicker sends these numbers too.
_PC_KEYS = {
    **dict(enumerate("1234567890", start=2)),
    **dict(enumerate("QWERTYUIOP", start=16)),
    **dict(enumerate("ASDFGHJKL", start=30)),
    **dict(enumerate("ZXCVBNM,.", start=44)),
}
_MAC_KEYS = {
    **dict(enumerate("ASDFHGZXCV")),
    **dict(enumerate("BQWERYT123465=97-80]OU[IP", start=11)),
    **dict(enumerate("LJ'K;\\,/NM.", start=37)),
}
_LINUX_OFFSET = 8  # X11 and Wayland add it to a PC key's number
_TYPE, _LINE, _GAP, _TITLE = 14, 20, 10, 44
_BETWEEN_GROUPS, _BETWEEN_COLUMNS = 12, 24
_MOST_COLUMNS = 4


class KeyGroup(NamedTuple):
    """A heading in the list of keys, with each key and what it does."""

    heading: str
    entries: list[tuple[str, str]]


def key_name(key: str) -> str:
    """A key's name as the platform writes it: Ctrl+Z is ⌘Z on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def _us_key(event: QKeyEvent) -> str | None:
    """What a US keyboard has in the place of the key that was pressed."""
    if sys.platform == "darwin":
        return _MAC_KEYS.get(event.nativeVirtualKey())
    if sys.platform == "win32":
        return _PC_KEYS.get(event.nativeScanCode())
    return _PC_KEYS.get(event.nativeScanCode() - _LINUX_OFFSET)


def _stand_in(event: QKeyEvent) -> QKeySequence | None:
    """The keys that a press counts as, where its own character is not what the user means."""
    us_key = _us_key(event)
    is_character = 0 < event.key() < Qt.Key.Key_Escape
    if us_key is None or not is_character:
        return None
    if not (us_key.isalnum() or us_key == "."):
        return None  # + and - go by what is printed on them
    typed = chr(event.key())
    if typed.isascii() and (typed.isalnum() or us_key.isalpha()):
        return None  # a Latin layout has its own places for the letters
    return QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(us_key))))


class OtherLayouts(QObject):
    """Makes a window's shortcuts work where the layout types something else on their keys.

    French has & on the key of 1, Czech has +, and Russian has no Latin letters.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Trigger the action of a key's place on a US keyboard, if its layout hides that action.

        Qt offers each press to the focused widget and its parents before it tries shortcuts. So
        what a text field wants never gets here. An accepted offer comes again as a plain press.
        """
        if not isinstance(event, QKeyEvent):
            return False
        action = self._action_for(event)
        if event.type() == QEvent.Type.ShortcutOverride and watched is self._window and action:
            if focused := self._window.focusWidget():
                focused.installEventFilter(self)  # or a list would take the press for a search
            event.accept()
            return True
        if event.type() == QEvent.Type.KeyPress:
            if watched is not self._window:
                watched.removeEventFilter(self)
            if action:
                action.trigger()
                return True
        return False

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        if keys := _stand_in(event):
            for action in self._window.actions():
                if keys in action.shortcuts():
                    return action
        return None


def _mouse_list() -> list[tuple[str, str]]:
    # Qt calls a Mac's ⌘ key Ctrl. A click with its real Control key is a right click.
    on_mac = sys.platform == "darwin"
    return [
        ("Click", "Place a point"),
        ("Right click, ⌃click" if on_mac else "Right click", "Place the other, or next, class"),
        ("⌘click" if on_mac else "Ctrl+click", "Add to the selection"),
        ("Drag", "Move a point, or pan"),
        ("Pinch, wheel" if on_mac else "Wheel", "Zoom"),
        ("Tab, Return" if on_mac else "Tab, Enter", "Reach a button, press it"),
    ]


def _cursor_list() -> list[tuple[str, str]]:
    on_mac = sys.platform == "darwin"
    shift, control, enter = ("⇧", "⌘", "Return") if on_mac else ("Shift+", "Ctrl+", "Enter")
    return [
        (f"{shift}arrows", "Move the cursor"),
        (enter, "Place a point there"),
        (shift + enter, "Place the other class"),
        (f"{control}arrows", "Move the selected point"),
    ]


class KeySheet(PaintedWidget):
    """Covers a `page` with the list of keys, so that a presentation needs no dialog."""

    def __init__(self, workspace: Workspace, page: QWidget) -> None:
        super().__init__(workspace, "Keys and mouse", self._draw_keys)
        self._keys: list[KeyGroup] = []
        self._had_focus: QWidget | None = None
        self.setParent(page)
        self.hide()
        page.installEventFilter(self)

    def toggle(self, keys: list[KeyGroup]) -> None:
        if self.isVisible():
            self.close()
            return
        mouse, cursor = (
            KeyGroup("Mouse", _mouse_list()),
            KeyGroup("Without a mouse", _cursor_list()),
        )
        self._keys = [mouse, cursor, *keys]
        entries = (f"{key}: {text}" for group in self._keys for key, text in group.entries)
        self.setAccessibleDescription("; ".join(entries))
        self._had_focus = self.window().focusWidget()
        self.show()
        self.raise_()
        self.setFocus()  # so that it is read out, and Enter places no point under it

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._had_focus:
            self._had_focus.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close()

    def _draw_keys(self, painter: Painter, width: int, height: int) -> None:
        _draw_sheet(painter, width, height, self._keys)


def _draw_sheet(painter: Painter, width: int, height: int, groups: list[KeyGroup]) -> None:
    """Draw the groups in the columns that allow the largest type."""
    widths = {
        group.heading: (
            max(painter.width(key, _TYPE, bold=True) for key, _ in group.entries) + _GAP,
            max(painter.width(text, _TYPE) for _, text in group.entries) + _BETWEEN_COLUMNS,
        )
        for group in groups
    }

    def keys_width(column: list[KeyGroup]) -> float:
        return max(widths[group.heading][0] for group in column)

    def width_of(column: list[KeyGroup]) -> float:
        return keys_width(column) + max(widths[group.heading][1] for group in column)

    def size_of(columns: list[list[KeyGroup]]) -> tuple[float, float]:
        tallest = max(sum(map(_height_of, column)) for column in columns)
        return _BETWEEN_COLUMNS + sum(map(width_of, columns)), _TITLE + tallest

    def zoom_for(columns: list[list[KeyGroup]]) -> float:
        size = size_of(columns)
        return min(width / size[0], height / size[1])

    columns = max(_splits(groups), key=zoom_for)
    size, zoom = size_of(columns), zoom_for(columns)
    painter.qt_painter.translate((width - zoom * size[0]) / 2, (height - zoom * size[1]) / 2)
    painter.qt_painter.scale(zoom, zoom)
    painter.text((size[0] / 2, _TITLE / 2), "Keys and mouse (Esc closes)", 17, None, CENTRE, True)
    x: float = _BETWEEN_COLUMNS
    for column in columns:
        y = _TITLE + _LINE / 2
        for group in column:
            _draw_group(painter, group, x, y, keys_width(column))
            y += _height_of(group)
        x += width_of(column)


def _splits(groups: list[KeyGroup]) -> list[list[list[KeyGroup]]]:
    """Every way to cut the groups into columns, in their order."""
    return [
        [groups[start:end] for start, end in pairwise((0, *cuts, len(groups)))]
        for count in range(_MOST_COLUMNS)
        for cuts in combinations(range(1, len(groups)), count)
    ]


def _height_of(group: KeyGroup) -> int:
    return _LINE * (1 + len(group.entries)) + _BETWEEN_GROUPS


def _draw_group(painter: Painter, group: KeyGroup, x: float, y: float, keys_width: float) -> None:
    painter.text((x, y), group.heading, _TYPE + 1, painter.theme.accent, bold=True)
    for line, (key, text) in enumerate(group.entries, 1):
        painter.text((x, y + _LINE * line), key, _TYPE, bold=True)
        painter.text((x + keys_width, y + _LINE * line), text, _TYPE)
