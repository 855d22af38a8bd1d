"""Asks what to export, and at what size."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from perceptron_gui.ui.export import LARGEST_SIDE, SMALLEST_SIDE, Request, export_file
from perceptron_gui.ui.export.contract import Format, Holds, ThemeName
from perceptron_gui.ui.export.formats import FORMATS
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import DARK, MUTED
from perceptron_gui.ui.widgets import Dialog, combo, label, named, row

_ABOUT: dict[Holds, str] = {
    "moment": "It holds the moment that is on screen.",
    "film": "It shows the whole run, at the step unit and speed chosen in the window.",
    "updates": "It goes through the whole run, one update at a time.",
    "points": "It holds the points and their classes, and nothing of the run.",
}


class ExportDialog(Dialog):
    def __init__(self, workspace: Workspace, filing: Filing, parent: QWidget) -> None:
        super().__init__(parent, "Export", "Export…")
        self._workspace, self._filing = workspace, filing
        titles = {format: format.title for format in FORMATS}
        self._formats = combo("What to export", titles, self._describe)
        self._formats.setMaxVisibleItems(len(FORMATS))
        self._about = label(role=MUTED)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._width = _side("Width", Request.size[0])
        self._height = _side("Height", Request.size[1])
        form = QFormLayout(self)
        form.addRow("&What", self._formats)
        form.addRow("Size", row(self._width, label("×", wrap=False), self._height, None))
        form.addRow(self._about)
        form.addRow(self.buttons)
        self.setMinimumWidth(420)
        self._describe(FORMATS[0])

    def accept(self) -> None:
        workspace = self._workspace
        format: Format = self._formats.value
        hint = f" {format.holds}" if format.holds in ("updates", "points") else ""
        path = self._filing.ask_where("Export", format.title, format.ending, hint)
        if not path:
            return
        size = self._width.value(), self._height.value()
        theme: ThemeName = "dark" if workspace.theme is DARK else "light"
        request = Request(path, size, theme, steps=format.holds == "updates", at_end=False)
        work = partial(export_file, workspace.document.snapshot(), workspace.player.run, request)

        def done(note: str) -> None:
            workspace.remarked.emit(f"Exported {path.name}. {note}".strip())

        workspace.start_task(f"export {path}", f"Exporting {path.name}", work, done)
        super().accept()

    def _describe(self, format: Format) -> None:
        self._about.setText(_ABOUT[format.holds])
        self._width.setEnabled(format.drawn)
        self._height.setEnabled(format.drawn)


def _side(name: str, pixels: int) -> QSpinBox:
    box = QSpinBox(minimum=SMALLEST_SIDE, maximum=LARGEST_SIDE, value=pixels, suffix=" px")
    return named(box, name)
