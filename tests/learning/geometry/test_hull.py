import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.learning.separability import hull

PLACINGS = [(1, 0), ((1e-6, 1e6), 0), (1, 1e9), (1e-300, 0), ((1e200, 1e-300), 0)]


def turn(start, end, points):
    edge, reach = end - start, points - start
    return edge[0] * reach[..., 1] - edge[1] * reach[..., 0]


@pytest.mark.parametrize(
    ("points", "corners"),
    [
        ([], []),
        ([[1, 2]], [0]),
        ([[1, 2]] * 3, [0]),
        ([[1, 2], [3, 1]], [0, 1]),
        ([[1, 2], [1, 9], [1, 0]], [1, 2]),
        ([[0.2, 0.6], [0.1, 0.3], [0.7, 2.1], [0.3, 0.9]], [1, 2]),
    ],
)
def test_points_that_span_no_area(points, corners):
    assert sorted(hull(np.reshape(points, (-1, 2)).astype(float))) == corners


@pytest.mark.parametrize(("unit", "offset"), PLACINGS)
@given(st.integers(0, 1000), st.integers(0, 40))
def test_corners_go_anticlockwise_round_every_point(unit, offset, seed, count):
    extra = np.random.RandomState(seed).randint(-4, 5, (count, 2))
    grid = np.vstack([[[0, 0], [1, 0], [0, 1]], extra])
    corners = grid[hull(grid * np.array(unit, float) + offset)]
    assert len(corners) >= 3
    for place, corner in enumerate(corners):
        assert (turn(corners[place - 1], corner, grid) >= 0).all()
        assert turn(corners[place - 2], corners[place - 1], corner) > 0
