"""Reads data that is in several files as one table, and guesses its columns.

The classes may be in a file of their own, or each class may have a file. So may the test points.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from perceptron_gui.files.data_files import DataFiles, total_size
from perceptron_gui.files.disk import same_file
from perceptron_gui.files.tables import (
    ColumnGuess,
    DataOptions,
    Doubt,
    Table,
    guess_columns,
    read_table,
)
from perceptron_gui.files.tables.cells import is_gap
from perceptron_gui.files.tables.features import MANY_ROWS, is_id, is_row_number
from perceptron_gui.files.tables.joining import (
    JoinedTable,
    constant_column,
    parted,
    stacked,
    with_label,
)
from perceptron_gui.files.tables.label_file import labelled
from perceptron_gui.files.tables.label_guessing import LabelCandidates, choose_label
from perceptron_gui.files.tables.labels import label_in, label_name
from perceptron_gui.files.tables.names import (
    are_numbered,
    are_signs,
    class_key,
    name_words,
    names_a_label,
    short_list,
)
from perceptron_gui.files.tables.part_reading import (
    ends_in_empty_line,
    read_labels,
    read_libsvm_together,
    read_points,
    read_words_like,
)
from perceptron_gui.learning.data.dataset import Mask
from perceptron_gui.learning.data.limits import MAX_FILE_BYTES, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.wording.numbers import listed

_EACH_A_CLASS = (
    "Files that are each one class need the same columns. "
    "If one holds the labels or the test points, give it with --labels or --test."
)
_WITH_CLASSES = "Test points need the same columns, and their classes: there, or in --test-labels."


@dataclass(frozen=True)
class JoinedFiles:
    """One table of all the files' rows. The first `train_rows` train, and the rest test."""

    table: JoinedTable
    guess: ColumnGuess
    train_rows: int

    def test_rows(self, label: tuple[int, ...], taken: Mask) -> Mask | None:
        """Find the test points among the rows `taken`. A class that only they have is refused."""
        table, count = self.table, self.train_rows
        if count == len(table):
            return None
        classes = label_in(table, label).classes
        known, tested = (set(np.unique(part)) - {-1} for part in np.split(classes.of_row, [count]))
        if tested - known:
            row = count + int(np.isin(classes.of_row[count:], list(tested - known)).argmax())
            new, old = ([classes.names[at] for at in sorted(s)] for s in (tested - known, known))
            raise InputError(
                f"The test points have {short_list(new)}, from {table.place(row)}, but the "
                f"training points have only the classes {short_list(old)}. "
                "Give the classes the same names in all the files."
            )
        if not taken[count:].any():
            raise InputError(
                f"{table.files[-1]} has no complete row of the chosen classes to test on. "
                + _WITH_CLASSES
            )
        return np.flatnonzero(taken) >= count


def read_files(files: DataFiles, options: DataOptions, progress: Progress) -> JoinedFiles:
    """Read and join the files. The columns are guessed from the training points alone."""
    reader = _Reader(files, options, progress)
    doubt = None
    if files.labels:
        train = reader.with_labels(files.train[0], files.labels)
    elif len(files.train) > 1:
        train, doubt = _one_class_each(reader, files.train, options)
    else:
        train = reader.whole(files.train[0])
    tests = _test_tables(reader, files, train)
    may_be_libsvm = tests and train.columns[-1].declared and not train.added
    if may_be_libsvm and (whole := read_libsvm_together(files.paths, options.encoding, progress)):
        train, *tests = parted(whole, [train, *tests])
    guess = _guess(train, options)
    table = stacked([train, *tests], _WITH_CLASSES) if tests else train
    return JoinedFiles(table, replace(guess, doubt=doubt or guess.doubt), len(train))


def class_names(paths: Sequence[Path]) -> list[str]:
    """Name a class after each file, or after its folder if that is what tells the files apart."""
    for names in _names_for(paths):
        if len(set(map(class_key, names))) == len(names) and not any(map(is_gap, names)):
            return names
    raise InputError("The files' names are too alike to name their classes. Rename them.")


def own_label(tables: Sequence[Table]) -> tuple[int, ...] | None:
    """Find a label that these tables, whose columns are alike, all seem to hold themselves."""
    first = tables[0]
    try:
        label = choose_label(LabelCandidates(first, ()), ())[0]
        classes = label_in(first, label).classes.names
    except InputError:
        return None
    column = first.columns[label[-1]]
    if len(classes) == 1:  # a number for the file's class would give the answer away
        is_long = len(first) >= MANY_ROWS or names_a_label(column.heading)
        others = (table.columns[label[0]].classes for table in tables[1:])
        differs = all(each and len(each.names) == 1 and each.names != classes for each in others)
        return label if column.is_numeric and is_long and differs else None
    if column.declared or names_a_label(column.heading) or not column.is_numeric:
        return label if len(classes) < len(first) else None
    if len(classes) > 2 and not are_numbered(classes):
        return None
    # Among features that have as few values, such as pixels or answers, it is just one more.
    stands_out = any(other.distinct_count > len(classes) for other in first.columns)
    is_short_and_signed = are_signs(classes) and len(first.names) > 2
    return label if stands_out and (len(first) >= MANY_ROWS or is_short_and_signed) else None


def names_test_points(path: Path) -> bool:
    """Say whether a file's name, or its folder's, is one that test points have."""
    words = {*name_words(path.stem).split(), path.parent.name.lower(), path.suffix.lower()}
    return bool(words & {"test", "testing", "xtest", "ytest", "val", "validation", ".test", ".t"})


class _Reader:
    """Reads each file in its turn, within the limits for all of them together."""

    def __init__(self, files: DataFiles, options: DataOptions, progress: Progress) -> None:
        paths = files.paths[:1] if _has_its_own_test_points(files) else files.paths
        for one, other in combinations(paths, 2):
            if same_file(one, other):
                raise InputError(f"{one.name} is given twice. Each file has one role.")
        if total_size(paths) > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES / 1e9:g} GB"
            raise InputError(f"The files are together larger than {limit}, which is the limit.")
        self._paths, self._options, self._progress = paths, options, progress
        self._rows = 0

    def whole(self, path: Path, sheet: str | None = None) -> JoinedTable:
        options = replace(self._options, sheet=sheet or self._options.sheet)
        with self._reading(path) as progress:
            table = read_table(path, progress, options.transpose, options.encoding, options.sheet)
        return self._counted(table, path)

    def like(self, path: Path, model: Table) -> JoinedTable:
        """Read a whole table that should have the columns of `model`."""
        table = None
        if not any(column.is_numeric for column in model.columns):
            with self._reading(path) as progress:
                table = read_words_like(path, model, self._options.encoding, progress)
        if table:
            return self._counted(table, path)
        return self.whole(path) if model.has_header else self.points(path)

    def points(self, path: Path) -> JoinedTable:
        with self._reading(path) as progress:
            table = read_points(path, self._options, progress)
        return self._counted(table, path)

    def with_labels(self, path: Path, labels_path: Path, named: bool = True) -> JoinedTable:
        points = self.points(path)
        with self._reading(labels_path) as progress:
            labels = read_labels(labels_path, points, self._options.encoding, progress)
        label = self._options.label if named else None
        labels = JoinedTable.of(labels, self._name(labels_path))
        return labelled(points, labels, label, ends_in_empty_line(labels_path))

    def _counted(self, table: Table, path: Path) -> JoinedTable:
        self._rows += len(table)
        check_size(self._rows, len(table.names))
        return JoinedTable.of(table, self._name(path))

    def _name(self, path: Path) -> str:
        is_shared = sum(other.name == path.name for other in self._paths) > 1
        return str(Path(path.absolute().parent.name, path.name)) if is_shared else path.name

    @contextmanager
    def _reading(self, path: Path) -> Iterator[Progress]:
        """Give the progress of one file, and name the file in any refusal."""
        try:
            yield part_of(self._progress, self._paths.index(path), len(self._paths))
        except InputError as error:
            if path.name in str(error):
                raise
            raise InputError(f"{self._name(path)}: {error}") from None


def _one_class_each(
    reader: _Reader, paths: Sequence[Path], options: DataOptions
) -> tuple[JoinedTable, Doubt | None]:
    if options.label is not None:
        raise InputError(
            "Several files are one class each, so they take no --label. If they hold their own "
            "labels, train on one and give the other with --test."
        )
    parts = [reader.points(path) for path in paths]
    table = stacked(list(map(_of_class, parts, class_names(paths))), _EACH_A_CLASS)
    # Each file counts its own rows, so the joined column no longer counts up.
    first, width = parts[0], len(parts[0].names)
    counts_rows = width > 2 and all(is_row_number(part, 0) for part in parts)
    ids = [index for index in range(width) if is_id(first, index) or (counts_rows and not index)]
    doubt = None if options.features else _doubt_about_classes(parts, paths)
    return replace(table, ids=tuple(ids)), doubt


def _of_class(table: JoinedTable, name: str) -> JoinedTable:
    return with_label(table, [constant_column("file", name, len(table))])


def _doubt_about_classes(parts: Sequence[JoinedTable], paths: Sequence[Path]) -> Doubt | None:
    """Ask whether the files are really classes, and not training points and test points."""
    files = listed([part.name for part in parts]) if len(parts) <= 3 else "The files"
    tests = [path for path in paths if names_test_points(path)]
    if label := own_label(parts):
        cause = f"{files} seem to hold labels of their own, in {label_name(parts[0], label)}."
    elif 0 < len(tests) < len(paths):
        cause = f"{tests[0].name} is named like test points, and not like a class."
    else:
        return None
    test = tests[0] if tests else paths[-1]
    return Doubt(
        cause,
        f"To test on {test.name}, give it with --test. "
        "If each file is one class, name the features with --features.",
    )


def _has_its_own_test_points(files: DataFiles) -> bool:
    """Say whether one file is given for both, as with X_train and X_test in one .npz file."""
    return len(files.paths) == 2 and bool(files.test) and same_file(*files.paths)


def _test_sheet(train: JoinedTable) -> str:
    sheets = [name for name in train.sheets if "test" in name.casefold() and name != train.sheet]
    if len(sheets) != 1:
        raise InputError(
            f"{train.name} is given twice. For that it needs one sheet or variable "
            "with “test” in its name, beside the training points."
        )
    return sheets[0]


def _test_tables(reader: _Reader, files: DataFiles, train: JoinedTable) -> list[JoinedTable]:
    if _has_its_own_test_points(files):
        return [reader.whole(files.train[0], _test_sheet(train))]
    if files.test_labels:
        return [reader.with_labels(files.test[0], files.test_labels, named=bool(files.labels))]
    if len(files.train) == 1:
        return [reader.like(path, train) for path in files.test]
    known, tables = class_names(files.train), []
    for path in files.test:
        table = reader.points(path)
        if len(table.names) < len(train.names):
            names = [each[0] for each in _names_for([path])]
            names += [name for name in known if _spaced(name) in _spaced(path.stem)]
            table = _of_class(table, next((name for name in names if name in known), path.stem))
        tables.append(table)
    return tables


def _spaced(name: str) -> str:
    return f" {name_words(name)} "


def _names_for(paths: Sequence[Path]) -> Iterator[list[str]]:
    """Yield the ways to name these files, the shortest first."""
    ways: tuple[Callable[[Path], str], ...] = (
        lambda path: path.stem,
        lambda path: path.parent.name,
        lambda path: f"{path.parent.name}/{path.stem}",
        lambda path: path.name,
        Path.as_posix,
    )
    for way in ways:
        yield [way(Path(os.path.abspath(path))) for path in paths]


def _guess(table: JoinedTable, options: DataOptions) -> ColumnGuess:
    if table.added:
        width = len(table.names)
        label = table.names[-1] if table.added == 1 else f"{width - table.added + 1}-{width}"
        options = replace(options, label=label)
    guess = guess_columns(table, options)
    features = tuple(index for index in guess.choice.features if index not in table.ids)
    if options.features is None and features:
        return replace(guess, choice=replace(guess.choice, features=features))
    return guess
