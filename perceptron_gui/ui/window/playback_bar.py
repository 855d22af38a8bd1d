"""Play, step, the timeline and the speed."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.player import SPEEDS, speed_title
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import (
    button,
    divider,
    embolden,
    label,
    named,
    row,
    slider,
    with_look,
)
from perceptron_gui.ui.window.actions import Actions, icon
from perceptron_gui.wording.settings import STEP_NAMES

_MOST_NOTCHES = 100_000  # a slider counts in 32 bits, and a run may not fit


class PlaybackBar(Panel):
    """The bar under the plot, which controls the player and shows where it is."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        player = workspace.player
        signals = player.state_changed, player.run_grew, workspace.document.view_changed
        super().__init__(workspace, workspace.changed, *signals)
        self._shown: object = None  # whether the player is busy, and the theme
        self._play = self._play_button(actions)
        start, back, forward, end = map(actions.button, ("start", "back", "forward", "end"))
        units = [
            with_look(actions.button(unit, name.capitalize()), "quiet")
            for unit, name in STEP_NAMES.items()
        ]
        self._timeline = slider("Timeline", 0, self._scrub)
        self._timeline.setObjectName("timeline")
        self._speed = self._speed_button()
        layout = row(start, back, self._play, forward, end, divider())
        layout.addLayout(row(label(" Step by ", MUTED, wrap=False), *units))
        layout.addSpacing(12)
        layout.addWidget(self._timeline, stretch=1)
        layout.addWidget(self._speed)
        layout.setSpacing(3)
        self.setLayout(layout)

    def _play_button(self, actions: Actions) -> QPushButton:
        play = with_look(button("Play or pause", actions["play"].trigger), "filled")
        play.setObjectName("play")
        play.setToolTip(actions["play"].toolTip())
        play.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        embolden(play)
        side = self.fontMetrics().height()
        play.setIconSize(QSize(side, side))
        play.setFixedWidth(play.fontMetrics().horizontalAdvance("Pause") + side + 40)
        return play

    def _speed_button(self) -> QPushButton:
        speed = with_look(named(QPushButton(flat=True), "Speed"), "quiet")
        speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        speed.setToolTip("Speed (+ and −)")
        # Wide enough for every speed, so that the timeline keeps its length.
        widest = max(self.fontMetrics().horizontalAdvance(f"{speed_title(s)} ▾") for s in SPEEDS)
        speed.setMinimumWidth(widest + 24)
        menu = QMenu(speed)
        menu.aboutToShow.connect(partial(self._list_speeds, menu))
        speed.setMenu(menu)
        return speed

    def _list_speeds(self, menu: QMenu) -> None:
        menu.clear()
        for speed in SPEEDS:
            choose = partial(self.document.change_view, speed=speed)
            action = menu.addAction(speed_title(speed), choose)
            action.setCheckable(True)
            action.setChecked(speed == self.document.view.speed)

    def refresh(self) -> None:
        busy, theme = self.player.playing or self.player.waiting, self.workspace.theme
        if (busy, theme) != self._shown:
            self._shown = busy, theme
            self._play.setText("Pause" if busy else "Play")
            self._play.setIcon(icon("pause" if busy else "play", theme))
        self._play.setEnabled(busy or len(self.document.dataset) > 0)
        self._speed.setText(f"{speed_title(self.document.view.speed)} ▾")
        self._speed.setAccessibleDescription(speed_title(self.document.view.speed))
        if not self._timeline.isSliderDown():
            self._show_position()

    def _show_position(self) -> None:
        frame, steps = self.player.frame, self._steps()
        notches = min(steps, _MOST_NOTCHES)
        if self.player.question:  # how near the end is would hint at the answer
            notches = 0
        self._timeline.setEnabled(notches > 0)
        self._timeline.setMaximum(notches)
        self._timeline.setSingleStep(max(notches // 100, 1))
        if frame.stopped or not steps:
            self._timeline.setValue(notches)
        else:
            done = {"sample": frame.position, "update": frame.updates, "epoch": frame.epoch}
            self._timeline.setValue(done[self.document.view.unit] * notches // steps)

    def _steps(self) -> int:
        """The timeline's length. By update, one more step leads to the run's end."""
        run, unit = self.player.run, self.document.view.unit
        if unit == "update" and run.stopped == "converged":
            return run.length(unit) + 1
        return run.length(unit)

    def _scrub(self, notch: int) -> None:
        self.player.pause()
        self.player.seek(
            self.document.view.unit, notch * self._steps() // (self._timeline.maximum() or 1)
        )
