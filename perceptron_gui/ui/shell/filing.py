"""Opening and saving, with the questions that keep work from being lost."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import write_lesson
from perceptron_gui.files.sources import Opened, OpenTable, Source, open_source, open_table
from perceptron_gui.files.tables import parse_table, write_points
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.ui.state.recovery import Copy, Recovery
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import message_box

Button = QMessageBox.StandardButton
_MOST_RECENT = 8
_TIED_TO_DATA = ("init", "lift", "test_share")
_OPENABLE = "Data and lessons (*.csv *.tsv *.txt *.dat *.data *.xlsx *.json);;All files (*)"


def recent_files() -> list[Path]:
    return [Path(line) for line in str(_preferences().value("recent", "")).splitlines()]


def _preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "perceptron-gui", "app")


class Filing(QObject):
    adopted = Signal(object)  # an `Opened`

    def __init__(self, space: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._space, self._document, self._window = space, space.document, window
        self.recovery = Recovery(space)

    def new(self) -> None:
        self.offer(Opened(Lesson()))

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _OPENABLE)
        if name:
            self.load(Source(Path(name)))

    def load(self, source: Source) -> None:
        if source.is_table:
            source = replace(source, settings={**self.own_settings(), **source.settings})
        title = f"Reading {source.path.name}" if source.path else "Opening"
        self._space.start_task("load", title, lambda p: open_source(source, p), self.offer)

    def load_text(self, text: str) -> None:
        if not text.strip():
            raise InputError("There is no table to paste. Copy some cells in a spreadsheet first.")
        source = Source(settings=self.own_settings())
        self._space.start_task(
            "load", "Reading", lambda p: open_table(parse_table(text, p), source), self.offer
        )

    def own_settings(self) -> dict[str, Any]:
        """What the user has set, to keep for other data. A lesson's settings stay with it."""
        document = self._document
        if not document.table and (document.path or document.lesson.title):
            return {}
        return {
            name: getattr(document.settings, name) for name in SPECS if name not in _TIED_TO_DATA
        }

    def choose_columns(self) -> None:
        if table := self._document.table:
            kept = Settings(**self.own_settings())
            self.offer(replace(table, doubt=None, settings=kept))

    def offer(self, result: Opened | OpenTable) -> None:
        """Take what was read, once its columns are clear and the current work is safe."""
        if isinstance(result, OpenTable):
            from perceptron_gui.ui.shell.columns_dialog import ColumnsDialog

            ColumnsDialog(self._space, result, self.offer, self._window).open()
        else:
            self.when_safe(lambda: self.adopt(result))

    def adopt(self, opened: Opened, unsaved: bool = False) -> None:
        pasted = opened.table is not None and opened.table.path is None
        self._document.open(opened, unsaved or pasted)
        if path := opened.lesson_path or (opened.table and opened.table.path):
            self._remember(path)
        self.adopted.emit(opened)

    def when_safe(self, proceed: Callable[[], object]) -> None:
        """Go on once unsaved work is saved or given up. A presentation sets it aside unasked."""
        if self._document.unsaved and not self.try_setting_aside():
            box = message_box(self._window, "Save your changes first?", QMessageBox.Icon.Question)
            box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
            answers = {Button.Save: lambda: self.save(proceed), Button.Discard: proceed}
            box.finished.connect(lambda answer: answers.get(Button(answer), lambda: None)())
            box.open()
        else:
            proceed()

    def try_setting_aside(self) -> Copy | None:
        """Only in a presentation. If no copy can be written, asking beats losing the work."""
        with suppress(InputError):
            return self.recovery.set_aside() if self._space.presenting else None
        return None

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._document.path:
            self._write(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        if path := self.ask_where("Save lesson", "Lessons", ".json"):
            self._write(path, then)

    def save_points(self) -> None:
        dataset = self._document.dataset
        if not len(dataset):
            raise InputError("There are no points to save.")
        if path := self.ask_where("Save points", "CSV tables", ".csv", " points"):
            self._space.start_task(
                f"save {path}",
                f"Saving {path.name}",
                lambda progress: write_points(dataset, path, progress),
                lambda _: self._space.remarked.emit(f"Saved {path.name}."),
                must_finish=True,
            )

    def ask_where(self, title: str, kind: str, suffix: str, hint: str = "") -> Path | None:
        """A file to write, with the right ending. The user has agreed to replace any there."""
        table = self._document.table
        origin = self._document.path or (table and table.path)
        start = self._folder() / f"{origin.stem if origin else 'perceptron'}{hint}{suffix}"
        name, _ = QFileDialog.getSaveFileName(
            self._window, title, str(start), f"{kind} (*{suffix})"
        )
        if not name or name.lower().endswith(suffix):
            return Path(name) if name else None
        path = Path(name + suffix)
        if path.exists():  # the dialog asked about another name
            box = message_box(self._window, f"Replace {path.name}?", QMessageBox.Icon.Question)
            box.setStandardButtons(Button.Yes | Button.No)
            return path if box.exec() == Button.Yes else None
        return path

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        lesson, opening = self._document.snapshot(), self._document.openings

        def saved(_: object) -> None:
            self._remember(path)
            self._space.remarked.emit(f"Saved {path.name}.")
            if opening == self._document.openings:
                self._document.saved(lesson, path)
                if then:
                    self.when_safe(then)

        # A channel for each file, so that saving one never cancels saving another.
        work = partial(write_lesson, lesson, path)
        self._space.start_task(f"save {path}", f"Saving {path.name}", work, saved, must_finish=True)

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *recent_files()])
        _preferences().setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))

    def _folder(self) -> Path:
        recent = self._document.path or next(iter(recent_files()), None)
        return recent.parent if recent else Path.cwd()
