"""The models: what turns a point into a score. `model.py` says what each of them must give."""

from perceptron_gui.learning.models.kernel import DualLinearModel, KernelModel
from perceptron_gui.learning.models.linear import LinearModel
from perceptron_gui.learning.models.model import Model
from perceptron_gui.learning.models.multiclass import MulticlassModel
from perceptron_gui.learning.models.network import NetworkModel
from perceptron_gui.learning.models.setup import Setup

# A run gets the first of these that its settings choose. The last takes any, so it stays last.
MODELS: list[type[Model]] = [
    NetworkModel,
    MulticlassModel,
    KernelModel,
    DualLinearModel,
    LinearModel,
]


def model_for(setup: Setup) -> Model:
    return next(kind for kind in MODELS if kind.is_chosen(setup))(setup)
