"""Tells the layout of rows that have no numbers to go by. Categories repeat, and headings don't."""

from collections import Counter
from collections.abc import Sequence

from perceptron_gui.files.tables.cells import fold

Cells = Sequence[str]


def width_of_words(rows: Sequence[Cells]) -> int:
    """Return the usual number of cells if the rows are a table of categories, and else 0.

    In such a table, over a third of the cells repeat. In sentences, far fewer do. A row or two
    can't repeat much, but they are as wide as their header.

    >>> width_of_words([["a", "out"], ["True", "False"], ["False", "True"]])
    2
    """
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width = max(widths, key=lambda width: widths[width], default=0)
    usual = [cells for cells in rows if len(cells) == width]
    counts = Counter(fold(cell) for cells in usual for cell in cells if cell.strip())
    repeated = sum(count for count in counts.values() if count > 1)
    filled = sum(bool(cell.strip()) for cells in rows for cell in cells)
    is_short_and_even = len(rows) == len(usual) <= 3 and width > 2
    return width if len(usual) > 1 and (3 * repeated > filled or is_short_and_even) else 0


def split_words(rows: Sequence[Cells]) -> tuple[int | None, int]:
    """Return the index of the header, if any, and that of the first row of data.

    Lines with a single cell are titles. The next is the header, unless half of its cells are
    found again.
    """
    filled = ([fold(cell) for cell in cells if cell.strip()] for cells in rows)
    first, top = next(((row, cells) for row, cells in enumerate(filled) if cells[1:]), (0, []))
    counts = Counter(fold(cell) for cells in rows[first:] for cell in cells)
    found_again = sum(counts[cell] > 1 for cell in top)
    return (first, first + 1) if 2 * found_again < len(top) else (None, first)
