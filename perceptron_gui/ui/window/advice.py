"""Other settings that the app has tried, and offers with a button. Nothing changes unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from perceptron_gui.learning.analysis.suggestions import (
    SHORTCUT_GAIN,
    Suggestion,
    find_shortcut,
    find_suggestion,
    keeps_the_run,
    may_have_shortcut,
    needs_suggestion,
)
from perceptron_gui.learning.analysis.ways_on import WAYS_ON, WayOn, find_ways_on
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.figures.plot.emphasis import PROOF
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.state.jobs import PAUSE_MS
from perceptron_gui.ui.state.player import Player
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import button, column, label, row
from perceptron_gui.wording.outcomes import (
    divergence_note,
    safe_rate_offer,
    suggestion_action,
    suggestion_result,
)

_TRIAL_SECONDS, _SHORTCUT_SECONDS = 4, 1
_WAYS_IN_A_ROW = 2


class Advice(QWidget):
    """Suggests other settings when a run diverges, stops at its limit, or could be far shorter.

    Its owner calls `refresh`, also when a job has `found` something. It tries no settings
    while the verdict is hidden, because its advice would give that away.
    """

    def __init__(self, workspace: Workspace, found: Callable[[], object]) -> None:
        super().__init__()
        self.workspace, self.document, self.player = workspace, workspace.document, workspace.player
        self.text, self._take = label(), button("Do that", self._apply)
        self._found = found
        self._suggestions: dict[str, Suggestion | None] = {}  # by the job's channel
        self._run: Run | None = None  # the one that they are for
        self._offered: Settings | None = None
        self._start_loss: float | None = None
        layout = row(self.text, column(self._take, None))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self, tries: bool) -> None:
        """Unless it `tries`, it starts no trial. Each trial holds its own copy of the points."""
        frame = self.player.current_frame
        if not frame or self._run is not self.player.run:
            self._forget()
        text, self._offered = "", None
        if frame and self.diverges(frame):
            text = safe_rate_offer(frame.problem)
            self._offered = replace(self.document.settings, rate=None)
        elif frame and tries and "verdict" in self.document.view.shown:
            if suggestion := self._at_the_limit(frame) or self._shortcut():
                text, self._offered = self._sentence(suggestion), suggestion.settings
            elif needs_suggestion(frame) and self.workspace.jobs.busy("advice"):
                text = "Trying other settings…"
        self.text.setText(text)
        self._take.setAccessibleDescription(text)
        self._take.setVisible(self._offered is not None)

    def diverges(self, frame: Frame) -> bool:
        if not frame.problem.may_diverge:
            return False
        if self._start_loss is None:
            self._start_loss = self.player.run.frame(0).loss
        return frame.stopped == "overflow" or bool(divergence_note(frame, self._start_loss))

    def _at_the_limit(self, frame: Frame) -> Suggestion | None:
        if not needs_suggestion(frame):
            return None
        analysis = self.workspace.analysis
        separable = analysis.separable if analysis else None
        work = partial(
            find_suggestion, frame, _TRIAL_SECONDS, separable=separable, may_compile=True
        )
        return self._result_of("advice", work)

    def _shortcut(self) -> Suggestion | None:
        run, analysis = self.player.run, self.workspace.analysis
        if not (analysis and analysis.separable and may_have_shortcut(run)):
            return None
        # It waits for a pause, so that it never competes with a drag.
        work = partial(find_shortcut, run.problem, _SHORTCUT_SECONDS)
        shortcut = self._result_of("shortcut", work, PAUSE_MS)
        return shortcut if shortcut and SHORTCUT_GAIN * shortcut.epochs <= run.epochs else None

    def _result_of(
        self, channel: str, work: Callable[[Progress], Suggestion | None], delay_ms: int = 0
    ) -> Suggestion | None:
        """What the work found for this run. The first call starts its job."""

        def keep(suggestion: Suggestion | None) -> None:
            self._suggestions[channel] = suggestion
            self._found()

        if channel not in self._suggestions:
            self._suggestions[channel] = None
            self.workspace.jobs.start(channel, work, keep, delay_ms=delay_ms)
        return self._suggestions[channel]

    def _sentence(self, suggestion: Suggestion) -> str:
        run = self.player.run
        action, result = suggestion_action(run.problem, suggestion), suggestion_result(suggestion)
        if suggestion is self._suggestions.get("shortcut") and not suggestion.misclassified:
            result += f", not {'' if run.stopped == 'converged' else 'over '}{run.epochs:,}"
        return f"{action}: that {result}."

    def _forget(self) -> None:
        for channel in self._suggestions:
            self.workspace.jobs.cancel(channel)
        self._run, self._suggestions, self._start_loss = self.player.run, {}, None

    def _apply(self) -> None:
        document, settings, frame = self.document, self._offered, self.player.frame
        if not settings:
            return
        if keeps_the_run(document.settings, settings):
            document.change("more epochs", settings=settings, position=frame.position)
        else:
            document.restart("change of settings", settings=settings)
        if frame.stopped or not frame.problem.is_perceptron:
            self.player.to_end()
        else:
            _play(self.player)


class WaysOn(QWidget):
    """A button for each way on that works for these points. Its owner calls `follow`.

    After an edit the buttons stay, but greyed, until they have been tried on the new points.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.document, self.player = workspace, workspace.document, workspace.player
        self._title = label(role=MUTED)
        self._buttons = {way: button(way.title, partial(self._take, way)) for way in WAYS_ON}
        self._found: dict[WayOn, Settings] = {}
        self._tried: Run | None = None
        self._grid = QGridLayout()
        self.setLayout(column(self._title, self._grid))
        for way, widget in self._buttons.items():
            widget.setToolTip(way.help)
            widget.setParent(self)
            widget.hide()

    def follow(self, wanted: bool) -> None:
        """Show or hide it, and drop any search that is no longer of use."""
        run = self.player.run if wanted and self.player.current_frame else None
        if run is not self._tried:
            self._tried = run
            self.workspace.jobs.cancel("ways on")
            self._show({} if self.isHidden() else self._found, "Looking for ways on…", ready=False)
            if run:
                delay = PAUSE_MS if self.document.in_drag else 0
                work = partial(find_ways_on, run.problem)
                self.workspace.jobs.start("ways on", work, self._offer, delay_ms=delay)
        self.setVisible(wanted)

    def _offer(self, found: dict[WayOn, Settings]) -> None:
        self._show(found, "Ways to go on:" if found else "No way to go on was found.", ready=True)

    def _show(self, found: dict[WayOn, Settings], title: str, ready: bool) -> None:
        self._title.setText(title)
        self.setEnabled(ready)
        if list(found) != list(self._found):
            for way, widget in self._buttons.items():
                self._grid.removeWidget(widget)
                widget.setVisible(way in found)
            for place, way in enumerate(found):
                self._grid.addWidget(self._buttons[way], *divmod(place, _WAYS_IN_A_ROW))
        self._found = found

    def _take(self, way: WayOn) -> None:
        view = self.document.view
        shown = view.shown - {PROOF}
        problem = self.player.run.problem
        if way.in_3d and len(problem.input_names) == 2 and not problem.is_multiclass:
            shown |= {THREE_D}
        settings = self._found[way]
        self.document.restart(
            "change of algorithm", settings=settings, view=replace(view, shown=shown)
        )
        _play(self.player)


def _play(player: Player) -> None:
    player.pause()
    player.toggle()
