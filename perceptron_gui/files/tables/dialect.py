"""How the text falls into cells: the separator that yields the most numbers."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_gui.files.tables.cells import SPREADSHEET_ERRORS, is_number
from perceptron_gui.files.tables.names import declared
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError

_SAMPLE_CHARACTERS = 400_000
_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 10_000
_NOT_AN_ERROR = f"(?!{'|'.join(map(re.escape, SPREADSHEET_ERRORS))})"
_COMMENT = re.compile(rf"^[ \t]*{_NOT_AN_ERROR}(?:#|%|//|```|@(?i:attribute)\s).*", re.MULTILINE)
_WRAPPED = re.compile(r'^"(.*)"[ \t]*$', re.MULTILINE)


class Row(NamedTuple):
    """Cells, with the first and last line that they stand on, counted from 1."""

    cells: list[str]
    line: int
    end: int


@dataclass(frozen=True)
class Dialect:
    """A space as `separator` means any run of spaces and tabs.

    `wrapped` is for files with each whole row in one pair of quotes.
    """

    separator: str
    wrapped: bool = False
    comments: bool = True

    def clean(self, lines: str) -> tuple[str, int]:
        """Whole lines made ready for a CSV parser, and how many comments were blanked."""
        lines, comments = with_plain_ends(lines).replace("\0", " "), 0
        if self.wrapped:
            lines = _WRAPPED.sub(lambda row: row[1].replace('""', '"'), lines)
        if self.comments and any(mark in lines for mark in "#%/`@"):
            lines, comments = _COMMENT.subn("", lines)
        if self.separator == " ":
            lines = lines.replace("\t", " ").replace("\u00a0", " ")
        return lines, comments

    def rows(self, lines: str) -> list[Row]:
        """The first rows that are not empty."""
        source = io.StringIO(self.clean(lines)[0])
        reader = csv.reader(source, delimiter=self.separator, skipinitialspace=True)
        rows: list[Row] = []
        end = size = 0
        try:
            for cells in reader:
                if "".join(cells).strip():
                    kept = trimmed(cells) if self.separator == " " else cells
                    rows.append(Row(kept, end + 1, reader.line_num))
                    size += len(cells)
                end = reader.line_num
                if len(rows) >= _SAMPLE_ROWS or (size > _SAMPLE_CELLS and len(rows) > 10):
                    break
        except csv.Error:  # an endless cell: the rows above it still tell the layout
            pass
        return rows


def with_plain_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def first_lines(text: str) -> str:
    head = with_plain_ends(text[:_SAMPLE_CHARACTERS])
    return head if len(text) <= _SAMPLE_CHARACTERS else head.rpartition("\n")[0] or head


def comment_lines(head: str, before: int) -> list[str]:
    return [line.strip() for line in head.split("\n")[: before - 1] if _COMMENT.match(line)]


def usual_width(rows: list[Row]) -> tuple[int, int]:
    """The row length that holds the most numbers, and how many it holds."""
    numbers: Counter[int] = Counter()
    for row in rows:
        if len(row.cells) > 1:
            numbers[len(row.cells)] += sum(map(is_number, row.cells[:3000]))
    return numbers.most_common(1)[0] if numbers else (0, 0)


def choose_dialect(head: str, separator: str | None = None) -> tuple[Dialect, list[Row]]:
    """The dialect of these first lines, and their rows."""
    exported = Dialect(",", comments=False)
    rows = exported.rows(head)
    if rows and declared(rows[0].cells[-1]):
        return exported, rows
    lines = head.rstrip().split("\n")
    # Where the lines begin with # right to the end, it belongs to a cell such as #12.
    comments = not all(re.match(r"#\w", line) for line in lines[len(lines) // 2 :])
    wrapped = separator is None and all(len(row.cells) == 1 for row in rows[-5:])
    wrapped = wrapped and bool(re.fullmatch(r'"([^"]|"")*"\s*', lines[-1]))
    # On a tie the first wins: commas and spaces also turn up inside cells.
    dialects = [Dialect(mark, wrapped, comments) for mark in separator or "\t;|,"]
    tried = [(dialect, dialect.rows(head)) for dialect in dialects]
    best = max(tried, key=lambda pair: usual_width(pair[1])[1])
    if separator is None and not _is_regular(best[1]):
        spaces = Dialect(" ", wrapped, comments)
        best = max(best, (spaces, spaces.rows(head)), key=lambda pair: usual_width(pair[1])[1])
    width, numbers = usual_width(best[1])
    check_size(1, width)
    if not numbers:
        raise InputError(_why_no_table(lines, [rows for _, rows in tried]))
    return best


def _is_regular(rows: list[Row]) -> bool:
    """Whether the rows of numbers have one length, and no cell is several numbers."""
    data = [row.cells for row in rows if any(map(is_number, row.cells))]
    texts = (cell for row in rows if row.cells[1:] for cell in row.cells if not is_number(cell))
    crowded = any(sum(map(is_number, text.split()[:2])) == 2 for text in texts)
    return len({len(cells) for cells in data}) == 1 and len(data[0]) > 1 and not crowded


def _why_no_table(lines: list[str], readings: list[list[Row]]) -> str:
    rows = max(readings, key=lambda rows: sum(len(row.cells) for row in rows))
    if not rows and max(map(len, lines)) < csv.field_size_limit():
        return "There is no data: it is empty, or holds only comments."
    if len(rows) == 1 and len(rows[0].cells) > 1:
        return "There is a header, but no rows of numbers below it."
    if all(len(row.cells) == 1 for row in rows):
        return (
            "There is only one column. A table needs a feature and a label, "
            "separated by commas, semicolons, tabs or spaces."
        )
    return "No column holds numbers, so there are no features to train on."
