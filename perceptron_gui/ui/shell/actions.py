"""The one table of actions. It feeds the menus, the buttons, the keys and the list of keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton

from perceptron_gui.ui.shell.commands import Commands
from perceptron_gui.ui.shell.icons import icon
from perceptron_gui.ui.shell.shelf import PANELS
from perceptron_gui.ui.state.workspace import Tool
from perceptron_gui.ui.widgets import ToolButton

if TYPE_CHECKING:
    from perceptron_gui.ui.shell.window import Window


@dataclass(frozen=True)
class Entry:
    """`keys` are separated by spaces. An entry with `checked` is a switch."""

    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    checked: Callable[[], bool] | None = None


Menu = list[Entry | str | None]  # a string is a submenu that fills itself, and None a separator


def table(window: "Window") -> dict[str, Menu]:
    """By menu. "Tools" has no menu: its entries are the toolbar."""
    space, filing, tour = window.space, window.filing, window.tour
    document, player, do = space.document, space.player, Commands(space, window.canvas)

    def switch(name: str, text: str, keys: str = "") -> Entry:
        return Entry(
            name, text, partial(do.toggle, name), keys, lambda: name in document.view.shown
        )

    def tool(name: Tool, text: str, key: str) -> Entry:
        return Entry(name, text, partial(do.toggle_tool, name), key, lambda: space.tool == name)

    def side(name: str, label: int) -> Entry:
        def chosen() -> bool:
            return space.label == label and space.tool in ("place", "spray")

        return Entry(name, f"Place class {label:+d}", partial(do.pick_class, label), "", chosen)

    def unit(name: str, key: str) -> Entry:
        choose = partial(document.look, unit=name)
        return Entry(name, f"Step by {name}", choose, key, lambda: document.view.unit == name)

    return {
        "&File": [
            Entry("new", "&New", filing.new, "Ctrl+N"),
            Entry("open", "&Open…", filing.choose_file, "Ctrl+O"),
            "Open &recent",
            Entry("open-tour", "Open a &folder as a tour…", tour.choose_folder),
            Entry("columns", "Choose &columns…", filing.choose_columns),
            None,
            Entry("save", "&Save lesson", filing.save, "Ctrl+S"),
            Entry("save-as", "Save lesson &as…", filing.save_as, "Ctrl+Shift+S"),
            Entry("save-points", "Save &points as CSV…", filing.save_points),
            Entry("export", "&Export a picture, film or table…", window.export, "Ctrl+E"),
            None,
            Entry("quit", "&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            Entry("undo", "&Undo", document.undo.undo, "Ctrl+Z"),
            Entry("redo", "&Redo", document.undo.redo, "Ctrl+Shift+Z Ctrl+Y"),
            None,
            Entry("copy-picture", "&Copy the picture", do.copy_picture, "Ctrl+C"),
            Entry("copy-latex", "Copy the updates as &LaTeX", do.copy_latex),
            Entry("paste", "&Paste a table", window.paste, "Ctrl+V"),
            None,
            Entry("delete", "&Delete point", do.delete, "Del Backspace"),
            Entry("flip", "&Flip point’s class", do.flip, "F"),
            Entry("clear", "Clear &all points", do.clear),
            Entry("swap", "Place the &other class", lambda: do.pick_class(-space.label), "X"),
            switch("snap", "Snap to the &grid", "G"),
            None,
            Entry("caption", "&Title and caption…", window.edit_caption),
        ],
        "E&xamples": [
            Entry("tour", "Take the &tour", tour.begin),
            Entry("next-lesson", "&Next lesson", partial(tour.turn, 1), "N"),
            Entry("previous-lesson", "&Previous lesson", partial(tour.turn, -1), "P"),
            None,
        ],
        "&Run": [
            Entry("play", "&Play or pause", player.toggle, "Space B ."),
            Entry("forward", "Step &forward", partial(tour.step, 1), "Right PgDown"),
            Entry("back", "Step &back", partial(tour.step, -1), "Left PgUp"),
            Entry("start", "Back to the &start", player.rewind, "Home"),
            Entry("end", "To the &end", player.to_end, "End"),
            None,
            unit("sample", "1"),
            unit("update", "2"),
            unit("epoch", "3"),
            switch("ask", "&Ask the room", "A"),
            None,
            Entry("faster", "Faster", partial(do.change_speed, 1), "+ ="),
            Entry("slower", "Slower", partial(do.change_speed, -1), "-"),
            Entry("rule", "Next &rule", do.next_rule, "R"),
            Entry("from-line", "&Train from your own line", do.train_from_own_line, "Shift+L"),
        ],
        "&View": [
            Entry("fit", "&Fit the points", partial(document.look, extent=None), "0"),
            Entry("present", "&Presentation", window.toggle_presenting, "F5 Shift+F5"),
            Entry("theme", "Switch light and dar&k", do.switch_theme, "T"),
            None,
            switch("verdict", "&Verdict: separable or not", "V"),
            switch("proof", "Proof: widest &margin or witness", "M"),
            switch("hulls", "Convex &hulls", "H"),
            switch("own-line", "Your own &line", "L"),
            switch("space", "3-&D view", "D"),
            None,
            *(switch(name, panel.title) for name, panel in PANELS.items()),
        ],
        "&Help": [
            Entry("keys", "&Keys and mouse", window.show_keys, "F1"),
            Entry("about", "&About", window.show_about),
        ],
        "Tools": [
            side("positive", 1),
            side("negative", -1),
            tool("spray", "Spray", "S"),
            tool("erase", "Erase", "E"),
            tool("query", "Query", "Q"),
            Entry("escape", "Leave a field or the presentation", window.escape, "Esc"),
        ],
    }


class Actions(dict[str, QAction]):
    """The table's actions by name. Their keys work wherever the focus is, menu bar or none."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self.menus = window, table(window)
        self._switches: list[tuple[QAction, Callable[[], bool]]] = []
        for entry in (e for menu in self.menus.values() for e in menu if isinstance(e, Entry)):
            action = self[entry.name] = QAction(entry.text, window, checkable=bool(entry.checked))
            action.setShortcuts([QKeySequence(key) for key in entry.keys.split()])
            key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(entry.text.replace("&", "") + f" ({key})" * bool(key))
            action.triggered.connect(partial(self._run, entry))
            window.addAction(action)
            if entry.checked:
                self._switches.append((action, entry.checked))
        space = window.space
        for signal in (space.changed, space.document.view_changed, space.document.state_changed):
            signal.connect(self.refresh)

    def button(self, name: str, with_text: bool = False) -> QToolButton:
        style = Qt.ToolButtonStyle
        widget = ToolButton()
        widget.setObjectName(name)
        widget.setDefaultAction(self[name])
        widget.setAccessibleName(self[name].text().replace("&", ""))
        widget.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if with_text else style.ToolButtonIconOnly
        )
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setMinimumSize(36, 32)
        self[name].setIconVisibleInMenu(False)
        self.set_icon(name, name)
        return widget

    def set_icon(self, name: str, picture: str) -> None:
        self[name].setData(picture)
        self[name].setIcon(icon(picture, self._window.space.theme))

    def repaint_icons(self) -> None:
        for name, action in self.items():
            if action.data():
                self.set_icon(name, action.data())

    def key_list(self) -> list[tuple[str, str]]:
        native = QKeySequence.SequenceFormat.NativeText
        return [
            (
                ", ".join(key.toString(native) for key in action.shortcuts()[:2]).split(", Ctrl")[
                    0
                ],
                action.text().replace("&", "").rstrip("…"),
            )
            for action in self.values()
            if action.shortcuts()
        ]

    def refresh(self) -> None:
        document = self._window.space.document
        for action, checked in self._switches:
            action.setChecked(checked())
        self["undo"].setText(f"&Undo {document.undo.undoText()}")
        self["redo"].setText(f"&Redo {document.undo.redoText()}")
        self["undo"].setEnabled(document.undo.canUndo())
        self["redo"].setEnabled(document.undo.canRedo())
        self["columns"].setEnabled(document.table is not None)

    def _run(self, entry: Entry, _checked: bool = False) -> None:
        entry.run()
        self.refresh()
