"""Gives each point its label from a file of labels: by a shared id, or else by its row."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.joining import JoinedTable, rows_of, with_label
from perceptron_gui.files.tables.label_guessing import LabelCandidates, choose_label
from perceptron_gui.files.tables.labels import label_in, one_hot_run
from perceptron_gui.files.tables.names import find_columns, short_list, shortened
from perceptron_gui.files.tables.table import Table, TableColumn
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.numbers import counted


def labelled(
    points: JoinedTable, labels: JoinedTable, named: str | None, ends_empty: bool
) -> JoinedTable:
    """Add the label's columns to the points. `named` is the user's choice of them in `labels`.

    `ends_empty` says that the labels end in an empty line, which may be a missing label.
    """
    chosen = _label_columns(labels, named)
    label_in(labels, chosen)  # here a refusal names the right file
    left_out = [*points.left_out, *labels.left_out]
    if key := _shared_id(points, labels, chosen):
        rows = _rows_by_id(points, labels, *key)
    else:
        rows = _rows_in_order(points, labels, ends_empty)
    if spare := len(labels) - len(np.unique(rows[rows >= 0])):
        left_out.append(f"{counted(spare, 'label')} with no point ({labels.name})")
    columns = []
    for place, index in enumerate(chosen):
        unheaded = str(place) if len(chosen) > 1 else PurePath(labels.name).stem
        heading = labels.names[index] if labels.has_header else unheaded
        columns.append(replace(rows_of(labels.columns[index], rows), heading=heading))
    encoding = labels.encoding if points.encoding.is_unicode else points.encoding
    ids = key[:1] if key else ()
    return replace(
        with_label(points, columns), left_out=tuple(left_out), encoding=encoding, ids=ids
    )


def _label_columns(labels: JoinedTable, named: str | None) -> tuple[int, ...]:
    if named is not None:
        return tuple(sorted(find_columns(named, labels.names)))
    filled = [index for index, column in enumerate(labels.columns) if not column.is_empty]
    if len(filled) == 1:
        return tuple(filled)
    one_hot = one_hot_run(labels, filled[::-1])
    others = [index for index in filled if index not in (one_hot or filled[-1:])]
    if all(_is_unique(labels.columns[index]) for index in others) and len(others) <= 1:
        return one_hot or (filled[-1],)
    try:
        best, *rivals = choose_label(LabelCandidates(labels, ()), ())
        if not rivals and (labels.has_header or len(filled) == 2):
            return best
    except InputError:
        pass
    raise InputError(
        f"It is not clear which column of {labels.name} holds the classes: "
        f"{short_list(labels.names)}. Name it with --label, or keep only that column."
    )


def _ids(column: TableColumn) -> list[float | str]:
    """Return the cells as keys, so that 007 and 7 are one id."""
    texts = [text.strip() for text in column.texts]
    cells = zip(column.numbers.tolist(), column.codes.tolist(), strict=True)
    return [texts[code] if code >= 0 and number != number else number for number, code in cells]


def _is_unique(column: TableColumn) -> bool:
    return len(set(_ids(column))) == len(column.numbers)


def _shared_id(points: Table, labels: Table, label: tuple[int, ...]) -> tuple[int, int] | None:
    """Find a column that identifies the rows in both files. Return its index in each."""
    headings = [fold(column.heading) for column in points.columns]
    for index, column in enumerate(labels.columns):
        if index in label or column.is_empty:
            continue
        if column.heading and fold(column.heading) in headings:
            if index == 0 or _is_unique(column):
                return headings.index(fold(column.heading)), index
        elif index == 0 and len(points.names) > 1 and _is_unique(column):
            ids, own = set(_ids(column)), set(_ids(points.columns[0]))
            if len(own) == len(points) and (own <= ids or ids <= own):
                return 0, 0
    return None


def _rows_by_id(points: JoinedTable, labels: JoinedTable, own: int, other: int) -> Rows:
    """Return each point's row in `labels`, or −1 if it has none."""
    own_ids, ids = _ids(points.columns[own]), _ids(labels.columns[other])
    if own_ids == ids:
        return np.arange(len(points))
    row_of: dict[float | str, int] = {}
    for row, key in enumerate(ids):
        if row_of.setdefault(key, row) != row:
            raise InputError(f"{labels.locate(row, other)} again. Give each id one label.")
    rows = np.array([row_of.get(key, -1) for key in own_ids])
    if (rows < 0).all():
        raise InputError(
            f"No {shortened(points.names[own])} of {points.name} is in {labels.name}. "
            "Check that these are the labels of those points."
        )
    return rows


def _rows_in_order(points: JoinedTable, labels: JoinedTable, ends_empty: bool) -> Rows:
    """Return each point's row in `labels`, or −1 if its line there is empty.

    An empty line may be a missing row or mere spacing. The lengths must show which.
    """
    own, other = _places(points), _places(labels)
    if len(own) == len(other):
        none_missing = other[-1] == len(other) - 1 and not ends_empty
        if none_missing or np.array_equal(own, other):
            return np.arange(len(points))
        raise InputError(
            f"{points.name} and {labels.name} have empty lines or comments in different places, "
            "so it is not clear which label goes with which point. "
            "Remove those lines, or write ? where a value is missing."
        )
    if own[-1] != other[-1]:
        advice = "Give one label for each point, in the same order, with ? for a missing one."
        if len(other) == len(own) + 1:
            advice += " If the first line is a header, such as the 0 that pandas writes, delete it."
        raise InputError(f"{_length(points, 'point')}, but {_length(labels, 'label')}. {advice}")
    rows = np.full(own[-1] + 1, -1)
    rows[other] = np.arange(len(other))
    return rows[own]


def _places(table: Table) -> Rows:
    """Number the rows from 0, and count the empty lines among them too."""
    first = table.lines[0] if table.left_out else 1 + table.has_header
    return table.lines - min(first, table.lines[0])


def _length(table: JoinedTable, noun: str) -> str:
    header = f" below the heading “{short_list(table.names, 3)}”" if table.has_header else ""
    return f"{table.name} has {counted(len(table), noun)}{header}"
