"""The form that the settings call for."""

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.forms.dual import KernelDual, LinearDual
from perceptron_gui.learning.forms.form import Form
from perceptron_gui.learning.forms.many_lines import LinePerClass
from perceptron_gui.learning.forms.one_line import OneLine
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.arithmetic import Arithmetic, kernel_of


def form_of(
    settings: Settings, arithmetic: Arithmetic, points: Floats, inputs: Floats, lines: int
) -> Form:
    """`inputs` are the `points` made raw. `lines` is 1, or the number of classes."""
    is_perceptron = LEARNERS[settings.learner].is_perceptron
    by_sign = is_perceptron and (lines == 1 or settings.multiclass == "one-vs-rest")
    common = (  # the fields of every `Form`, in their order
        arithmetic.encoding,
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
    own_inputs = arithmetic.encoding.array(inputs.copy())
    return KernelDual(*common, kernel_of(settings), points.copy(), own_inputs)
