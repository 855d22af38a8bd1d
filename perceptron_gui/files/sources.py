"""A data file, lesson or example, with the user's options, as a lesson."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_gui.files.disk import fingerprint
from perceptron_gui.files.homework.sets import CONVENTIONS, Conventions, conventions_for
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.tables import (
    ColumnChoice,
    DataOptions,
    Doubt,
    Table,
    extract_points,
    find_columns,
    guess_columns,
    parse_table,
    read_table,
)
from perceptron_gui.files.tables.names import find_class, shortened
from perceptron_gui.learning.data.dataset import Dataset, Mask, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.geometry.target import takes_target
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
class OpenedLesson:
    """A lesson and its origin: `table` for a data file, `lesson_path` for a lesson file.

    A lesson file that options have cut down is `narrowed_from`, and no `lesson_path` to save to.
    `fingerprints` are those of the lesson file's contents that this work already holds.
    """

    lesson: Lesson
    lesson_path: Path | None = None
    table: "OpenedTable | None" = None
    skipped_rows: int = 0
    summary: str = ""
    remarks: str = ""  # the end of `summary`: what was left out, and what to check
    narrowed_from: Path | None = None
    fingerprints: frozenset[str | None] = frozenset()


@dataclass(frozen=True)
class OpenedTable:
    """A table and the columns to take. With a `doubt`, the user must confirm them first.

    `conventions` are those of the homework set that the file is in, if it is in one.
    """

    table: Table
    source: Source
    choice: ColumnChoice
    doubt: Doubt | None
    settings: Settings
    conventions: Conventions | None = None

    @property
    def path(self) -> Path | None:
        return self.source.path

    def opened(self) -> OpenedLesson:
        taken = extract_points(self.table, self.choice)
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
        return OpenedLesson(
            lesson, table=self, skipped_rows=taken.skipped_rows, summary=summary, remarks=remarks
        )

    def conventions_in(self, settings: Settings) -> dict[str, Any]:
        """The set's settings that these still follow."""
        if not self.conventions:
            return {}
        as_set = Settings(**self.conventions.settings)
        followed = set(self.conventions.settings) - set(differences(as_set, settings))
        return {name: getattr(as_set, name) for name in SPECS if name in followed}

    def reread(self, transpose: bool, encoding: str | None, progress: Progress) -> "OpenedTable":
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


def open_source(source: Source, progress: Progress = ignore_progress) -> OpenedLesson | OpenedTable:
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
        whole = OpenedLesson(example(source.example) if source.example else Lesson())
    lesson = whole.lesson
    changed = overridden(lesson, source.data, source.settings)
    if changed.dataset is not lesson.dataset:
        return OpenedLesson(changed, narrowed_from=path)
    return replace(whole, lesson=changed)


def open_without_asking(source: Source, progress: Progress = ignore_progress) -> OpenedLesson:
    """A table in doubt is refused, with the options that would settle it."""
    opened = open_source(source, progress)
    if isinstance(opened, OpenedTable):
        raise InputError(str(opened.doubt))
    return opened


def open_lesson(path: Path) -> OpenedLesson:
    seen = fingerprint(path)  # first, so that any later change is noticed
    return OpenedLesson(read_lesson(path), path, fingerprints=frozenset({seen}))


def _open_table(source: Source, progress: Progress) -> OpenedTable:
    conventions = conventions_for(source.path) if source.path else None
    settings = Settings(**(conventions.settings if conventions else {}) | source.settings)
    options = replace(source.data, all_classes=settings.multiclass != "none")
    if source.path:
        table = read_table(source.path, progress, options.transpose, options.encoding)
    else:
        table = parse_table(source.text or "", progress, options.transpose)
    best = guess_columns(table, options)
    return OpenedTable(table, source, best.choice, best.doubt, settings, conventions)


def overridden(lesson: Lesson, options: DataOptions, chosen: dict[str, Any]) -> Lesson:
    """`chosen` are settings. What no longer fits the points or the settings is dropped."""
    dataset = _narrowed(lesson.dataset, options)
    settings, view = lesson.settings, lesson.view
    if options.features:
        settings = replace(settings, pair=None)
        view = replace(view, extent=None, slice=None, query=None, own_line=None)
        view = replace(view, shown=view.shown - {"own-line"}, own_weights=None)
    if len(dataset.class_names) < len(lesson.dataset.class_names):
        settings = replace(settings, multiclass="none", init="zero")
    settings = replace(settings, **chosen)
    if dataset is lesson.dataset and settings == lesson.settings:
        return lesson
    check_fit(dataset, settings)
    lesson = replace(lesson, warm_start=None, position=0, shuffles=None)  # all of the old run
    if dataset is not lesson.dataset or not takes_target(dataset, settings):
        lesson = replace(lesson, target=None)  # it labelled other columns or classes
    return replace(lesson, dataset=dataset, settings=settings, view=view)


def _narrowed(dataset: Dataset, options: DataOptions) -> Dataset:
    label = dataset.label_name
    if options.label not in (None, label, str(dataset.feature_count + 1)):
        raise InputError(f"A lesson has one label, {label}, so --label can't choose another.")
    if options.features is not None:
        columns = find_columns(options.features, dataset.feature_names)
        names = tuple(dataset.feature_names[column] for column in columns)
        dataset = replace(dataset, points=dataset.points[:, list(columns)], feature_names=names)
    classes = dataset.class_names
    negative = find_class(options.negative, classes, label) if options.negative else None
    positive = find_class(options.positive, classes, label) if options.positive else None
    if negative and negative == positive:
        raise InputError("Choose two different classes.")
    if len(classes) > 2:
        return _two_of(dataset, negative, positive) if negative or positive else dataset
    if negative == classes[1] or positive == classes[0]:
        return replace(dataset, labels=-dataset.labels, class_names=classes[::-1])
    return dataset


def _two_of(dataset: Dataset, negative: str | None, positive: str | None) -> Dataset:
    """Two of many classes. One that isn't named stands for all the rest."""

    def rows_of(name: str | None) -> Mask:
        is_named = np.array([each == name for each in dataset.class_names])
        return is_named[class_indices(dataset.labels)]

    is_positive = rows_of(positive) if positive else ~rows_of(negative)
    is_negative = rows_of(negative) if negative else ~rows_of(positive)
    kept = is_positive | is_negative
    return replace(
        dataset,
        points=dataset.points[kept],
        labels=np.where(is_positive[kept], 1, -1).astype(np.int8),
        class_names=(negative or f"not {positive}", positive or f"not {negative}"),
    )
