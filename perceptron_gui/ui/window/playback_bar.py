"""Play, step, the timeline and the speed."""

from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.player import SPEEDS, speed_notch, speed_title
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import combo, label, row, slider
from perceptron_gui.ui.window.actions import Actions
from perceptron_gui.wording.settings import STEP_NAMES

_MOST_NOTCHES = 100_000  # a slider counts in 32 bits, and a run may not fit


class PlaybackBar(Panel):
    """The bar under the plot, which controls the player and shows where it is."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        player = workspace.player
        super().__init__(
            workspace, player.state_changed, player.run_grew, workspace.document.view_changed
        )
        self._actions = actions
        self._busy: bool | None = None
        buttons = [actions.button(name) for name in ("start", "back", "play", "forward", "end")]
        self._play = buttons[2]
        self._play.show_words(True)
        self._play.setMinimumWidth(6 * self.fontMetrics().horizontalAdvance("W") + 10)
        units = {unit: name.capitalize() for unit, name in STEP_NAMES.items()}
        self._unit = combo("Step by", units, lambda unit: self.document.change_view(unit=unit))
        self._timeline = slider("Timeline", 0, self._scrub)
        self._timeline.setObjectName("timeline")
        self._speed = slider("Speed", len(SPEEDS) - 1, self._set_speed)
        self._speed.setFixedWidth(110)
        self._pace = label(wrap=False)
        self._pace.setMinimumWidth(self.fontMetrics().horizontalAdvance("12,000/s") + 4)
        layout = row(*buttons, label("  Step by", wrap=False), self._unit, self._timeline, margin=8)
        layout.setStretchFactor(self._timeline, 1)
        layout.addLayout(row(label("  Speed", wrap=False), self._speed, self._pace))
        self.setLayout(layout)

    def refresh(self) -> None:
        view, player = self.document.view, self.player
        busy = player.playing or player.waiting
        if busy != self._busy:
            self._busy = busy
            self._actions["play"].setIconText("Pause" if busy else "Play")
            self._actions.set_icon("play", "pause" if busy else "play")
        self._play.highlight(bool(player.run.rows) and not player.frame.position and not busy)
        self._unit.choose(view.unit)
        self._speed.setValue(speed_notch(view.speed))
        self._pace.setText(speed_title(view.speed))
        if not self._timeline.isSliderDown():
            self._show_position()

    def _show_position(self) -> None:
        frame, steps = self.player.frame, self._steps()
        notches = min(steps, _MOST_NOTCHES)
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

    def _set_speed(self, notch: int) -> None:
        self.document.change_view(speed=SPEEDS[notch])

    def _scrub(self, notch: int) -> None:
        self.player.pause()
        self.player.seek(
            self.document.view.unit, notch * self._steps() // (self._timeline.maximum() or 1)
        )
