"""Reads the sheets of a workbook as text, so that they are guessed at just as CSV is."""

import csv
import io
import re
import warnings
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from perceptron_gui.files.tables.cells import format_number, is_number
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.formats import find_title, format_of, has_password, refusing_damage
from perceptron_gui.files.tables.ods import Merge, checked_merges
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress

# A piece of a number format such as 000 or "S"00-0000: a digit's place, or text to show.
_FORMAT_PIECE = re.compile(r'(0)|"([^"]*)"|\\(.)|([- ])')


class Worksheet(ABC):
    """One sheet of a workbook. It is read row by row, so its file must stay open."""

    def __init__(self, sheet: Any, title: str, height: int, file_name: str) -> None:
        self._sheet, self._height, self._file_name = sheet, max(1, height), file_name
        self.title = title

    def first_rows(self) -> list[list[str]]:
        """Return enough rows to tell what the sheet holds."""
        return list(islice(self._read(as_shown=False), 200))

    def rows(self, progress: Progress, as_shown: bool = False) -> list[list[str]]:
        """Return all the rows, which have one length unless they are empty.

        With `as_shown`, whole numbers follow their format, as in 007. That is slower.
        """
        rows = list(_with_progress(self._read(as_shown), self._height, progress))
        with refusing_damage(self._file_name):
            merges = self._merges(rows, lambda: progress(1))
        for top, bottom, left in merges:  # a merged cell holds for all its rows
            for cells in rows[top + 1 : bottom]:
                if cells and len(rows[top]) > left:
                    cells += [""] * (left + 1 - len(cells))
                    cells[left] = rows[top][left]
        width = max(map(len, rows), default=0)
        for cells in filter(None, rows):
            cells += [""] * (width - len(cells))
        return rows

    @abstractmethod
    def _read(self, as_shown: bool) -> Iterator[list[str]]:
        """Yield each row from the first, without the empty cells at its end."""

    @abstractmethod
    def _merges(self, rows: list[list[str]], watch: Callable[[], object]) -> list[Merge]:
        """Return the merged cells. `watch` is called often, for Cancel."""


class _XlsxSheet(Worksheet):
    """A sheet that openpyxl reads, which unlike python-calamine knows the number formats."""

    def _read(self, as_shown: bool) -> Iterator[list[str]]:
        spell = _as_shown if as_shown else _on_one_line
        with refusing_damage(self._file_name):
            self._sheet.reset_dimensions()  # some writers state a wrong size, which cuts the data
            for cells in self._sheet.iter_rows(values_only=not as_shown):
                yield trimmed(list(map(spell, cells)))

    def _merges(self, rows: list[list[str]], watch: Callable[[], object]) -> list[Merge]:
        """Also refuse formulas that were never worked out.

        openpyxl shows neither when it reads row by row, so they come from the sheet's XML.
        """
        from openpyxl.utils import range_boundaries

        merges = []
        unstored: Counter[str] = Counter()
        with self._sheet._get_source() as source:
            for _, element in iterparse(source):
                tag = element.tag.rpartition("}")[2]
                if tag == "c" and len(element) and element[0].tag.endswith("}f"):
                    if not element.findtext("{*}v") and element.get("t") != "str":
                        unstored[element.get("r", "").rstrip("0123456789")] += 1
                elif tag == "row":
                    element.clear()
                    watch()
                elif tag == "mergeCell":
                    left, top, _, bottom = range_boundaries(element.attrib["ref"])
                    merges.append((top - 1, bottom, left - 1))
        for column, count in unstored.items():
            if count > sum(map(bool, rows)) / 3:  # more than a few totals below the data
                raise InputError(
                    f"Column {column} of {self._file_name} holds formulas whose values were never "
                    "stored. Open it in a spreadsheet, and save it again."
                )
        return merges


class _CalamineSheet(Worksheet):
    """A sheet of an .xls or .ods workbook."""

    def __init__(self, sheet: Any, merges: list[Merge], file_name: str) -> None:
        super().__init__(sheet, sheet.name, sheet.total_height, file_name)
        self._merged = merges

    def _read(self, as_shown: bool) -> Iterator[list[str]]:
        spell = _plain if as_shown else lambda value: _on_one_line(_plain(value))
        margin = [""] * (self._sheet.start or (0, 0))[1]
        with refusing_damage(self._file_name):
            for cells in self._sheet.iter_rows():
                yield trimmed([*margin, *map(spell, cells)])

    def _merges(self, rows: list[list[str]], watch: Callable[[], object]) -> list[Merge]:
        return self._merged


def visible_sheets(
    file: BinaryIO, name: str, progress: Progress = ignore_progress
) -> list[Worksheet]:
    """Open an .xlsx, .xls or .ods workbook, and return the sheets that are not hidden.

    `name` is for messages.
    """
    kind = format_of(file, name)
    with refusing_damage(name):
        if kind == "xlsx":
            sheets = _xlsx_sheets(file, name)
        else:
            sheets = _other_sheets(file, name, kind, progress)
    if not sheets:
        raise InputError(f"{name} has no sheet to read. Save the table as CSV.")
    return sheets


def _xlsx_sheets(file: BinaryIO, name: str) -> list[Worksheet]:
    import openpyxl

    warnings.filterwarnings("ignore", module=r"openpyxl\.")  # about styles, which we don't read
    # Row by row, because pandas' Excel reader can neither report progress nor be stopped.
    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [_XlsxSheet(sheet, sheet.title, sheet.max_row or 1, name) for sheet in visible]


def _other_sheets(file: BinaryIO, name: str, kind: str, progress: Progress) -> list[Worksheet]:
    from python_calamine import PasswordError, SheetVisibleEnum, load_workbook

    merges = checked_merges(file, name, progress) if kind == "ods" else {}
    try:
        book = load_workbook(file)
    except PasswordError:
        raise has_password(name) from None
    sheets: list[Worksheet] = []
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=kind == "xls")
            if kind == "xls":
                ranges = sheet.merged_cell_ranges
                merges[each.name] = [(top, last + 1, left) for (top, left), (last, _) in ranges]
            sheets.append(_CalamineSheet(sheet, merges[each.name], name))
    return sheets


def find_sheet(sheets: list[Worksheet], title: str | None, name: str) -> Worksheet:
    """Return the sheet with this `title`, or without one, the first that holds a table."""
    if title is None:
        return max(sheets, key=_table_likeness)
    return sheets[find_title(title, [sheet.title for sheet in sheets], name)]


def sheet_as_text(sheet: Worksheet, progress: Progress) -> tuple[str, str | None]:
    """Return a sheet as CSV text, and its separator.

    A single column may hold whole lines of CSV, so its separator is left to be guessed.
    """
    rows = sheet.rows(progress)
    if all(len(cells) <= 1 for cells in rows):
        return "".join("".join(cells) + "\n" for cells in rows), None
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for cells in rows:  # one call for them all would freeze the window
        writer.writerow(cells)
    return text.getvalue(), ","


def _with_progress(
    rows: Iterator[list[str]], height: int, progress: Progress
) -> Iterator[list[str]]:
    width = 0
    for number, cells in enumerate(rows, 1):
        width = max(width, len(cells))
        check_size(number, width if cells else 0)
        progress(min(1, number / height))
        yield cells


def _table_likeness(sheet: Worksheet) -> tuple[int, ...]:
    """Count rows up to 3, so that the first real table beats a cover sheet.

    Rows with numbers count first, also as lines of CSV in one cell, and then rows of words.
    """
    rows = sheet.first_rows()
    lines = [re.split("[,;|]", cells[0]) for cells in rows if len(cells) == 1]
    numbers = (
        sum(len(cells) > 1 and any(map(is_number, cells)) for cells in each)
        for each in (rows, lines)
    )
    return min(3, max(numbers)), min(3, sum(len(cells) > 1 for cells in rows))


def _plain(value: object) -> str:
    """Write a whole number without the .0 that python-calamine gives it."""
    return format_number(value) if isinstance(value, float) else str(value)


def _on_one_line(value: object) -> str:
    """Return a cell without line breaks, so that a line's number is its row's in the sheet."""
    return "" if value is None else " ".join(str(value).split())


def _as_shown(cell: Any) -> str:
    """Return a cell as text, unrounded, so that an id keeps its zeros and all its digits."""
    value = cell.value
    if value is None:
        return ""
    if cell.is_date:
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        value = int(Decimal(repr(value)))  # the digits that were stored, not the nearest float's
    if type(value) is int and value >= 0 and not _FORMAT_PIECE.sub("", cell.number_format):
        return _in_format(value, cell.number_format)
    return str(value)


def _in_format(number: int, number_format: str) -> str:
    """Fill a format such as 000 with digits from the right. Its first place takes the rest."""
    pieces = _FORMAT_PIECE.findall(number_format)
    places = [at for at, (place, *_) in enumerate(pieces) if place]
    shown = ["".join(piece) for piece in pieces]
    for at in reversed(places):
        number, digits = (0, number) if at == places[0] else divmod(number, 10)
        shown[at] = str(digits)
    return "".join(shown) if places else str(number)
