"""The dialog that asks what each of several data files holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from perceptron_gui.files.data_files import DataFiles, Role, files_with
from perceptron_gui.files.joined_files import class_names
from perceptron_gui.files.sources import OpenedLesson, OpenedTable, Source, open_source
from perceptron_gui.files.tables.names import short_list
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.dialogs.dialog import Dialog, DialogTask
from perceptron_gui.ui.state.jobs import Jobs
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import combo, elided, label, scrolling, widget_of

_TITLES: dict[Role, str] = {
    "train": "Training points",
    "labels": "Training labels",
    "test": "Test points",
    "test_labels": "Test labels",
}
_ROWS_SHOWN = 8  # more files scroll


class FileRolesDialog(Dialog):
    """Asks for each file's role, reads the files, and passes the result to `chosen`.

    It stays open after a refusal, so that the user can try other roles.
    """

    def __init__(
        self,
        jobs: Jobs,
        roles: dict[Path, Role],
        source_of: Callable[[DataFiles], Source],
        chosen: Callable[[OpenedLesson | OpenedTable], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent, "What is in each file?", "Open")
        self._source_of, self._chosen = source_of, chosen
        self.outcome, self._task = label(), DialogTask(jobs, self)
        self._pickers = {}
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        has_twins = len({path.name for path in roles}) < len(roles)
        for path, role in sorted(roles.items(), key=lambda each: list(_TITLES).index(each[1])):
            name = str(Path(path.parent.name, path.name)) if has_twins else path.name
            picker = self._pickers[path] = combo(name, _TITLES, lambda _: self._describe())
            picker.choose(role)
            picker.setMinimumContentsLength(max(map(len, _TITLES.values())))
            form.addRow(label(elided(name, 40), wrap=False), picker)
        rows = widget_of(form)
        if len(roles) > _ROWS_SHOWN:
            rows = scrolling("Files", rows)
        self.lay_out(rows, self.outcome, self._task, None, letters=56)
        self._describe()

    def accept(self) -> None:
        with self._task.showing_errors():
            self._task.start(partial(open_source, self._source_of(self._files())), self._finish)

    def _finish(self, result: OpenedLesson | OpenedTable) -> None:
        super().accept()
        self._chosen(result)

    def _files(self) -> DataFiles:
        return files_with({path: picker.value for path, picker in self._pickers.items()})

    def _describe(self) -> None:
        self._task.cancel()
        self._task.show_error("")
        try:
            text, is_possible = _where_the_classes_are(self._files()), True
        except InputError as error:
            text, is_possible = str(error), False
        self.outcome.setText(text)
        self.outcome.setForegroundRole(MUTED if is_possible else BAD)
        self.ok.setEnabled(is_possible)


def _where_the_classes_are(files: DataFiles) -> str:
    if files.labels:
        return f"The classes come from {files.labels.name}."
    if len(files.train) > 1:
        return f"Each training file is one class: {short_list(class_names(files.train), 10)}."
    return f"The classes come from a column of {files.train[0].name}."
