"""How a visit changes the weights. Start with perceptron.py, then read training/loop.py."""

from perceptron_gui.learning.learners.adaline import Adaline
from perceptron_gui.learning.learners.argmax import Argmax
from perceptron_gui.learning.learners.learner import Learner, MulticlassLearner
from perceptron_gui.learning.learners.logistic import Logistic
from perceptron_gui.learning.learners.one_vs_rest import OneVsRest
from perceptron_gui.learning.learners.perceptron import PerceptronLearner
from perceptron_gui.learning.learners.rivals import Rivals
from perceptron_gui.learning.learners.sigmoid import SigmoidUnit

LEARNERS: dict[str, type[Learner]] = {
    "perceptron": PerceptronLearner,
    "adaline": Adaline,
    "logistic": Logistic,
    "sigmoid": SigmoidUnit,
}
MANY_CLASS_LEARNERS: dict[str, type[MulticlassLearner]] = {
    "argmax": Argmax,
    "one-vs-rest": OneVsRest,
    "rivals": Rivals,
}
