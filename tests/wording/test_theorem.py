import numpy as np
import pytest

from perceptron_gui.learning.settings import Settings
from perceptron_gui.wording.convergence import bound_theorem
from perceptron_gui.wording.formulas import equation
from tests.support import data, trained


@pytest.mark.parametrize("no_bias", [False, True])
@pytest.mark.parametrize("scale", ["none", "zscore", "magnitude"])
@pytest.mark.parametrize("lift", ["none", "radius"])
def test_the_theorem_fits_the_settings(no_bias, scale, lift):
    words = bound_theorem(Settings(no_bias=no_bias, scale=scale, lift=lift))
    assert ("constant 1" in words) == (not no_bias)
    assert ("scaled" in words) == (scale != "none")
    assert ("lift" in words) == (lift != "none")
    assert ("is the widest margin on the plot" in words) == (no_bias and scale == "none")


@pytest.mark.parametrize(("scale", "line"), [("zscore", "x₁ − 3 = 0"), ("none", "2x₁ = 0")])
def test_the_equation_has_a_bias_if_the_origin_has_moved(scale, line):
    run = trained(data((4, 1), (2, -1)), no_bias=True, scale=scale, epochs=1)
    assert equation(run.problem, run.last_frame().reported.weights).split() == line.split()


@pytest.mark.parametrize(
    ("x2", "lift", "weights", "line"),
    [
        (2, "none", (0.5, 8.674e-19, 1), "0.5x₁ + 1 = 0"),
        (2, "none", (0.5, 2, -3e-17), "0.5x₁ + 2x₂ = 0"),
        (2, "radius", (0.5, 2, 1e-18, 1), "0.5x₁ + 2x₂ + 1 = 0"),
        (2, "none", (0.5, 1e-9, 1), "0.5x₁ + 1e−9·x₂ + 1 = 0"),
        (1e18, "none", (0.5, 1e-18, 1), "0.5x₁ + 1e−18·x₂ + 1 = 0"),
    ],
)
def test_the_equation_leaves_out_rounding_noise_and_nothing_else(x2, lift, weights, line):
    run = trained(data((4, x2, 1), (2, 1, -1)), learner="adaline", lift=lift, epochs=1)
    assert equation(run.problem, np.array(weights)).split() == line.split()
