import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_digits, load_iris, load_wine

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.separability import ArgmaxWeights, decide_argmax


def by_linear_program(points, classes, count, bias):
    """Whether weights exist that give every row a lead of 1 over every other class."""
    vectors, unit = np.column_stack([points, np.full(len(points), bias)]), np.eye(count)
    shortfalls = [
        np.kron(unit[rival] - unit[own], vector)
        for vector, own in zip(vectors, classes, strict=True)
        for rival in range(count)
        if rival != own
    ]
    costs = np.zeros(count * vectors.shape[1])
    return linprog(costs, shortfalls, -np.ones(len(shortfalls)), bounds=(None, None)).success


def separable(points, classes, count, bias=True):
    """The verdict, once its proof has been checked."""
    verdict = decide_argmax(points, classes, count, bias=bias)
    if isinstance(verdict, ArgmaxWeights):
        scores = points @ verdict.weights.T + verdict.bias
        own = scores[np.arange(len(points)), classes]
        assert ((scores >= own[:, None]).sum(axis=1) == 1).all()
        assert bias or not verdict.bias.any()
        return True
    assert (verdict.coefficients > 0).all()
    assert verdict.coefficients.sum() == pytest.approx(1)
    assert (verdict.rivals != classes[verdict.rows]).all()
    vectors = np.column_stack([points[verdict.rows], np.full(len(verdict.rows), bias)])
    signs = np.eye(count)[classes[verdict.rows]] - np.eye(count)[verdict.rivals]
    assert np.abs((signs.T * verdict.coefficients) @ vectors).max() <= 1e-8 * np.abs(points).max()
    return False


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(2, 10), st.integers(1, 4), st.booleans())
def test_verdict_agrees_with_a_linear_program(seed, count, width, bias):
    random = np.random.RandomState(seed)
    points = random.randint(-4, 5, (random.choice([1, 6, 30, 200]), width)).astype(float)
    classes = (points @ random.randn(width, count) + bias * random.randn(count)).argmax(axis=1)
    if random.rand() < 0.4:
        classes[-1] = random.randint(count)
    assert separable(points, classes, count, bias) == by_linear_program(
        points, classes, count, bias
    )


@pytest.mark.parametrize(
    ("load", "count", "expected"),
    [(load_iris, 3, False), (load_wine, 3, True), (load_digits, 10, True)],
)
def test_public_data(load, count, expected):
    assert separable(*load(return_X_y=True), count) == expected


def test_a_middle_class_needs_no_line_of_its_own():
    points, classes = np.array([[1.0], [2], [3]]), np.arange(3)
    assert separable(points, classes, 3)
    assert not separable(points, classes, 3, bias=False)


def test_many_rows_never_become_one_matrix():
    random = np.random.RandomState(0)
    points, centres = random.randn(100_000, 2), random.randn(10, 2)
    classes = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
    tracemalloc.start()
    assert separable(points, classes, 10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (9 * len(points)) * 27 * 8 / 3

    points[-1] = points[classes == (classes[-1] + 1) % 10].mean(axis=0)
    assert len(points) - 1 in decide_argmax(points, classes, 10).rows


def test_a_gap_too_thin_for_floats_gets_longer_weights():
    values = ["1", "1.0000000000000002", "1.0000000000000004"]
    verdict = decide_argmax(np.array(values, float)[:, None], np.arange(3), 3)
    for own, value in enumerate(values):
        scores = [Fraction(w) * Fraction(value) + Fraction(b) for w, b in verdict.long_weights]
        assert [score >= scores[own] for score in scores].count(True) == 1


def test_progress_rises():
    shares = []
    decide_argmax(*load_wine(return_X_y=True), 3, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


@pytest.mark.parametrize(("classes", "count"), [([], 3), ([0], 1), ([3], 3), ([-1], 3)])
def test_classes_out_of_range_are_refused(classes, count):
    with pytest.raises(InputError):
        decide_argmax(np.ones((len(classes), 2)), np.array(classes, int), count)
