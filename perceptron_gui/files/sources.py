"""A data file, lesson or example, with the user's options, as a lesson."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_gui.files.examples import example
from perceptron_gui.files.homework import CONVENTIONS, conventions_for
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.overwriting import fingerprint
from perceptron_gui.files.tables import (
    Choice,
    DataOptions,
    Doubt,
    Table,
    find_columns,
    guess,
    parse_table,
    read_table,
    take,
)
from perceptron_gui.files.tables.classes import find_class
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.data.dataset import Dataset, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.plane.target import takes_target
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.fitting import check_every_class_trains, check_fit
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

    `conventions` are those of the `settings` that come from the homework set that the file is in.
    """

    table: Table
    source: Source
    choice: Choice
    doubt: Doubt | None
    settings: Settings
    conventions: dict[str, Any] = field(default_factory=dict)

    @property
    def path(self) -> Path | None:
        return self.source.path

    def opened(self) -> Opened:
        taken = take(self.table, self.choice)
        check_every_class_trains(taken.dataset, self.settings)
        check_fit(taken.dataset, self.settings)
        title = self.path.name if self.path else "Pasted table"
        lesson = Lesson(taken.dataset, self.settings, title=title)
        notes = self._notes(taken.dataset)
        summary = " ".join([taken.summary, *notes])
        remarks = " ".join([taken.left_out, *notes]).strip()
        return Opened(
            lesson, table=self, skipped_rows=taken.skipped_rows, summary=summary, remarks=remarks
        )

    def conventions_in(self, settings: Settings) -> dict[str, Any]:
        """Those that these settings still follow."""
        as_set = self.conventions.items()
        return {name: value for name, value in as_set if getattr(settings, name) == value}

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


def open_source(source: Source, progress: Progress = unwatched) -> Opened | OpenTable:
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
    changed = _overridden(lesson, source)
    if changed.dataset is not lesson.dataset:
        return Opened(changed, narrowed_from=path)
    return replace(whole, lesson=changed)


def open_without_asking(source: Source, progress: Progress = unwatched) -> Opened:
    """A table in doubt is refused, with the options that would settle it."""
    opened = open_source(source, progress)
    if isinstance(opened, OpenTable):
        raise InputError(str(opened.doubt))
    return opened


def open_lesson(path: Path) -> Opened:
    seen = fingerprint(path)  # first, so that any later change is noticed
    return Opened(read_lesson(path), path, fingerprints=frozenset({seen}))


def _open_table(source: Source, progress: Progress) -> OpenTable:
    as_set = conventions_for(source.path) if source.path else {}
    settings = Settings(**{**as_set, **source.settings})
    conventions = {name: getattr(settings, name) for name in as_set if name not in source.settings}
    options = replace(source.data, all_classes=settings.multiclass != "none")
    if source.path:
        table = read_table(source.path, progress, options.transpose, options.encoding)
    else:
        table = parse_table(source.text or "", progress, options.transpose)
    best = guess(table, options)
    return OpenTable(table, source, best.choice, best.doubt, settings, conventions)


def _overridden(lesson: Lesson, source: Source) -> Lesson:
    dataset = _narrowed(lesson.dataset, source.data)
    settings, view = lesson.settings, lesson.view
    if dataset.points is not lesson.dataset.points and source.data.features:
        settings = replace(settings, pair=None)
        view = replace(view, extent=None, slice=None, query=None, own_line=None)
        view = replace(view, shown=view.shown - {"own-line"}, own_weights=None)
    if len(dataset.class_names) < len(lesson.dataset.class_names):
        settings = replace(settings, multiclass="none", init="zero")
    settings = replace(settings, **source.settings)
    if dataset is lesson.dataset and settings == lesson.settings:
        return lesson
    check_fit(dataset, settings)
    lesson = replace(lesson, continuation=None, position=0, shuffles=None)  # all of the old run
    if dataset is not lesson.dataset or not takes_target(dataset, settings):
        lesson = replace(lesson, target=None)  # it labelled other columns or classes
    return replace(lesson, dataset=dataset, settings=settings, view=view)


def _narrowed(dataset: Dataset, options: DataOptions) -> Dataset:
    label = dataset.label_name
    if options.label not in (None, label, str(dataset.width + 1)):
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
    names = np.array(dataset.class_names, object)[class_indices(dataset.labels)]
    is_positive = names == positive if positive else names != negative
    kept = is_positive | (names == negative if negative else names != positive)
    return replace(
        dataset,
        points=dataset.points[kept],
        labels=np.where(is_positive[kept], 1, -1).astype(np.int8),
        class_names=(negative or f"not {positive}", positive or f"not {negative}"),
    )
