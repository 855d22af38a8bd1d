"""Opens a data file, pasted text, a lesson file or an example, with the user's options.

Whatever is opened becomes a `Lesson`. The window and the commands both start at `open_source`.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_gui.files import tables
from perceptron_gui.files.data_files import DataFiles
from perceptron_gui.files.disk import fingerprint
from perceptron_gui.files.homework.conventions import CONVENTIONS, Conventions, conventions_for
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.tables.names import find_class, find_columns, short_list, shortened
from perceptron_gui.files.tables.options import DataOptions
from perceptron_gui.learning.data.dataset import Dataset, Mask, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.geometry.target import takes_target
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.learning.settings.checks import check_every_class_trains, check_fit
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import settings_list

if TYPE_CHECKING:
    from perceptron_gui.files.joined_files import JoinedFiles


@dataclass(frozen=True)
class Source:
    """What the user asked to open: a file's `path`, the name of an `example`, or pasted `text`.

    `data` chooses the columns and classes. `settings` override those of a lesson or an example.
    Data that is in several `files` has the first of them as its `path`.
    """

    path: Path | None = None
    example: str | None = None
    data: DataOptions = field(default_factory=DataOptions)
    settings: dict[str, Any] = field(default_factory=dict)
    text: str | None = None
    files: DataFiles | None = None

    @classmethod
    def of_files(cls, files: DataFiles) -> "Source":
        """Return the source of one file or of several. Only data files go together."""
        if len(files.paths) == 1:
            return cls(files.train[0])
        refuse_lessons(files.paths)
        return cls(files.train[0], files=files)

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that is read."""
        return self.files.paths if self.files else tuple(filter(None, [self.path]))

    @property
    def name(self) -> str:
        """What a title calls its files."""
        names = [path.name for path in self.paths]
        return " + ".join(names) if len(names) < 3 else f"{names[0]} + {len(names) - 1} more"

    @property
    def is_table(self) -> bool:
        return self.path is not None and self.path.suffix.lower() != ".json"


@dataclass(frozen=True)
class OpenedLesson:
    """A lesson that was just opened, and where it came from.

    A data file gives it a `table`, and a `summary` of what was read. A lesson file gives it a
    `lesson_path` to save to, and `fingerprints`, the hashes of the contents that have been seen
    there. If options took only part of a lesson file's points, saving there would lose the rest, so
    its path is in `narrowed_from` instead.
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
    """A table that was read, and the columns to take from it.

    If there is a `doubt`, the user must confirm the columns first. `conventions` are those of the
    set of exercises that the file is in, if it is in one. A table of several files is `joined`.
    """

    table: "tables.Table"
    source: Source
    choice: "tables.ColumnChoice"
    doubt: "tables.Doubt | None"
    settings: Settings
    conventions: Conventions | None = None
    joined: "JoinedFiles | None" = None

    @property
    def path(self) -> Path | None:
        return self.source.path

    def opened(self) -> OpenedLesson:
        """Make a lesson of the chosen columns."""
        taken = tables.extract_points(self.table, self.choice)
        dataset = taken.dataset
        if self.joined:
            test_rows = self.joined.test_rows(self.choice.label, taken.taken)
            dataset = replace(dataset, test_rows=test_rows)
        check_every_class_trains(dataset, self.settings)
        try:
            check_fit(dataset, self.settings)
        except InputError as error:
            if not self.conventions_in(self.settings):
                raise
            raise InputError(
                f"{error} The file takes its settings from the {CONVENTIONS} beside it. "
                "If it is no exercise, move it to another folder."
            ) from None
        title = self.source.name or "Pasted table"
        view = View(bias=self.conventions.notation) if self.conventions else View()
        lesson = Lesson(dataset, self.settings, view=view, title=title)
        notes = self._notes(dataset)
        summary = " ".join([taken.summary, *notes])
        remarks = " ".join([taken.remarks, *notes]).strip()
        return OpenedLesson(
            lesson, table=self, skipped_rows=taken.skipped_rows, summary=summary, remarks=remarks
        )

    def conventions_in(self, settings: Settings) -> dict[str, Any]:
        """Return those of the set's conventions that `settings` still follow."""
        if not self.conventions:
            return {}
        as_set = Settings(**self.conventions.settings)
        followed = set(self.conventions.settings) - set(differences(as_set, settings))
        return {name: getattr(as_set, name) for name in SPECS if name in followed}

    def reread(
        self, transpose: bool, encoding: str | None, sheet: str | None, progress: Progress
    ) -> "OpenedTable":
        """Read the same file or text in another way, and guess its columns again."""
        files = self.source.files
        label = self.source.data.label if files and files.labels else None  # of that other file
        options = DataOptions(label, transpose=transpose, encoding=encoding, sheet=sheet)
        table = _open_table(replace(self.source, data=options), progress)
        return replace(table, settings=self.settings)

    def _notes(self, dataset: Dataset) -> list[str]:
        """Return what the user should check: the set's settings, the encoding, a column of ones."""
        notes = []
        if self.source.files and self.source.files.test:
            tests = short_list([path.name for path in self.source.files.test], 3)
            notes.append(f"Held out: {counted(dataset.test_count, 'test point')} from {tests}.")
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
    r"""Open the source as a lesson. A table whose columns are in doubt comes back as a table.

    >>> opened = open_source(Source(example="xor", settings={"rate": 0.5}))
    >>> len(opened.lesson.dataset), opened.lesson.settings.rate
    (4, 0.5)
    >>> open_source(Source(text="x,kind\n1.5,a\n2.5,b\n3.5,c")).doubt.cause
    'Column kind has 3 classes: a, b, c.'
    """
    if source.is_table or source.text is not None:
        table = _open_table(source, progress)
        return table if table.doubt else table.opened()
    if source.data.transpose or source.data.encoding:
        raise InputError("--transpose and --encoding are for data files, not lessons or examples.")
    if source.data.sheet:
        raise InputError("--sheet is for data files, not lessons or examples.")
    path = source.path
    if path:
        whole = open_lesson(path)
    else:
        whole = OpenedLesson(example(source.example) if source.example else Lesson())
    lesson = whole.lesson
    changed = _with_options(lesson, source.data, source.settings)
    if changed.dataset is not lesson.dataset:
        return OpenedLesson(changed, narrowed_from=path)
    return replace(whole, lesson=changed)


def open_without_asking(source: Source, progress: Progress = ignore_progress) -> OpenedLesson:
    """Open the source as a lesson, or refuse it with the options that would settle its doubt."""
    opened = open_source(source, progress)
    if isinstance(opened, OpenedTable):
        raise InputError(str(opened.doubt))
    return opened


def open_lesson(path: Path) -> OpenedLesson:
    """Open a lesson file as it was saved."""
    seen = fingerprint(path)  # first, so that any later change is noticed
    return OpenedLesson(read_lesson(path), path, fingerprints=frozenset({seen}))


def refuse_lessons(paths: Sequence[Path]) -> None:
    """Refuse a lesson or a folder among files that are to be opened together."""
    for path in paths:
        if os.path.isdir(path) or not Source(path).is_table:
            raise InputError(
                f"{path.name or path} is a lesson or a folder, so open it alone. "
                "Only data files go together."
            )


def _open_table(source: Source, progress: Progress) -> OpenedTable:
    conventions = conventions_for(source.path) if source.path else None
    settings = Settings(**(conventions.settings if conventions else {}) | source.settings)
    options = replace(source.data, all_classes=settings.multiclass != "none")
    if source.files:
        from perceptron_gui.files.joined_files import read_files

        joined = read_files(source.files, options, progress)
        choice, doubt = joined.guess.choice, joined.guess.doubt
        return OpenedTable(joined.table, source, choice, doubt, settings, conventions, joined)
    if source.path:
        table = tables.read_table(
            source.path, progress, options.transpose, options.encoding, options.sheet
        )
    else:
        table = tables.parse_table(source.text or "", progress, options.transpose)
    best = tables.guess_columns(table, options)
    return OpenedTable(table, source, best.choice, best.doubt, settings, conventions)


def _with_options(lesson: Lesson, options: DataOptions, chosen: dict[str, Any]) -> Lesson:
    """Apply data options and `chosen` settings to a lesson, and drop what then no longer fits."""
    dataset = _narrowed(lesson.dataset, options)
    settings, view = lesson.settings, lesson.view
    if options.features:
        settings = replace(settings, pair=None)
        view = replace(view, extent=None, slice=None, query=None, own_line=None)
        view = replace(view, shown=view.shown - {"own-line"}, own_weights=None)
    if len(dataset.class_names) < len(lesson.dataset.class_names):
        settings = replace(settings, multiclass="none", init=None)
    settings = replace(settings, **chosen)
    if dataset is lesson.dataset and settings == lesson.settings:
        return lesson
    check_fit(dataset, settings)
    lesson = replace(lesson, warm_start=None, position=0, shuffles=None)  # all of the old run
    if dataset is not lesson.dataset:
        lesson = replace(lesson, pins=())
    if dataset is not lesson.dataset or not takes_target(dataset, settings):
        lesson = replace(lesson, target=None)  # it labelled other columns or classes
    return replace(lesson, dataset=dataset, settings=settings, view=view)


def _narrowed(dataset: Dataset, options: DataOptions) -> Dataset:
    """Keep only the features and classes that the options name."""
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
    """Keep two of many classes. A class of None stands for all the rest."""

    def rows_of(name: str | None) -> Mask:
        is_named = np.array([each == name for each in dataset.class_names])
        return is_named[class_indices(dataset.labels)]

    is_positive = rows_of(positive) if positive else ~rows_of(negative)
    is_negative = rows_of(negative) if negative else ~rows_of(positive)
    kept = is_positive | is_negative
    return replace(
        dataset.subset(np.flatnonzero(kept)),
        labels=np.where(is_positive[kept], 1, -1).astype(np.int8),
        class_names=(negative or f"not {positive}", positive or f"not {negative}"),
    )
