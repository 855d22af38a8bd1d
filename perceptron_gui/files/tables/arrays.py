"""Makes a `Table` of arrays: one matrix, or a matrix X with its labels y."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from perceptron_gui.files.tables.formats import find_title, refusing_damage
from perceptron_gui.files.tables.names import name_words, unique_names
from perceptron_gui.files.tables.parsing import to_column
from perceptron_gui.files.tables.table import Table, TableColumn
from perceptron_gui.files.tables.variables import Variable
from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress

# The usual names, alone or with an addition, as in X_train and y_train.
_POINTS = "x|data|features?|fea|inputs?|images?|samples?|points?|patterns?|p"
_LABELS = "y|labels?|targets?|class(?:es)?|outputs?|gnd|t|d"
_SETS = "train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?|tr|te|"


def array_table(
    variables: list[Variable], name: str, wanted: str | None, transpose: bool, progress: Progress
) -> Table:
    """Read the `wanted` variable, or else the likeliest, with its labels if the file has them.

    `wanted` may also name both, as in "A,b". `name` is the file's, for messages.
    """
    points, labels = _choose(variables, name, wanted)
    shape, turn = _orientation(points, labels, transpose)
    check_size(shape[0], shape[1] + bool(labels))
    if labels:
        check_size(shape[0], labels.size // shape[0])
    progress(0)
    with refusing_damage(name):
        array = points.load()
    fields = array.dtype.names or ()
    if fields and (turn or any(array[field].ndim > 1 for field in fields)):
        raise InputError(f"The records of {points} can't be read in this way. Save a plain matrix.")
    if fields:
        cells = [array[field] for field in fields]
    else:
        cells = list((np.moveaxis(array, -1, 0) if turn else array).reshape(shape).T)
    columns = []
    for index, each in enumerate(cells):
        progress(index / len(cells))
        columns.append(_column(each, points.name))

    if labels:
        with refusing_damage(name):
            classes = labels.load()
        label = _column(_class_of_each_row(classes, labels, shape[0]), labels.name)
        table = labelled_table(columns, label, labels.name)
    else:
        names = unique_names(fields) or subscripted("x", len(columns))
        if fields:
            columns = [replace(c, heading=field) for c, field in zip(columns, names, strict=True)]
        table = Table(names, tuple(columns), np.arange(1, shape[0] + 1), has_header=bool(fields))
    # Labels come with their points, so they are no choice of their own.
    paired = [labels, *(_labels_of(each, variables) for each in variables)]
    sheets = tuple(each.name for each in variables if each is points or each not in paired)
    return replace(table, transposed=transpose, sheet=points.name, sheets=sheets)


def labelled_table(features: Sequence[TableColumn], label: TableColumn, label_name: str) -> Table:
    """Make a table in which the roles are known, so that no feature is taken for an id."""
    classes = label.classes.names if label.classes else ()
    columns = [replace(each, heading=f"x{number}") for number, each in enumerate(features, 1)]
    return Table(
        names=unique_names([*subscripted("x", len(features)), label_name]),
        columns=(*columns, replace(label, heading="label", declared=classes)),
        lines=np.arange(1, len(label.numbers) + 1),
        has_header=True,
    )


def _choose(
    variables: list[Variable], name: str, wanted: str | None
) -> tuple[Variable, Variable | None]:
    """Return the points and their labels. A labelled set goes first, and a test set last."""

    def named(text: str) -> Variable:
        return variables[find_title(text, [v.name for v in variables], name, "variable")]

    def likelihood(variable: Variable) -> tuple[bool, bool, int]:
        is_for_testing = re.search("test|val", variable.name, re.IGNORECASE)
        return bool(_labels_of(variable, variables)), not is_for_testing, variable.size

    if wanted and "," in wanted and all(each.name != wanted for each in variables):
        first, second = wanted.split(",", 1)
        return named(first), named(second)
    points = max(variables, key=likelihood) if wanted is None else named(wanted)
    return points, _labels_of(points, variables)


def _labels_of(points: Variable, variables: list[Variable]) -> Variable | None:
    """Find the labels by their name, or else as the only vector with a value for each point."""
    if _set_of(points, _LABELS) is not None and _is_vector(points):
        return None
    others = [each for each in variables if each is not points]
    its_set = _set_of(points, _POINTS)
    if its_set is not None and (named := [v for v in others if _set_of(v, _LABELS) == its_set]):
        return named[0]
    lengths = () if _is_vector(points) else (points.shape[0], points.shape[-1])
    fitting = [each for each in others if _is_vector(each) and each.size in lengths]
    # Beside a matrix, one value for each column is more likely a list of names or of weights.
    fitting = [each for each in fitting if each.size > points.size / each.size] or [
        each for each in fitting if each.size == points.shape[0] != points.shape[-1]
    ]
    return fitting[0] if len(fitting) == 1 else None


def _set_of(variable: Variable, role: str) -> str | None:
    """Return "train" for X_train or trainX, and "" for X. A name without the `role` gives None."""
    name = name_words(variable.name).replace(" ", "")
    match = re.fullmatch(rf"({_SETS})(?:set)?(?:{role})({_SETS})(\d*)", name)
    return "".join(match.groups()) if match else None


def _is_vector(variable: Variable) -> bool:
    return variable.size in variable.shape


def _orientation(
    points: Variable, labels: Variable | None, transpose: bool
) -> tuple[tuple[int, int], bool]:
    """Return the numbers of points and features, and whether the points run along the last axis.

    Any further axes, such as those of an image, are flattened.
    """
    if _is_vector(points):
        ways = [(points.size, False)]
    else:
        ways = [(points.shape[0], False), (points.shape[-1], True)][transpose:]
    if labels:
        lengths = [labels.size] if _is_vector(labels) else labels.shape
        # One-hot labels have the points along their longer axis.
        ways = [way for length in sorted(lengths)[::-1] for way in ways if way[0] == length]
        if not ways:
            raise InputError(
                f"The lengths of {points} and {labels} don't match"
                + (" with --transpose." if transpose else ". Each point needs one label.")
            )
    rows, turn = ways[0]
    return (rows, points.size // rows), turn


def _class_of_each_row(array: np.ndarray, labels: Variable, rows: int) -> np.ndarray:
    """Return the labels as a vector. One-hot labels become the classes 0, 1, 2, …"""
    if array.size == rows and not array.dtype.names:
        return array.reshape(rows)
    if array.ndim == 2 and array.dtype.kind in "biuf":
        array = array if len(array) == rows else array.T
        is_hot = array == 1
        if (is_hot.sum(axis=1) == 1).all() and np.isin(array, (-1, 0, 1)).all():
            return is_hot.argmax(axis=1)
    raise InputError(
        f"The labels {labels} have several values for each point, but they are not one-hot, "
        "with exactly one 1 each. Save one class for each point."
    )


def _column(cells: np.ndarray, variable: str) -> TableColumn:
    if cells.dtype.kind in "biuf":
        with np.errstate(all="ignore"):  # what doesn't fit is refused later, with its place
            cells = cells.astype(np.float64)
    elif cells.dtype.kind in "SU":
        with refusing_damage(variable):
            text = (
                np.strings.decode(cells, "utf-8", "replace") if cells.dtype.kind == "S" else cells
            )
            cells = np.strings.strip(text).astype(object)  # MATLAB pads its strings
    else:
        raise InputError(
            f"{variable} holds values of the type {cells.dtype.name}. Save real numbers or text."
        )
    return to_column(cells, ".", False, ignore_progress)
