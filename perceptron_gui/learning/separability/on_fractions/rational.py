"""Linear algebra on fractions, which never rounds."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.progress import CancelCheck

# An array of Python's fractions or whole numbers.
Exact = NDArray[np.object_]
_PRIME = 2**31 - 1  # the product of two remainders fits 64 bits


def all_as_written(values: Floats) -> Exact:
    fractions = [as_written(value) for value in values.ravel().tolist()]
    return np.array(fractions, object).reshape(values.shape)


def in_whole_numbers(values: Exact) -> Exact:
    """The values times their common denominator. Whole numbers are far quicker than fractions."""
    fractions = values.ravel().tolist()
    common = math.lcm(*(value.denominator for value in fractions))
    wholes = [value.numerator * (common // value.denominator) for value in fractions]
    return np.array(wholes, object).reshape(values.shape)


def solve(matrix: Exact, right_side: list[int], check_cancelled: CancelCheck) -> Exact | None:
    """The x with `matrix @ x == right_side`, in whole numbers. None unless there is exactly one.

    This is Bareiss's elimination: each step divides by the last pivot, and leaves no remainder.
    """
    height, unknowns = matrix.shape
    table = np.column_stack([matrix, np.array(right_side, object)])
    if height > unknowns and _has_independent_columns(table):
        return None  # so the last is no mix of the others
    last_pivot = 1
    for column in range(unknowns):
        check_cancelled()
        rest = table[column:, column:]
        if not _eliminate_first_column(rest):
            return None
        rest[1:] //= last_pivot
        last_pivot = rest[0, 0]
    if any(table[unknowns:, -1]):
        return None

    # The last pivot is the determinant, so by Cramer's rule x times it is whole.
    wholes = np.zeros(unknowns, object)
    for row in reversed(range(unknowns)):
        wholes[row] = (last_pivot * table[row, -1] - table[row, :-1] @ wholes) // table[row, row]
    return np.array([Fraction(whole, last_pivot) for whole in wholes], object)


def _has_independent_columns(table: Exact) -> bool:
    """A quick look at the remainders by a prime, which stay short. Only a True is certain."""
    remainders = (table % _PRIME).astype(np.int64)
    for column in range(table.shape[1]):
        rest = remainders[column:, column:]
        if not _eliminate_first_column(rest):
            return False
        rest %= _PRIME
    return True


def _eliminate_first_column(table: Exact | NDArray[np.int64]) -> bool:
    """Leave just its top entry, the pivot, by mixing rows. False if the column is all 0."""
    candidates = np.flatnonzero(table[:, 0])
    if not len(candidates):
        return False
    table[[0, candidates[0]]] = table[[candidates[0], 0]]
    table[1:] = table[1:] * table[0, 0] - np.outer(table[1:, 0], table[0])
    return True
