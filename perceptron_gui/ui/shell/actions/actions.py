"""Turns a table of entries into Qt's actions, with their keys, icons and buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.shell.actions.icons import icon
from perceptron_gui.ui.shell.actions.keyboard import OtherLayouts, key_name
from perceptron_gui.ui.shell.actions.tool_button import ToolButton
from perceptron_gui.ui.state.workspace import Workspace


@dataclass(frozen=True)
class Entry:
    """`keys` are separated by spaces. An entry with `checked` is a switch.

    For a scene in which it is not `offered`, it is hidden and its keys do nothing.
    Any `many_class_text` replaces the text while there are more than two classes.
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


class Actions(dict[str, QAction]):
    """The table's actions by name. Their keys work wherever the focus is, menu bar or none."""

    def __init__(self, workspace: Workspace, window: QWidget, entries: list[Entry]) -> None:
        super().__init__()
        self._workspace, self._entries = workspace, entries
        for entry in entries:
            self[entry.name] = self._action_for(entry, window)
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
        for entry in self._entries:
            if self[entry.name].isVisible() and (keys := entry.keys.split()):
                shown = keys[:1] if "Ctrl" in keys[0] else keys[:2]
                title = self._text_of(entry).replace("&", "").rstrip("…")
                listed.append((", ".join(map(key_name, shown)), title))
        return listed

    def refresh(self) -> None:
        scene = self._workspace.scene()
        for entry in self._entries:
            if entry.checked:
                self[entry.name].setChecked(entry.checked())
            if entry.offered:
                self[entry.name].setVisible(entry.offered(scene))
            if entry.many_class_text:
                self[entry.name].setText(self._text_of(entry))
        self._follow_document()

    def _follow_document(self) -> None:
        document = self._workspace.document
        self["undo"].setText(f"&Undo {document.undo.undoText()}")
        self["redo"].setText(f"&Redo {document.undo.redoText()}")
        self["undo"].setEnabled(document.undo.canUndo())
        self["redo"].setEnabled(document.undo.canRedo())
        self["columns"].setEnabled(document.table is not None)

    def _text_of(self, entry: Entry) -> str:
        many = len(self._workspace.document.dataset.class_names) > 2
        return entry.many_class_text if many and entry.many_class_text else entry.text

    def _action_for(self, entry: Entry, window: QWidget) -> QAction:
        action = QAction(entry.text, window, checkable=entry.checked is not None)
        keys = entry.keys.split()
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{entry.title} ({key_name(keys[0])})" if keys else entry.title)
        action.triggered.connect(partial(self._run, entry))
        return action

    def _run(self, entry: Entry, _checked: bool = False) -> None:
        entry.run()
        self.refresh()
