"""Reads the sheets of an .xlsx workbook as text, so that they are guessed at just as CSV is."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from perceptron_gui.files.tables.cells import is_number
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import short_list
from perceptron_gui.learning.data.limits import MAX_FILE_BYTES, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress

# A piece of a number format such as 000 or "S"00-0000: a digit's place, or text to show.
_FORMAT_PIECE = re.compile(r'(0)|"([^"]*)"|\\(.)|([- ])')


class Worksheet:
    """One sheet of a workbook. It is read row by row, so its file must stay open."""

    def __init__(self, sheet: Any, file_name: str) -> None:
        self._sheet, self._file_name = sheet, file_name
        self._height: int = sheet.max_row or 1
        self.title: str = sheet.title

    @property
    def other_titles(self) -> list[str]:
        """The titles of the workbook's other sheets, hidden ones too."""
        return [other.title for other in self._sheet.parent.worksheets if other is not self._sheet]

    def first_rows(self) -> list[list[str]]:
        """Return enough rows to tell what the sheet holds."""
        return list(islice(self._read(as_shown=False), 200))

    def rows(self, progress: Progress, as_shown: bool = False) -> list[list[str]]:
        """Return all the rows, which have one length unless they are empty.

        With `as_shown`, whole numbers follow their format, as in 007. That is slower.
        """
        rows = list(_with_progress(self._read(as_shown), self._height, progress))
        with _refusing_damage(self._file_name):
            _complete(rows, self._sheet, self._file_name, lambda: progress(1))
        width = max(map(len, rows), default=0)
        for cells in filter(None, rows):
            cells += [""] * (width - len(cells))
        return rows

    def _read(self, as_shown: bool) -> Iterator[list[str]]:
        spell = _as_shown if as_shown else _on_one_line
        with _refusing_damage(self._file_name):
            self._sheet.reset_dimensions()  # some writers state a wrong size, which cuts the data
            for cells in self._sheet.iter_rows(values_only=not as_shown):
                yield trimmed(list(map(spell, cells)))


def visible_sheets(file: BinaryIO, name: str) -> list[Worksheet]:
    """Open a workbook, and return the sheets that are not hidden. `name` is for messages."""
    import openpyxl

    with _refusing_damage(name):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(f"{name} unpacks to more than 1 GB, which is the limit.")
        # Row by row, because pandas' Excel reader can neither report progress nor be stopped.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        return [
            Worksheet(sheet, name) for sheet in book.worksheets if sheet.sheet_state == "visible"
        ]


def first_table_sheet(
    file: BinaryIO, name: str, title: str | None, progress: Progress
) -> tuple[str, list[str]]:
    """Return the first sheet with rows of numbers as CSV text, and a note on the other sheets."""
    with _refusing_damage(name):
        sheets = visible_sheets(file, name)
        named = [sheet for sheet in sheets if title in (None, sheet.title)]
        if not named:
            titles = short_list([sheet.title for sheet in sheets])
            raise InputError(f'{name} has no sheet "{title}". It has {titles}.')
        sheet = max(named, key=_table_likeness)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(sheet.rows(progress))
    others = sheet.other_titles
    return text.getvalue(), [f"other sheets ({short_list(others)})"] if others else []


def _complete(rows: list[list[str]], sheet: Any, name: str, watch: Callable[[], object]) -> None:
    """Repeat each merged cell down its rows, and refuse formulas that were never worked out.

    openpyxl shows neither when it reads row by row, so they come from the sheet's XML.
    """
    from openpyxl.utils import range_boundaries

    unstored: Counter[str] = Counter()
    with sheet._get_source() as source:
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
                for cells in rows[top:bottom]:
                    if cells and len(rows[top - 1]) >= left:
                        cells += [""] * (left - len(cells))
                        cells[left - 1] = rows[top - 1][left - 1]
    for column, count in unstored.items():
        if count > sum(map(bool, rows)) / 3:  # more than a few totals below the data
            raise InputError(
                f"Column {column} of {name} holds formulas whose values were never stored. "
                "Open it in a spreadsheet, and save it again."
            )


def _with_progress(
    rows: Iterator[list[str]], height: int, progress: Progress
) -> Iterator[list[str]]:
    width = 0
    for number, cells in enumerate(rows, 1):
        width = max(width, len(cells))
        check_size(number, width if cells else 0)
        progress(min(1, number / height))
        yield cells


def _table_likeness(sheet: Worksheet) -> int:
    """Count the rows with numbers, up to 3, so that the first real table beats a cover sheet."""
    rows = sheet.first_rows()
    return min(3, sum(len(cells) > 1 and any(map(is_number, cells)) for cells in rows))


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


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    """Turn any error into a message, because openpyxl meets damage with errors of any type."""
    warnings.filterwarnings("ignore", module=r"openpyxl\.")  # about styles, which we don't read
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from error
