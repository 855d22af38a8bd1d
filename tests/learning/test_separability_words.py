import pytest

from perceptron_gui.learning.settings import Settings
from perceptron_gui.wording.convergence import bound_theorem


@pytest.mark.parametrize("no_bias", [False, True])
@pytest.mark.parametrize("scale", ["none", "zscore", "magnitude"])
@pytest.mark.parametrize("lift", ["none", "radius"])
def test_the_theorem_fits_the_settings(no_bias, scale, lift):
    words = bound_theorem(Settings(no_bias=no_bias, scale=scale, lift=lift))
    assert ("constant 1" in words) == (not no_bias)
    assert ("scaled" in words) == (scale != "none")
    assert ("lift" in words) == (lift != "none")
    assert ("is the widest margin on the plot" in words) == (no_bias and scale == "none")
