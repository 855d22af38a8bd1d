"""Asks what to export, and at what size."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from perceptron_gui.ui.export import SIDES, Request, export_file
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import DARK, MUTED
from perceptron_gui.ui.widgets import Dialog, combo, label, named, row

_STILL = "It shows the moment that is on screen."
_FILM = "It shows the whole run, at the step unit and speed chosen in the window."
# By the file's ending, and whether it has a page or a row for each update.
_KINDS = {
    (".png", False): ("Picture (PNG)", _STILL),
    (".svg", False): ("Vector picture (SVG)", _STILL),
    (".pdf", False): ("Vector picture (PDF)", _STILL),
    (".pdf", True): ("A page for each update (PDF)", "The first page shows the start."),
    (".gif", False): ("Film (GIF)", _FILM),
    (".mp4", False): ("Film (MP4)", _FILM),
    (".csv", True): ("Table of updates (CSV)", "Edit › Copy the updates as LaTeX has the same."),
}


class ExportDialog(Dialog):
    def __init__(self, space: Workspace, filing: Filing, parent: QWidget) -> None:
        super().__init__(parent, "Export", "Export…")
        self._space, self._filing = space, filing
        titles = {kind: title for kind, (title, _) in _KINDS.items()}
        self.kind = combo("What to export", titles, lambda _: self._describe())
        self._about = label(role=MUTED)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._sides = [
            named(QSpinBox(minimum=SIDES[0], maximum=SIDES[1], value=value, suffix=" px"), name)
            for name, value in zip(("Width", "Height"), Request.size, strict=True)
        ]
        form = QFormLayout(self)
        form.addRow("&What", self.kind)
        form.addRow("Size", row(self._sides[0], label("×", wrap=False), self._sides[1], None))
        form.addRow(self._about)
        form.addRow(self.buttons)
        self.setMinimumWidth(420)
        self._describe()

    def accept(self) -> None:
        (ending, steps), space = self.kind.value, self._space
        size = self._sides[0].value(), self._sides[1].value()
        path = self._filing.ask_where("Export", self.kind.currentText(), ending, " updates" * steps)
        if not path:
            return
        request = Request(
            path, size, "dark" if space.theme is DARK else "light", steps, at_end=False
        )
        work = partial(export_file, space.document.snapshot(), space.player.run, request)

        def done(note: str) -> None:
            space.remarked.emit(f"Exported {path.name}. {note}".strip())

        space.start_task(f"export {path}", f"Exporting {path.name}", work, done)
        super().accept()

    def _describe(self) -> None:
        self._about.setText(_KINDS[self.kind.value][1])
        for side in self._sides:
            side.setEnabled(self.kind.value[0] != ".csv")
