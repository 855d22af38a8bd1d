"""When a run diverges or stops at its limit: a suggestion, and a button that takes it."""

from dataclasses import replace
from functools import partial

from perceptron_gui.learning.analysis.suggestions import (
    Suggestion,
    find_suggestion,
    keeps_the_run,
    needs_suggestion,
)
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, column, label, row, say
from perceptron_gui.wording.outcomes import divergence_note, safe_rate_offer
from perceptron_gui.wording.remedies import remedy_action, remedy_result

_TRIAL_SECONDS = 4


class Advice(Panel):
    """Its trials keep quiet while the verdict is held back, which they would give away."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.moved, workspace.document.view_changed)
        self.text, self._take = label(), button("Do that", self._apply)
        self._tried: Run | None = None
        self._suggestion: Suggestion | None = None
        self._offered: Settings | None = None
        self._start_loss: float | None = None
        layout = row(self.text, column(self._take, None))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.document.run_changed.connect(self._forget)

    def refresh(self) -> None:
        frame = self.player.settled_frame
        text, self._offered = "", None
        if frame and self.diverges(frame):
            text = safe_rate_offer(frame.problem)
            self._offered = replace(self.document.settings, rate=None)
        elif frame and needs_suggestion(frame) and "verdict" in self.document.view.shown:
            if self._tried is not self.player.run:
                self._start_trials()
            if suggestion := self._suggestion:
                text = (
                    f"{remedy_action(frame.problem, suggestion)}: that {remedy_result(suggestion)}."
                )
                self._offered = suggestion.settings
            elif self.workspace.jobs.busy("advice"):
                text = "Trying other settings…"
        say(self.text, text)
        self._take.setAccessibleDescription(text)
        self._take.setVisible(self._offered is not None)

    def diverges(self, frame: Frame) -> bool:
        if not frame.problem.may_diverge:
            return False
        if self._start_loss is None:
            self._start_loss = self.player.run.frame(0).loss
        return frame.stopped == "overflow" or bool(divergence_note(frame, self._start_loss))

    def _start_trials(self) -> None:
        self._tried, analysis = self.player.run, self.workspace.analysis
        separable = analysis.separable if analysis else None
        work = partial(
            find_suggestion,
            self.player.frame,
            _TRIAL_SECONDS,
            separable=separable,
            may_compile=True,
        )
        self.workspace.jobs.start("advice", work, self._offer)

    def _offer(self, suggestion: Suggestion | None) -> None:
        self._suggestion = suggestion
        self.refresh()

    def _forget(self) -> None:
        self.workspace.jobs.cancel("advice")
        self._tried, self._suggestion, self._start_loss = None, None, None
        self._refresh_if_seen()

    def _apply(self) -> None:
        document, settings = self.document, self._offered
        if not settings:
            return
        if keeps_the_run(document.settings, settings):
            document.change("more epochs", settings=settings, position=self.player.frame.position)
        else:
            document.restart("change of settings", settings=settings)
        self.player.to_end()
