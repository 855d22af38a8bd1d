"""Reads a label's classes from one column, or from one-hot columns, one for each class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from perceptron_gui.files.tables.names import FEW_CLASSES, class_key, short_list, shortened
from perceptron_gui.files.tables.table import ColumnClasses, Table, TableColumn
from perceptron_gui.learning.data.dataset import Mask, Rows
from perceptron_gui.learning.errors import InputError

_Value = float | str
_OFF_AND_ON: tuple[tuple[_Value, _Value], ...] = ((0, 1), (-1, 1), ("false", "true"))


@dataclass(frozen=True)
class LabelClasses:
    """A label's classes, its `name` for messages, and any classes that its heading `declared`."""

    name: str
    classes: ColumnClasses
    declared: tuple[str, ...] = ()


@dataclass(frozen=True)
class OneHotFault:
    """Columns that are one-hot on all but a few rows. `slip` describes the first such row."""

    columns: tuple[int, ...]
    slip: str


def checked_label(
    table: Table, columns: tuple[int, ...], features: tuple[int, ...]
) -> LabelClasses:
    """Read the label in `columns`, and refuse it if one of them is among the `features` too."""
    label = label_in(table, columns)
    if set(columns) & set(features):
        raise InputError(f"Column {label.name} can't be both the label and a feature.")
    return label


def label_in(table: Table, columns: tuple[int, ...]) -> LabelClasses:
    """Read the label in one column, or in several that must then be one-hot."""
    if len(columns) == 1:
        index = columns[0]
        name = shortened(table.names[index])
        return LabelClasses(name, table.classes_in(index), table.columns[index].declared)
    headings = [table.names[index] for index in columns]
    if one_hot_run(table, columns) != columns:
        fault = one_hot_fault(table, columns)
        why = f": {fault.slip}" if fault and fault.columns == columns else ""
        raise InputError(
            "A label is one column, or several with a 1 in just one of them on each row. "
            f"{short_list(headings)} are not{why}."
        )
    of_row = np.full(len(table), -1, np.int16)
    names: list[str] = []
    for place, index in enumerate(columns):
        hot = _holding(table.columns[index], 1, "true")
        if hot.any():
            of_row[hot] = len(names)
            names.append(headings[place] if table.has_header else str(place))
    return LabelClasses(label_name(table, columns), ColumnClasses(tuple(names), of_row))


def label_name(table: Table, columns: tuple[int, ...]) -> str:
    """Return what messages call the label in these columns."""
    names = short_list([table.names[index] for index in columns], 4)
    return names if len(columns) == 1 else f"one-hot {names}"


def one_hot_run(table: Table, columns: Sequence[int]) -> tuple[int, ...]:
    """Return as many of these columns, from the first on, as are one-hot together, if any."""
    runs = [run for run, _ in _runs(table, columns, most_faulty=0)]
    return max(runs, key=len, default=())


def one_hot_fault(table: Table, columns: Sequence[int]) -> OneHotFault | None:
    """Find columns, from the first on, that are one-hot but for one row, or for one in twenty."""
    runs = _runs(table, columns, most_faulty=max(1, len(table) // 20))
    best = min(runs, key=lambda run: (len(run[1]), -len(run[0])), default=None)
    if best is None or not len(best[1]):
        return None
    run, faulty = best
    cells = short_list([table.columns[index].cell(faulty[0]) for index in run])
    return OneHotFault(run, f"{table.place(faulty[0])} has “{cells}”")


def _runs(
    table: Table, columns: Sequence[int], most_faulty: int
) -> Iterator[tuple[tuple[int, ...], Rows]]:
    """Yield each nearly one-hot run of columns from the first, with the rows where it is not."""
    columns = list(takewhile(lambda index: _has_few_values(table.columns[index]), columns))
    if len(columns) < 2:
        return
    for off, on in _OFF_AND_ON:
        has_one, has_gap, spoiled = np.zeros((3, len(table)), bool)
        hot_columns = 0
        for count, index in enumerate(columns, 1):
            column = table.columns[index]
            hot, gap = _holding(column, on), table.classes_in(index).of_row < 0
            spoiled |= (hot & has_one) | ~(hot | gap | _holding(column, off))
            if np.count_nonzero(spoiled) > most_faulty:
                break
            has_one |= hot
            has_gap |= gap
            hot_columns += bool(hot.any())
            faulty = spoiled | ~(has_one | has_gap)
            if hot_columns > 1 and np.count_nonzero(faulty) <= most_faulty:
                yield tuple(sorted(columns[:count])), np.flatnonzero(faulty)


def _has_few_values(column: TableColumn) -> bool:
    return column.distinct_count <= FEW_CLASSES and bool(column.classes and column.classes.names)


def _holding(column: TableColumn, *values: _Value) -> Mask:
    """Find the rows that hold one of these values."""
    assert column.classes
    matches = [class_key(name) in values for name in column.classes.names]
    return np.array([*matches, False]).take(column.classes.of_row)
