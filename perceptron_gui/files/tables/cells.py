"""What the text of one cell means. It is a *number*, a *gap* (a missing value) or else a *word*."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
GAPS = ("", "?", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "NULL", "null", *SPREADSHEET_ERRORS)
_FOLDED_GAPS = frozenset(gap.casefold() for gap in GAPS)
# Among numbers these stand for a gap too. Among words they may well be classes.
_GAPS_AMONG_NUMBERS = _FOLDED_GAPS | {"-", "--", "–", "—", ".", "none", "missing", "-nan"}

_REMEMBERED_CELLS = 1 << 15  # choosing a layout asks about the same few cells many times over
_GROUPING = "'’ \u00a0\u202f\u2009"
# Chinese and Japanese keyboards type full-width forms. NFKC would also turn 2² into 22.
_TO_ASCII = str.maketrans("０１２３４５６７８９．ｅＥ＋－−", "0123456789.eE+--")
_OTHER_MARK = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{other}{_GROUPING}][0-9]{{3}})+)"
        rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)",
        re.IGNORECASE | re.ASCII,
    )
    for mark, other in _OTHER_MARK.items()
}
_TO_PYTHON = {
    mark: str.maketrans(mark, ".", other + _GROUPING) for mark, other in _OTHER_MARK.items()
}


def with_ascii_digits(cell: str) -> str:
    """Replace full-width digits, signs and decimal points by their ASCII forms."""
    return cell if cell.isascii() else cell.translate(_TO_ASCII)


def to_number(cell: str, decimal: str = ".") -> float:
    """Return the cell's value with this decimal mark, or NaN if it is not a number.

    >>> to_number("1.250,5", decimal=","), to_number("cat")
    (1250.5, nan)
    """
    cell = with_ascii_digits(cell.strip())
    if not _NUMBER[decimal].fullmatch(cell):
        return math.nan
    return float(cell.translate(_TO_PYTHON[decimal]))


@lru_cache(_REMEMBERED_CELLS)
def is_number(cell: str) -> bool:
    """Say whether the cell is a number with either decimal mark."""
    cell = with_ascii_digits(cell.strip())
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_gap(cell: str, among_numbers: bool = True) -> bool:
    """Say whether the cell stands for a missing value. A dash does so only `among_numbers`."""
    return cell.strip().casefold() in (_GAPS_AMONG_NUMBERS if among_numbers else _FOLDED_GAPS)


def is_word(cell: str) -> bool:
    """Say whether the cell is neither a number nor a missing value."""
    return not is_number(cell) and not is_gap(cell)


def evident_decimal(cells: Iterable[str]) -> str | None:
    """Return the decimal mark that reads more of these cells, or None if both read as many."""
    misses = {".": 0, ",": 0}
    for cell in cells:
        for mark in misses:
            misses[mark] += math.isnan(to_number(cell, mark))
    if misses["."] == misses[","]:
        return None
    return "." if misses["."] < misses[","] else ","


def format_number(number: float) -> str:
    """Return the shortest text that gives the number back, or "" for NaN."""
    return "" if math.isnan(number) else repr(float(number)).removesuffix(".0")


def is_exported_number(cell: str) -> bool:
    """Say whether the cell is spelled as `write_points` spells a feature."""
    return cell == repr(to_number(cell))


def tidy(cell: str) -> str:
    """Put the text on one line, without stray spaces, and with each accent in one form."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def fold(cell: str) -> str:
    """Return a key for comparing texts, which ignores letter case and spacing."""
    return tidy(cell).casefold()
