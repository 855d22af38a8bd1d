"""An .xlsx sheet as CSV text, so that one set of rules serves both."""

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from perceptron_gui.files.tables.cells import is_number
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import listed
from perceptron_gui.learning.data.limits import MAX_FILE_BYTES, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress


def first_table_sheet(file: BinaryIO, name: str, progress: Progress) -> tuple[str, list[str]]:
    """The first sheet with rows of numbers, and a note on the other sheets."""
    import openpyxl

    with _blaming(name):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(f"{name} unpacks to more than 1 GB, which is the limit.")
        # Row by row, because pandas' Excel reader can neither report progress nor be stopped.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        heights = {sheet.title: sheet.max_row or 1 for sheet in shown}
        sheet = max(shown, key=lambda sheet: _table_likeness(sheet, name))
    others = [other.title for other in book.worksheets if other is not sheet]

    text = io.StringIO()
    rows = list(_watched(_rows(sheet, name), heights[sheet.title], progress))
    with _blaming(name):
        _complete(rows, sheet, name, lambda: progress(1))
    width = max(map(len, rows), default=0)
    csv.writer(text, lineterminator="\n").writerows(
        cells + [""] * (width - len(cells)) if cells else cells for cells in rows
    )
    return text.getvalue(), [f"other sheets ({listed(others)})"] if others else []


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


def _watched(rows: Iterator[list[str]], height: int, progress: Progress) -> Iterator[list[str]]:
    width = 0
    for number, cells in enumerate(rows, 1):
        width = max(width, len(cells))
        check_size(number, width if cells else 0)
        progress(min(1, number / height))
        yield cells


def _table_likeness(sheet: Any, name: str) -> int:
    """Capped, so that the first of several real tables wins, and a cover sheet does not."""
    rows = islice(_rows(sheet, name), 200)
    return min(3, sum(len(cells) > 1 and any(map(is_number, cells)) for cells in rows))


def _rows(sheet: Any, name: str) -> Iterator[list[str]]:
    with _blaming(name):
        sheet.reset_dimensions()  # some writers state a wrong size, which would cut the data
        for values in sheet.iter_rows(values_only=True):
            # Without line breaks in cells, a line's number is the row's number in the sheet.
            yield trimmed(["" if cell is None else " ".join(str(cell).split()) for cell in values])


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """openpyxl meets damage with errors of any type."""
    warnings.filterwarnings("ignore", module=r"openpyxl\.")  # about styles, which we don't read
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from error
