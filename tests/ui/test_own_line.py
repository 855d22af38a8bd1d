import pytest

from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.plot.own_line import handles_of, own_line_of
from tests.support import data


@pytest.mark.parametrize(("scale", "pin", "wrong"), [("none", [0, 0], 1), ("zscore", [5, 3], 0)])
def test_with_no_bias_the_line_is_pinned_to_the_origin_trained_on(scale, pin, wrong):
    problem = Problem(data((4, 2, -1), (6, 4, 1)), Settings(no_bias=True, scale=scale))
    handles = (1, 1, 5, 9)
    assert handles_of(problem, handles)[0].tolist() == pin
    assert own_line_of(problem, handles).misclassified == wrong
