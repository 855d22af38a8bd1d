"""Signs that a table does not have one point on each row."""

from itertools import groupby

from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.classes import class_key
from perceptron_gui.files.tables.table import Table

_FEWEST_POINTS = 4


def has_points_in_columns(table: Table) -> bool:
    """Whether it is wider than tall, with a first or last row of just two values."""
    columns = [column for column in table.columns if not column.is_empty]
    if table.transposed or not columns:
        return False
    if not columns[0].number_count and len(columns[0].texts) == len(table):
        columns = columns[1:]  # a name for each row
    if len(columns) < max(_FEWEST_POINTS, len(table) + 1) or len(table) < 2:
        return False
    ends = ({class_key(column.cell(row)) for column in columns} for row in (0, -1))
    return any(len(values) == 2 and "" not in values for values in ends)


def repeats_its_headings(table: Table) -> bool:
    """Whether the headings are one set, such as x and y, two or more times over."""
    headings = [fold(column.heading) for column in table.columns if not column.is_empty]
    size = len(set(headings))
    return all(headings) and len(headings) >= 2 * size and headings[size:] == headings[:-size]


def has_like_blocks(table: Table) -> bool:
    """Whether empty columns part it into blocks of one width."""
    blocks = groupby(table.columns, key=lambda column: column.is_empty)
    widths = [len(list(block)) for is_empty, block in blocks if not is_empty]
    return len(widths) > 1 and len(set(widths)) == 1 and widths[0] > 1
