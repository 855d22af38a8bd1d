"""Signs that a table does not have one point on each row."""

from itertools import groupby

from perceptron_gui.files.tables.cells import fold, is_number, is_word
from perceptron_gui.files.tables.classes import are_signs, class_key
from perceptron_gui.files.tables.one_hot import one_hot_run
from perceptron_gui.files.tables.table import Table

_FEWEST_POINTS = 4  # among fewer, two values in a row are mostly chance


def has_points_in_columns(table: Table) -> bool:
    """Whether it is no taller than wide, and its first or last row looks like a label."""
    columns = [column for column in table.columns if not column.is_empty]
    if table.transposed or not columns or not 2 <= len(table) <= len(columns):
        return False
    has_row_names = not columns[0].number_count and len(columns[0].texts) == len(table)
    if has_row_names:
        columns = columns[1:]
    top, bottom = ([column.cell(row) for column in columns] for row in (0, -1))
    if len(columns) > len(table):
        return len(columns) >= _FEWEST_POINTS and (_are_two(top) or _are_two(bottom))
    if len(columns) < max(3, len(table)) or (table.has_header and not has_row_names):
        return False
    # A square reads either way, so its rows must vie with its last column.
    upright = _label_likeness([columns[-1].cell(row) for row in range(len(table))])
    if max(_label_likeness(top), _label_likeness(bottom)) > upright:
        return True
    is_tie = len(columns) >= _FEWEST_POINTS and _label_likeness(bottom) == upright > 0
    return is_tie and not one_hot_run(table, range(len(table.columns))[::-1])


def _are_two(cells: list[str]) -> bool:
    values = {class_key(cell) for cell in cells}
    return len(values) == 2 and "" not in values


def _label_likeness(cells: list[str]) -> int:
    """2 for two signs or two words, 1 for any other two numbers, and otherwise 0."""
    if not _are_two(cells):
        return 0
    if are_signs(cells) or all(map(is_word, cells)):
        return 2
    return 1 if all(map(is_number, cells)) else 0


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
