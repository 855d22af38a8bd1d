"""Kernels: how alike two points are.

`between` takes two points, and `table` all pairs of two sets. `sums` gives Σ αᵢ·yᵢ·K(xᵢ, x) on a
grid, with a row for each of `ys`. The `support` points have the grid's two features first, and then
those that are `held`.
"""

import math
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.settings import Settings

# A Gaussian factor is worked out e³⁴⁰ times too large, and dropped below e⁻⁶⁹⁰, so that no product
# of two is a subnormal float, which is very slow. Sums under e⁻⁷⁴⁵ are 0, as they are in training.
_RAISED, _DROPPED, _UNDERFLOW = 340.0, -690.0, -745.0


class Polynomial(NamedTuple):
    """K(u, v) = (γ·u·v + c)^d"""

    gamma: float
    coef0: float
    degree: int

    def between(self, u: Floats, v: Floats) -> float:
        dot = u[0] * v[0]
        for j in range(1, len(u)):
            dot += u[j] * v[j]
        base = power = self.gamma * dot + self.coef0
        for _ in range(1, self.degree):
            power = power * base
        return power

    def table(self, us: Floats, vs: Floats) -> Floats:
        return np.asarray(self.between(us.T[:, :, None], vs.T))

    def largest(self, feature_count: int, largest_input: float) -> float:
        base = self.gamma * feature_count * largest_input * largest_input + abs(self.coef0)
        return math.prod([base] * self.degree)

    def sums(self, support: Floats, signed_alphas: Floats, *grid: Floats) -> Floats:
        """Each point's (a·x + b·y + c)^d is multiplied out into powers of x and y."""
        (xs, ys, held), degree = grid, self.degree
        a, b = self.gamma * support[:, :2].T
        c = self.gamma * support[:, 2:] @ held + self.coef0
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


class Gaussian(NamedTuple):
    """K(u, v) = e^(−γ‖u − v‖²), also called the radial basis function."""

    gamma: float

    def between(self, u: Floats, v: Floats) -> float:
        return math.exp(-self.gamma * _squared_distance(u, v))

    def table(self, us: Floats, vs: Floats) -> Floats:
        return np.exp(-self.gamma * _squared_distance(us.T[:, :, None], vs.T))

    def largest(self, feature_count: int, largest_input: float) -> float:
        return 1.0

    def sums(self, support: Floats, signed_alphas: Floats, *grid: Floats) -> Floats:
        xs, ys, held = grid
        shares = signed_alphas * self._held_factors(support, held) * math.exp(-_RAISED)
        x_factors = self._bumps(support[:, 0], xs) * shares[:, None]
        return self._bumps(support[:, 1], ys).T @ x_factors * math.exp(-_RAISED)

    def log_ratios(
        self, bias: float, support: Floats, signed_alphas: Floats, *grid: Floats
    ) -> Floats:
        """The logarithm of the positive terms of z over the negative ones.

        z itself can fall by powers of ten within one cell. This is smooth, so its 0 is found well.
        """
        xs, ys, held = grid
        shares = signed_alphas * self._held_factors(support, held)
        logarithms = []
        for side in (1, -1):
            own = side * shares > 0
            x_factors = self._bumps(support[own, 0], xs)
            x_factors *= side * shares[own, None]
            terms = self._bumps(support[own, 1], ys).T @ x_factors
            terms += max(side * bias, 0) * math.exp(2 * _RAISED)
            logarithms.append(np.log(np.maximum(terms, math.exp(2 * _RAISED + _UNDERFLOW))))
        return logarithms[0] - logarithms[1]

    def _held_factors(self, support: Floats, held: Floats) -> Floats:
        return np.exp(-self.gamma * ((support[:, 2:] - held) ** 2).sum(axis=1))

    def _bumps(self, centres: Floats, places: Floats) -> Floats:
        powers = np.subtract.outer(centres, places)
        powers *= powers
        powers *= -self.gamma
        return np.exp(np.maximum(powers, _DROPPED) + _RAISED) * (powers > _DROPPED)


Kernel = Polynomial | Gaussian


def kernel_of(settings: Settings) -> Kernel:
    if settings.kernel == "rbf":
        return Gaussian(settings.gamma)
    if settings.kernel == "poly":
        return Polynomial(settings.gamma, settings.coef0, settings.degree)
    return Polynomial(1.0, 0.0, 1)


def _squared_distance(u: Floats, v: Floats) -> float:
    total = 0.0
    for j in range(len(u)):
        total += (u[j] - v[j]) * (u[j] - v[j])
    return total


def whole_kernel(kernel: Polynomial, places: int) -> tuple[Polynomial, int]:
    """The same kernel in whole numbers, for points times 10**places, and its values' scale."""
    gamma, coef0 = as_written(kernel.gamma) / 100**places, as_written(kernel.coef0)
    scale = 1
    while (gamma * scale).denominator > 1 or (coef0 * scale).denominator > 1:
        scale *= 10
    return Polynomial(int(gamma * scale), int(coef0 * scale), kernel.degree), scale**kernel.degree
