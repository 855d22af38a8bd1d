"""Tables for spreadsheets, in which users' text is never run as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from perceptron_gui.files.atomic import replacing

# Apostrophes that are there already get one more, so that every name comes back.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_HARMLESS = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[+-]")


@contextmanager
def csv_writer(path: Path) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Gives a function that writes rows. Without the byte-order mark, Excel would garble x₁."""
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        yield csv.writer(text).writerows


def as_text(name: str) -> str:
    """`name`, behind an apostrophe if a spreadsheet would run it. Numbers stay as they are."""
    return "'" + name if _FORMULA.match(name) and not _HARMLESS.fullmatch(name) else name


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
