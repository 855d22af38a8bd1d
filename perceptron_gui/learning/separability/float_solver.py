"""Wolfe's nearest-point method in floats, for many features and for the mistake bound.

It keeps a few rows, the active set, and the shortest gap between their convex hulls. Each step
takes in the row that reaches furthest into that gap, and drops those that no longer help.
P. Wolfe, "Finding the nearest point in a polytope" (1976), calls the active set a corral.
"""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.points import LabelledPoints

# A feature's tolerance is the larger of this share of its spread, and so many of its roundings.
_TOLERANCE_SHARE = 1e-9
TOLERANCE_ROUNDINGS = 4
# Keeps the weight of a subnormal feature finite.
_LOWEST_EXPONENT = -900
_POOL_ROWS = 512


class ScaledPoints:
    """The points, centred and scaled so that values from 10⁻³⁰⁰ to 10²⁰⁰ are safe to compute with.

    `signed` holds y·(x / 2^exponents − centre), so a point on its own side has a positive score.
    Dividing by a power of two is exact, and so is centring data that is far from the origin.
    `centre`, `extent`, `rounding` and `tolerance` are in those units, feature by feature.
    Without a bias, the centre is the origin that the lines pass through.
    """

    def __init__(self, data: LabelledPoints) -> None:
        self.data = data
        self.exponents = np.maximum(np.frexp(data.sizes)[1], _LOWEST_EXPONENT)
        reduction = np.ldexp(1.0, -self.exponents)
        low, high = data.ranges * reduction

        self.centre = (low + high) / 2 if data.bias else data.origin * reduction
        self.extent = np.maximum(self.centre - low, high - self.centre)
        self.rounding = np.maximum(EPSILON * (data.sizes * reduction), np.spacing(0.0) * reduction)
        self.tolerance = np.maximum(
            _TOLERANCE_SHARE * (high - low), TOLERANCE_ROUNDINGS * self.rounding
        )

        self.signed = np.array(data.features, np.float64, order="F")  # columns are swept whole
        self.signed *= reduction
        self.signed -= self.centre
        self.signed *= data.labels[:, None]
        self.group_of = data.groups()
        groups = (0, 1) if data.bias else (0,)
        self.groups = [np.flatnonzero(self.group_of == group) for group in groups]

    def standard_scale(self) -> Floats:
        """Factors that make every feature's tolerance 1."""
        return (self.extent > 0) / np.where(self.extent > 0, self.tolerance, 1)

    def common_scale(self) -> Floats:
        """Factors that restore the file's proportions, with the widest feature near 1."""
        varying = self.extent > 0
        sizes = (self.exponents + np.frexp(self.extent)[1])[varying]
        return np.where(varying, np.ldexp(1.0, self.exponents - max(sizes, default=0)), 0)

    def lowest(self, scores: Floats) -> Floats:
        """Each group's lowest score. Their sum is the gap that the scores leave."""
        return np.array([scores[rows].min() for rows in self.groups])


def norm(vector: Floats) -> float:
    """The Euclidean norm, safe from overflow and underflow."""
    return math.hypot(*vector.tolist())


class ActiveSet:
    """Affinely independent rows, and the `coefficients` that make their sum, `gap`, shortest.

    The coefficients are positive and sum to 1 in each group. `rows` starts with one anchor for
    each group. The edges from those to the other rows have the QR factors `basis` and `triangle`.

    `gap` is updated by projection, not summed from the rows: a sum would lose its direction
    once the classes are closer than about 10⁻⁸ of their spread.
    """

    def __init__(self, scaled: ScaledPoints, scale: Floats, anchors: Rows) -> None:
        self.scaled, self.scale = scaled, scale
        self.rows = anchors
        self.anchor_count = len(anchors)
        self.coefficients = np.ones(len(anchors))
        self.gap = self.summed_gap()
        self.basis = np.empty((len(scale), 0))
        self.triangle = np.empty((0, 0))

    def vectors(self, rows: Rows) -> Floats:
        return self.scaled.signed[rows] * self.scale

    def summed_gap(self) -> Floats:
        return self.coefficients @ self.vectors(self.rows)

    def direction(self) -> Floats:
        """The weights of the line across the gap, in the units of the scaled points."""
        return self.gap / norm(self.gap) * self.scale

    def admit(self, row: int) -> bool:
        """Take in a row and shorten the gap. False if rounding leaves no way to."""
        if not self._append(row):
            return False
        while True:
            along = self.gap @ self.basis
            change = self._change(along)
            if not np.isfinite(change).all():
                return False
            room = np.where(change < 0, self.coefficients / -change, np.inf)
            blocking = int(room.argmin())
            step = min(room[blocking], 1.0)
            self.coefficients = np.maximum(self.coefficients + step * change, 0)
            self.gap = self.gap - step * (self.basis @ along)
            if room[blocking] > 1:
                self.gap = self._split(self.gap)[1]
                return True
            self._remove(blocking)

    def polish(self) -> None:
        """Correct the rounding errors that the steps left in the coefficients."""
        change = self._change(self.summed_gap() @ self.basis)
        if (self.coefficients + change >= 0).all():
            self.coefficients = self.coefficients + change

    def _split(self, vector: Floats) -> tuple[Floats, Floats]:
        """A vector's coordinates in the basis, and the rest. A second pass mends the first."""
        along = vector @ self.basis
        rest = vector - self.basis @ along
        missed = rest @ self.basis
        return along + missed, rest - self.basis @ missed

    def _change(self, along: Floats) -> Floats:
        """The change of coefficients that takes `basis @ along` off the gap."""
        from scipy.linalg import solve_triangular

        if not len(along):
            return np.zeros(self.anchor_count)
        edges = solve_triangular(self.triangle, -along, check_finite=False)
        groups = self.scaled.group_of[self.rows[self.anchor_count :]]
        return np.concatenate([-np.bincount(groups, edges, self.anchor_count), edges])

    def _append(self, row: int) -> bool:
        """Add a row to the QR factors. Returns False if it is not independent of the others."""
        anchor, vector = self.vectors(np.array([self.rows[self.scaled.group_of[row]], row]))
        along, rest = self._split(vector - anchor)
        height, size = norm(rest), len(along)
        if size == len(rest) or not height > 0:
            return False
        basis = np.empty((len(rest), size + 1), order="F")
        basis[:, :size], basis[:, size] = self.basis, rest / height
        triangle = np.zeros((size + 1, size + 1), order="F")
        triangle[:size, :size], triangle[:, size] = self.triangle, np.append(along, height)
        self.basis, self.triangle = basis, triangle
        self.rows = np.append(self.rows, row)
        self.coefficients = np.append(self.coefficients, 0.0)
        return True

    def _remove(self, place: int) -> None:
        from scipy.linalg import qr_delete

        if place < self.anchor_count:
            # The group's oldest row takes over as anchor, which keeps the factor triangular.
            edges = np.flatnonzero(self.scaled.group_of[self.rows[self.anchor_count :]] == place)
            self.triangle[:, edges[1:]] -= self.triangle[:, edges[:1]]
            heir = int(edges[0]) + self.anchor_count
            self.rows[place], self.coefficients[place] = self.rows[heir], self.coefficients[heir]
            place = heir
        self.rows = np.delete(self.rows, place)
        self.coefficients = np.delete(self.coefficients, place)
        basis, triangle = qr_delete(
            self.basis,
            self.triangle,
            place - self.anchor_count,
            which="col",
            overwrite_qr=True,
            check_finite=False,
        )
        size = triangle.shape[1]
        self.basis, self.triangle = basis[:, :size], triangle[:size]


def nearest_points(scaled: ScaledPoints, scale: Floats, check_cancelled: CancelCheck) -> ActiveSet:
    """Find the shortest gap between the hulls, with the features multiplied by `scale`.

    One pass over all the rows finds a pool of the worst, which serves for many steps. It stops
    where rounding allows no more, so the result still has to be checked.
    """
    active = ActiveSet(scaled, scale, np.array([rows[0] for rows in scaled.groups]))
    every_row = np.arange(len(scaled.signed))
    pool_size = min(max(_POOL_ROWS, 2 * len(scale)), len(every_row))
    visited: set[int] = set()
    improving = True
    while improving:
        check_cancelled()
        excess = _violations(active, every_row, scaled.signed)
        if not excess.max() > 0:
            break
        worst = np.argpartition(excess, -pool_size)[-pool_size:]
        improving = _solve_on(np.union1d(worst, active.rows), active, visited, check_cancelled)
    active.polish()
    return active


def _solve_on(
    pool: Rows, active: ActiveSet, visited: set[int], check_cancelled: CancelCheck
) -> bool:
    """Admit the pool's worst row until none reaches into the gap. Returns False if stuck."""
    signed = active.scaled.signed[pool]
    known = len(visited)
    while True:
        excess = _violations(active, pool, signed)
        worst = excess.argmax()
        if not excess[worst] > 0:
            return len(visited) > known
        check_cancelled()
        if not active.admit(int(pool[worst])):
            return False
        state = hash(np.sort(active.rows).tobytes())
        if state in visited:  # only rounding can lead back to the same rows
            return False
        visited.add(state)


def _violations(active: ActiveSet, rows: Rows, signed: Floats) -> Floats:
    """How far each of `rows` reaches into the gap. They ascend, and include the active ones."""
    scaled = active.scaled
    if (np.abs(active.gap) <= EPSILON * scaled.extent * active.scale).all():
        return np.zeros(len(rows))  # the hulls meet
    weights = active.direction()
    scores = signed @ weights
    held = scores[np.searchsorted(rows, active.rows)]
    edges = held[: active.anchor_count] - 2 * EPSILON * (np.abs(weights) @ scaled.extent)
    # A row of the active lies on the edge, however its score is rounded.
    np.minimum.at(edges, scaled.group_of[active.rows], held)
    return edges[scaled.group_of[rows]] - scores
