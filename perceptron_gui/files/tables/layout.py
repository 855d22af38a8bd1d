"""Everything that the parser must be told, chosen on the first lines."""

import re
from dataclasses import dataclass
from functools import cached_property

from perceptron_gui.files.tables.cells import (
    evident_decimal,
    is_exported_number,
    is_number,
    is_word,
)
from perceptron_gui.files.tables.dialect import (
    ONLY_A_HEADER,
    Dialect,
    Row,
    choose_dialect,
    comment_lines,
    trimmed,
    usual_width,
)
from perceptron_gui.files.tables.header import split_header
from perceptron_gui.files.tables.names import declared
from perceptron_gui.files.tables.notations import arff_names
from perceptron_gui.files.tables.text import TextFile
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.numbers import counted


@dataclass(frozen=True)
class Layout:
    """`headings` is empty without a header. `sample` holds the first data rows.

    `decimals` has each column's decimal mark, and `skip` counts the lines above the data.
    """

    dialect: Dialect
    headings: list[str]
    decimals: list[str]
    sample: list[Row]
    skip: int
    left_out: tuple[str, ...]

    @property
    def width(self) -> int:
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


def choose_layout(text: TextFile, separator: str | None = None) -> Layout:
    head = text.head
    dialect, rows = choose_dialect(head, separator)
    width = usual_width(rows)
    check_size(1, width)
    header, start = split_header(rows, width)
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
        headings = _fit(header.cells, line, dialect, sample, filled)
    else:
        headings = _commented_headings(comments, dialect, filled)
    width = len(headings) or filled
    check_size(1, width)

    passed = [row.line for row in rows[:start] if not (headings and row is header)]
    left_out = []
    if passed:
        left_out.append(f"{counted(len(passed), 'line')} above the data, from line {passed[0]}")
    decimals = _decimal_marks(sample, width, dialect.separator, text)
    return Layout(dialect, headings, decimals, sample, sample[0].line - 1, tuple(left_out))


def column_cells(rows: list[Row], column: int) -> list[str]:
    return [row.cells[column] for row in rows if column < len(row.cells)]


def _fit(cells: list[str], line: str, dialect: Dialect, sample: list[Row], width: int) -> list[str]:
    """The header's cells, lined up with the data's columns."""
    if declared(cells[-1]):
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
    """Names in a comment, as numpy writes them. Any sentence splits on spaces, so take care."""
    for comment in reversed(comments[-1:] if dialect.separator == " " else comments[-20:]):
        plain = Dialect(dialect.separator, comments=False)
        for row in plain.rows(re.sub(r"^(#+|//|%+ )\s*(?=[\w\"])", "", comment)):
            if len(trimmed(row.cells)) == width and not any(map(is_number, row.cells)):
                return row.cells[:width]
    return []


def _decimal_marks(sample: list[Row], width: int, separator: str, text: TextFile) -> list[str]:
    """A column that reads both ways, such as 1,250, follows the other columns."""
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
