"""The few rows that Wolfe's nearest-point method holds at one time."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.separability.in_floats.cloud import Cloud


def length(vector: Floats) -> float:
    """The Euclidean norm, safe from overflow and underflow."""
    return math.hypot(*vector.tolist())


class Corral:
    """Affinely independent rows, and the mix of them whose sum, `gap`, is shortest.

    The coefficients are positive and sum to 1 in each group. `rows` starts with one anchor for
    each group; the edges from those to the other rows are factored as `basis @ triangle`.

    `gap` is updated by projection, not summed from the rows: a sum would lose its direction
    once the classes are closer than about 10⁻⁸ of their spread.
    """

    def __init__(self, cloud: Cloud, scale: Floats, anchors: Rows) -> None:
        self.cloud, self.scale = cloud, scale
        self.rows = anchors
        self.anchor_count = len(anchors)
        self.coefficients = np.ones(len(anchors))
        self.gap = self.summed_gap()
        self.basis = np.empty((len(scale), 0))
        self.triangle = np.empty((0, 0))

    def vectors(self, rows: Rows) -> Floats:
        return self.cloud.signed[rows] * self.scale

    def summed_gap(self) -> Floats:
        return self.coefficients @ self.vectors(self.rows)

    def direction(self) -> Floats:
        """The weights, for the cloud's units, of the line across the gap."""
        return self.gap / length(self.gap) * self.scale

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
        """Take out of the coefficients the rounding errors that the steps left."""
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
        groups = self.cloud.batch_of[self.rows[self.anchor_count :]]
        return np.concatenate([-np.bincount(groups, edges, self.anchor_count), edges])

    def _append(self, row: int) -> bool:
        anchor, vector = self.vectors(np.array([self.rows[self.cloud.batch_of[row]], row]))
        along, rest = self._split(vector - anchor)
        height, size = length(rest), len(along)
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
            edges = np.flatnonzero(self.cloud.batch_of[self.rows[self.anchor_count :]] == place)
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
