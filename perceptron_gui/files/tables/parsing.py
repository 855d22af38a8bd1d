"""Text to columns, by pandas' C parser, in chunks so that other threads get their turn."""

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from perceptron_gui.files.spreadsheet import from_text
from perceptron_gui.files.tables.cells import GAPS, is_number, is_word, spell, tidy, to_number
from perceptron_gui.files.tables.layout import Layout, column_cells
from perceptron_gui.files.tables.names import declared, unique_names
from perceptron_gui.files.tables.table import Codes, Column, Table
from perceptron_gui.learning.data.dataset import Floats, Mask, Rows, frozen, subscripted
from perceptron_gui.learning.data.limits import MAX_CELLS, MAX_ROWS, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.wording.numbers import counted

if TYPE_CHECKING:
    import pandas as pd

_BLOCK_CHARACTERS = 1 << 18
_CHUNK_CELLS = 150_000
_LINE_END = re.compile(r"\r\n?|\n")


def parse(text: str, layout: Layout, progress: Progress) -> Table:
    _refuse_too_many_lines(text, layout)
    source = _Source(text, layout)
    builders = [_ColumnBuilder(decimal) for decimal in layout.decimals]
    line_parts, line, rows = [], layout.skip + 1, 0
    for chunk in _chunks(source, layout):
        pieces = [_Piece(series) for _, series in chunk.items()]
        lines, line = _line_numbers(pieces, line, len(chunk), source.has_quotes)
        for piece in pieces[layout.width :]:
            if piece.filled().any():
                raise _too_many_cells(lines[piece.filled().argmax()], layout)
        kept = _filled_rows(pieces[: layout.width])
        for builder, piece in zip(builders, pieces, strict=False):
            builder.add(piece, kept)
            progress(source.share_read)
        line_parts.append(lines[kept])
        rows += len(line_parts[-1])
        check_size(rows, layout.width)
    if not rows:
        raise InputError("There are no rows of data.")

    headings, classes = _headings(layout)
    columns = []
    for builder, heading in zip(builders, headings, strict=True):
        columns.append(builder.finish(heading, classes if builder is builders[-1] else ()))
        progress(1)
    names = unique_names(headings) if layout.headings else subscripted("x", layout.width)
    comments = [counted(source.comments, "comment line")] if source.comments else []
    return Table(
        names=names,
        columns=tuple(columns),
        lines=frozen(np.concatenate(line_parts), np.int64),
        has_header=bool(layout.headings),
        left_out=(*layout.left_out, *comments),
        is_like_export=layout.is_like_export,
    )


def _headings(layout: Layout) -> tuple[list[str], tuple[str, ...]]:
    """Each column's heading, and the classes that the last one declares."""
    if not layout.headings:
        return [""] * layout.width, ()
    headings = [from_text(heading) for heading in layout.headings]
    if declaration := declared(headings[-1]):
        return [*headings[:-1], declaration[0]], declaration[1]
    return [tidy(heading) for heading in headings], ()


def _refuse_too_many_lines(text: str, layout: Layout) -> None:
    """Counting lines is far quicker than parsing them up to the limit."""
    most = min(MAX_ROWS, MAX_CELLS // layout.width)
    if text.count("\n", 0, _BLOCK_CHARACTERS) * len(text) / _BLOCK_CHARACTERS > most:
        lines = 0
        for start in range(0, len(text), _BLOCK_CHARACTERS):
            block = text[start : start + _BLOCK_CHARACTERS]
            lines += block.count("\n") - block.count("\n\n") - block.count("\n\r\n")
            check_size(int(0.98 * lines), layout.width)  # the parser judges the close cases


class _Source(io.TextIOBase):
    """The data's lines, cleaned block by block, below a header that fixes the width."""

    def __init__(self, text: str, layout: Layout) -> None:
        self._text, self._dialect, self._at = text, layout.dialect, 0
        for _ in range(layout.skip):
            self._at = self._next_line(self._at)
        # pandas can cut a long row short without a word, so a spare column catches the excess.
        self.width = max(layout.width, *(len(row.cells) for row in layout.sample)) + 1
        check_size(1, self.width - 1)
        self._header = layout.dialect.separator.join(map(str, range(self.width))) + "\n"
        self.comments = 0
        self.has_quotes = False

    @property
    def share_read(self) -> float:
        return self._at / len(self._text)

    def _next_line(self, at: int) -> int:
        end = _LINE_END.search(self._text, at)
        return end.end() if end else len(self._text)

    def read(self, size: int | None = -1, /) -> str:
        if self._header:
            header, self._header = self._header, ""
            return header
        start, self._at = self._at, self._next_line(self._at + _BLOCK_CHARACTERS)
        block, comments = self._dialect.clean(self._text[start : self._at])
        self.comments += comments
        self.has_quotes = self.has_quotes or '"' in block
        return block


def _chunks(source: _Source, layout: Layout) -> Iterator["pd.DataFrame"]:
    import pandas as pd

    decimal = max(".,", key=layout.decimals.count)
    measured = {
        column
        for column, mark in enumerate(layout.decimals)
        if mark == decimal and _is_measured(column_cells(layout.sample, column))
    }
    # Later versions are always exact, and warn of the option.
    old = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
    exact = {"float_precision": "round_trip"} if old else {}
    try:
        with pd.read_csv(
            source,
            sep=layout.dialect.separator,
            decimal=decimal,
            # Class names are text, so only plain measurements are left to pandas.
            dtype={str(n): object for n in range(layout.width) if n not in measured},
            na_values={str(n): GAPS if n in measured else [""] for n in range(source.width)},
            keep_default_na=False,
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
            chunksize=max(200, _CHUNK_CELLS // source.width // (1 if measured else 4)),
            **exact,
        ) as reader:
            yield from reader
    except (ValueError, OverflowError) as error:
        if place := re.search(r"fields in line (\d+)", str(error)):
            raise _too_many_cells(layout.skip + int(place[1]) - 1, layout) from error
        if place := re.search(r"inside string starting at row (\d+)", str(error)):
            line = layout.skip + int(place[1])
            raise InputError(f"Line {line} opens a quote that is never closed.") from error
        raise InputError(f"The table is damaged: {str(error).strip()}") from error


def _is_measured(cells: list[str]) -> bool:
    """Whether these are numbers whose spelling need not be kept, as that of a class +1 must."""
    numbers = set(filter(is_number, cells))
    plain = len(cells) > 50 and all(spell(to_number(cell)) == cell for cell in numbers)
    return len(numbers) > (1 if plain else 10) and not any(map(is_word, cells))


def _too_many_cells(line: int, layout: Layout) -> InputError:
    model = "the header has" if layout.headings else "other rows have"
    return InputError(
        f"Line {line} has more cells than the {layout.width} that {model}. "
        "Remove the extra separator, or put the cell that holds it in quotes."
    )


class _Piece:
    """One column of one chunk: either `numbers`, or `codes` into `texts`."""

    def __init__(self, series: "pd.Series") -> None:
        self.numbers: Floats | None = None
        self.texts: list[str] = []
        if series.dtype.kind in "fiu":
            self.numbers = series.to_numpy(np.float64)
            return
        self.codes, texts = series.factorize()
        self.texts = [*map(str, texts.tolist()), ""]  # pandas' −1 for a gap picks the last text

    def filled(self) -> Mask:
        if self.numbers is not None:
            return ~np.isnan(self.numbers)
        return np.array([bool(text.strip()) for text in self.texts])[self.codes]


def _filled_rows(pieces: list[_Piece]) -> Mask | slice:
    filled = pieces[0].filled()
    for piece in pieces[1:]:
        if not filled.all():
            filled |= piece.filled()
    return slice(None) if filled.all() else filled


def _line_numbers(pieces: list[_Piece], first: int, rows: int, quotes: bool) -> tuple[Rows, int]:
    """Each row's line, and the line after the last. A quoted cell may span several."""
    lines = np.arange(first, first + rows + 1)
    if quotes:
        for piece in pieces:
            breaks = np.array([text.count("\n") for text in piece.texts])
            if breaks.any():
                lines[1:] += breaks[piece.codes].cumsum()
    return lines[:-1], int(lines[-1])


class _ColumnBuilder:
    def __init__(self, decimal: str) -> None:
        self._decimal = decimal
        self._code_of: dict[str, int] = {}
        self._numbers: list[Floats] = []
        self._codes: list[Codes] = []

    def add(self, piece: _Piece, kept: Mask | slice) -> None:
        if piece.numbers is not None:
            self._numbers.append(piece.numbers[kept])
            self._codes.append(_no_codes(len(self._numbers[-1])))
            return
        places = piece.codes[kept]
        # Texts are numbered as they first appear, because a class keeps its first spelling.
        first_rows = np.full(len(piece.texts), len(places))
        np.minimum.at(first_rows, places, np.arange(len(places)))
        used = first_rows.argsort()[: np.count_nonzero(first_rows < len(places))]
        texts = [piece.texts[place] for place in used.tolist()]
        codes, numbers = np.empty(len(piece.texts), np.int32), np.empty(len(piece.texts))
        codes[used] = [self._code_of.setdefault(text, len(self._code_of)) for text in texts]
        numbers[used] = [to_number(text, self._decimal) for text in texts]
        self._numbers.append(numbers[places])
        self._codes.append(codes[places])

    def finish(self, heading: str, classes: tuple[str, ...]) -> Column:
        numbers = frozen(np.concatenate(self._numbers), np.float64)
        texts = tuple(self._code_of)
        codes = frozen(np.concatenate(self._codes), np.int32) if texts else _no_codes(len(numbers))
        self._numbers, self._codes = [], []
        return Column(heading, numbers, codes, texts, self._decimal, classes)


def _no_codes(rows: int) -> Codes:
    return np.broadcast_to(np.int32(-1), rows)
