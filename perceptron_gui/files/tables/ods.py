"""Looks through an .ods workbook's XML for what python-calamine doesn't tell in time, or at all."""

import zipfile
from collections import defaultdict
from typing import BinaryIO
from xml.etree.ElementTree import iterparse

from perceptron_gui.files.tables.formats import has_password
from perceptron_gui.learning.data.limits import MAX_COLUMNS, check_size
from perceptron_gui.learning.progress import Progress

# The first row, the row after the last, and the left column of a merged cell, counted from 0.
Merge = tuple[int, int, int]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def checked_merges(file: BinaryIO, name: str, progress: Progress) -> dict[str, list[Merge]]:
    """Return each sheet's merged cells, and refuse a workbook that is past a limit.

    A few bytes can repeat a cell a billion times, and all the sheets are unpacked at once.
    """
    merges: dict[str, list[Merge]] = defaultdict(list)
    found: list[Merge] = []
    row = width = height = earlier_cells = 0
    with zipfile.ZipFile(file) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise has_password(name)
        for _, element in iterparse(archive.open("content.xml")):
            tag = element.tag.removeprefix(_TABLE)
            if tag == "table-row":
                column, filled = 0, 0
                for cell in element:
                    if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                        found.append((row, row + span, column))
                    column += max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                    if len(cell) or any("value" in key or "formula" in key for key in cell.attrib):
                        filled = column
                row += max(1, int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                if filled:  # spreadsheets pad a sheet with a million empty rows
                    width, height = max(width, filled), row
                    check_size(height, width)
                    check_size((earlier_cells + height * width) // MAX_COLUMNS, MAX_COLUMNS)
                element.clear()
                progress(0)
            elif tag == "table":
                merges[element.get(f"{_TABLE}name", "")], found = found, []
                earlier_cells += width * height
                row = width = height = 0
    file.seek(0)
    return merges
