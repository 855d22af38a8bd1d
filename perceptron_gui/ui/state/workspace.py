"""The state that all views of one window share. Views talk to it, and never to each other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from perceptron_gui.files.lessons.lesson import MAX_PINS, Pin
from perceptron_gui.learning.analysis.verdict import AnyAnalysis
from perceptron_gui.learning.data.dataset import Labels, Rows
from perceptron_gui.learning.data.edits import Change, following_label
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import Separability
from perceptron_gui.ui.figures.figure import ChooseUnits, Click, Relabel, Seek, TurnTo
from perceptron_gui.ui.figures.plot.emphasis import PROOF
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.state.background import BackgroundWorker
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import Jobs, Result
from perceptron_gui.ui.state.player import Player
from perceptron_gui.ui.theme import Theme, system_theme
from perceptron_gui.wording.verdicts import foretells_the_run

Tool = Literal["place", "spray", "erase", "query"]
_PINS_DROPPED = "The points changed, so the pins are gone. Undo brings them back."


class Workspace(QObject):
    """Holds the document, the player and the jobs, and the state that is not saved.

    That state is the tool, the class to place, the selection, the theme and whether the window is
    presenting. Views read the attributes, and change them through the methods.
    """

    changed = Signal()  # the tool, the class, the selection, the theme, or presenting
    pointed = Signal()  # at another point, or at none
    message = Signal(str)
    task_progressed = Signal(str, str, float)  # channel, title, share

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.document = Document(self, frame_on_screen=lambda: self.player.current_frame)
        self.player: Player = Player(self.document, self.jobs)
        self.theme: Theme = system_theme()
        self.presenting = False
        self.tool: Tool = "place"
        self.label = 1  # the class that a click places
        self.selection: Rows = np.empty(0, np.int64)
        self.hover: int | None = None  # the row that is pointed at, in any figure
        self.background = BackgroundWorker(self.document, self.jobs)
        self._rows = 0
        self.player.message.connect(self.message)
        self.player.run_replaced.connect(self._follow_run)
        self.player.run_replaced.connect(lambda: self.point_at(None))
        # Queued, since a verdict may arrive while the player is still taking its new run.
        self.background.computed.connect(
            self._tell_player_the_verdict, Qt.ConnectionType.QueuedConnection
        )
        self.document.refused.connect(self.message)
        self.document.pins_dropped.connect(lambda: self.message.emit(_PINS_DROPPED))
        self.document.opened.connect(self._forget)
        self.document.run_changed.connect(self._follow_edit)

    def choose_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.changed.emit()

    def choose_class(self, label: int) -> None:
        """Choose the class to place or spray. Any other tool gives way to placing."""
        self.label = label
        self.choose_tool("spray" if self.tool == "spray" else "place")

    @property
    def other_label(self) -> int:
        """The class that a right-click places: the next one."""
        return following_label(self.document.dataset, self.label)

    def choose_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.changed.emit()

    def present(self, on: bool) -> None:
        self.presenting = on
        self.choose_tool("place")

    def select(self, *rows: int) -> None:
        self.select_rows(np.array(rows, np.int64))

    def select_rows(self, rows: Rows) -> None:
        self.selection = rows
        self.changed.emit()

    def point_at(self, row: int | None) -> None:
        if row != self.hover:
            self.hover = row
            self.pointed.emit()

    def reset_tool_and_selection(self) -> None:
        """Go back to placing points, with nothing selected."""
        self.tool = "place"
        self.select()

    def handle_click(self, click: Click, dragged: bool) -> None:
        """Do what a click on a figure asks for. A drag only moves through the run."""
        if isinstance(click, Seek):
            self.player.pause()
            self.player.seek("sample", click.position)
        elif isinstance(click, TurnTo) and not dragged:
            self.document.change_view(labelling=click.labelling)
        elif isinstance(click, ChooseUnits) and not dragged:
            self.document.change_view(hidden_pair=click.pair)
        elif isinstance(click, Relabel) and not dragged:
            self._relabel(click.labels)

    def pin(self) -> None:
        """Keep the boundary and the curve that are on screen, to compare other settings with."""
        frame, pins = self.player.current_frame, self.document.lesson.pins
        if not frame or not self.player.run.rows or self.scene().no_line_yet:
            self.message.emit("There is no boundary to pin yet. Play the run first.")
            return
        position = None if frame.stopped else frame.position
        pin = Pin("", frame.problem.settings, position, frame.problem.warm_start)
        if pin in (replace(each, name="") for each in pins):
            self.message.emit("This boundary is pinned already. Change a setting to compare.")
        elif len(pins) == MAX_PINS:
            self.message.emit(f"The most is {MAX_PINS} pins. Shift+K removes the last one.")
        else:
            self.document.change("pin", pins=(*pins, pin))

    def unpin(self) -> None:
        self.document.change("removal of a pin", pins=self.document.lesson.pins[:-1])

    def scene(self) -> Scene:
        """What the figures show now."""
        return Scene(
            self.player.run,
            self.player.frame,
            self.document.lesson,
            self.theme,
            self.background.results,
            standalone=self.presenting,
            question=self.player.question,
            querying=self.tool == "query",
            selection=self.selection,
            label=self.label,
        )

    def moving_scene(self) -> Scene:
        """As `scene`, partway through any motion, and with the point that is pointed at.

        Its views follow `player.motion_changed` and `pointed` too.
        """
        player = self.player
        hover = None if player.question else self.hover
        return replace(
            self.scene(), motion=player.motion, moved_from=player.moved_from, hover=hover
        )

    @property
    def scene_signals(self) -> list[SignalInstance]:
        """The signals after which a view must paint the scene again."""
        return [self.player.moved, self.changed, self.document.view_changed]

    @property
    def analysis(self) -> AnyAnalysis | None:
        return self.background.results.get(Separability(self.player.run.problem))

    @property
    def verdict(self) -> AnyAnalysis | None:
        """The verdict on separability, unless it is hidden or not known yet."""
        return self.analysis if "verdict" in self.document.view.shown else None

    def start_task(
        self,
        channel: str,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        *,
        must_finish: bool = False,
    ) -> None:
        """Start a job that the user waits for, with a progress bar and Cancel."""
        on_progress = partial(self.task_progressed.emit, channel, title)
        self.jobs.start(channel, work, done, on_progress, must_finish=must_finish)
        on_progress(0.0)

    def _relabel(self, labels: Labels) -> None:
        problem, dataset = self.player.run.problem, self.document.dataset
        up_to_date = problem.dataset is dataset and len(labels) == len(problem.train)
        if not up_to_date or (labels == problem.train.labels).all():
            return
        rows = problem.dataset_rows(np.arange(len(labels)))
        edit = Change(rows, dataset.points[rows], labels)
        if problem.test is None:
            self.document.edit("labelling", edit)
        else:  # a fresh start would draw the split anew, by the new labels
            start = problem.warm_start_from(self.player.frame.working)
            relabelled = edit.apply(dataset)
            self.document.change("labelling", dataset=relabelled, warm_start=start, position=0)

    def _forget(self) -> None:
        self.background.clear()
        self.reset_tool_and_selection()

    def _follow_edit(self) -> None:
        if self.label not in self.document.dataset.class_labels:
            self.label = 1
            self.changed.emit()
        if self._rows != len(self.document.dataset):  # the selection may now name other rows
            self._rows = len(self.document.dataset)
            if len(self.selection):
                self.select()

    def _follow_run(self) -> None:
        if not self.player.run.rows:
            return
        verdict = Separability(self.player.run.problem)
        if PROOF in self.document.view.shown:  # it is drawn on the points, so it must be theirs
            self.background.request_at_once(verdict)
        else:
            self.background.request([verdict])

    def _tell_player_the_verdict(self) -> None:
        if analysis := self.analysis:
            may_converge = analysis.separable or not foretells_the_run(analysis)
            self.player.follow_verdict(analysis.problem, may_converge)
