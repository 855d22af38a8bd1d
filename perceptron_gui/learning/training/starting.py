"""What a run starts from: its first weights, and its rate unless one is given."""

from decimal import Decimal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.settings import Settings


def start_weights(settings: Settings, lines: int, width: int) -> Floats:
    """Each line's weights and bias in turn, in the units trained on."""
    if isinstance(settings.init, tuple):
        return np.array(settings.init)
    start = np.zeros((lines, width + 1))
    if settings.init == "random":
        # Three places, so that the run can be exact and be followed by hand.
        start = np.random.RandomState([settings.seed, 0, 1]).normal(0, 0.1, start.shape).round(3)
        if settings.no_bias:
            start[:, -1] = 0
    return start.ravel()


def safe_rate_for(vectors: Floats, bias: bool, batch_size: int, curvature: float) -> float:
    """A rate of one digit, at which no step down a smooth loss overshoots."""
    with np.errstate(over="ignore"):
        longest_squared = float(np.einsum("ij,ij->i", vectors, vectors).max())
    if bias:
        longest_squared += 1
    steepness = longest_squared * batch_size * curvature
    if steepness < 1e-300:
        return 1.0
    rate = Decimal(f"{1 / min(steepness, 1e300):.12e}")  # so that 0.4999… from rounding is 0.5
    return float(f"{rate.as_tuple().digits[0]}e{rate.adjusted()}")
