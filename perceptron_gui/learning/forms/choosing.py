"""The form that the settings call for."""

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.arithmetic import Arithmetic
from perceptron_gui.learning.exact.task import Task
from perceptron_gui.learning.forms.dual import KernelDual, LinearDual
from perceptron_gui.learning.forms.form import Form
from perceptron_gui.learning.forms.many_lines import LinePerClass
from perceptron_gui.learning.forms.one_line import OneLine
from perceptron_gui.learning.models.kernels import Gaussian, Kernel, Polynomial
from perceptron_gui.learning.settings import Settings


def form_of(task: Task, arithmetic: Arithmetic, inputs: Floats) -> Form:
    """`inputs` are the task's points made raw."""
    settings, feature_count = task.settings, task.feature_count
    if task.line_count > 1:
        return LinePerClass(settings, arithmetic, feature_count, task.line_count)
    if settings.kernel == "none":
        return OneLine(settings, arithmetic, feature_count)
    if settings.kernel == "linear":
        return LinearDual(settings, arithmetic, feature_count, inputs)
    # Copies, since a fitted model goes on using them.
    points, inputs = task.points.copy(), arithmetic.numbers.array(inputs.copy())
    return KernelDual(settings, arithmetic, feature_count, kernel_of(settings), points, inputs)


def kernel_of(settings: Settings) -> Kernel:
    if settings.kernel == "rbf":
        return Gaussian(settings.gamma)
    if settings.kernel == "poly":
        return Polynomial(settings.gamma, settings.coef0, settings.degree)
    return Polynomial(1.0, 0.0, 1)
