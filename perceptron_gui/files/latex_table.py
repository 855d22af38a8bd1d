"""The table of updates, or of visits, as LaTeX that needs no package.

A `tabular` can't break, and `longtable` doesn't in Beamer. So a long table is a column of short
ones, each with the heading, and a page or a slide can end after any of them.
"""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from perceptron_gui.files.table_limits import LATEX, finish_within
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.notation import AS_B, Bias
from perceptron_gui.wording.tables import (
    REPORTED,
    update_lines,
    update_titles,
    visit_lines,
    visit_titles,
)

TableLine = list[str]  # a cell for each column, in plain text
_HEADINGS = {
    "x": r"$\mathbf{x}$",
    "w": r"$\mathbf{w}$",
    "W": r"$\mathbf{W}$",
    "v": r"$\mathbf{v}$",
    "α": r"$\alpha$",
    "w₀": "$w_0$",
    "θ": r"$\theta$",
    REPORTED: REPORTED,
}
_PLAIN = ("Update", "Epoch", "Row", "Group", "Wrong")
_VECTORS = ("x", "w", "W, v", REPORTED)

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


def updates_latex(run: Run, bias: Bias = AS_B, progress: Progress = ignore_progress) -> str:
    finish_within(run, "update", LATEX, progress)
    return _latex(update_titles(run.problem, bias), update_lines(run, bias))


def visits_latex(run: Run, bias: Bias = AS_B, progress: Progress = ignore_progress) -> str:
    finish_within(run, "sample", LATEX, progress)
    return _latex(visit_titles(run.problem, bias), visit_lines(run, bias))


def _latex(titles: TableLine, lines: Iterable[TableLine]) -> str:
    rows = [[_spelled(cell) for cell in line] for line in lines]
    small = sum(_letters(titles, rows)) * _LETTER_EM > _ROOM_EM
    groups = _with_vectors_wrapped(titles, rows) if small else [[row] for row in rows]
    blocks = list(_blocks(groups))
    size = _SMALL_TYPE if small else _ORDINARY_TYPE
    if len(blocks) == 1:
        table = _tabular(titles, list(map(_heading, titles)), blocks[0])
        return f"{{{size}\n{table}}}\n" if small else table
    heading = _even_heading(titles, [line for block in blocks for line in block])
    parts = [f"\\updatesblock{{{size}%\n{_tabular(titles, heading, block)}}}\n" for block in blocks]
    return _PREAMBLE + "".join(parts)


def _spelled(cell: str) -> str:
    """About as many letters long as it will be wide."""
    return re.sub(r"(?<=\d)e", "·10^", cell)


def _heading(title: str) -> str:
    if title in _PLAIN:
        return title
    return ", ".join(_HEADINGS.get(symbol, f"${symbol}$") for symbol in title.split(", "))


def _side(title: str) -> str:
    return "c" if title in _VECTORS else "r"


def _even_heading(titles: TableLine, lines: list[TableLine]) -> TableLine:
    """As wide as the widest cells, so that the columns of all blocks line up."""
    return [
        rf"\makebox[{letters * _LETTER_EM:.1f}em][{_side(title)}]{{{_heading(title)}}}"
        for title, letters in zip(titles, _letters(titles, lines), strict=True)
    ]


def _letters(titles: TableLine, lines: list[TableLine]) -> list[int]:
    """The width of each column."""
    return [max(map(len, column)) for column in zip(titles, *lines, strict=True)]


def _with_vectors_wrapped(titles: TableLine, rows: list[TableLine]) -> list[list[TableLine]]:
    """The lines of each row, once the vectors share the room that the other columns leave."""
    letters = dict(zip(titles, _letters(titles, rows), strict=True))
    wanted = {title: letters.pop(title) for title in _VECTORS if title in letters}
    room = math.floor(_SMALL_ROOM_EM / _LETTER_EM) - sum(letters.values())
    rooms: dict[str, int] = {}
    for title in sorted(wanted, key=wanted.__getitem__):  # what a short one leaves, the rest get
        rooms[title] = min(wanted[title], room // (len(wanted) - len(rooms)))
        room -= rooms[title]
    groups = []
    for row in rows:
        columns = [
            _wrapped(cell, rooms[title]) if title in rooms else [cell]
            for title, cell in zip(titles, row, strict=True)
        ]
        groups.append([list(line) for line in zip_longest(*columns, fillvalue="")])
    return groups


def _wrapped(vector: str, letters: int) -> list[str]:
    return textwrap.wrap(vector, max(letters, 1), break_long_words=False, break_on_hyphens=False)


def _blocks(groups: list[list[TableLine]]) -> Iterator[list[TableLine]]:
    """An update's lines stay together, unless they are more than a block holds."""
    block: list[TableLine] = []
    for lines in groups:
        if block and len(block) + len(lines) > _LINES:
            yield block
            block = []
        block += lines
        while len(block) > _LINES:
            yield block[:_LINES]
            block = block[_LINES:]
    yield block


def _tabular(titles: TableLine, heading: TableLine, lines: list[TableLine]) -> str:
    sides = "".join(map(_side, titles))
    parts = [rf"\begin{{tabular}}{{{sides}}}", r"\hline", " & ".join(heading) + r" \\", r"\hline"]
    for line in lines:
        cells = zip(titles, line, strict=True)
        typeset = [cell if title in _PLAIN else _math(cell) for title, cell in cells]
        parts.append(" & ".join(typeset) + r" \\")
    return "\n".join([*parts, r"\hline", r"\end{tabular}", ""])


def _math(cell: str) -> str:
    if not cell:
        return ""
    cell = re.sub(r"·10\^(-?\d+)", r" \\cdot 10^{\1}", cell.replace("−", "-"))
    return "$" + cell.replace("inf", r"\infty").replace("nan", r"\mathrm{NaN}") + "$"
