"""Where names may stand beside lines."""

import numpy as np
import pytest

from perceptron_gui.ui.figures.drawing.painter import Polyline
from perceptron_gui.ui.figures.plot.notes import dots_along, line_names

BENT: Polyline = [(0, 0), (10, 0), (10, 10)]
SPOT: Polyline = [(500, 500), (500, 500)]
LONG: Polyline = [(100, 25), (100, 0)]


def test_each_line_gets_its_own_even_dots_and_none_lie_between_lines() -> None:
    dots = dots_along([BENT, SPOT, LONG], apart=13)
    expected = [*BENT, *SPOT, (100, 25), (100, 12.5), (100, 0)]
    assert dots == pytest.approx(np.array(expected))


def test_the_longest_line_is_named_from_its_top_end() -> None:
    (name,) = line_names("before", "#000000", [BENT, SPOT, LONG])
    assert name.anchors[0] == pytest.approx((100, 1.25))
