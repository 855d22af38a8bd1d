"""What the dialogs share: their buttons, message boxes, slow work and fields for paths."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QLineEdit,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.state.jobs import Jobs, Result, returning_input_errors
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import BAD
from perceptron_gui.ui.widgets import (
    ProgressBar,
    button,
    column,
    label,
    named,
    row,
    set_text_or_hide,
)
from perceptron_gui.wording.numbers import counted, shortened

Button = QMessageBox.StandardButton
_CHANNEL = "homework"


def message_box(parent: QWidget, text: str) -> QMessageBox:
    """A message box that shows its text as plain text, and is deleted when it closes."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "perceptron-gui", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask_to_replace(parent: QWidget, paths: list[Path], proceed: Callable[[], object]) -> None:
    """Call `proceed` if the user agrees to lose these files of one folder, or if there are none."""
    if not paths:
        proceed()
        return
    names = ", ".join(shortened([path.name for path in paths], 4))
    text = f"{paths[0].parent} holds {names} already.\nReplace {counted(len(paths), 'file')}?"
    box = message_box(parent, text)
    box.setStandardButtons(Button.Yes | Button.Cancel)
    box.button(Button.Yes).setText("&Replace")
    box.setDefaultButton(Button.Cancel)
    box.button(Button.Yes).clicked.connect(lambda: proceed())
    box.open()


class Dialog(QDialog):
    """A dialog with Cancel and an `ok` button named `verb`. A subclass calls `lay_out`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        cancel = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        cancel.setAutoDefault(False)
        cancel.setIcon(QIcon())  # it got a stock icon before the style sheet reached it
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: QWidget | QLayout | None, letters: int = 0) -> QVBoxLayout:
        """Put the items above the buttons, in a width of at least so many letters."""
        layout = column(*items, self.buttons, margin=16)
        layout.setSpacing(GAP)
        self.setLayout(layout)
        if letters:
            self.setMinimumWidth(letters * self.fontMetrics().horizontalAdvance("x"))
        return layout

    def showEvent(self, event: QShowEvent) -> None:
        self.ok.setDefault(True)  # it takes only once the button is laid out in the dialog
        super().showEvent(event)


class DialogTask(QWidget):
    """Runs a dialog's slow work in a job, and shows its progress and any `InputError`.

    It is a widget, for the dialog to lay out. Closing the dialog cancels the work.
    """

    busy_changed = Signal(bool)

    def __init__(self, jobs: Jobs, dialog: QDialog) -> None:
        super().__init__()
        self._jobs, self._dialog = jobs, dialog
        self._error = named(label(role=BAD), "Refusal")
        self._bar = ProgressBar()
        self.setLayout(column(self._error, self._bar))
        self._bar.hide()
        self.show_error("")
        jobs.ended.connect(self._follow_jobs)
        dialog.finished.connect(self.cancel)

    def start(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        def deliver(outcome: Result | InputError) -> None:
            if isinstance(outcome, InputError):
                self.show_error(str(outcome))
            else:
                done(outcome)

        self.show_error("")
        self._bar.setValue(0)
        self._jobs.start(_CHANNEL, returning_input_errors(work), deliver, self._show_progress)
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._jobs.cancel(_CHANNEL)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show any `InputError` from the block in the dialog, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.show_error(str(error))

    def show_error(self, why: str) -> None:
        set_text_or_hide(self._error, why)
        self._error.setAccessibleDescription(why)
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


class PathField(QWidget):
    """A field for a path, with a Choose button.

    `ask` opens a file dialog at a given place, and returns the choice or an empty string.
    """

    def __init__(self, name: str, ask: Callable[[str], str], start: Path | None = None) -> None:
        super().__init__()
        self._name, self._ask = name, ask
        self.line = named(QLineEdit(str(start or "")), name)
        choose = named(button("Choose…", self._choose), f"Choose the {name.lower()}")
        choose.setAutoDefault(False)
        self.setLayout(row(self.line, choose))
        self.setFocusProxy(self.line)
        self.setFocusPolicy(self.line.focusPolicy())  # or its label's Alt key does nothing

    def path(self) -> Path:
        """The typed path. A relative one starts at the home folder."""
        typed = self.line.text().strip().strip('"')  # Windows copies a path with its quotes
        if not typed:
            raise InputError(f"Choose the {self._name.lower()} first.")
        return Path.home() / os.path.expanduser(typed)

    def _choose(self) -> None:
        if chosen := self._ask(self.line.text()):
            self.line.setText(str(Path(chosen)))
