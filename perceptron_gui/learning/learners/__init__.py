"""How a visit changes the weights. Start with perceptron.py, then read training/loop.py."""

from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.learners.perceptron import Perceptron

LEARNERS: dict[str, type[Learner]] = {"perceptron": Perceptron}
