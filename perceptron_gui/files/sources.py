"""A data file, lesson or example, with the user's options, as a lesson."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from perceptron_gui.files.examples import example
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.overwriting import fingerprint
from perceptron_gui.files.tables import (
    Choice,
    DataOptions,
    Table,
    find_columns,
    guess,
    read_table,
    take,
)
from perceptron_gui.files.tables.classes import find_class
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import check_fit


@dataclass(frozen=True)
class Source:
    """What to open. `settings` overrides those of a lesson or an example."""

    path: Path | None = None
    example: str | None = None
    data: DataOptions = field(default_factory=DataOptions)
    settings: dict[str, Any] = field(default_factory=dict)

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
    left_out: str = ""
    narrowed_from: Path | None = None
    fingerprints: frozenset[str | None] = frozenset()


@dataclass(frozen=True)
class OpenTable:
    """A table and the columns to take. With a `doubt`, the user must confirm them first."""

    table: Table
    path: Path | None
    choice: Choice
    doubt: str | None
    settings: Settings

    def opened(self) -> Opened:
        taken = take(self.table, self.choice)
        check_fit(taken.dataset, self.settings)
        title = self.path.name if self.path else "Pasted table"
        lesson = Lesson(taken.dataset, self.settings, title=title)
        return Opened(lesson, None, self, taken.skipped_rows, taken.summary, taken.left_out)


def open_source(source: Source, progress: Progress = unwatched) -> Opened | OpenTable:
    """The lesson, or a table whose columns are in doubt."""
    path = source.path
    if path and source.is_table:
        return open_table(read_table(path, progress), source)
    if path:
        whole = open_lesson(path)
    else:
        whole = Opened(example(source.example) if source.example else Lesson())
    lesson = whole.lesson
    changed = _overridden(lesson, source)
    if changed.dataset is not lesson.dataset:
        return Opened(changed, narrowed_from=path)
    return replace(whole, lesson=changed)


def open_lesson(path: Path) -> Opened:
    seen = fingerprint(path)  # first, so that any later change is noticed
    return Opened(read_lesson(path), path, fingerprints=frozenset({seen}))


def open_table(table: Table, source: Source) -> Opened | OpenTable:
    best = guess(table, source.data)
    chosen = OpenTable(table, source.path, best.choice, best.doubt, Settings(**source.settings))
    return chosen if best.doubt else chosen.opened()


def _overridden(lesson: Lesson, source: Source) -> Lesson:
    dataset = _narrowed(lesson.dataset, source.data)
    settings, view = lesson.settings, lesson.view
    if dataset.points is not lesson.dataset.points and source.data.features:
        settings = replace(settings, pair=None)
        view = replace(view, extent=None, slice=None, query=None, own_line=None)
    settings = replace(settings, **source.settings)
    if dataset is lesson.dataset and settings == lesson.settings:
        return lesson
    check_fit(dataset, settings)
    lesson = replace(lesson, continuation=None, position=0, shuffles=None)  # all of the old run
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
    negative, positive = (
        name and find_class(name, classes, label) for name in (options.negative, options.positive)
    )
    if negative and negative == positive:
        raise InputError("Choose two different classes.")
    if negative == classes[1] or positive == classes[0]:
        return replace(dataset, labels=-dataset.labels, class_names=classes[::-1])
    return dataset
