import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.separability import (
    Inseparable,
    Separable,
    decide,
    explain,
    mistake_bound,
)

EPSILON = np.finfo(float).eps
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
exact = np.vectorize(lambda value: Fraction(repr(float(value))), otypes=[object])


def arrays(points, labels):
    data = Dataset(np.array(points, float), np.array(labels))
    return data.points, data.labels


def widened(points):
    """With too many features for an exact verdict."""
    return np.column_stack([points, np.zeros((len(points), 10))])


def tolerance(points):
    return np.maximum(1e-9 * np.ptp(points, axis=0), 4 * EPSILON * np.abs(points).max(axis=0))


def check_line(line, points, labels, bias):
    assert bias or line.bias == 0
    if line.long_line:
        weights = np.array([Fraction(weight) for weight in line.long_line.weights])
        offset = Fraction(line.long_line.bias)
    else:
        assert (labels * (points @ line.weights + line.bias) > 0).all()
        weights, offset = exact(line.weights), Fraction(repr(line.bias))
    scores = labels.astype(object) * (exact(points) @ weights + offset)
    assert scores.min() > 0
    rounding = Fraction(len(line.weights) * EPSILON * (np.abs(points) @ np.abs(line.weights)).max())
    slack = scores.min() / 10**5 + (0 if line.long_line else rounding)
    claimed = Fraction(line.margin) ** 2 * sum(weights**2)
    assert max(scores.min() - slack, 0) ** 2 <= claimed <= (scores.min() + slack) ** 2
    assert len(line.support)
    assert scores[line.support].max() <= scores.min() + slack + 4 * rounding


def check_witness(witness, points, labels, bias):
    rows, coefficients = witness.rows, witness.coefficients
    assert len(set(rows)) == len(rows) <= points.shape[1] + 2
    assert (coefficients > 0).all()
    mixes = []
    for group in (labels[rows] < 0, labels[rows] > 0) if bias else (slice(None),):
        assert coefficients[group].sum() == pytest.approx(1, abs=1e-14)
        shares = exact(coefficients[group])
        vectors = points[rows][group] * (1 if bias else labels[rows, None])
        mixes.append(shares @ exact(vectors) / shares.sum())
    allowed = 1.001 * tolerance(points)
    for mix in mixes:
        assert (np.abs(mix - exact(witness.meeting)) <= allowed).all()
    assert (np.abs(mixes[0] - mixes[-1]) <= allowed).all()
    assert bias or not witness.meeting.any()


def checked(points, labels, bias=True):
    """The verdict, once its proof has been checked in exact arithmetic."""
    points, labels = arrays(points, labels)
    verdict = decide(points, labels, bias=bias)
    check = check_line if isinstance(verdict, Separable) else check_witness
    check(verdict, points, labels, bias)
    return verdict


def separable(points, labels, bias=True):
    return isinstance(checked(points, labels, bias), Separable)


def separable_by_linear_program(points, labels, bias):
    vectors = np.column_stack([points, np.full(len(points), bias)]) * labels[:, None]
    costs, limits = np.zeros(vectors.shape[1]), -np.ones(len(vectors))
    return linprog(costs, -vectors, limits, bounds=(None, None)).success


def with_gap(random, count, width, gap):
    points, normal = random.randn(count, width), random.randn(width)
    normal /= np.linalg.norm(normal)
    labels = np.resize([1, -1], count)
    heights = labels * (gap / 2 + np.abs(random.randn(count)))
    return points + np.outer(heights - points @ normal, normal), labels


def updates_until_convergence(points, labels, bias):
    vectors = np.column_stack([points, np.full(len(points), bias)]) * labels[:, None]
    weights, updates = np.zeros(vectors.shape[1]), 0
    while (vectors @ weights <= 0).any():
        for vector in vectors:
            if vector @ weights <= 0:
                weights, updates = weights + vector, updates + 1
    return updates


@st.composite
def grids(draw):
    """Small whole numbers, rich in duplicates and collinear points, and a source of more."""
    random = np.random.RandomState(draw(st.integers(0, 2**32 - 1)))
    width, count = draw(st.integers(1, 20)), draw(st.integers(1, 60))
    points = random.randint(-3, 4, (count, width))
    if draw(st.booleans()):
        rank = draw(st.integers(1, 3))
        points = random.randint(-3, 4, (count, rank)) @ random.randint(-2, 3, (rank, width))
    if draw(st.booleans()):
        points = points[random.randint(count, size=count)]
    labels = np.where(points @ random.randn(width) + draw(st.sampled_from([0, 1])) > 0, 1, -1)
    labels[: draw(st.sampled_from([0, 0, 1, 5]))] *= -1
    return points.astype(float), labels, random


@settings(max_examples=150)
@given(grids(), st.booleans())
def test_verdict_agrees_with_a_linear_program(grid, bias):
    points, labels, _ = grid
    assert separable(points, labels, bias) == separable_by_linear_program(points, labels, bias)


@pytest.mark.parametrize("powers", [(-6, 6), (-300,), (198,), (-300, 0, 198)])
@given(grids(), st.booleans())
def test_units_never_change_the_verdict(powers, grid, bias):
    points, labels, random = grid
    units = [Fraction(10) ** int(power) for power in random.choice(powers, points.shape[1])]
    scaled = (exact(points) * units).astype(float)
    assert separable(scaled, labels, bias) == separable(points, labels, bias)


@given(grids())
def test_moving_the_data_changes_neither_verdict_nor_margin(grid):
    points, labels, _ = grid
    near, far = checked(points, labels), checked(points + 1e9, labels)
    assert type(near) is type(far)
    if isinstance(near, Separable) and len(set(labels)) == 2:
        assert far.widest
        assert far.margin == pytest.approx(near.margin, abs=1e-6)


@given(grids())
def test_proofs_through_the_origin_hold_far_from_it(grid):
    points, labels, _ = grid
    if separable(points + 1e9, labels, bias=False):
        assert separable(points, labels)


@settings(max_examples=25)
@given(st.integers(0, 1000), st.integers(1, 20))
def test_margin_matches_a_hard_margin_svc(seed, width):
    points, labels = with_gap(np.random.RandomState(seed), 60, width, gap=0.5)
    machine = SVC(kernel="linear", C=1e8, tol=1e-7).fit(points, labels)
    line = checked(points, labels)
    assert line.widest
    assert line.margin == pytest.approx(1 / np.linalg.norm(machine.coef_), rel=1e-4)
    assert line.weights == pytest.approx(machine.coef_[0] * line.margin, abs=1e-3)


def test_widest_line_is_in_the_files_units():
    line = checked([[0, 0], [1, 10]], [-1, 1])
    assert (round(line.margin, 4), line.widest, list(line.support)) == (5.0249, True, [0, 1])


def test_widest_line_survives_mixed_scales():
    line = checked(np.multiply(SQUARE, [1e6, 1e-6]), [-1, 1, -1, 1])
    assert line.widest
    assert line.margin == pytest.approx(5e-7)


def test_only_wide_data_can_defeat_the_search_for_the_widest_line():
    points, labels = np.multiply(SQUARE, [1e200, 1e-300]), [-1, 1, -1, 1]
    line = checked(points, labels)
    assert (line.widest, line.margin) == (True, 5e-301)
    assert not checked(widened(points), labels).widest


def test_only_xor_and_xnor_of_two_inputs_are_inseparable():
    tables = itertools.product([-1, 1], repeat=4)
    inseparable = [table for table in tables if not separable(SQUARE, table)]
    assert inseparable == [(-1, 1, 1, -1), (1, -1, -1, 1)]


def test_104_functions_of_three_inputs_are_separable():
    cube = list(itertools.product([0, 1], repeat=3))
    assert sum(separable(cube, table) for table in itertools.product([-1, 1], repeat=8)) == 104


def test_sonar_is_separable(public_files):
    table = np.loadtxt(public_files / "sonar.csv", str, delimiter=",")
    points, labels = arrays(table[:, :-1], np.where(table[:, -1] == "M", 1, -1))
    assert checked(points, labels).widest
    assert mistake_bound(points, labels).updates > 1000 * len(labels)


def test_iris_versicolor_and_virginica_are_inseparable():
    points, species = load_iris(return_X_y=True)
    assert not separable(points[50:], np.where(species[50:] == 2, 1, -1))
    assert separable(points, np.where(species == 0, 1, -1))


@pytest.mark.parametrize("width", [11, 20])
@pytest.mark.parametrize(("tolerances", "apart"), [(0.5, False), (0.95, False), (1.05, True)])
def test_wide_classes_touch_within_a_billionth_of_the_spread(width, tolerances, apart):
    random = np.random.RandomState(width)
    normal = random.uniform(0.2, 1, width)
    face = random.randn(3 * width, width)
    face -= np.outer(face @ normal, normal) / (normal @ normal)
    points = np.vstack([face, -normal, face[:width].mean(axis=0), normal])
    labels = [-1] * (len(face) + 1) + [1, 1]
    points[-2] += tolerances * tolerance(points)
    verdict = checked(points, labels)
    assert isinstance(verdict, Separable) if apart else verdict.touching


@pytest.mark.parametrize(("roundings", "apart"), [(3, False), (6, True)])
def test_wide_classes_touch_within_four_roundings(roundings, apart):
    points = 2.0**30 * (1 + EPSILON * np.array([[-100], [0], [roundings], [100]]))
    assert separable(widened(points), [-1, -1, 1, 1]) == apart
    assert separable(points, [-1, -1, 1, 1])


@pytest.mark.parametrize(("nearest", "apart"), [(0.9e-9, False), (1.1e-9, True)])
def test_a_wide_point_touches_the_origin_within_the_tolerance(nearest, apart):
    assert separable(widened([[nearest], [1]]), [1, 1], bias=False) == apart
    assert separable([[nearest], [1]], [1, 1], bias=False)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("width", [11, 30, 150])
def test_wide_classes_that_overlap_are_not_said_to_touch(width, bias):
    random = np.random.RandomState(width)
    points, labels = random.randn(5 * width, width), random.choice([-1, 1], 5 * width)
    assert not checked(widened(points), labels, bias).touching
    assert not checked(points[[0, 0]], [-1, 1], bias).touching


def test_overlap_is_proven_where_columns_depend_on_each_other():
    random = np.random.RandomState(0)
    one_hot = np.eye(4)[random.randint(4, size=(600, 30))].reshape(600, -1)
    assert not checked(one_hot, random.choice([-1, 1], 600)).touching


@pytest.mark.parametrize("height", [1e-11, 1e-14, 1e-30])
def test_a_wide_point_just_outside_a_simplex_is_never_proven_inside(height):
    corners = np.vstack([np.eye(14), np.zeros(14)])
    verdict = checked([*corners, [-height] + [0.05] * 13], [-1] * 15 + [1])
    assert verdict.touching


def test_without_a_bias_the_line_passes_through_the_origin():
    assert not separable(SQUARE, [-1, -1, -1, 1], bias=False)
    assert checked([[3, 4], [-6, -8]], [1, -1], bias=False).margin == pytest.approx(5)
    assert separable([[1e9, 1e9 + 1], [1e9 + 1, 1e9]], [1, -1], bias=False)


@pytest.mark.parametrize("label", [-1, 1])
@pytest.mark.parametrize("points", [[[0, 0]], SQUARE, [[1e200, 1]], [[1e-300, 0], [0, 0]]])
def test_one_class_alone_is_separable_with_no_widest_line(points, label):
    assert not checked(points, [label] * len(points)).widest


def test_no_rows_have_no_verdict_and_no_bound():
    empty = Dataset()
    with pytest.raises(InputError, match="no points"):
        decide(empty.points, empty.labels)
    assert mistake_bound(empty.points, empty.labels) is None


def test_one_stray_row_among_many_is_found():
    points, labels = with_gap(np.random.RandomState(0), 50_000, 3, gap=0.01)
    line = decide(*arrays(points, labels))
    assert line.widest
    assert (labels * (points @ line.weights + line.bias)).min() == pytest.approx(line.margin)

    points[-1] = points[labels != labels[-1]].mean(axis=0)
    assert len(points) - 1 in checked(points, labels).rows


def test_support_is_capped_and_shows_both_classes():
    points, labels = arrays(np.repeat(SQUARE, 500, axis=0), np.repeat([-1, -1, 1, 1], 500))
    support = decide(points, labels).support
    assert len(support) <= 300
    assert set(labels[support]) == {-1, 1}


@pytest.mark.parametrize("work", [decide, mistake_bound])
def test_progress_rises_and_can_cancel(work):
    problem = arrays(*with_gap(np.random.RandomState(0), 100, 5, gap=0.1))
    shares = []
    work(*problem, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1

    def cancel(share):
        if share:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        work(*problem, progress=cancel)


@pytest.mark.parametrize(
    ("points", "labels", "bias", "words"),
    [
        (SQUARE, [-1, 1, 1, -1], True, "crosses a segment"),
        ([[0, 0], [4, 0], [0, 4], [1, 1]], [1, 1, 1, -1], True, "inside a triangle"),
        ([[0, 5], [0, 0], [0.3, 0.9], [0.1, 0.3]], [1, 1, 1, -1], True, "between two points"),
        ([[1, 2], [1, 2]], [1, -1], True, "both labels, so no line can"),
        ([*np.eye(3), [0, 0, 0], [0.2] * 3], [1, 1, 1, 1, -1], True, "a point, so no plane"),
        ([[0, 0], [1, 1]], [1, -1], False, "lies at the origin"),
        ([[1, 1], [-2, -2]], [1, 1], False, "origin lies among"),
        ([[1, 1], [2, 2]], [1, -1], False, "same direction"),
        ([[1, 0], [0, 1], [3, 2]], [1, 1, -1], False, "other, so no line through the origin"),
    ],
)
def test_explanation_names_the_kind_of_witness(points, labels, bias, words):
    witness = checked(points, labels, bias)
    assert isinstance(witness, Inseparable)
    assert words in explain(witness, np.array(labels), len(points[0]), bias)


@given(st.integers(0, 1000), st.integers(1, 20), st.booleans())
def test_no_run_exceeds_its_bound(seed, width, bias):
    points, labels = with_gap(np.random.RandomState(seed), 30, width, gap=0.3)
    points += bias * 0.5
    bound = mistake_bound(*arrays(points, labels), bias=bias)
    assert updates_until_convergence(points, labels, bias) <= bound.updates
    assert bound.radius == pytest.approx(np.sqrt((points**2).sum(axis=1).max() + bias))
    assert bound.updates == pytest.approx((bound.radius / bound.gamma) ** 2)


@pytest.mark.parametrize("unit", [1, 0.1, 1e-300, 1e200])
@pytest.mark.parametrize("width", [1, 3, 7, 20])
def test_bound_is_met_exactly_by_perpendicular_points(width, unit):
    labels = np.resize([1, -1], width)
    assert updates_until_convergence(np.eye(width), labels, bias=False) == width
    assert mistake_bound(*arrays(np.eye(width) * unit, labels), bias=False).updates == width


def test_bound_of_and_is_a_clean_whole_number():
    bound = mistake_bound(*arrays(SQUARE, [-1, -1, -1, 1]))
    assert (bound.radius, bound.gamma) == pytest.approx((3**0.5, 17**-0.5))
    assert bound.updates == 51


@pytest.mark.parametrize("low", [0.3, 7.1, 1000.7, 1e6])
def test_bound_is_never_below_the_true_value(low):
    negative, positive = exact([low, 1.0]), exact([low + 1, 1.0])
    area = positive[0] - negative[0]
    gamma_squared = area**2 / sum((positive + negative) ** 2)
    true_bound = sum(positive**2) / gamma_squared
    bound = mistake_bound(*arrays([[low], [low + 1]], [-1, 1]))
    assert true_bound <= bound.updates <= true_bound * 1.00001


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (SQUARE, [-1, 1, 1, -1]),
        ([[-1], [0], [1e-10], [1]], [-1, -1, 1, 1]),
        (np.add(SQUARE, 1e15), [-1, -1, -1, 1]),
        (np.multiply(SQUARE, 1e-300), [-1, -1, -1, 1]),
    ],
)
def test_no_bound_without_a_reliable_gamma(points, labels):
    assert mistake_bound(*arrays(points, labels)) is None


def test_import_leaves_scipy_alone():
    code = "import sys, perceptron_gui.learning.separability; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("kind", [int, bool, np.uint8, np.float32])
def test_points_and_labels_may_be_of_any_number_type(kind):
    points = np.array(SQUARE, kind)
    assert decide(points, np.array([-1.0, -1, 1, 1])).margin == 0.5
    assert decide(points, np.array([-1.0, 1, 1, -1])).meeting.tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("value", "label", "cause"),
    [(np.nan, -1, "finite"), (1.7e308, -1, "within ±1e300"), (0, 0, "−1 or [+]1")],
)
def test_values_and_labels_that_have_no_verdict_are_refused(value, label, cause):
    with pytest.raises(InputError, match=cause):
        decide(np.array([[value], [1.0]]), np.array([label, 1]))
