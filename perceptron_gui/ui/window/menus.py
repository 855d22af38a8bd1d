"""The one table of actions. The menus, buttons, keys and list of keys follow from it."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QMenu, QMenuBar

from perceptron_gui.files.lessons.folders import (
    COURSE,
    lessons_in,
    read_chapters,
)
from perceptron_gui.files.lessons.lesson import ASK
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.geometry.target import takes_target
from perceptron_gui.learning.runs.run import StepUnit
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.figures.catalogue import FIGURE_KEYS
from perceptron_gui.ui.figures.plot.layer import Switch
from perceptron_gui.ui.figures.plot.layers import LAYERS
from perceptron_gui.ui.figures.plot.own_line import OWN_LINE
from perceptron_gui.ui.figures.scene import THREE_D, Scene
from perceptron_gui.ui.homework.commands import HomeworkCommands
from perceptron_gui.ui.panels.docks import PANELS
from perceptron_gui.ui.state.workspace import Tool, Workspace
from perceptron_gui.ui.widgets import button_text
from perceptron_gui.ui.window.actions import CLASS_ICONS, Actions, ActionSpec
from perceptron_gui.ui.window.commands import Commands
from perceptron_gui.ui.window.course import CourseController
from perceptron_gui.ui.window.file_controller import FileController, recent_sources
from perceptron_gui.ui.window.option_bars import toggle_target
from perceptron_gui.wording.settings import STEP_NAMES

Filler = Callable[[QMenu], None]
Opener = Callable[[Source], None]
SEPARATOR = None
_FIRST_HEADINGS = "Tools", "Edit", "Run", "Figures", "View", "Teach"  # in the list of keys
CHAPTERS = "Start the course at a &chapter"


@dataclass(frozen=True)
class Submenu:
    """A submenu whose items come from files."""

    title: str
    fill: Filler

    def refill(self, menu: QMenu) -> None:
        """Fill the submenu afresh, as is done each time that it opens."""
        menu.clear()
        self.fill(menu)


class Menu:
    """A menu in the bar, and a heading in the list of keys.

    Its `unlisted` actions have a button or a key, and so need no item.
    """

    def __init__(
        self, title: str, *items: ActionSpec | Submenu | None, unlisted: Iterable[ActionSpec] = ()
    ) -> None:
        self.title, self.items = title, items
        self.specs = [*(item for item in items if isinstance(item, ActionSpec)), *unlisted]

    def add_to(self, bar: QMenuBar, actions: Actions) -> None:
        menu = bar.addMenu(self.title)
        for item in self.items:
            if isinstance(item, ActionSpec):
                menu.addAction(actions[item.name])
            elif isinstance(item, Submenu):
                submenu = menu.addMenu(item.title)
                submenu.aboutToShow.connect(partial(item.refill, submenu))
            else:
                menu.addSeparator()


def list_recent(open_source: Opener, menu: QMenu) -> None:
    for source in recent_sources():
        text = f"{button_text(source.name)}  ({button_text(source.paths[0].parent.name)})"
        menu.addAction(text, partial(open_source, source))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def list_chapters(course: CourseController, menu: QMenu) -> None:
    for number, chapter in enumerate(read_chapters(lessons_in(COURSE)), 1):
        begin = partial(course.begin, COURSE, chapter.places.start)
        menu.addAction(f"&{number}  {button_text(chapter.title)}", begin)


class _MainWindow(Protocol):
    """What the actions need of the window."""

    workspace: Workspace
    canvas: Canvas
    files: FileController
    course: CourseController
    homework: HomeworkCommands

    def close(self) -> bool: ...
    def edit_slides(self) -> None: ...
    def escape(self) -> None: ...
    def export(self) -> None: ...
    def open(self, source: Source) -> None: ...
    def paste(self) -> None: ...
    def show_about(self) -> None: ...
    def show_figures(self) -> None: ...
    def show_gallery(self) -> None: ...
    def show_keys(self) -> None: ...
    def show_settings(self) -> None: ...
    def toggle_presenting(self) -> None: ...


class MenuTable:
    """Declares every action, with a method for each menu."""

    def __init__(self, window: _MainWindow) -> None:
        self._window, self._workspace = window, window.workspace
        self._document, self._commands = (
            window.workspace.document,
            Commands(window.workspace, window.canvas),
        )
        self.menus = [
            self._file(),
            self._edit(),
            self._view(),
            self._run(),
            self._teach(),
            self._help(),
        ]

    def specs(self) -> dict[str, list[ActionSpec]]:
        """Every action, under its heading in the list of keys."""
        groups = {menu.title.replace("&", ""): menu.specs for menu in self.menus}
        groups |= {"Tools": self._tools(), "Figures": self._figures()}
        return {heading: groups[heading] for heading in (*_FIRST_HEADINGS, *groups)}

    def _file(self) -> Menu:
        window, files = self._window, self._window.files
        return Menu(
            "&File",
            ActionSpec("new", "&New", files.new, "Ctrl+N"),
            ActionSpec("open", "&Open…", files.choose_file, "Ctrl+O"),
            Submenu("Open &recent", partial(list_recent, window.open)),
            ActionSpec("gallery", "E&xamples…", window.show_gallery),
            ActionSpec("columns", "Choose &columns…", files.choose_columns),
            SEPARATOR,
            ActionSpec("save", "&Save lesson", files.save, "Ctrl+S"),
            ActionSpec("save-as", "Save lesson &as…", files.save_as, "Ctrl+Shift+S"),
            ActionSpec("save-points", "Save &points as CSV…", files.save_points),
            ActionSpec("export", "&Export or share…", window.export, "Ctrl+E"),
            SEPARATOR,
            ActionSpec("quit", "&Quit", window.close, "Ctrl+Q"),
        )

    def _edit(self) -> Menu:
        window, undo, do = self._window, self._document.undo, self._commands
        copy, paste = "&Copy the picture", "&Paste a table"
        if sys.platform == "darwin":
            # ⌘C, ⌘V and ⌘A reach a file dialog only through items that Qt knows by their titles.
            copy, paste = "Copy", "Paste"
        return Menu(
            "&Edit",
            ActionSpec("undo", "&Undo", undo.undo, "Ctrl+Z"),
            ActionSpec("redo", "&Redo", undo.redo, "Ctrl+Shift+Z Ctrl+Y"),
            SEPARATOR,
            ActionSpec("copy-picture", copy, do.copy_picture, "Ctrl+C"),
            ActionSpec("copy-latex", "Copy the updates as &LaTeX", do.copy_latex),
            ActionSpec("paste", paste, window.paste, "Ctrl+V"),
            SEPARATOR,
            ActionSpec("select-all", "&Select all", do.select_all, "Ctrl+A"),
            ActionSpec("delete", "&Delete point", do.delete, "Del Backspace"),
            ActionSpec(
                "flip",
                "&Flip point’s class",
                do.flip,
                "F",
                many_class_text="Give point the ne&xt class",
            ),
            ActionSpec("clear", "Clear &all points", do.clear),
            self._switch("snap", "Snap to the &grid", "G"),
        )

    def _view(self) -> Menu:
        document = self._document
        switches = dict.fromkeys(layer.switch for layer in LAYERS if layer.switch)
        layers = {
            switch.name: self._switch(
                switch.name, switch.menu_text, switch.key, partial(_has_layer, switch)
            )
            for switch in switches
        }
        own_line = layers.pop(OWN_LINE)
        return Menu(
            "&View",
            ActionSpec("figures", "&Figures…", self._window.show_figures),
            SEPARATOR,
            self._switch("verdict", "&Verdict: separable or not", "V"),
            *layers.values(),
            ActionSpec(
                "target",
                "&Target line and true error",
                partial(toggle_target, self._workspace),
                "Shift+T",
                checked=lambda: document.lesson.target is not None,
                offered=lambda _: takes_target(document.dataset, document.settings),
            ),
            self._switch(THREE_D, "3-&D view", "D", lambda scene: not scene.problem.is_multiclass),
            SEPARATOR,
            ActionSpec("fit", "Fit the &points", partial(document.change_view, extent=None), "0"),
            ActionSpec("theme", "Switch light and dar&k", self._commands.switch_theme, "T"),
            unlisted=[own_line],
        )

    def _run(self) -> Menu:
        player, course, do = self._workspace.player, self._window.course, self._commands
        return Menu(
            "&Run",
            ActionSpec("play", "&Play or pause", player.toggle, "Space B ."),
            ActionSpec("forward", "Step &forward", partial(course.step, 1), "Right PgDown"),
            ActionSpec("back", "Step &back", partial(course.step, -1), "Left PgUp"),
            ActionSpec("start", "Back to the &start", player.rewind, "Home"),
            ActionSpec("end", "To the &end", player.to_end, "End"),
            SEPARATOR,
            ActionSpec("pin", "Pi&n the boundary, to compare", self._workspace.pin, "K"),
            ActionSpec("edit-pins", "&Rename or remove pins…", do.edit_pins, offered=_is_pinned),
            SEPARATOR,
            ActionSpec("settings", "A&ll settings…", self._window.show_settings),
            ActionSpec(
                "animate",
                "&Animate updates",
                player.toggle_animation,
                checked=lambda: player.animated,
            ),
            unlisted=[
                self._unit("sample", "1"),
                self._unit("update", "2"),
                self._unit("epoch", "3"),
                ActionSpec("faster", "Faster", partial(do.change_speed, 1), "+ ="),
                ActionSpec("slower", "Slower", partial(do.change_speed, -1), "-"),
                ActionSpec(
                    "unpin",
                    "Remove the last pin",
                    self._workspace.unpin,
                    "Shift+K",
                    offered=_is_pinned,
                ),
                ActionSpec("rule", "Next kind of reported weights", do.next_rule, "R"),
                ActionSpec(
                    "from-line",
                    "Train from your own line",
                    do.train_from_own_line,
                    "Shift+L",
                    offered=lambda scene: scene.problem.model.has_one_line,
                ),
            ],
        )

    def _teach(self) -> Menu:
        window, course, homework = self._window, self._window.course, self._window.homework
        return Menu(
            "&Teach",
            ActionSpec("present", "&Present", window.toggle_presenting, "F5 Shift+F5"),
            self._switch(ASK, "Ask the &room", "A"),
            ActionSpec("editor", "&Edit slides…", window.edit_slides),
            SEPARATOR,
            ActionSpec("course", "Ta&ke the course", course.begin),
            Submenu(CHAPTERS, partial(list_chapters, course)),
            ActionSpec("open-course", "Open a &folder as a course…", course.choose_folder),
            SEPARATOR,
            ActionSpec("practise", "Pract&ise…", homework.practise),
            ActionSpec("set-homework", "&Set homework…", homework.set_homework),
            ActionSpec("mark-answer", "Grade an &answer…", homework.mark_answer),
            ActionSpec("mark-class", "&Grade a class’s answers…", homework.mark_class),
            unlisted=[
                ActionSpec("next-lesson", "Next lesson", partial(course.turn, 1), "N"),
                ActionSpec("previous-lesson", "Previous lesson", partial(course.turn, -1), "P"),
            ],
        )

    def _help(self) -> Menu:
        return Menu(
            "&Help",
            ActionSpec("keys", "&Keys and mouse", self._window.show_keys, "F1"),
            ActionSpec("about", "&About", self._window.show_about),
            unlisted=[
                ActionSpec("escape", "Leave a field or full screen", self._window.escape, "Esc")
            ],
        )

    def _tools(self) -> list[ActionSpec]:
        do, select = self._commands, self._window.canvas.select_next
        return [
            *(self._class(name, label) for name, label in CLASS_ICONS.items()),
            ActionSpec(
                "swap",
                "Place the other class",
                do.swap_class,
                "X",
                many_class_text="Place the next class",
            ),
            ActionSpec("add-class", "Add a new class", do.add_class),
            ActionSpec(
                "remove-class",
                "Remove an empty class",
                do.remove_class,
                offered=lambda _: bool(do.removable_classes()),
            ),
            self._tool("spray", "Spray", "S"),
            self._tool("erase", "Erase", "E"),
            self._tool("query", "Test a point", "Q"),
            ActionSpec("next-point", "Select the next point", partial(select, 1), "Shift+N"),
            ActionSpec("previous-point", "Select the point before", partial(select, -1), "Shift+P"),
        ]

    def _figures(self) -> list[ActionSpec]:
        """What the picker of figures switches."""
        document = self._document
        chart = ActionSpec(
            "chart",
            "Chart",
            self._commands.toggle_chart,
            FIGURE_KEYS["chart"],
            checked=lambda: document.view.chart,
        )
        panels = [
            self._switch(name, panel.title, FIGURE_KEYS.get(name, ""), panel.applies)
            for name, panel in PANELS.items()
        ]
        return [chart, *panels]

    def _switch(
        self, name: str, text: str, keys: str, offered: Callable[[Scene], bool] | None = None
    ) -> ActionSpec:
        """An action that switches a name in `View.shown` on and off."""
        toggle = partial(self._commands.toggle, name)
        return ActionSpec(
            name, text, toggle, keys, lambda: name in self._document.view.shown, offered
        )

    def _unit(self, unit: StepUnit, key: str) -> ActionSpec:
        choose = partial(self._document.change_view, unit=unit)
        return ActionSpec(
            unit,
            f"Step by {STEP_NAMES[unit]}",
            choose,
            key,
            lambda: self._document.view.unit == unit,
        )

    def _tool(self, tool: Tool, text: str, key: str) -> ActionSpec:
        toggle = partial(self._commands.toggle_tool, tool)
        return ActionSpec(tool, text, toggle, key, lambda: self._workspace.tool == tool)

    def _class(self, name: str, label: int) -> ActionSpec:
        workspace = self._workspace

        def chosen() -> bool:
            return workspace.label == label and workspace.tool in ("place", "spray")

        text = f"Place class {label:+d}" if label < 2 else f"Place class number {label + 1}"
        return ActionSpec(name, text, partial(workspace.choose_class, label), checked=chosen)


def _is_pinned(scene: Scene) -> bool:
    return bool(scene.lesson.pins)


def _has_layer(switch: Switch, scene: Scene) -> bool:
    return any(layer.applies(scene) for layer in LAYERS if layer.switch == switch)
