"""`Perceptron`, for scikit-learn, and what it keeps from one call to the next."""

from perceptron_gui.learning.estimator.perceptron import Perceptron

__all__ = ["Perceptron"]
