"""Tells screen readers of each step, the verdict and passing messages."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.description import as_sentences, step_parts
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.wording.outcomes import ending
from perceptron_gui.wording.verdicts import headline

_REST_MS = 250  # of steps or edits that come quicker, only the last is announced
_PLAYING_MS = 5000  # about the time that it takes to say the count


class Announcer(QObject):
    """Says what has changed once the run is at rest, and the count now and then during play."""

    def __init__(self, workspace: Workspace, widget: QWidget) -> None:
        super().__init__(widget)
        self._workspace, self._player, self._widget = workspace, workspace.player, widget
        self._step = self._verdict = ""  # as last announced
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._say_changes)
        for signal in (
            self._player.moved,
            self._player.paused,
            workspace.background.computed,
            workspace.document.view_changed,
        ):
            signal.connect(self._schedule)
        workspace.message.connect(self.say)

    def say(self, text: str) -> None:
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._widget, text))

    @property
    def _is_moving(self) -> bool:
        return (self._player.playing or self._player.waiting) and not self._player.frame.stopped

    def _schedule(self) -> None:
        if not self._is_moving:
            self._timer.start(_REST_MS)
        elif not self._timer.isActive():
            self._timer.start(_PLAYING_MS)

    def _say_changes(self) -> None:
        scene, analysis = self._workspace.scene(), self._workspace.verdict
        step = ""
        if scene.frame.position or scene.question or self._step:
            parts = step_parts(scene, not self._is_moving) if scene.run.rows else []
            step = as_sentences([*parts, ending(scene.frame)])
        verdict = headline(analysis) if analysis else ""
        news = [new for new, old in ((step, self._step), (verdict, self._verdict)) if new != old]
        self._step, self._verdict = step, verdict
        self.say(as_sentences(news))
