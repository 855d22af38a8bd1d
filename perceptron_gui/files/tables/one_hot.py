"""A label's classes: from one column, or from one-hot columns, one for each class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.files.tables.classes import class_key
from perceptron_gui.files.tables.names import listed, shortened
from perceptron_gui.files.tables.table import Classes, Column, Table
from perceptron_gui.learning.data.dataset import Mask
from perceptron_gui.learning.errors import InputError

_OFF_AND_ON = ({0, 1}, {-1, 1}, {"false", "true"})


@dataclass(frozen=True)
class Label:
    """`name` is for messages. `declared` holds the classes that the heading names."""

    name: str
    classes: Classes
    declared: tuple[str, ...] = ()


def label_beside(table: Table, columns: tuple[int, ...], features: tuple[int, ...]) -> Label:
    label = label_in(table, columns)
    if set(columns) & set(features):
        raise InputError(f"Column {label.name} can't be both the label and a feature.")
    return label


def label_in(table: Table, columns: tuple[int, ...]) -> Label:
    if len(columns) == 1:
        index = columns[0]
        name = shortened(table.names[index])
        return Label(name, table.grouped(index), table.columns[index].declared)
    headings = [table.names[index] for index in columns]
    if one_hot_run(table, columns) != columns:
        raise InputError(
            f"A label is one column, or several with a 1 in just one of them on each row. "
            f"{listed(headings)} are not."
        )
    of_row = np.full(len(table), -1, np.int16)
    names: list[str] = []
    for place, index in enumerate(columns):
        hot = _hot(table.columns[index])
        if hot.any():
            of_row[hot] = len(names)
            names.append(headings[place] if table.has_header else str(place))
    return Label(label_name(table, columns), Classes(tuple(names), of_row))


def label_name(table: Table, columns: tuple[int, ...]) -> str:
    names = listed([table.names[index] for index in columns], 4)
    return names if len(columns) == 1 else f"one-hot {names}"


def one_hot_run(table: Table, columns: Sequence[int]) -> tuple[int, ...]:
    """As many of these columns, from the first on, as are one-hot together. Or none."""
    values: set[float | str] = set()
    ones = np.zeros(len(table), np.int8)
    gaps = np.zeros(len(table), bool)
    run: tuple[int, ...] = ()
    hot_columns = 0
    for count, index in enumerate(columns, 1):
        classes = table.columns[index].classes
        if classes is None or not classes.names:
            break
        values |= {class_key(name) for name in classes.names}
        if not any(values <= pair for pair in _OFF_AND_ON):
            break
        hot = _hot(table.columns[index])
        ones += hot
        gaps |= classes.of_row < 0
        hot_columns += bool(hot.any())
        if ones.max() > 1:
            break
        if hot_columns > 1 and (gaps | (ones == 1)).all():
            run = tuple(sorted(columns[:count]))
    return run


def _hot(column: Column) -> Mask:
    assert column.classes
    is_on = [class_key(name) in (1, "true") for name in column.classes.names]
    return np.array([*is_on, False])[column.classes.of_row]
