"""A dialog's slow work, with its progress and any refusal shown in the dialog itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.state.jobs import Jobs, Result, or_refusal
from perceptron_gui.ui.theme import BAD
from perceptron_gui.ui.widgets import ProgressBar, column, label, named, say

_CHANNEL = "homework"


class Errand(QWidget):
    """Closing the dialog cancels the work."""

    busy_changed = Signal(bool)

    def __init__(self, jobs: Jobs, dialog: QDialog) -> None:
        super().__init__()
        self._jobs, self._dialog = jobs, dialog
        self._refusal = named(label(role=BAD), "Refusal")
        self._bar = ProgressBar()
        self.setLayout(column(self._refusal, self._bar))
        self._bar.hide()
        self.refuse("")
        jobs.ended.connect(self._follow_jobs)
        dialog.finished.connect(self.cancel)

    def start(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        def deliver(outcome: Result | InputError) -> None:
            if isinstance(outcome, InputError):
                self.refuse(str(outcome))
            else:
                done(outcome)

        self.refuse("")
        self._bar.setValue(0)
        self._jobs.start(_CHANNEL, or_refusal(work), deliver, self._show_progress)
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._jobs.cancel(_CHANNEL)

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.refuse(str(error))

    def refuse(self, why: str) -> None:
        say(self._refusal, why)
        self._refusal.setAccessibleDescription(why)
        if why and (layout := self._dialog.layout()):  # Qt leaves no room for wrapped text
            width, height = self._dialog.width(), self._dialog.height()
            self._dialog.resize(width, max(height, layout.totalHeightForWidth(width)))

    def _show_progress(self, share: float) -> None:
        self._bar.show_share(share)
        self._bar.show()

    def _follow_jobs(self, channel: str) -> None:
        if channel == _CHANNEL and not self._jobs.busy(_CHANNEL):
            self._bar.hide()
            self.busy_changed.emit(False)
