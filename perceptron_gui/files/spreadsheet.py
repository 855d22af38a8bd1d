"""Tables for spreadsheets, in which users' text is never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from perceptron_gui.files.atomic import replacing

# Apostrophes that are there already get one more, so that every name comes back.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_HARMLESS = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[+-]")


def write_csv(
    rows: Iterable[Iterable[object]], path: Path, separator: str = ",", encoding: str = "utf-8-sig"
) -> None:
    with replacing(path) as file, io.TextIOWrapper(file, encoding, newline="") as text:
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)


def encoding_for(text: str) -> str:
    """Without a byte-order mark, Excel garbles all but ASCII."""
    return "utf-8" if text.isascii() else "utf-8-sig"


def as_text(name: str) -> str:
    """`name`, behind an apostrophe if a spreadsheet would run it. Numbers stay as they are."""
    return "'" + name if _FORMULA.match(name) and not _HARMLESS.fullmatch(name) else name


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
