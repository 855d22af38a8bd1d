"""The kernel's values between points, for showing the dual form."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.forms.dual import KernelDual
from perceptron_gui.learning.models.kernels import Polynomial
from perceptron_gui.learning.training.encoding import Encoding
from perceptron_gui.learning.training.problem import Problem

_DOT_PRODUCT = Polynomial(1, 0, 1)


def as_trained(problem: Problem, points: Floats) -> Floats:
    """Points in the file's units, after the lift and the scaling."""
    return Encoding(problem.units.lift, problem.units.scaler).encode(points)


def kernel_table(problem: Problem, us: Floats, vs: Floats) -> Floats:
    """K(u, v) for each of `us` and each of `vs`, which are in the units trained on."""
    kernel = problem.form.kernel if isinstance(problem.form, KernelDual) else _DOT_PRODUCT
    with np.errstate(all="ignore"):
        return kernel.table(us, vs)
