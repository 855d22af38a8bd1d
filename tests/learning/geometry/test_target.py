import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from perceptron_gui.learning.geometry.target import (
    Square,
    Target,
    disagreement,
    first_target,
    square_around,
)
from tests.support import data

RIGHT_OF_HALF = Target((0.5, -1, 0.5, 1))  # +1 has a quarter of the square
tenths = st.integers(-15, 15).map(lambda whole: whole / 10)


@pytest.mark.parametrize(
    ("weights", "error"),
    [
        ((2, 0, -1), 0),
        ((-2, 0, 1), 1),
        ((1, 0, 0), 0.25),
        ((-1, 0, 0), 0.75),
        ((0, 1, 0), 0.5),
        ((1, 0, -9), 0.25),
        ((0, 0, 3), 0.75),
        ((0, 0, -3), 0.25),
        ((2e300, 0, -1e300), 0),
        ((1e-320, 0, 0), 0.25),
    ],
)
def test_the_same_parallel_crossing_and_missing_lines(weights, error):
    assert disagreement(RIGHT_OF_HALF, np.array(weights, float)).true_error == error


@pytest.mark.parametrize(("tie", "error"), [("mistake", 1), ("positive", 0.75), ("negative", 0.25)])
def test_all_zeros_follow_the_rule_for_ties(tie, error):
    assert disagreement(RIGHT_OF_HALF, np.zeros(3), tie).true_error == error


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.tuples(tenths, tenths, tenths, tenths),
    st.tuples(tenths, tenths, tenths),
    st.sampled_from([Square(-1, 1, -1, 1), Square(0, 2, -3, 0.5)]),
)
def test_the_true_error_is_the_share_of_random_points_that_are_wrong(handles, weights, square):
    assume(handles[:2] != handles[2:])
    x0, y0, x1, y1 = handles
    random = np.random.default_rng(0)
    x, y = random.uniform(*square[:2], 40_000), random.uniform(*square[2:], 40_000)
    labels = np.sign((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))
    sampled = np.mean(labels * (weights[0] * x + weights[1] * y + weights[2]) <= 0)
    exact = disagreement(Target(handles, square), np.array(weights)).true_error
    assert exact == pytest.approx(sampled, abs=0.01)


def test_a_point_on_the_target_is_positive_as_its_decimals_are_written():
    points = np.array([[0.1, 0.2], [0.2, 0.1], [0.7, -0.4], [0.1, 0.1999999999]])
    target = Target((0.3, 0, 0, 0.3))
    assert target.labels(points).tolist() == [1, 1, 1, -1]
    assert target.swapped().labels(points).tolist() == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("points", "square"),
    [
        ([], (-1, 1, -1, 1)),
        ([(0, 0), (1, 1)], (-1, 1, -1, 1)),
        ([(-3.2, 1), (4.1, 4.5)], (-4, 5, -1, 8)),
        ([(0.011, 0.02), (0.048, 0.05)], (0.01, 0.05, 0.02, 0.06)),
        ([(21, 15_000), (64, 88_000)], (20, 70, 10_000, 90_000)),
    ],
)
def test_the_square_has_round_edges(points, square):
    assert square_around(np.reshape(points, (-1, 2))) == square


@pytest.mark.filterwarnings("error")
@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2, st.sampled_from([-1, 1])), min_size=1))
def test_any_points_get_a_target_in_a_square_that_holds_them(rows):
    target = first_target(data(*rows))
    left, right, bottom, top = target.square
    assert all(left <= x <= right and bottom <= y <= top for x, y, _ in rows)
    assert disagreement(target, np.zeros(3), "positive").true_error not in (0, 1)
