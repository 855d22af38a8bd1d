"""The one table of actions. It feeds the menus, the buttons, the keys and the list of keys."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from perceptron_gui.learning.plane.target import takes_target
from perceptron_gui.learning.training.run import Unit
from perceptron_gui.ui.figures.catalogue import FIGURE_KEYS
from perceptron_gui.ui.figures.plot.layer import Switch
from perceptron_gui.ui.figures.plot.layers import LAYERS
from perceptron_gui.ui.figures.scene import THREE_D, Scene
from perceptron_gui.ui.homework.menu import Homework
from perceptron_gui.ui.panels.catalogue import PANELS
from perceptron_gui.ui.shell.actions.actions import Entry, Menu
from perceptron_gui.ui.shell.actions.commands import Commands
from perceptron_gui.ui.shell.actions.icons import CLASS_ICONS
from perceptron_gui.ui.shell.bars.target_bar import toggle_target
from perceptron_gui.ui.shell.canvas.canvas import Canvas
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.shell.tour import Tour
from perceptron_gui.ui.state.workspace import Tool, Workspace

RECENT, CHAPTERS = "Open &recent", "Start the tour at a &chapter"  # the window fills these


class Host(Protocol):
    """What the actions need of the window."""

    workspace: Workspace
    canvas: Canvas
    filing: Filing
    tour: Tour
    homework: Homework

    def close(self) -> bool: ...
    def edit_caption(self) -> None: ...
    def escape(self) -> None: ...
    def export(self) -> None: ...
    def paste(self) -> None: ...
    def show_about(self) -> None: ...
    def show_keys(self) -> None: ...
    def toggle_presenting(self) -> None: ...


def _any_layer_applies(switch: Switch, scene: Scene) -> bool:
    return any(layer.applies(scene) for layer in LAYERS if layer.switch == switch)


def _has_two_sides(scene: Scene) -> bool:
    return scene.problem.line_count == 1


def menus(window: Host) -> dict[str, Menu]:
    """By menu. "Tools" has no menu: its entries are the toolbar."""
    workspace, filing, tour = window.workspace, window.filing, window.tour
    document, player = workspace.document, workspace.player
    do = Commands(workspace, window.canvas)
    # On macOS, ⌘C, ⌘V and ⌘A reach a file dialog only through menu items that Qt knows by their
    # titles: Copy, Paste and Select all.
    on_mac = sys.platform == "darwin"

    def show_gallery() -> None:
        from perceptron_gui.ui.shell.dialogs.gallery import Gallery

        Gallery(workspace, filing, window.canvas.window()).open()

    def switch(name: str, text: str, keys: str = "") -> Entry:
        return Entry(
            name, text, partial(do.toggle, name), keys, lambda: name in document.view.shown
        )

    def only_where(applies: Callable[[Scene], bool], entry: Entry) -> Entry:
        return replace(entry, offered=lambda: applies(workspace.scene()))

    layers = [
        only_where(partial(_any_layer_applies, own), switch(own.name, own.menu_text, own.key))
        for own in dict.fromkeys(layer.switch for layer in LAYERS if layer.switch)
    ]
    panels = [
        only_where(panel.applies, switch(name, panel.menu_text, FIGURE_KEYS.get(name, "")))
        for name, panel in PANELS.items()
    ]

    def tool(name: Tool, text: str, key: str) -> Entry:
        return Entry(name, text, partial(do.toggle_tool, name), key, lambda: workspace.tool == name)

    def side(name: str, label: int) -> Entry:
        def chosen() -> bool:
            return workspace.label == label and workspace.tool in ("place", "spray")

        text = f"Place class {label:+d}" if label < 2 else f"Place class number {label + 1}"
        return Entry(name, text, partial(workspace.choose_class, label), "", chosen)

    def unit(name: Unit, key: str) -> Entry:
        choose = partial(document.look, unit=name)
        return Entry(name, f"Step by {name}", choose, key, lambda: document.view.unit == name)

    return {
        "&File": [
            Entry("new", "&New", filing.new, "Ctrl+N"),
            Entry("open", "&Open…", filing.choose_file, "Ctrl+O"),
            RECENT,
            Entry("open-tour", "Open a &folder as a tour…", tour.choose_folder),
            Entry("columns", "Choose &columns…", filing.choose_columns),
            None,
            Entry("save", "&Save lesson", filing.save, "Ctrl+S"),
            Entry("save-as", "Save lesson &as…", filing.save_as, "Ctrl+Shift+S"),
            Entry("save-points", "Save &points as CSV…", filing.save_points),
            Entry("export", "&Export or share…", window.export, "Ctrl+E"),
            None,
            Entry("quit", "&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            Entry("undo", "&Undo", document.undo.undo, "Ctrl+Z"),
            Entry("redo", "&Redo", document.undo.redo, "Ctrl+Shift+Z Ctrl+Y"),
            None,
            Entry(
                "copy-picture", "Copy" if on_mac else "&Copy the picture", do.copy_picture, "Ctrl+C"
            ),
            Entry("copy-latex", "Copy the updates as &LaTeX", do.copy_latex),
            Entry("paste", "Paste" if on_mac else "&Paste a table", window.paste, "Ctrl+V"),
            None,
            Entry("select-all", "&Select all", do.select_all, "Ctrl+A"),
            Entry("delete", "&Delete point", do.delete, "Del Backspace"),
            Entry(
                "flip",
                "&Flip point’s class",
                do.flip,
                "F",
                many_class_text="Give point the ne&xt class",
            ),
            Entry("clear", "Clear &all points", do.clear),
            Entry(
                "swap",
                "Place the &other class",
                do.swap_class,
                "X",
                many_class_text="Place the next &class",
            ),
            Entry("add-class", "Add a &new class", do.add_class),
            Entry(
                "remove-class",
                "Re&move an empty class",
                do.remove_class,
                offered=lambda: bool(do.removable_classes()),
            ),
            switch("snap", "Snap to the &grid", "G"),
            None,
            Entry("caption", "&Title and caption…", window.edit_caption),
        ],
        "E&xamples": [
            Entry("gallery", "&Gallery of examples…", show_gallery),
            Entry("tour", "Take the &tour", tour.begin),
            CHAPTERS,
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
            only_where(
                lambda scene: scene.problem.has_one_line,
                Entry("from-line", "&Train from your own line", do.train_from_own_line, "Shift+L"),
            ),
        ],
        "&View": [
            Entry("fit", "&Fit the points", partial(document.look, extent=None), "0"),
            Entry("present", "&Presentation", window.toggle_presenting, "F5 Shift+F5"),
            Entry("theme", "Switch light and dar&k", do.switch_theme, "T"),
            None,
            switch("verdict", "&Verdict: separable or not", "V"),
            *layers,
            Entry(
                "target",
                "Target line and true error",
                partial(toggle_target, workspace),
                "Shift+T",
                lambda: document.lesson.target is not None,
                lambda: takes_target(document.dataset, document.settings),
            ),
            only_where(_has_two_sides, switch(THREE_D, "3-&D view", "D")),
            None,
            Entry(
                "chart",
                "Ch&art",
                lambda: document.look(chart=not document.view.chart),
                FIGURE_KEYS["chart"],
                lambda: document.view.chart,
            ),
            *panels,
        ],
        "Home&work": window.homework.menu(),
        "&Help": [
            Entry("keys", "&Keys and mouse", window.show_keys, "F1"),
            Entry("about", "&About", window.show_about),
        ],
        "Tools": [
            *(side(name, label) for name, label in CLASS_ICONS.items()),
            tool("spray", "Spray", "S"),
            tool("erase", "Erase", "E"),
            tool("query", "Query", "Q"),
            Entry("escape", "Leave a field or the presentation", window.escape, "Esc"),
        ],
    }
