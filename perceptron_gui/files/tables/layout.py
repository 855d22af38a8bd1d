"""Guesses a table's layout from its first lines: its header, first row and decimal marks."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise

from perceptron_gui.files.tables.cells import (
    evident_decimal,
    fold,
    is_exported_number,
    is_gap,
    is_number,
    is_word,
)
from perceptron_gui.files.tables.dialect import (
    ONLY_A_HEADER,
    Dialect,
    TextRow,
    arff_names,
    choose_dialect,
    comment_lines,
    trimmed,
    usual_width,
)
from perceptron_gui.files.tables.names import names_a_label, read_declaration
from perceptron_gui.files.tables.text import TextFile
from perceptron_gui.files.tables.word_rows import split_words
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.numbers import counted


@dataclass(frozen=True)
class TableLayout:
    """All that the parser must be told about a table.

    `headings` is empty without a header. `decimals` has each column's decimal mark. `sample` holds
    the first rows of data, and `skip` counts the lines above them. `left_out` tells the user about
    those lines.
    """

    dialect: Dialect
    headings: list[str]
    decimals: list[str]
    sample: list[TextRow]
    skip: int
    left_out: tuple[str, ...]

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.decimals)

    @cached_property
    def widest(self) -> int:
        """The number of cells in the longest of the first rows, or `width` if that is more."""
        return max(self.width, *(len(row.cells) for row in self.sample))

    @property
    def is_like_export(self) -> bool:
        """Whether it has a header, and spells all but the last column as `write_points` does."""
        cells = (cell for row in self.sample for cell in row.cells[:-1])
        plain = self.dialect.separator == "," and bool(self.headings) and self.skip == 1
        return plain and all(map(is_exported_number, cells))


def choose_layout(text: TextFile, separator: str | None = None) -> TableLayout:
    """Guess the layout of a table. Give the `separator` if it is known."""
    head = text.head
    dialect, rows = choose_dialect(head, separator)
    width = usual_width(rows)
    check_size(1, width)
    header, start = _split_header(rows, width)
    sample = rows[start:]
    if not sample:
        raise InputError(ONLY_A_HEADER)
    usual = [row.cells for row in sample if len(row.cells) == width]
    filled = max((len(trimmed(cells)) for cells in usual), default=width)

    comments = comment_lines(head, sample[0].line) if dialect.comments else []
    if len(arff_names(comments)) == filled:
        header, headings = None, arff_names(comments)
    elif header:
        line = head.split("\n", header.line)[header.line - 1]
        headings = _aligned_headings(header.cells, line, dialect, sample, filled)
    else:
        headings = _commented_headings(comments, dialect, filled)
    width = len(headings) or filled
    check_size(1, width)

    passed = [row.line for row in rows[:start] if not (headings and row is header)]
    left_out = []
    if passed:
        left_out.append(f"{counted(len(passed), 'line')} above the data, from line {passed[0]}")
    decimals = _decimal_marks(sample, width, dialect.separator, text)
    return TableLayout(dialect, headings, decimals, sample, sample[0].line - 1, tuple(left_out))


def column_cells(rows: list[TextRow], column: int) -> list[str]:
    """Return the cells that these rows have in one column."""
    return [row.cells[column] for row in rows if column < len(row.cells)]


def _aligned_headings(
    cells: list[str], line: str, dialect: Dialect, sample: list[TextRow], width: int
) -> list[str]:
    """Line up the header's cells with the data's columns."""
    if read_declaration(cells[-1]):
        return cells
    names = trimmed(cells)
    if len(cells) == width - 1 and _are_row_names(column_cells(sample, 0), '"' in line):
        return ["", *cells]  # as R writes them
    if dialect.separator == " " and len(names) != width:
        names = re.split(r"\s{2,}|\t", line.strip())  # names with spaces in them
        return names if len(names) == width else []
    if not names[0].strip() and len(names) - 1 == max(len(row.cells) for row in sample):
        return names[1:]  # a stray separator before the first name
    return cells[: max(len(names), width)]


def _are_row_names(cells: list[str], quoted: bool) -> bool:
    labels = all(
        is_word(cell) or cell == str(number) or (quoted and cell.isdecimal())
        for number, cell in enumerate(cells, 1)
    )
    return labels and len(set(cells)) == len(cells)


def _commented_headings(comments: list[str], dialect: Dialect, width: int) -> list[str]:
    """Find column names in a comment, as numpy writes them.

    Any sentence splits on spaces, so with that separator only the last comment is tried.
    """
    for comment in reversed(comments[-1:] if dialect.separator == " " else comments[-20:]):
        plain = Dialect(dialect.separator, comments=False)
        for row in plain.rows(re.sub(r"^(#+|//|%+ )\s*(?=[\w\"])", "", comment)):
            if len(trimmed(row.cells)) == width and not any(map(is_number, row.cells)):
                return row.cells[:width]
    return []


def _decimal_marks(sample: list[TextRow], width: int, separator: str, text: TextFile) -> list[str]:
    """Choose each column's decimal mark. One that reads both ways, like 1,250, follows others."""
    columns = [column_cells(sample, column) for column in range(width)]
    marks = [evident_decimal(cells) for cells in columns]
    if any(marks):
        usual = max(".,", key=marks.count)
        return [mark or usual for mark in marks]
    marked = [
        (row.line, column, cell.strip())
        for row in sample
        for column, cell in enumerate(row.cells)
        if is_number(cell) and re.search("[.,]", cell)
    ]
    commas = [place for place in marked if "," in place[2]]
    if commas and separator in "\t |":
        line, column, cell = commas[0]
        raise InputError(
            f'Line {line}, column {column + 1} holds "{cell}", and no other number shows whether '
            "that comma marks decimals or thousands. Use a decimal point, and no thousands mark."
        )
    if separator == ",":
        return ["."] * width
    # Whole numbers so far leave the choice to the rest of the text.
    has_commas = bool(commas) if marked else any("," in lines for lines in text.read_lines())
    return ["," if has_commas else "."] * width


def _split_header(rows: list[TextRow], width: int) -> tuple[TextRow | None, int]:
    """Return the header, if any, and the index of the first row of data."""
    if read_declaration(rows[0].cells[-1]):
        return rows[0], 1
    if _is_count_line(rows[0].cells, rows[1:], width):
        header, start = _split_header(rows[1:], width)
        return header, start + 1
    body = _DataColumns(rows, width)
    if not any(body.is_numeric):
        top, start = split_words([row.cells for row in rows])
        return None if top is None else rows[top], start
    full = body.first_full_row(rows)
    for index in range(full + 1):
        if _is_numbered_header(rows[index].cells, [row.cells for row in rows[index + 1 :]]):
            return rows[index], index + 1
        if body.is_text(rows[index]) and len(_names_in(rows[index])) >= width:
            break  # below a full row of names, a row with numbers is data

    # Rows with gaps may stand above the first full one.
    start = full
    while start and body.could_hold(rows[start - 1]):
        start -= 1
    texts = [row for row in rows[:start] if body.is_text(row) and len(trimmed(row.cells)) > 1]
    header = max(reversed(texts), key=lambda row: _naming_score(row, width), default=None)
    if header is None or len(_names_in(header)) < min(2, sum(body.is_numeric)):
        return None, start
    # Only text, such as units, is passed over between the header and the data.
    start = rows.index(header) + 1
    while start < full and body.is_text(rows[start]):
        start += 1
    return header, start


class _DataColumns:
    """What the data's columns hold, judged by the later rows, which are surely data."""

    def __init__(self, rows: list[TextRow], width: int) -> None:
        usual = [row.cells for row in rows if len(row.cells) == width]
        data = [cells for cells in usual if any(map(is_number, cells))]
        columns = list(zip(*data[len(data) // 3 :], strict=True))
        self.width = width
        self.is_numeric = [sum(map(is_number, each)) > sum(map(is_word, each)) for each in columns]
        self.words = [{fold(cell) for cell in column if is_word(cell)} for column in columns]

    def first_full_row(self, rows: list[TextRow]) -> int:
        """Find the first row with most of its numbers. A line such as "Year,2024" is not one."""
        counts = [
            sum(map(is_number, self._in_numeric_columns(row)))
            if len(row.cells) >= self.width
            else 0
            for row in rows
        ]
        return next(index for index, count in enumerate(counts) if count >= 0.75 * max(counts))

    def is_text(self, row: TextRow) -> bool:
        """Say whether the row has words, and nothing that the data has."""
        for_numbers = self._in_numeric_columns(row)
        if any(map(is_number, for_numbers)) or not any(map(is_word, row.cells)):
            return False
        columns = zip(row.cells, self.is_numeric, self.words, strict=False)
        has_class = any(fold(cell) in words for cell, numeric, words in columns if not numeric)
        # A label column may be named after one of its classes, such as spam.
        return not has_class or sum(map(is_word, for_numbers)) > 1

    def could_hold(self, row: TextRow) -> bool:
        """Say whether the row could be data with some cells missing."""
        return not self.is_text(row) and (len(row.cells) >= self.width or is_number(row.cells[0]))

    def _in_numeric_columns(self, row: TextRow) -> list[str]:
        return list(compress(row.cells, self.is_numeric))


def _is_count_line(cells: list[str], below: list[TextRow], width: int) -> bool:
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


def _names_in(row: TextRow) -> set[str]:
    return {cell.strip() for cell in row.cells} - {"", "-"}


def _naming_score(row: TextRow, width: int) -> tuple[int, bool, bool]:
    """Rank a row as the header. Titles and units fill fewer columns than names, or repeat."""
    names = _names_in(row)
    has_units = any(re.fullmatch(r"[(\[].*[)\]]", name) for name in names)
    return min(len(names), width), len(row.cells) == width, not has_units


def _is_numbered_header(cells: list[str], below: list[list[str]]) -> bool:
    """Say whether a row is a header although it has numbers, as in 0,1,2 or 2019,2020,class."""
    cells = [cell.strip() for cell in cells]
    below = [row for row in below if len(row) == len(cells)]
    if not below or not any(map(is_number, cells)):
        return False
    columns = [[cell.strip() for cell in column] for column in zip(*below, strict=True)]
    pairs = list(zip(cells, columns, strict=True))
    new_words = [(cell, column) for cell, column in pairs if is_word(cell) and cell not in column]
    if any(names_a_label(cell) for cell, _ in new_words) and len(trimmed(cells)) > 2:
        return True  # 0.5,1.5,class

    numbers = _rising_numbers(cells)
    if not numbers:
        return False
    classes = {fold(cell) for cell in columns[-1] if not is_gap(cell)}
    ends_in_no_class = fold(cells[-1]) not in classes and 2 <= len(classes) <= max(
        2, len(below) // 5
    )
    is_over_fractions = any(is_number(cell) and _are_fractions(column) for cell, column in pairs)
    is_counting = numbers[-1] - numbers[0] == len(numbers) - 1
    if not is_counting:  # 400,410,kind
        return is_word(cells[-1]) and ends_in_no_class and is_over_fractions
    if any(cell[0].isalpha() and all(map(is_number, column)) for cell, column in new_words):
        return True  # 1,2,y over numbers alone
    if numbers[0] == 0 and len(numbers) > 2:  # 0,1,2, as pandas writes it
        return ends_in_no_class or is_over_fractions
    return ends_in_no_class and (is_over_fractions or len(below) >= 20)


def _rising_numbers(cells: list[str]) -> list[int]:
    """Return the numbers among the cells if there are several, all whole and rising. Else none."""
    digits = [cell for cell in cells if is_number(cell)]
    if len(digits) < 2 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in digits):
        return []
    numbers = [int(cell) for cell in digits]
    return numbers if all(earlier < later for earlier, later in pairwise(numbers)) else []


def _are_fractions(cells: list[str]) -> bool:
    return all(re.search("[.,]", cell) for cell in cells if not is_gap(cell))
