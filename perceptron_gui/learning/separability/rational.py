"""Linear algebra on fractions, which never rounds."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Pulse

# An array of Python's fractions or whole numbers.
Exact = NDArray[np.object_]


def as_written(values: Floats) -> Exact:
    """Each value as the shortest decimal that reads back as it, so that 0.1 is one tenth."""
    fractions = [Fraction(repr(value)) for value in values.ravel().tolist()]
    return np.array(fractions, object).reshape(values.shape)


def in_whole_numbers(values: Exact) -> Exact:
    """The values times their common denominator. Whole numbers are far quicker than fractions."""
    fractions = values.ravel().tolist()
    common = math.lcm(*(value.denominator for value in fractions))
    wholes = [value.numerator * (common // value.denominator) for value in fractions]
    return np.array(wholes, object).reshape(values.shape)


def solve(matrix: Exact, right_side: list[int], pulse: Pulse) -> Exact | None:
    """The x with `matrix @ x == right_side`, in whole numbers. None unless there is exactly one.

    This is Bareiss's elimination: each step divides by the last pivot, and leaves no remainder.
    """
    height, unknowns = matrix.shape
    table = np.column_stack([matrix, np.array(right_side, object)])
    last_pivot = 1
    for column in range(unknowns):
        pulse()
        row = next((row for row in range(column, height) if table[row, column]), None)
        if row is None:
            return None
        table[[column, row]] = table[[row, column]]
        rest = table[:, column:]  # the columns before are settled
        pivot_row = rest[column].copy()
        rest[:] = (rest * pivot_row[0] - np.outer(rest[:, 0], pivot_row)) // last_pivot
        rest[column] = pivot_row
        last_pivot = pivot_row[0]
    if any(table[unknowns:, -1]):
        return None
    return np.array([Fraction(value, last_pivot) for value in table[:unknowns, -1]], object)
