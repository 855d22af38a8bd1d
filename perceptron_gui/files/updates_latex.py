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
_ROOM_EM, _SMALL_ROOM_EM = 20, 31  # beside the gaps between columns, in ordinary and small type
_LETTER_EM = 0.53
_ORDINARY_TYPE = r"\setlength{\tabcolsep}{4.5pt}"
_SMALL_TYPE = r"\scriptsize\setlength{\tabcolsep}{2.5pt}"

# One frame can't hold more than about 80 blocks, so between frames each block makes its own.
_PREAMBLE = r"""% In Beamer, put this between frames, or in a frame with [allowframebreaks].
\def\updatesblock{\par\medskip\noindent}
\expandafter\ifx\csname ifbeamer@inframe\expandafter\endcsname\csname iffalse\endcsname
\let\updatesblock\frame\fi
"""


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
    size = _SMALL_TYPE if small else _ORDINARY_TYPE
    if len(blocks) == 1:
        table = _tabular(_HEADING, blocks[0])
        return f"{{{size}\n{table}}}\n" if small else table
    heading = _even_heading([line for block in blocks for line in block])
    parts = [f"\\updatesblock{{{size}%\n{_tabular(heading, block)}}}\n" for block in blocks]
    return _PREAMBLE + "".join(parts)


def _even_heading(lines: list[Line]) -> list[str]:
    """As wide as the widest cells, so that the columns of all blocks line up."""
    return [
        rf"\makebox[{letters * _LETTER_EM:.1f}em][{side}]{{{title}}}"
        for title, side, letters in zip(_HEADING, _ALIGNMENT, _letters(lines), strict=True)
    ]


def _rows(run: Run) -> Iterator[Line]:
    *weights, bias = run.frame(0).working.trained.tolist()
    yield ["start", "", "", "", "", "", _vector(weights), _number(bias)]
    width = run.problem.width
    for update, epoch, row, *values in update_rows(run):
        x, (label, score, *weights, bias) = values[:width], values[width:]
        counts = [str(update), str(epoch), str(row)]
        yield [*counts, _vector(x), f"{label:+}", _number(score), _vector(weights), _number(bias)]


def _number(value: float) -> str:
    """About as many letters long as it will be wide."""
    return number(value).replace("e", "·10^")


def _vector(values: Sequence[float]) -> str:
    return f"({', '.join(map(_number, values))})"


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


def _tabular(heading: Sequence[str], lines: list[Line]) -> str:
    parts = [rf"\begin{{tabular}}{{{_ALIGNMENT}}}", r"\hline", " & ".join(heading) + r" \\"]
    parts.append(r"\hline")
    for line in lines:
        parts.append(" & ".join([*line[:_X], *map(_math, line[_X:])]) + r" \\")
    return "\n".join([*parts, r"\hline", r"\end{tabular}", ""])


def _math(cell: str) -> str:
    if not cell:
        return ""
    cell = re.sub(r"·10\^(-?\d+)", r" \\cdot 10^{\1}", cell.replace("−", "-"))
    return "$" + cell.replace("inf", r"\infty").replace("nan", r"\mathrm{NaN}") + "$"
