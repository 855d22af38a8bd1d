"""The table of updates as LaTeX that needs no package.

A `tabular` can't break, and `longtable` doesn't in Beamer. So a long table is a column of short
ones, each with the heading, and a page or a slide can end after any of them.
"""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence

from perceptron_gui.files.updates_table import update_rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.training.run import Run
from perceptron_gui.wording.numbers import number

MAX_UPDATES = 2000

Line = list[str]  # a cell for each column, in plain text
_TITLES = ("Update", "Epoch", "Row", "x", "y", "z", "w", "b")
_HEADING = ("Update", "Epoch", "Row", r"$\mathbf{x}$", "$y$", "$z$", r"$\mathbf{w}$", "$b$")
_ALIGNMENT = "rrrcrrcr"
_X, _W = _TITLES.index("x"), _TITLES.index("w")

# What fits on a slide, which is narrower and shorter than a page.
_LINES = 12
_ROOM_EM, _SMALL_ROOM_EM = 20, 33  # beside the gaps between columns, in ordinary and small type
_LETTER_EM = 0.53


def updates_latex(run: Run) -> str:
    if run.updates > MAX_UPDATES:
        raise InputError(
            f"The run has {run.updates:,} updates, and a LaTeX table takes {MAX_UPDATES:,} at "
            "most. Lower the epoch limit, or export the updates as CSV."
        )
    rows = list(_rows(run))
    small = sum(_letters(rows)) * _LETTER_EM > _ROOM_EM
    groups = _with_vectors_wrapped(rows) if small else [[row] for row in rows]
    blocks = list(_blocks(groups))
    letters = _letters([line for block in blocks for line in block])
    heading = list(_HEADING)
    if len(blocks) > 1:  # the same widths in every block
        for column, count in enumerate(letters):
            box = rf"\makebox[{count * _LETTER_EM:.1f}em][{_ALIGNMENT[column]}]"
            heading[column] = f"{box}{{{heading[column]}}}"
    text = "\\par\\medskip\\noindent\n".join(_tabular(heading, block) for block in blocks)
    if small or len(blocks) > 1:
        size = r"\scriptsize\setlength{\tabcolsep}{2.5pt}" if small else ""
        text = f"\\begingroup{size}\\par\\noindent\n{text}\\par\\endgroup\n"
    if len(blocks) > 1:
        text = "% In Beamer, put this in \\begin{frame}[allowframebreaks].\n" + text
    return text


def _rows(run: Run) -> Iterator[Line]:
    *weights, bias = run.frame(0).working.trained.tolist()
    yield ["start", "", "", "", "", "", _vector(weights), number(bias)]
    width = run.problem.width
    for update, epoch, row, *values in update_rows(run):
        x, (label, score, *weights, bias) = values[:width], values[width:]
        counts = [str(update), str(epoch), str(row)]
        yield [*counts, _vector(x), f"{label:+}", number(score), _vector(weights), number(bias)]


def _vector(values: Sequence[float]) -> str:
    return f"({', '.join(map(number, values))})"


def _letters(lines: list[Line]) -> list[int]:
    """The width of each column."""
    return [max(map(len, column)) for column in zip(_TITLES, *lines, strict=True)]


def _with_vectors_wrapped(rows: list[Line]) -> list[list[Line]]:
    """The lines of each row, once x and w share the room that the other columns leave."""
    letters = _letters(rows)
    room = math.floor(_SMALL_ROOM_EM / _LETTER_EM) - (sum(letters) - letters[_X] - letters[_W])
    x_room = min(letters[_X], max(room // 2, room - letters[_W]))
    groups = []
    for row in rows:
        xs, ws = _wrapped(row[_X], x_room), _wrapped(row[_W], room - x_room)
        lines = [list(row)] + [[""] * len(row) for _ in range(1, max(len(xs), len(ws)))]
        for column, parts in ((_X, xs), (_W, ws)):
            for line, part in zip(lines, parts, strict=False):
                line[column] = part
        groups.append(lines)
    return groups


def _wrapped(vector: str, letters: int) -> list[str]:
    return textwrap.wrap(vector, max(letters, 1), break_long_words=False, break_on_hyphens=False)


def _blocks(groups: list[list[Line]]) -> Iterator[list[Line]]:
    """An update's lines stay together, unless they are more than a block holds."""
    block: list[Line] = []
    for lines in groups:
        if block and len(block) + len(lines) > _LINES:
            yield block
            block = []
        block += lines
        while len(block) > _LINES:
            yield block[:_LINES]
            block = block[_LINES:]
    yield block


def _tabular(heading: list[str], lines: list[Line]) -> str:
    parts = [rf"\begin{{tabular}}{{{_ALIGNMENT}}}", r"\hline", " & ".join(heading) + r" \\"]
    parts.append(r"\hline")
    for line in lines:
        parts.append(" & ".join([*line[:_X], *map(_math, line[_X:])]) + r" \\")
    return "\n".join([*parts, r"\hline", r"\end{tabular}", ""])


def _math(cell: str) -> str:
    if not cell:
        return ""
    cell = re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", cell.replace("−", "-"))
    return "$" + cell.replace("inf", r"\infty").replace("nan", r"\mathrm{NaN}") + "$"
