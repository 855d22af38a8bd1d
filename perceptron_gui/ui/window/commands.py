"""What the actions in `menus.py` do to the workspace."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage

from perceptron_gui.files.lessons.lesson import ASK
from perceptron_gui.learning.data.dataset import Dataset, Rows
from perceptron_gui.learning.data.edits import (
    Remove,
    empty_classes,
    flip,
    with_class_added,
    without_class,
)
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, differences
from perceptron_gui.learning.settings.checks import ruled_out, without_clashes
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.dialogs.pins import PinsDialog
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.plot.own_line import OWN_LINE, own_line_of, unsolved_line
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.panels.docks import PANELS
from perceptron_gui.ui.state.player import SPEEDS, speed_notch, speed_title
from perceptron_gui.ui.state.workspace import Tool, Workspace
from perceptron_gui.ui.theme import DARK, LIGHT

# Switches that show nothing until they are used
_UNSEEN = {ASK: "Ask the room", "snap": "Snapping to the grid"}


class Commands:
    """A method for each action that is more than one call to the document or the player."""

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        self._workspace, self._document, self._canvas = workspace, workspace.document, canvas

    def select_all(self) -> None:
        self._workspace.select_rows(np.arange(len(self._document.dataset)))

    def delete(self) -> None:
        if len(rows := self._targets()):
            self._document.edit("delete", Remove(rows))

    def flip(self) -> None:
        if len(rows := self._targets()):
            dataset = self._document.dataset
            name = "change of class" if len(dataset.class_names) > 2 else "flip"
            self._document.edit(name, flip(dataset, rows))

    def clear(self) -> None:
        dataset = self._document.dataset
        if len(dataset):
            self._canvas.stop_fitting_view()
            empty = dataset.subset(np.arange(0))
            self._document.replace_points("clear", empty, target=self._document.lesson.target)

    def swap_class(self) -> None:
        self._workspace.choose_class(self._workspace.other_label)

    def add_class(self) -> None:
        try:
            dataset = with_class_added(self._document.dataset)
        except InputError as error:
            self._workspace.message.emit(str(error))
            return
        self._change_classes("new class", dataset)
        self._workspace.choose_class(dataset.class_labels[-1])

    def removable_classes(self) -> list[int]:
        dataset = self._document.dataset
        return empty_classes(dataset) if len(dataset.class_names) > 2 else []

    def remove_class(self) -> None:
        """Remove the chosen class if it is empty, or else the last that is."""
        if empty := self.removable_classes():
            label = self._workspace.label if self._workspace.label in empty else empty[-1]
            self._change_classes("removal of a class", without_class(self._document.dataset, label))

    def toggle_tool(self, tool: Tool) -> None:
        self._workspace.choose_tool("place" if self._workspace.tool == tool else tool)

    def change_speed(self, notches: int) -> None:
        notch = speed_notch(self._document.view.speed) + notches
        self._document.change_view(speed=SPEEDS[min(max(notch, 0), len(SPEEDS) - 1)])
        self._workspace.message.emit(f"Speed: {speed_title(self._document.view.speed)}")

    def next_rule(self) -> None:
        clashes = ruled_out(self._document.settings, len(self._document.dataset.class_names))
        refused = [clash.refused for clash in clashes]
        rules = [rule for rule in SPECS["rule"].choices if rule not in refused]
        rule = rules[(rules.index(self._document.settings.rule) + 1) % len(rules)]
        self._document.change_settings(rule=rule)

    def edit_pins(self) -> None:
        PinsDialog(self._workspace, self._canvas.window()).open()

    def switch_theme(self) -> None:
        self._workspace.choose_theme(LIGHT if self._workspace.theme is DARK else DARK)

    def toggle(self, name: str) -> None:
        """Show or hide a layer or a panel, with whatever it needs to be seen at once."""
        on = name not in self._document.view.shown or self._is_behind(name)
        if on and not self._prepare(name):
            return
        if name in _UNSEEN:
            self._workspace.message.emit(f"{_UNSEEN[name]} is {'on' if on else 'off'}.")
        self._document.set_shown(name, on)

    def toggle_chart(self) -> None:
        if self._document.view.chart and not self._is_behind(HistoryChart.name):
            self._document.change_view(chart=False)
        else:
            self._document.change_view(chart=True, front=HistoryChart.name)

    def train_from_own_line(self) -> None:
        view = self._document.view
        # A restart fits the scaler afresh, so the line is put in that scaler's units.
        problem = replace(self._document.lesson, warm_start=None).problem()
        line = own_line_of(problem, view)
        if line is None:
            self._workspace.message.emit("First place a line with “Your line”, or press L.")
            return
        if problem.model.is_dual:
            self._workspace.message.emit(
                "A kernel starts with every α at 0. To train from your line, switch it off."
            )
            return
        self._document.change_settings(init=line.start)
        self._document.set_shown(OWN_LINE, False)
        self._workspace.player.rewind()
        self._workspace.player.toggle()

    def copy_picture(self) -> None:
        from perceptron_gui.ui.export.rendering import render_picture

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._workspace.message.emit("The picture is on the clipboard.")

        scene = replace(self._workspace.scene(), standalone=True)
        size = 2 * self._canvas.width(), 2 * self._canvas.height()
        self._workspace.start_task(
            "copy", "Drawing", partial(render_picture, scene, size, None), copy
        )

    def copy_latex(self) -> None:
        from perceptron_gui.files.latex_table import updates_latex

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.message.emit("The table of updates is on the clipboard, as LaTeX.")

        run, bias = self._workspace.player.run, self._workspace.scene().bias
        self._workspace.start_task(
            "latex", "Training", lambda progress: updates_latex(run, bias, progress), copy
        )

    def _change_classes(self, name: str, dataset: Dataset) -> None:
        """Restart with other classes, and reset the settings that no longer apply."""
        before, count = self._document.settings, len(dataset.class_names)
        settings = without_clashes(before, count)
        if isinstance(settings.init, tuple):
            settings = replace(settings, init=None)
        if count == 2:
            settings = replace(settings, multiclass="none")
        self._canvas.stop_fitting_view()
        self._document.restart(name, dataset=dataset, settings=settings)
        if dropped := [SPECS[setting].title for setting in differences(before, settings)]:
            self._workspace.message.emit(
                f"Reset to suit {count} classes: {', '.join(dropped)}. Undo brings that back."
            )

    def _is_behind(self, name: str) -> bool:
        """Whether it is a figure that the slide leaves out. Its key then brings it to the front."""
        if not self._workspace.presenting or name not in FIGURES:
            return False
        self._canvas.repaint()
        return self._document.view.front != name and self._canvas.area_of(name).isEmpty()

    def _prepare(self, name: str) -> bool:
        """Set up what a layer or panel needs, and return whether it can be shown."""
        if name == OWN_LINE:
            return self._place_own_line()
        if name == THREE_D and len(self._workspace.player.frame.problem.input_names) not in (2, 3):
            self._workspace.message.emit(
                "The 3-D view needs three features, or two and added ones."
            )
            return False
        if name == ASK and self._document.view.unit == "epoch":
            self._document.change_view(unit="sample")
        if name in PANELS:
            self._document.change_view(front=name)
        return True

    def _place_own_line(self) -> bool:
        """Put the user's own line on the plot, and return whether there can be one."""
        problem = self._workspace.player.frame.problem
        if len(problem.input_names) != 2:
            self._workspace.message.emit("Your own line needs two features.")
            return False
        self._document.set_shown(THREE_D, False)
        self._canvas.repaint()
        flat = self._canvas.projection()
        if flat:
            handles, weights = unsolved_line(problem, flat.viewport)
            self._document.change_view(own_line=handles, own_weights=weights)
        return flat is not None

    def _targets(self) -> Rows:
        """The rows that a key acts on. If there are none, tell the user."""
        rows = self._canvas.targets()
        rows = rows[rows < len(self._document.dataset)]
        if len(rows):
            self._canvas.stop_fitting_view()
        else:
            self._workspace.message.emit("Point at a point, or select one, first.")
        return rows
