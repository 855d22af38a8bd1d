"""Linear algebra on fractions, which never rounds."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.progress import CancelCheck

# An array of Python's fractions or whole numbers.
Rationals = NDArray[np.object_]


def all_as_written(values: Floats) -> Rationals:
    """The values as fractions, by their decimals: 0.1 is one tenth."""
    fractions = [as_written(value) for value in values.ravel().tolist()]
    return np.array(fractions, object).reshape(values.shape)


def in_whole_numbers(values: Rationals) -> Rationals:
    """The values times their common denominator. Whole numbers are far quicker than fractions."""
    fractions = values.ravel().tolist()
    common = math.lcm(*(value.denominator for value in fractions))
    wholes = [value.numerator * (common // value.denominator) for value in fractions]
    return np.array(wholes, object).reshape(values.shape)


def solve(
    matrix: Rationals, right_side: ArrayLike, check_cancelled: CancelCheck
) -> Rationals | None:
    """The x with `matrix @ x == right_side`, as fractions. None unless there is exactly one.

    Both sides hold whole numbers. This is Bareiss's elimination: each step divides by the last
    pivot, and leaves no remainder.
    """
    unknowns = matrix.shape[1]
    table = np.column_stack([matrix, np.array(right_side, object)])
    last_pivot = 1
    for column in range(unknowns):
        check_cancelled()
        rest = table[column:, column:]
        candidates = np.flatnonzero(rest[:, 0])
        if not len(candidates):
            return None
        rest[[0, candidates[0]]] = rest[[candidates[0], 0]]
        rest[1:] = (rest[1:] * rest[0, 0] - np.outer(rest[1:, 0], rest[0])) // last_pivot
        last_pivot = rest[0, 0]
    if any(table[unknowns:, -1]):
        return None

    # The last pivot is the determinant, so by Cramer's rule x times it is whole.
    wholes = np.zeros(unknowns, object)
    for row in reversed(range(unknowns)):
        wholes[row] = (last_pivot * table[row, -1] - table[row, :-1] @ wholes) // table[row, row]
    return np.array([Fraction(whole, last_pivot) for whole in wholes], object)
