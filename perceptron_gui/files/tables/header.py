"""Where the data begins, and which line above it names the columns."""

import re
from itertools import pairwise

from perceptron_gui.files.tables.cells import fold, is_gap, is_number, is_word
from perceptron_gui.files.tables.dialect import Row, trimmed
from perceptron_gui.files.tables.names import declared, names_a_label


def split_header(rows: list[Row], width: int) -> tuple[Row | None, int]:
    """The header, if any, and the index of the first data row. `width` is the usual length."""
    if declared(rows[0].cells[-1]):
        return rows[0], 1
    if _is_count_line(rows[0].cells, rows[1:], width):
        header, start = split_header(rows[1:], width)
        return header, start + 1
    body = [row.cells for row in rows if len(row.cells) == width and any(map(is_number, row.cells))]
    columns = list(zip(*body[len(body) // 3 :], strict=True))
    numeric = [sum(map(is_number, cells)) > sum(map(is_word, cells)) for cells in columns]
    classes = [{fold(cell) for cell in cells if is_word(cell)} for cells in columns]

    def numbers_in(row: Row) -> int:
        return sum(is_number(c) for c, wanted in zip(row.cells, numeric, strict=False) if wanted)

    def is_text(row: Row) -> bool:
        """Whether it has words, and nothing that the data has."""
        cells = list(zip(row.cells, numeric, classes, strict=False))
        if numbers_in(row) or not any(map(is_word, row.cells)):
            return False
        has_class = any(fold(cell) in known for cell, wanted, known in cells if not wanted)
        # A label column may be named after one of its classes, such as spam.
        return not has_class or sum(is_word(cell) for cell, wanted, _ in cells if wanted) > 1

    # Details such as "Year,2024" may stand above the header, but no full row of numbers does.
    counts = [numbers_in(row) if len(row.cells) >= width else 0 for row in rows]
    full = next(index for index, count in enumerate(counts) if count >= 0.75 * max(counts))
    for index in range(full + 1):
        if _is_numbered_header(rows[index].cells, [row.cells for row in rows[index + 1 :]]):
            return rows[index], index + 1
    start = full
    while start and not is_text(rows[start - 1]) and _could_be_data(rows[start - 1], width):
        start -= 1
    texts = [row for row in rows[:start] if is_text(row) and len(trimmed(row.cells)) > 1]
    header = max(reversed(texts), key=lambda row: _naming_score(row, width), default=None)
    if header is None or _naming_score(header, width)[0] < min(2, sum(numeric)):
        return None, start
    # Only text, such as units, is passed over between the header and the data.
    start = rows.index(header) + 1
    while start < full and is_text(rows[start]):
        start += 1
    return header, start


def _is_count_line(cells: list[str], below: list[Row], width: int) -> bool:
    """scikit-learn's files begin with the numbers of rows and features, then the class names."""
    cells = [cell.strip() for cell in trimmed(cells)]
    if len(cells) < 2 or not cells[0].isdecimal() or cells[1] != str(width - 1):
        return False
    coded = [row for row in below if len(row.cells) == width and is_number(row.cells[-1])]
    if len(coded) <= len(below) / 2:
        return False
    if len(cells) == 2:
        return width > 2 and cells[0] == str(len(coded))
    return len(cells) > 3 and all(map(is_word, cells[2:])) and not names_a_label(cells[-1])


def _could_be_data(row: Row, width: int) -> bool:
    return len(row.cells) >= width or is_number(row.cells[0])


def _naming_score(row: Row, width: int) -> tuple[int, bool, bool]:
    """Titles, group names and units fill fewer columns than names do, or repeat themselves."""
    names = {cell.strip() for cell in row.cells} - {"", "-"}
    units = any(re.fullmatch(r"[(\[].*[)\]]", name) for name in names)
    return min(len(names), width), len(row.cells) == width, not units


def _is_numbered_header(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row such as `0,1,2` or `2019,2020,class` is unlike the data below it."""
    cells = [cell.strip() for cell in cells]
    below = [row for row in below if len(row) == len(cells)]
    if not below or not any(map(is_number, cells)):
        return False
    columns = [[cell.strip() for cell in column] for column in zip(*below, strict=True)]
    pairs = list(zip(cells, columns, strict=True))
    new_words = [(cell, column) for cell, column in pairs if is_word(cell) and cell not in column]
    if any(names_a_label(cell) for cell, _ in new_words) and len(trimmed(cells)) > 2:
        return True
    digits = [cell for cell in cells if is_number(cell)]
    if len(digits) < 2 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in digits):
        return False
    numbers = list(map(int, digits))
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    values = {fold(cell) for cell in columns[-1] if not is_gap(cell)}
    no_class = fold(cells[-1]) not in values and 2 <= len(values) <= max(2, len(below) // 5)
    fractions = any(
        is_number(cell) and all(re.search("[.,]", other) for other in column if not is_gap(other))
        for cell, column in pairs
    )
    if steps != {1}:
        return min(steps) > 0 and is_word(cells[-1]) and no_class and fractions
    if any(cell[0].isalpha() and all(map(is_number, column)) for cell, column in new_words):
        return True
    if numbers[0] == 0 and len(numbers) > 2:
        return no_class or fractions
    return no_class and (fractions or len(below) >= 20)
