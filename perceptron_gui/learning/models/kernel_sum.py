"""The dual form: z = Σ αᵢ·yᵢ·K(xᵢ, x) + b. A mistake on row i makes its αᵢ grow."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.kernels import Kernel
from perceptron_gui.learning.models.model import Model


class KernelSum(NamedTuple):
    """`w` holds αᵢ·yᵢ for each of the points, and then the bias. Rows go by their numbers."""

    kernel: Kernel
    points: Floats
    constant: float  # the input that the bias multiplies
    bias_moves: bool

    def score_point(self, w: Floats, x: Floats) -> float:
        z = 0 * self.constant
        for i in range(len(self.points)):
            if w[i] != 0:
                z += w[i] * self.kernel.between(self.points[i], x)
        return z + w[len(self.points)] * self.constant

    def score(self, w: Floats, x: int) -> float:
        return self.score_point(w, self.points[x])

    def add(self, w: Floats, rate: float, g: float, x: int) -> bool:
        if g == 0:
            return False
        w[x] += rate * g
        if self.bias_moves:
            w[len(self.points)] += rate * g
        return True


class TalliedLine(NamedTuple):
    """With K(u, v) = u·v the sum is a line, w = Σ αᵢ·yᵢ·xᵢ. So train that, and note each αᵢ·yᵢ.

    `w` holds the line's weights and bias, and then those.
    """

    line: Model[Floats, float]
    points: Floats

    def score(self, w: Floats, x: int) -> float:
        return self.line.score(w, self.points[x])

    def add(self, w: Floats, rate: float, g: float, x: int) -> bool:
        point = self.points[x]
        w[len(point) + 1 + x] += rate * g
        return self.line.add(w, rate, g, point)
