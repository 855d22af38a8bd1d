"""The kernel's values between points, for showing the dual form."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.number_format import NumberFormat
from perceptron_gui.learning.forms.choosing import kernel_of
from perceptron_gui.learning.training.problem import Problem


def as_trained(problem: Problem, points: Floats) -> Floats:
    """Points in the file's units, after the lift and the scaling."""
    return NumberFormat(problem.numbers.lift, problem.numbers.scaler).encode(points)


def kernel_table(problem: Problem, us: Floats, vs: Floats) -> Floats:
    """K(u, v) for each of `us` and each of `vs`, which are in the units trained on."""
    with np.errstate(all="ignore"):
        return kernel_of(problem.settings).table(us, vs)
