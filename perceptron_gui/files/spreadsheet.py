"""Writes CSV for spreadsheets, so that users' text is neither garbled nor run as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from perceptron_gui.files.disk import replacing

# Apostrophes that are there already get one more, so that every name comes back.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_HARMLESS = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[+-]")
_DATE = re.compile(r"[0-9]{1,4}( *[-/] *[0-9]{1,4}){1,2}|[0-9]{1,2}(\.[0-9]{1,4}){2}")
_DATE_WITH_A_POINT = re.compile(r"(0?[1-9]|[12][0-9]|3[01])\.[0-9]{1,4}\.?")
_SYLK = "ID"  # Excel takes a file that begins so for another format


def write_csv(rows: Iterable[Iterable[object]], path: Path, encoding: str = "utf-8-sig") -> None:
    """Write the rows as a CSV file. Users' text must have gone through `as_text`."""
    with replacing(path) as file, io.TextIOWrapper(file, encoding, newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(rows)


def csv_text(heading: list[str], rows: Iterable[list[str]], separator: str) -> str:
    """Return a table as CSV text that a spreadsheet opens in any encoding."""
    text = io.StringIO()
    writer = partial(csv.writer, text, delimiter=separator, lineterminator="\n")
    looks_like_sylk = heading[0].startswith(_SYLK)
    writer(quoting=csv.QUOTE_ALL if looks_like_sylk else csv.QUOTE_MINIMAL).writerow(heading)
    writer().writerows(rows)
    return text.getvalue()


def encoding_for(text: str) -> str:
    """Choose UTF-8 with a byte-order mark where Excel needs one to read this text."""
    return "utf-8" if text.isascii() and not text.startswith(_SYLK) else "utf-8-sig"


def as_text(name: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Numbers stay as they are.

    >>> as_text("=1+1"), as_text("-1")
    ("'=1+1", '-1')
    """
    return "'" + name if _FORMULA.match(name) and not _HARMLESS.fullmatch(name) else name


def looks_like_a_date(cell: str, decimal: str) -> bool:
    """Say whether a spreadsheet with this decimal mark may turn a number into a date.

    >>> looks_like_a_date("1/2", "."), looks_like_a_date("1.5", "."), looks_like_a_date("1.5", ",")
    (True, False, True)
    """
    patterns = (_DATE, _DATE_WITH_A_POINT) if decimal == "," else (_DATE,)
    return any(pattern.fullmatch(cell.strip()) for pattern in patterns)


def from_text(cell: str) -> str:
    """Undo `as_text`. Other writers, such as Moodle's, guard negative numbers in that way too."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
