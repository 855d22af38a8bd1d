"""The polynomial kernel in whole numbers."""

from perceptron_gui.learning.exact.whole import as_written
from perceptron_gui.learning.models.kernels import Polynomial


def whole_kernel(kernel: Polynomial, places: int) -> tuple[Polynomial, int]:
    """The same kernel in whole numbers, for points times 10**places, and the unit of its values."""
    gamma, coef0 = as_written(kernel.gamma) / 100**places, as_written(kernel.coef0)
    unit = 1
    while (gamma * unit).denominator > 1 or (coef0 * unit).denominator > 1:
        unit *= 10
    return Polynomial(int(gamma * unit), int(coef0 * unit), kernel.degree), unit**kernel.degree
