"""Blocks of rows, joined into a `Table`."""

import numpy as np

from perceptron_gui.files.spreadsheet import from_text
from perceptron_gui.files.tables.blocks import Block
from perceptron_gui.files.tables.cells import tidy
from perceptron_gui.files.tables.layout import Layout
from perceptron_gui.files.tables.names import declared, unique_names
from perceptron_gui.files.tables.table import Codes, Column, Table, no_codes
from perceptron_gui.learning.data.dataset import frozen, subscripted
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.wording.numbers import counted


class TableBuilder:
    def __init__(self, layout: Layout, likely_rows: int) -> None:
        self._layout = layout
        self._columns = [_ColumnBuilder(decimal, likely_rows) for decimal in layout.decimals]
        self._lines = _Growing(np.int64, likely_rows)
        self._comments = 0
        self.next_line = layout.skip + 1  # where the next block begins

    def add(self, block: Block) -> None:
        check_size(self._lines.count + len(block.lines), self._layout.width)
        for column, part in zip(self._columns, block.columns, strict=True):
            column.add(part)
        self._lines.extend(self.next_line + block.lines)
        self._comments += block.comments
        self.next_line += block.line_count

    def finish(self, check_cancelled: CancelCheck) -> Table:
        if not self._lines.count:
            raise InputError("There are no rows of data.")
        layout = self._layout
        headings, classes = _headings(layout)
        columns = []
        for column, heading in zip(self._columns, headings, strict=True):
            columns.append(column.finish(heading, classes if column is self._columns[-1] else ()))
            check_cancelled()
        comments = [counted(self._comments, "comment")] if self._comments else []
        return Table(
            names=unique_names(headings) if layout.headings else subscripted("x", layout.width),
            columns=tuple(columns),
            lines=self._lines.values(),
            has_header=bool(layout.headings),
            left_out=(*layout.left_out, *comments),
            is_like_export=layout.is_like_export,
        )


class _ColumnBuilder:
    def __init__(self, decimal: str, likely_rows: int) -> None:
        self._decimal = decimal
        self._numbers = _Growing(np.float64, likely_rows)
        self._codes: list[Codes] = []
        self._code_of: dict[str, int] = {}

    def add(self, part: Column) -> None:
        self._numbers.extend(part.numbers)
        codes = part.codes
        if part.texts:  # each block has numbered them in its own way
            renumbered = [self._code_of.setdefault(text, len(self._code_of)) for text in part.texts]
            codes = np.array(renumbered, np.int32).take(codes)
        self._codes.append(codes)

    def finish(self, heading: str, classes: tuple[str, ...]) -> Column:
        numbers, texts = self._numbers.values(), tuple(self._code_of)
        codes = frozen(np.concatenate(self._codes), np.int32) if texts else no_codes(len(numbers))
        self._codes.clear()
        return Column(heading, numbers, codes, texts, self._decimal, classes)


class _Growing:
    """An array with room set aside. Joining all parts at the end would take twice the memory."""

    def __init__(self, dtype: type, room: int) -> None:
        self._dtype = dtype
        self._room: np.ndarray = np.empty(room, dtype)
        self.count = 0

    def extend(self, values: np.ndarray) -> None:
        end = self.count + len(values)
        if end > len(self._room):
            earlier = self._room[: self.count]
            self._room = np.empty(2 * end, self._dtype)
            self._room[: self.count] = earlier
        self._room[self.count : end] = values
        self.count = end

    def values(self) -> np.ndarray:
        return frozen(self._room[: self.count], self._dtype)


def _headings(layout: Layout) -> tuple[list[str], tuple[str, ...]]:
    """Each column's heading, and the classes that the last one declares."""
    if not layout.headings:
        return [""] * layout.width, ()
    headings = [from_text(heading) for heading in layout.headings]
    if declaration := declared(headings[-1]):
        return [*headings[:-1], declaration[0]], declaration[1]
    return [tidy(heading) for heading in headings], ()
