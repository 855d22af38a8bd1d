"""A kernel's score over a whole grid, from one factor across and one factor up."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.kernels import Gaussian, Kernel, Polynomial

# A Gaussian factor is worked out e³⁴⁰ times too large, and dropped below e⁻⁶⁹⁰, so that no product
# of two is a subnormal float, which is very slow. Sums under e⁻⁷⁴⁵ are 0, as they are in training.
_RAISED, _DROPPED, _UNDERFLOW = 340.0, -690.0, -745.0
_LARGEST = 1e150


def heights_on_grid(
    kernel: Kernel, rows: Floats, signed_alphas: Floats, bias: float, grid: list[Floats]
) -> Floats:
    """Numbers with the sign of z = Σ αᵢ·yᵢ·K(xᵢ, x) + b, as a row for each value up.

    `grid` has the values across, the values up, and those of all further features, which are held.
    `rows` has its columns in that order.
    """
    size = max(np.abs(signed_alphas).max(initial=0), abs(bias)) or 1.0
    with np.errstate(all="ignore"):
        if isinstance(kernel, Gaussian):
            heights = _gaussian(kernel, rows, signed_alphas / size, bias / size, grid)
        else:
            heights = _polynomial(kernel, rows, signed_alphas / size, grid) + bias / size
    return np.clip(np.nan_to_num(heights), -_LARGEST, _LARGEST)


def _gaussian(
    kernel: Gaussian, rows: Floats, signed_alphas: Floats, bias: float, grid: list[Floats]
) -> Floats:
    """The logarithm of the pull towards +1 over that towards −1.

    z itself can fall by powers of ten within one cell. This is smooth, so its 0 is found well.
    """
    xs, ys, held = grid
    shares = signed_alphas * np.exp(-kernel.gamma * ((rows[:, 2:] - held) ** 2).sum(axis=1))
    pulls = []
    for side in (1, -1):
        own = side * shares > 0
        across = _bells(kernel.gamma, rows[own, 0], xs)
        across *= side * shares[own, None]
        pull = _bells(kernel.gamma, rows[own, 1], ys).T @ across
        pull += max(side * bias, 0) * math.exp(2 * _RAISED)
        pulls.append(np.log(np.maximum(pull, math.exp(2 * _RAISED + _UNDERFLOW))))
    return pulls[0] - pulls[1]


def _bells(gamma: float, centres: Floats, places: Floats) -> Floats:
    powers = np.subtract.outer(centres, places)
    powers *= powers
    powers *= -gamma
    return np.exp(np.maximum(powers, _DROPPED) + _RAISED) * (powers > _DROPPED)


def _polynomial(
    kernel: Polynomial, rows: Floats, signed_alphas: Floats, grid: list[Floats]
) -> Floats:
    """Each row's (a·x + b·y + c)^d, multiplied out into powers of x and y."""
    (xs, ys, held), degree = grid, kernel.degree
    a, b = kernel.gamma * rows[:, :2].T
    c = kernel.gamma * rows[:, 2:] @ held + kernel.coef0
    a_to, b_to, c_to, x_to, y_to = (
        np.vander(values, degree + 1, increasing=True) for values in (a, b, c, xs, ys)
    )
    coefficients = np.zeros((degree + 1, degree + 1))
    for i in range(degree + 1):
        rest = degree - i
        ways = [math.comb(degree, i) * math.comb(rest, j) for j in range(rest + 1)]
        sums = (signed_alphas * a_to[:, i]) @ (b_to[:, : rest + 1] * c_to[:, rest::-1])
        coefficients[: rest + 1, i] = sums * ways
    return y_to @ coefficients @ x_to.T
