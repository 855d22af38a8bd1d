"""Opening and saving, with the questions that keep work from being lost."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from perceptron_gui.files.data_files import DataFiles, Role, files_with, roles_in
from perceptron_gui.files.disk import fingerprint, refuse_sources, same_file
from perceptron_gui.files.homework.conventions import conventions_for
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.files.saved_points import save_points
from perceptron_gui.files.sources import (
    OpenedLesson,
    OpenedTable,
    Source,
    open_source,
    refuse_lessons,
)
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.ui.dialogs.dialog import Button, message_box
from perceptron_gui.ui.state.recovery import Recovery, RecoveryFile
from perceptron_gui.ui.state.workspace import Workspace

_OF_THE_DATA = "init", "lift", "test_share", "multiclass"  # settings that other data may not suit
_MOST_RECENT = 8
_OPENABLE = (
    "Data and lessons (*.csv *.tsv *.txt *.dat *.data *.test *.arff *.xlsx *.xls *.ods "
    "*.npy *.npz *.mat *.libsvm *.svm *.svmlight *.json);;All files (*)"
)


class FileController(QObject):
    """Opens and saves the document's files, in jobs.

    Opening goes `load` (read it), `offer` (ask any questions), `adopt` (put it in the document).
    """

    adopted = Signal(object)  # an `OpenedLesson`

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._document, self._window = workspace, workspace.document, window
        self.recovery = Recovery(workspace)
        self.kept_settings: dict[str, object] = {}  # the settings that came along to the open table
        self.save_slide: Callable[[], None] | None = None  # set while the editor does the saving

    def new(self) -> None:
        self.offer(OpenedLesson(Lesson()))

    def choose_file(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self._window, "Open", str(self._folder()), _OPENABLE
        )
        if len(names) > 1:
            self.load_several([Path(name) for name in names])
        elif names:
            self.load(Source(Path(names[0])))

    def load(self, source: Source) -> None:
        title = f"Reading {source.name}" if source.path else "Opening"
        work = partial(open_source, self._with_own_changes(source))
        self._workspace.start_task("load", title, work, self.offer)

    def load_several(self, paths: Sequence[Path]) -> None:
        """Ask what each data file holds, and open them together."""
        from perceptron_gui.files.file_roles import guess_roles
        from perceptron_gui.ui.dialogs.file_roles import FileRolesDialog

        def source_of(files: DataFiles) -> Source:
            return self._with_own_changes(Source.of_files(files))

        def ask(roles: dict[Path, Role]) -> None:
            jobs = self._workspace.jobs
            FileRolesDialog(jobs, roles, source_of, self.offer, self._window).open()

        refuse_lessons(paths)
        work = partial(guess_roles, sorted(paths))
        self._workspace.start_task("load", f"Reading {len(paths)} files", work, ask)

    def load_text(self, text: str) -> None:
        if not text.strip():
            raise InputError("There is no table to paste. Copy some cells in a spreadsheet first.")
        self.load(Source(settings=self._own_changes(), text=text))

    def choose_columns(self) -> None:
        if table := self._document.table:
            kept = {**self._own_changes(), **table.conventions_in(self._document.settings)}
            settings = replace(Settings(**kept), multiclass=self._document.settings.multiclass)
            self.offer(replace(table, doubt=None, settings=settings))

    def offer(self, result: OpenedLesson | OpenedTable) -> None:
        """Take what was read, once its columns are clear and the current work is safe."""
        if isinstance(result, OpenedTable):
            from perceptron_gui.ui.dialogs.columns import ColumnsDialog

            ColumnsDialog(self._workspace, result, self.offer, self._window).open()
        else:
            self.when_safe(lambda: self.adopt(result))

    def adopt(self, opened: OpenedLesson, unsaved: bool = False) -> None:
        pasted = opened.table is not None and opened.table.path is None
        takes_settings = opened.table is not None and opened.table.conventions is None
        self.kept_settings = self._own_changes() if takes_settings else {}
        self._document.open(opened, unsaved or pasted)
        if opened.table and opened.table.source.files:
            remember(opened.table.source.files)
        elif path := self._document.path or self._document.imported:
            remember(path)
        self.adopted.emit(opened)

    def when_safe(self, proceed: Callable[[], object]) -> None:
        """Call `proceed` once any unsaved work is saved or given up.

        A presentation asks no question, and keeps the work in a recovery file.
        """

        def answered(answer: int) -> None:
            if answer == Button.Save:
                self.save(proceed)
            elif answer == Button.Discard:
                proceed()

        if self.save_slide:
            with suppress(InputError):  # the work is then unsaved, and so is asked about
                self.save_slide()
        if self._document.unsaved and not self.try_setting_aside():
            box = message_box(self._window, "Save your changes first?")
            box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
            box.finished.connect(answered)
            box.open()
        else:
            proceed()

    def try_setting_aside(self) -> RecoveryFile | None:
        """In a presentation, keep the unsaved work in a recovery file, if one can be written."""
        if self._workspace.presenting:
            with suppress(InputError):
                return self.recovery.set_aside()
        return None

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.save_slide:
            try:
                self.save_slide()
            except InputError as error:  # the work needs some other place
                self._workspace.message.emit(str(error))
                self.save_as(then)
                return
            self._workspace.message.emit("Saved. Slides save themselves as you edit.")
            if then:
                then()
        elif self._document.path:
            self._write(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None, hint: str = "") -> None:
        if not hint and self._document.origin.narrowed_from:
            hint = " narrowed"
        start = self._suggestion(f"{hint}.json")
        if path := ask_to_write(self._window, "Save lesson", "Lessons", ".json", start):
            self._write(path, then)

    def save_points(self) -> None:
        dataset = self._document.dataset
        if not len(dataset):
            raise InputError("There are no points to save.")
        if path := self.ask_where("Save points", "CSV tables", ".csv", " points"):
            self._workspace.start_task(
                f"save {path}",
                f"Saving {path.name}",
                partial(save_points, dataset, path),
                lambda note: self._workspace.message.emit(note or f"Saved {path.name}."),
                must_finish=True,
            )

    def ask_where(
        self, title: str, kind: str, suffix: str, hint: str = "", start: Path | None = None
    ) -> Path | None:
        """Ask for a file to export to. The opened files and the lesson's own raise `InputError`."""
        document = self._document
        start = start or self._suggestion(hint + suffix)
        path = ask_to_write(self._window, title, kind, suffix, start)
        if path:
            refuse_sources(path, *self._imported(), document.origin.lesson_path, document.path)
        return path

    def _imported(self) -> Sequence[Path | None]:
        """The opened files, which nothing may overwrite."""
        table = self._document.table
        return table.source.paths if table else [self._document.imported]

    def _with_own_changes(self, source: Source) -> Source:
        # An exercise must play as its key says, whatever was set before.
        if source.path and source.is_table and conventions_for(source.path) is None:
            return replace(source, settings={**self._own_changes(), **source.settings})
        return source

    def _own_changes(self) -> dict[str, Any]:
        """The settings to keep for other data. Those of a lesson or an exercise stay with it."""
        document, table = self._document, self._document.table
        if not table and (document.path or document.lesson.title):
            return {}
        left_behind = set(_OF_THE_DATA)
        if table:
            left_behind.update(table.conventions_in(document.settings))
        changes = differences(Settings(), document.settings)
        return {name: value for name, value in changes.items() if name not in left_behind}

    def _suggestion(self, ending: str) -> Path:
        origin = self._document.path or self._document.imported
        return self._folder() / f"{origin.stem if origin else 'perceptron'}{ending}"

    def _write(self, path: Path, then: Callable[[], object] | None, check: bool = True) -> None:
        """Save the lesson. With `check`, ask before replacing what someone else saved there."""
        document, tell = self._document, self._workspace.message.emit
        refuse_sources(path, *self._imported())
        lesson, opening, known = document.snapshot(), document.open_count, document.fingerprints
        check = check and document.path is not None and same_file(path, document.path)

        def write(progress: Progress) -> bool:
            if check and (found := fingerprint(path)) and found not in known:
                return False
            write_lesson(lesson, path, progress)
            known.add(fingerprint(path))  # here, as a second save may overtake this one's `done`
            return True

        def done(written: bool) -> None:
            still_open = opening == document.open_count
            if written:
                remember(path)
                tell(f"Saved {path.name}.")
                if still_open:
                    document.saved(lesson, path)
                if still_open and then:
                    self.when_safe(then)
            elif still_open:
                self._ask_about_other_version(path, then)
            else:
                tell(f"{path.name} has changed on disk, so it wasn’t saved.")

        # A channel for each file, so that saving one never cancels saving another.
        title = f"Saving {path.name}"
        self._workspace.start_task(f"save {path}", title, write, done, must_finish=True)

    def _ask_about_other_version(self, path: Path, then: Callable[[], object] | None) -> None:
        text = (
            f"{path.name} has changed on disk, perhaps in another window.\n"
            "Save under a new name to keep both versions."
        )
        box = message_box(self._window, text)
        box.setStandardButtons(Button.Save | Button.Yes | Button.Cancel)
        box.button(Button.Save).setText("&Keep both…")
        box.button(Button.Yes).setText("&Replace it")
        box.setDefaultButton(Button.Save)

        def answered(answer: int) -> None:
            if answer == Button.Save:
                self.save_as(then, hint=" copy")
            elif answer == Button.Yes:
                self._write(path, then, check=False)

        box.finished.connect(answered)
        box.open()

    def _folder(self) -> Path:
        recent = self._document.path or next((each.path for each in recent_sources()), None)
        return recent.parent if recent else Path.cwd()


def recent_sources() -> list[Source]:
    sources = []
    for line in _recent_lines():
        if line.startswith("{"):
            with suppress(ValueError):
                files = files_with({Path(name): role for name, role in json.loads(line).items()})
                sources.append(Source(files.train[0], files=files))
        else:
            sources.append(Source(Path(line)))
    return sources


def remember(opened: Path | DataFiles) -> None:
    """Put it first in Open recent. Several files share a line of JSON, with the role of each."""
    if isinstance(opened, Path):
        line = str(opened.absolute())
    else:
        line = json.dumps({str(path.absolute()): role for path, role in roles_in(opened).items()})
    lines = list(dict.fromkeys([line, *_recent_lines()]))
    _preferences().setValue("recent", "\n".join(lines[:_MOST_RECENT]))


def _recent_lines() -> list[str]:
    return str(_preferences().value("recent", "")).splitlines()


def ask_to_write(window: QWidget, title: str, kind: str, suffix: str, start: Path) -> Path | None:
    """Ask for a file to write, and add `suffix` if it is missing. Replacing needs a yes."""
    name, _ = QFileDialog.getSaveFileName(window, title, str(start), f"{kind} (*{suffix})")
    if not name:
        return None
    if name.lower().endswith(suffix):
        return Path(name)
    path = Path(name + suffix)
    if path.exists():  # the dialog asked about another name
        box = message_box(window, f"Replace {path.name}?")
        box.setStandardButtons(Button.Yes | Button.No)
        return path if box.exec() == Button.Yes else None
    return path


def _preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "perceptron-gui", "app")
