"""A line, or in more dimensions a plane: z = w·x + b."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats


class Line(NamedTuple):
    """`w` holds a weight for each feature, and then the bias."""

    constant: float  # the input that the bias multiplies: 1, or 0 where there is no bias
    bias_moves: bool = True

    def score(self, w: Floats, x: Floats) -> float:
        """Summed left to right, which fixes the rounding. Given columns, it scores all rows."""
        z = w[0] * x[0]
        for j in range(1, len(x)):
            z += w[j] * x[j]
        return z + w[len(x)] * self.constant

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        if g == 0:
            return False
        gain = rate * g
        for j in range(len(x)):
            w[j] += gain * x[j]
        if self.bias_moves:
            w[len(x)] += gain * self.constant
        return True
