"""The form that the settings call for."""

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.arithmetic import Arithmetic
from perceptron_gui.learning.forms.dual import KernelDual, LinearDual
from perceptron_gui.learning.forms.form import Form
from perceptron_gui.learning.forms.many_lines import LinePerClass
from perceptron_gui.learning.forms.one_line import OneLine
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.models.kernels import Gaussian, Kernel, Polynomial
from perceptron_gui.learning.settings import Settings


def form_of(
    settings: Settings, arithmetic: Arithmetic, points: Floats, inputs: Floats, lines: int
) -> Form:
    """`inputs` are the `points` made raw. `lines` is 1, or the number of classes."""
    is_perceptron = LEARNERS[settings.learner].is_perceptron
    by_sign = is_perceptron and (lines == 1 or settings.multiclass == "one-vs-rest")
    common = (  # the fields of every `Form`, in their order
        arithmetic.units,
        inputs.shape[1],
        TIES[settings.tie],
        not settings.fixed_bias,
        arithmetic.margin,
        by_sign,
        arithmetic.largest_input,
        arithmetic.largest_weight,
    )
    if lines > 1:
        return LinePerClass(*common, lines)
    if settings.kernel == "none":
        return OneLine(*common)
    if settings.kernel == "linear":
        return LinearDual(*common, inputs)
    own_inputs = arithmetic.units.array(inputs.copy())
    return KernelDual(*common, kernel_of(settings), points.copy(), own_inputs)


def kernel_of(settings: Settings) -> Kernel:
    if settings.kernel == "rbf":
        return Gaussian(settings.gamma)
    if settings.kernel == "poly":
        return Polynomial(settings.gamma, settings.coef0, settings.degree)
    return Polynomial(1.0, 0.0, 1)
