"""`Perceptron`, for scikit-learn, and what it keeps from one call to the next."""

from perceptron_gui.learning.estimator.perceptron import Perceptron, load_compiled_loops

__all__ = ["Perceptron"]

load_compiled_loops()
