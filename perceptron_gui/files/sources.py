"""A data file, lesson or example, with the user's options, as a lesson."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from perceptron_gui.files.conventions import CONVENTIONS, Conventions, conventions_for
from perceptron_gui.files.examples import example
from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.lesson_options import overridden
from perceptron_gui.files.overwriting import fingerprint
from perceptron_gui.files.tables import (
    Choice,
    DataOptions,
    Doubt,
    Table,
    guess,
    parse_table,
    read_table,
    take,
)
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.learning.settings.checks import check_every_class_trains, check_fit
from perceptron_gui.wording.settings import settings_list


@dataclass(frozen=True)
class Source:
    """What to open. `settings` overrides those of a lesson or an example. `text` was pasted."""

    path: Path | None = None
    example: str | None = None
    data: DataOptions = field(default_factory=DataOptions)
    settings: dict[str, Any] = field(default_factory=dict)
    text: str | None = None

    @property
    def is_table(self) -> bool:
        return self.path is not None and self.path.suffix.lower() != ".json"


@dataclass(frozen=True)
class Opened:
    """A lesson and its origin: `table` for a data file, `lesson_path` for a lesson file.

    A lesson file that options have cut down is `narrowed_from`, and no `lesson_path` to save to.
    `fingerprints` are those of the lesson file's contents that this work already holds.
    """

    lesson: Lesson
    lesson_path: Path | None = None
    table: "OpenTable | None" = None
    skipped_rows: int = 0
    summary: str = ""
    remarks: str = ""  # the end of `summary`: what was left out, and what to check
    narrowed_from: Path | None = None
    fingerprints: frozenset[str | None] = frozenset()


@dataclass(frozen=True)
class OpenTable:
    """A table and the columns to take. With a `doubt`, the user must confirm them first.

    `conventions` are those of the homework set that the file is in, if it is in one.
    """

    table: Table
    source: Source
    choice: Choice
    doubt: Doubt | None
    settings: Settings
    conventions: Conventions | None = None

    @property
    def path(self) -> Path | None:
        return self.source.path

    def opened(self) -> Opened:
        taken = take(self.table, self.choice)
        check_every_class_trains(taken.dataset, self.settings)
        try:
            check_fit(taken.dataset, self.settings)
        except InputError as error:
            if not self.conventions_in(self.settings):
                raise
            raise InputError(
                f"{error} The file takes its settings from the {CONVENTIONS} beside it. "
                "If it is no exercise, move it to another folder."
            ) from None
        title = self.path.name if self.path else "Pasted table"
        view = View(bias=self.conventions.notation) if self.conventions else View()
        lesson = Lesson(taken.dataset, self.settings, view=view, title=title)
        notes = self._notes(taken.dataset)
        summary = " ".join([taken.summary, *notes])
        remarks = " ".join([taken.left_out, *notes]).strip()
        return Opened(
            lesson, table=self, skipped_rows=taken.skipped_rows, summary=summary, remarks=remarks
        )

    def conventions_in(self, settings: Settings) -> dict[str, Any]:
        """The set's settings that these still follow."""
        if not self.conventions:
            return {}
        as_set = Settings(**self.conventions.settings)
        followed = set(self.conventions.settings) - set(differences(as_set, settings))
        return {name: getattr(as_set, name) for name in SPECS if name in followed}

    def reread(self, transpose: bool, encoding: str | None, progress: Progress) -> "OpenTable":
        """The same file or text read another way, with a fresh guess at its columns."""
        options = DataOptions(transpose=transpose, encoding=encoding)
        table = _open_table(replace(self.source, data=options), progress)
        return replace(table, settings=self.settings)

    def _notes(self, dataset: Dataset) -> list[str]:
        notes = []
        if in_force := self.conventions_in(self.settings):
            notes.append(f"As this exercise was set ({CONVENTIONS}): {settings_list(in_force)}.")
        if not self.table.encoding.is_unicode:
            name = self.table.encoding.name
            notes.append(f"Read as {name}: if letters look wrong, set Encoding (--encoding).")
        if len(dataset) > 1 and not self.settings.no_bias:
            for name, values in zip(dataset.feature_names, dataset.points.T, strict=True):
                if values[0] == 1 and (values == 1).all():
                    notes.append(
                        f"{shortened(name)} is 1 on every row, so it is a second bias "
                        "unless you choose No bias (--no-bias)."
                    )
                    break
        return notes


def open_source(source: Source, progress: Progress = ignore_progress) -> Opened | OpenTable:
    """The lesson, or a table whose columns are in doubt."""
    if source.is_table or source.text is not None:
        table = _open_table(source, progress)
        return table if table.doubt else table.opened()
    if source.data.transpose or source.data.encoding:
        raise InputError("--transpose and --encoding are for data files, not lessons or examples.")
    path = source.path
    if path:
        whole = open_lesson(path)
    else:
        whole = Opened(example(source.example) if source.example else Lesson())
    lesson = whole.lesson
    changed = overridden(lesson, source.data, source.settings)
    if changed.dataset is not lesson.dataset:
        return Opened(changed, narrowed_from=path)
    return replace(whole, lesson=changed)


def open_without_asking(source: Source, progress: Progress = ignore_progress) -> Opened:
    """A table in doubt is refused, with the options that would settle it."""
    opened = open_source(source, progress)
    if isinstance(opened, OpenTable):
        raise InputError(str(opened.doubt))
    return opened


def open_lesson(path: Path) -> Opened:
    seen = fingerprint(path)  # first, so that any later change is noticed
    return Opened(read_lesson(path), path, fingerprints=frozenset({seen}))


def _open_table(source: Source, progress: Progress) -> OpenTable:
    conventions = conventions_for(source.path) if source.path else None
    settings = Settings(**(conventions.settings if conventions else {}) | source.settings)
    options = replace(source.data, all_classes=settings.multiclass != "none")
    if source.path:
        table = read_table(source.path, progress, options.transpose, options.encoding)
    else:
        table = parse_table(source.text or "", progress, options.transpose)
    best = guess(table, options)
    return OpenTable(table, source, best.choice, best.doubt, settings, conventions)
