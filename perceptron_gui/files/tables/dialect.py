"""Guesses how a table's lines split into cells: the separator, the comments and any brackets.

The separator that yields the most numbers wins. Tables that are not quite CSV, such as ARFF and
lists pasted from code, are rewritten as CSV by regular expressions.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from perceptron_gui.files.tables.cells import SPREADSHEET_ERRORS, is_number, is_word
from perceptron_gui.files.tables.names import read_declaration
from perceptron_gui.files.tables.word_rows import width_of_words
from perceptron_gui.learning.errors import InputError

# Patterns, and what to put in their place, that turn the lines into plain separated cells.
Substitutions = tuple[tuple[str, str], ...]
_NO_SUBSTITUTIONS: Substitutions = ()
_ARFF_KEYWORD = r"@(?i:relation|attribute|inputs?|outputs?|data)(?=\s|$)"

_OPEN, _CLOSE = r"[\[({]", r"[\])}]"
_ASSIGNMENT = r"^[ \t]*(?:(?P<name>\w+) *= *)?"
_CALL = r"(?:\b[A-Za-z][\w.]*(?=\())?"
_LIST = re.compile(
    rf"{_ASSIGNMENT}(?P<brackets>(?:{_CALL}{_OPEN} *)++)[^\s,;\])}}]+ *(?P<separator>[,;\s])"
)
_SINGLE_QUOTES = (r"""(?<![^\s,])'([^'"\n]*)'(?![^\s,])""", r'"\1"')
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
_SPARSE_ARFF = re.compile(r"\s*\{\s*\d+ [^\s,]+(,\s*\d+ [^\s,]+)*\s*\}\s*")

ONLY_A_HEADER = "There is a header, but no rows of numbers below it."
_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 10_000
_MOST_COUNTED_CELLS = 3000  # of one row
_NOT_AN_ERROR = f"(?!{'|'.join(map(re.escape, SPREADSHEET_ERRORS))})"
_COMMENT = re.compile(rf"^[ \t]*{_NOT_AN_ERROR}(?:#|%|//|```|{_ARFF_KEYWORD})(.*)", re.MULTILINE)
_END_COMMENT = re.compile(r"[ \t](?:#|//)(.+)")


class TextRow(NamedTuple):
    """The cells of one row, and the line that they begin on, counted from 1."""

    cells: list[str]
    line: int


@dataclass(frozen=True)
class Dialect:
    """How lines split into cells. A space as `separator` means any run of spaces and tabs.

    With `comments`, a line that begins with a mark such as # is left out, unless it has `width`
    cells with numbers among them. With `end_comments`, a comment may also follow a row.
    """

    separator: str
    substitutions: Substitutions = _NO_SUBSTITUTIONS
    comments: bool = True
    end_comments: bool = False
    width: int = 0

    def clean(self, lines: str) -> tuple[str, int]:
        """Return whole lines made ready for a CSV parser, and the count of blanked comments."""
        lines = lines.replace("\0", " ")
        comments = 0

        def without_comment(line: re.Match[str]) -> str:
            nonlocal comments
            if self.width and not _is_spaced(line) and self._is_row(line[0]):
                return line[0]
            comments += 1
            return ""

        def without_end_comment(comment: re.Match[str]) -> str:
            nonlocal comments
            if not self._follows_a_row(comment):
                return comment[0]
            comments += 1
            return ""

        if self.comments:
            lines = _replace_comments(lines, without_comment)
        if self.end_comments and ("#" in lines or "/" in lines):  # far quicker than the pattern
            lines = _END_COMMENT.sub(without_end_comment, lines)
        for pattern, replacement in self.substitutions:
            lines = re.sub(pattern, replacement, lines, flags=re.MULTILINE)
        if self.separator == " ":
            lines = lines.replace("\t", " ").replace("\u00a0", " ")
        return lines, comments

    def _follows_a_row(self, comment: re.Match[str]) -> bool:
        """Tell a comment from a mark inside a cell, as in "Class # 2", "lot #B" or "# of rooms"."""
        lines, start, text = comment.string, comment.start(), comment[1]
        before = lines[lines.rfind("\n", 0, start) + 1 : start + 1]
        cells = before.split(self.separator)
        if before.count('"') % 2 or text.count('"') % 2:
            return False
        is_in_last_cell = self.separator == " " or self.separator not in text
        if is_number(cells[-1]):
            return _is_spaced(comment) or is_in_last_cell
        if cells[-1].strip():
            return _is_spaced(comment) and is_in_last_cell and not is_number(text)
        return _is_spaced(comment) and is_in_last_cell and any(map(is_number, cells))

    def _is_row(self, line: str) -> bool:
        rows = replace(self, comments=False).rows(line)
        return any(len(cells) == self.width and any(map(is_number, cells)) for cells, _ in rows)

    def all_rows(self, lines: str) -> Iterator[TextRow]:
        """Yield the rows that are not empty."""
        source = io.StringIO(self.clean(lines)[0])
        reader = csv.reader(source, delimiter=self.separator, skipinitialspace=True)
        end = 0
        for cells in reader:
            if "".join(cells).strip():
                kept = trimmed(cells) if self.separator == " " else cells
                yield TextRow(kept, end + 1)
            end = reader.line_num

    def rows(self, lines: str) -> list[TextRow]:
        """Return enough of the first rows to tell the layout."""
        rows: list[TextRow] = []
        size = 0
        with suppress(csv.Error):  # an endless cell: the rows above it will do
            for row in self.all_rows(lines):
                rows.append(row)
                size += len(row.cells)
                if len(rows) >= _SAMPLE_ROWS or (size > _SAMPLE_CELLS and len(rows) > 10):
                    break
        return rows


def choose_dialect(head: str, separator: str | None = None) -> tuple[Dialect, list[TextRow]]:
    r"""Guess the dialect of a table's first lines, and return it with their rows.

    >>> dialect, rows = choose_dialect("# May\n1,5;2,5;a\n3,5;4,5;b")
    >>> dialect.separator, rows[0]
    (';', TextRow(cells=['1,5', '2,5', 'a'], line=2))
    """
    exported = Dialect(",", comments=False)
    rows = exported.rows(head)
    if rows and read_declaration(rows[0].cells[-1]):
        return exported, rows
    substitutions = _NO_SUBSTITUTIONS
    if separator is None:
        substitutions = _choose_substitutions(head, _replace_comments(head, lambda _: ""))
    # Until the first column is known, only a mark with a space after it is surely a comment.
    lines = _replace_comments(head, lambda line: "" if _is_spaced(line) else line[0])
    without_comments = _best_dialect(lines, substitutions, separator)
    dialect = replace(without_comments, comments=True)
    rows = dialect.rows(head)
    if _may_begin_with_words(rows):
        dialect = replace(dialect, width=usual_width(without_comments.rows(lines)))
        rows = dialect.rows(head)
    if not usual_width(rows):
        raise InputError(_why_no_table(lines, [rows]))
    return dialect, rows


def trimmed(cells: list[str]) -> list[str]:
    """Return the cells without the empty ones at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def comment_lines(head: str, before: int) -> list[str]:
    """Return the comments above the line whose number is `before`."""
    return [line.strip() for line in head.split("\n", before)[: before - 1] if _COMMENT.match(line)]


def usual_width(rows: list[TextRow]) -> int:
    """Return the number of cells in the rows that hold most of the numbers, or else words."""
    numbers = _numbers_by_width(rows)
    if not numbers.total():
        return width_of_words([row.cells for row in rows])
    return max(numbers, key=lambda width: numbers[width])


def _number_count(rows: list[TextRow]) -> int:
    """Count the numbers in the rows of the usual width."""
    return max(_numbers_by_width(rows).values(), default=0)


def _numbers_by_width(rows: list[TextRow]) -> Counter[int]:
    numbers: Counter[int] = Counter()
    for row in rows:
        if len(row.cells) > 1:
            numbers[len(row.cells)] += sum(map(is_number, row.cells[:_MOST_COUNTED_CELLS]))
    return numbers


def _replace_comments(lines: str, replacement: Callable[[re.Match[str]], str]) -> str:
    has_marks = any(mark in lines for mark in "#%/`@")  # far quicker than the pattern
    return _COMMENT.sub(replacement, lines) if has_marks else lines


def _is_spaced(comment: re.Match[str]) -> bool:
    """Say whether a space follows the comment's mark."""
    return comment[1][:1].isspace()


def _may_begin_with_words(rows: list[TextRow]) -> bool:
    """Say whether the first column may be text. Only there can a cell such as #B be data."""
    firsts = [row.cells[0] for row in rows if any(map(is_number, row.cells[1:]))]
    return not firsts or sum(map(is_word, firsts)) > len(firsts) / 2


def _best_dialect(lines: str, substitutions: Substitutions, separator: str | None) -> Dialect:
    """Try each separator. On a tie the first wins: commas and spaces also occur in cells."""
    dialects = [
        Dialect(mark, substitutions, comments=False, end_comments=separator is None)
        for mark in separator or "\t;|,"
    ]
    readings = {dialect: dialect.rows(lines) for dialect in dialects}
    best = max(dialects, key=lambda dialect: _number_count(readings[dialect]))
    numbers = _number_count(readings[best])
    if not numbers:
        best = max(dialects, key=lambda dialect: usual_width(readings[dialect]))
    width = usual_width(readings[best])
    if separator is None and not _is_regular(readings[best]):
        spaces = replace(best, separator=" ")
        rows = spaces.rows(lines)
        if _number_count(rows) > numbers or (not width and usual_width(rows)):
            return spaces
    if not width:
        raise InputError(_why_no_table(lines, list(readings.values())))
    return best


def _is_regular(rows: list[TextRow]) -> bool:
    """Say whether the rows of data have one length, and no cell is several numbers."""
    data = [row.cells for row in rows if any(map(is_number, row.cells))]
    if not data and usual_width(rows):
        data = [row.cells for row in rows if row.cells[1:]]
    texts = (cell for row in rows if row.cells[1:] for cell in row.cells if not is_number(cell))
    crowded = any(sum(map(is_number, text.split()[:2])) == 2 for text in texts)
    return len({len(cells) for cells in data}) == 1 and len(data[0]) > 1 and not crowded


def _why_no_table(lines: str, readings: list[list[TextRow]]) -> str:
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
    return "No column holds numbers or words that repeat, so there are no features to train on."


def _choose_substitutions(head: str, lines: str) -> Substitutions:
    """Choose what turns most lines with digits into CSV. `lines` is `head` without comments."""
    data = [line for line in lines.split("\n", 200)[:200] if re.search("[0-9]", line)]
    if sum(bool(_SPARSE_ARFF.fullmatch(line)) for line in data) > len(data) / 2:
        raise InputError(
            "This is the sparse form of ARFF ({index value, …}), which can't be read. "
            "Save it as CSV."
        )
    if "@" in head and arff_names(head.split("\n")):
        return (_SINGLE_QUOTES,)
    if data and all(re.fullmatch(r'"([^"]|"")*"\s*', line) for line in data[-5:]):
        return (r'^"(.*)"[ \t]*$', r"\1"), ('""', '"')
    lists = [match for match in map(_LIST.match, data) if match]
    return _substitutions_for_lists(lists) if len(lists) > len(data) / 2 else _NO_SUBSTITUTIONS


def _substitutions_for_lists(lists: list[re.Match[str]]) -> Substitutions:
    """Return what turns lists from code, such as [1, 2, -1], into CSV."""
    depths = [len(re.findall(_OPEN, match["brackets"])) for match in lists]
    names = [match["name"] for match in lists if match["name"]]
    if len(names) > 1 and len(set(depths)) > 1:
        raise InputError(
            f"{names[0]} and {names[1]} are separate lists. "
            "Give one list, with each point's class beside its features."
        )
    # Only the first line has the bracket around all the rows, and a line may hold several rows.
    depth = min(depths[1:], default=max(1, depths[0] - 1))
    return (
        (rf"{_ASSIGNMENT}|, *dtype=[\w.]+", ""),
        (_CALL + r"\(", "("),
        (rf"{_CLOSE}[, ]*(?=(?:{_OPEN} *){{{depth}}})", "\n"),
        (rf"{_CLOSE}[ \t]+(?=[\w+−-])", lists[-1]["separator"]),
        (rf"{_OPEN}|{_CLOSE}", " "),
        (r"(?<![,; \t])[,; \t]+(?:#.*)?$", ""),
        _SINGLE_QUOTES,
        (r'" +,', '",'),
    )


def arff_names(lines: list[str]) -> list[str]:
    """Return the column names that these lines of an ARFF file declare."""
    matches = (_ATTRIBUTE.match(line.strip()) for line in lines)
    return [match[1] or match[2] or match[3] or "" for match in matches if match]
