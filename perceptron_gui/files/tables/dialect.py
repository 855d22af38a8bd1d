"""How the text falls into cells: the separator that yields the most numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from perceptron_gui.files.tables import notations
from perceptron_gui.files.tables.cells import SPREADSHEET_ERRORS, is_number, is_word
from perceptron_gui.files.tables.names import declared
from perceptron_gui.learning.errors import InputError

ONLY_A_HEADER = "There is a header, but no rows of numbers below it."
_SAMPLE_CHARACTERS = 400_000
_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 10_000
_NOT_AN_ERROR = f"(?!{'|'.join(map(re.escape, SPREADSHEET_ERRORS))})"
_COMMENT = re.compile(
    rf"^[ \t]*{_NOT_AN_ERROR}(?:#|%|//|```|{notations.ARFF_KEYWORD})(.*)", re.MULTILINE
)


class Row(NamedTuple):
    """Cells, and the line that they begin on, counted from 1."""

    cells: list[str]
    line: int


@dataclass(frozen=True)
class Dialect:
    """A space as `separator` means any run of spaces and tabs.

    A line that begins like a comment is a row if it has `width` cells, with numbers among them.
    """

    separator: str
    notation: notations.Notation = notations.PLAIN
    comments: bool = True
    width: int = 0

    def clean(self, lines: str) -> tuple[str, int]:
        """Whole lines made ready for a CSV parser, and how many comments were blanked."""
        lines = with_plain_ends(lines).replace("\0", " ")
        comments = 0

        def without_comment(line: re.Match[str]) -> str:
            nonlocal comments
            if self.width and not line[1][:1].isspace() and self._is_row(line[0]):
                return line[0]
            comments += 1
            return ""

        if self.comments and any(mark in lines for mark in "#%/`@"):
            lines = _COMMENT.sub(without_comment, lines)
        for pattern, replacement in self.notation:
            lines = re.sub(pattern, replacement, lines, flags=re.MULTILINE)
        if self.separator == " ":
            lines = lines.replace("\t", " ").replace("\u00a0", " ")
        return lines, comments

    def _is_row(self, line: str) -> bool:
        rows = replace(self, comments=False).rows(line)
        return any(len(cells) == self.width and any(map(is_number, cells)) for cells, _ in rows)

    def all_rows(self, lines: str) -> Iterator[Row]:
        """The rows that are not empty."""
        source = io.StringIO(self.clean(lines)[0])
        reader = csv.reader(source, delimiter=self.separator, skipinitialspace=True)
        end = 0
        for cells in reader:
            if "".join(cells).strip():
                kept = trimmed(cells) if self.separator == " " else cells
                yield Row(kept, end + 1)
            end = reader.line_num

    def rows(self, lines: str) -> list[Row]:
        """Enough of the first rows to tell the layout."""
        rows: list[Row] = []
        size = 0
        with suppress(csv.Error):  # an endless cell: the rows above it will do
            for row in self.all_rows(lines):
                rows.append(row)
                size += len(row.cells)
                if len(rows) >= _SAMPLE_ROWS or (size > _SAMPLE_CELLS and len(rows) > 10):
                    break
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
    notation = notations.PLAIN if separator else notations.recognise(head, _COMMENT.sub("", head))
    # Until the first column is known, only a mark with a space after it is surely a comment.
    lines = _COMMENT.sub(lambda line: "" if line[1][:1].isspace() else line[0], head)
    dialects = [Dialect(mark, notation, comments=False) for mark in separator or "\t;|,"]
    plain = _best_dialect(lines, dialects)
    dialect = replace(plain, comments=True)
    firsts = [row.cells[0] for row in dialect.rows(head) if any(map(is_number, row.cells[1:]))]
    if not firsts or sum(map(is_word, firsts)) > len(firsts) / 2:
        dialect = replace(dialect, width=usual_width(plain.rows(lines))[0])
    rows = dialect.rows(head)
    if not usual_width(rows)[1]:
        raise InputError(_why_no_table(lines, [rows]))
    return dialect, rows


def _best_dialect(lines: str, dialects: list[Dialect]) -> Dialect:
    """On a tie the first wins: commas and spaces also turn up inside cells."""
    readings = {dialect: dialect.rows(lines) for dialect in dialects}
    numbers = {dialect: usual_width(rows)[1] for dialect, rows in readings.items()}
    best = max(dialects, key=numbers.__getitem__)
    if len(dialects) > 1 and not _is_regular(readings[best]):
        spaces = replace(best, separator=" ")
        if usual_width(spaces.rows(lines))[1] > numbers[best]:
            return spaces
    if not numbers[best]:
        raise InputError(_why_no_table(lines, list(readings.values())))
    return best


def _is_regular(rows: list[Row]) -> bool:
    """Whether the rows of numbers have one length, and no cell is several numbers."""
    data = [row.cells for row in rows if any(map(is_number, row.cells))]
    texts = (cell for row in rows if row.cells[1:] for cell in row.cells if not is_number(cell))
    crowded = any(sum(map(is_number, text.split()[:2])) == 2 for text in texts)
    return len({len(cells) for cells in data}) == 1 and len(data[0]) > 1 and not crowded


def _why_no_table(lines: str, readings: list[list[Row]]) -> str:
    rows = max(readings, key=lambda rows: sum(len(row.cells) for row in rows))
    if not rows and len(lines.strip()) < csv.field_size_limit():
        return "There is no data: it is empty, or holds only comments."
    if len(rows) == 1 and len(rows[0].cells) > 1:
        return ONLY_A_HEADER
    if all(len(row.cells) == 1 for row in rows):
        return (
            "There is only one column. A table needs a feature and a label, "
            "separated by commas, semicolons, tabs or spaces."
        )
    return "No column holds numbers, so there are no features to train on."
