"""A block of a table's lines to columns, by pandas' C parser. No block needs another's result."""

import io
import re
from dataclasses import dataclass

import numpy as np

from perceptron_gui.files.tables.cells import GAPS, is_number, is_word, spell, to_number
from perceptron_gui.files.tables.layout import Layout, column_cells
from perceptron_gui.files.tables.table import Column, no_codes
from perceptron_gui.learning.data.dataset import Mask, Rows
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError

_EDGE_COLUMNS = 20  # at either end of a wide table, where its label is


@dataclass(frozen=True)
class Block:
    """The rows that are not empty. `lines` gives the line of each, from 0 at the block's start."""

    columns: list[Column]
    lines: Rows
    line_count: int
    comments: int


class BadLine(Exception):
    """A line that is no row, counted from 0 at the block's start."""

    def __init__(self, line: int) -> None:
        self.line = line


class TooManyCells(BadLine):
    pass


class OpenQuote(BadLine):
    """The block ends inside a quoted cell, which a later block may close."""


class BlockParser:
    def __init__(self, layout: Layout) -> None:
        import pandas as pd

        self._layout = layout
        self.width = max(layout.width, *(len(row.cells) for row in layout.sample))
        check_size(1, self.width)
        self._decimal = max(".,", key=layout.decimals.count)
        # Class names are text, so only plain measurements are left for pandas to convert.
        self._measured = {
            column
            for column, mark in enumerate(layout.decimals)
            if mark == self._decimal and _is_measured(layout, column)
        }
        # Before 3.1, pandas gets the last digit right only on request, and then holds the GIL.
        self.is_parallel = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
        self._exact = {} if self.is_parallel else {"float_precision": "round_trip"}

    def parse(self, text: str) -> Block:
        """Raises `BadLine`."""
        text, comments = self._layout.dialect.clean(text)
        try:
            cells = self._split(text, self.width)
        except TooManyCells:  # a separator at the end of a line does no harm
            cells = self._split(text, self.width + 1)
        lines = _line_numbers(text, cells)
        width, decimals = self._layout.width, self._layout.decimals
        for excess in cells[width:]:
            filled = _filled(_column(excess, self._decimal))
            if filled.any():
                raise TooManyCells(int(lines[filled.argmax()]))

        columns = list(map(_column, cells, decimals))
        kept = _filled_rows(columns)
        if kept.all():
            return Block(columns, lines[:-1], int(lines[-1]), comments)
        columns = list(map(_column, (values[kept] for values in cells), decimals))
        return Block(columns, lines[:-1][kept], int(lines[-1]), comments)

    def _split(self, text: str, width: int, rows: int | None = None) -> list[np.ndarray]:
        """The cells of each column, as numbers or as strings, in so many of the first rows."""
        import pandas as pd

        separator = self._layout.dialect.separator
        # pandas takes the width from the first row, so it is given one that is surely right.
        model_row = separator.join(["0"] * width) + "\n"
        try:
            frame = pd.read_csv(
                io.BytesIO((model_row + text).encode(errors="replace")),
                header=None,
                nrows=None if rows is None else 1 + rows,
                sep=separator,
                decimal=self._decimal,
                dtype={column: object for column in range(width) if column not in self._measured},
                na_values=dict.fromkeys(self._measured, _possible_gaps(text)),
                keep_default_na=False,
                skipinitialspace=separator == " " or " " in text,  # it costs a sixth more time
                skip_blank_lines=False,
                low_memory=False,
                **self._exact,
            )
        except (ValueError, OverflowError) as error:
            if place := re.search(r"fields in line (\d+)", str(error)):
                raise TooManyCells(self._line_of(int(place[1]) - 2, text, width)) from error
            if place := re.search(r"inside string starting at row (\d+)", str(error)):
                raise OpenQuote(self._line_of(int(place[1]) - 1, text, width)) from error
            raise InputError(f"The table is damaged: {str(error).strip()}") from error
        return [series.to_numpy()[1:] for _, series in frame.items()]

    def _line_of(self, row: int, text: str, width: int) -> int:
        return int(_line_numbers(text, self._split(text, width, row))[-1])


def _is_measured(layout: Layout, column: int) -> bool:
    """Whether it holds numbers whose spelling need not be kept, as that of a class +1 must."""
    cells = column_cells(layout.sample, column)
    numbers = set(filter(is_number, cells))
    if not numbers or any(map(is_word, cells)):
        return False
    is_deep_inside = _EDGE_COLUMNS <= column < layout.width - _EDGE_COLUMNS
    if len(numbers) > 10 or is_deep_inside:
        return True
    is_plain = all(spell(to_number(cell)) == cell for cell in numbers)
    return is_plain and len(numbers) > 1 and len(cells) > 50


def _possible_gaps(text: str) -> list[str]:
    """pandas prepares each gap anew for each column, which tells in a wide table."""
    starts = {start for start in {gap[:1] for gap in GAPS} if start in text}
    return [gap for gap in GAPS if gap[:1] in starts]


def _column(cells: np.ndarray, decimal: str) -> Column:
    import pandas as pd

    if cells.dtype.kind in "fiu":
        return Column("", np.asarray(cells, np.float64), no_codes(len(cells)), ())
    # Texts are numbered as they first appear, because a class keeps its first spelling.
    codes, found = pd.factorize(cells)
    texts = [str(text) for text in found.tolist()]
    gaps = codes < 0
    if gaps.any():
        codes[gaps] = len(texts)
        texts.append("")
    numbers = np.array([to_number(text, decimal) for text in texts])
    return Column("", numbers.take(codes), codes.astype(np.int32), tuple(texts))


def _filled(column: Column) -> Mask:
    if not column.texts:
        return ~np.isnan(column.numbers)
    return np.array([bool(text.strip()) for text in column.texts])[column.codes]


def _filled_rows(columns: list[Column]) -> Mask:
    filled = _filled(columns[0])
    for column in columns[1:]:
        if not filled.all():
            filled |= _filled(column)
    return filled


def _line_numbers(text: str, cells: list[np.ndarray]) -> Rows:
    """Each row's line, and then the line after the last. A quoted cell may span several."""
    rows = len(cells[0])
    lines = np.arange(rows + 1)
    if '"' in text and text.count("\n", 0, -1) >= rows:
        for values in cells:
            if values.dtype == object:
                lines[1:] += np.cumsum([str(cell).count("\n") for cell in values], dtype=np.int64)
    return lines
