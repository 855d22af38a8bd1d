"""Verdicts and proofs, held to the decimals as written by a simplex method on fractions."""

import json
import re
from fractions import Fraction
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.cli import main
from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.analysis.verdict import analyse, margin_of
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.separability import Separable, decide, rational
from perceptron_gui.learning.separability.rational import solve
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.verdicts import headline, outlook, reason
from tests.support import data, trained

MILLIONTH = Fraction(1, 10**6)
LIFTS = {
    "none": lambda *x: [*x],
    "product": lambda a, b: [a, b, a * b],
    "radius": lambda a, b: [a, b, a * a + b * b],
    "quadratic": lambda a, b: [a, b, a * a, a * b, b * b],
}


def written(values):
    return [Fraction(repr(float(value))) for value in values]


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def mix_to_zero(vectors):
    """Whether zero is in the vectors' convex hull: the simplex's phase one, by Bland's rule."""
    table = [[*column, Fraction(0)] for column in zip(*vectors, strict=True)]
    table.append([Fraction(1)] * (len(vectors) + 1))
    basis = [len(vectors) + place for place in range(len(table))]
    costs = [sum(column) for column in zip(*table, strict=True)]
    while entering := [column for column, cost in enumerate(costs[:-1]) if cost > 0]:
        column = entering[0]
        *_, leaving = min(
            (row[-1] / row[column], basis[place], place)
            for place, row in enumerate(table)
            if row[column] > 0
        )
        pivot = [value / table[leaving][column] for value in table[leaving]]
        *table, costs = [
            [value - row[column] * step for value, step in zip(row, pivot, strict=True)]
            for row in [*table, costs]
        ]
        table[leaving], basis[leaving] = pivot, column
    return costs[-1] == 0


def assert_exact(dataset, **options):
    problem = Problem(dataset, Settings(**options))
    verdict, bias = analyse(problem).verdict, not problem.settings.no_bias
    kept = problem.dataset_rows(np.arange(len(problem.train.labels)))
    labels = dataset.labels[kept].tolist()
    rows = [LIFTS[problem.settings.lift](*written(point)) for point in dataset.points[kept]]
    origin = [0] * len(rows[0])
    if not bias and problem.scaler:
        origin = written(problem.scaler.offset)
    vectors = [
        [y * (a - b) for a, b in zip(x, origin, strict=True)] + [Fraction(y * bias)]
        for x, y in zip(rows, labels, strict=True)
    ]
    assert isinstance(verdict, Separable) != mix_to_zero(vectors)
    if isinstance(verdict, Separable):
        assert_line(verdict, rows, labels)
        assert verdict.widest or len(set(labels)) == 1
        size = dot(np.abs(verdict.weights), np.abs(origin))
        assert bias or abs(dot(verdict.weights, origin) + verdict.bias) <= 1e-14 * size
    else:
        assert_witness(verdict, [vectors[row] for row in verdict.rows])
    return verdict


def assert_line(line, rows, labels):
    *weights, bias = written([*line.weights, line.bias])
    if line.long_line:
        *weights, bias = map(Fraction, [*line.long_line.weights, line.long_line.bias])
    nearest = min(y * (dot(weights, x) + bias) for x, y in zip(rows, labels, strict=True))
    assert nearest > 0
    rounding = 0 if line.long_line else 1e-15 * max(dot(np.abs(weights), np.abs(x)) for x in rows)
    assert float(nearest) == pytest.approx(line.margin, rel=1e-5, abs=rounding)


def assert_witness(witness, vectors):
    """It holds, and needs every row, which is what makes its sentence true."""
    assert not witness.touching
    assert mix_to_zero(vectors)
    for left_out in range(len(vectors)) if len(vectors) > 1 else ():
        assert not mix_to_zero(vectors[:left_out] + vectors[left_out + 1 :])
    for column in np.array(vectors, float).T:
        assert abs(witness.coefficients @ column) <= 1e-14 * (witness.coefficients @ abs(column))


@st.composite
def hard_datasets(draw, widths):
    """Six decimals, sizes from 1e-6 to 1e12, and rows on, or a hair off, the span of others."""
    random = np.random.RandomState(draw(st.integers(0, 2**32 - 1)))
    width = draw(widths)
    powers = random.randint(0, 19, width)
    offsets = draw(st.sampled_from([0, 0, 100, 10**8])) * random.randint(-1, 2, width)

    def value(column):
        power = powers[column] if random.rand() < 0.8 else random.randint(19)
        whole = int(random.randint(-(10**6), 10**6)) * 10 ** int(power) // 10**6
        return whole * MILLIONTH + int(offsets[column])

    count = draw(st.integers(2, width + 4))
    rows = [[value(column) for column in range(width)] for _ in range(count)]
    labels = random.choice([-1, 1], count).tolist()
    for _ in range(draw(st.integers(0, 2))):
        first, second = random.randint(count, size=2)
        share = Fraction(int(random.choice([0, 2, 5])), 10)
        row = [a + share * (b - a) for a, b in zip(rows[first], rows[second], strict=True)]
        row[random.randint(width)] += draw(st.sampled_from([0, 1, -1])) * MILLIONTH
        rows.append(row)
        labels[second] = labels[first]
        labels.append(-labels[first])
    return Dataset(np.array(rows, float), np.array(labels))


@settings(max_examples=150)
@given(hard_datasets(st.integers(1, 10)), st.booleans())
def test_verdicts_are_exact_up_to_ten_features(dataset, no_bias):
    assert_exact(dataset, no_bias=no_bias)


@pytest.mark.parametrize("lift", LIFTS)
@given(hard_datasets(st.just(2)), st.booleans())
def test_verdicts_are_exact_after_every_lift(lift, dataset, no_bias):
    assert_exact(dataset, lift=lift, no_bias=no_bias)


@pytest.mark.parametrize("scale", ["minmax", "zscore", "magnitude"])
@given(hard_datasets(st.integers(1, 4)), st.booleans())
def test_verdicts_are_exact_through_the_origin_trained_on(scale, dataset, no_bias):
    assert_exact(dataset, scale=scale, no_bias=no_bias)


def test_only_the_training_rows_count():
    points = np.random.RandomState(0).randint(-99, 99, (12, 2)) / 10
    for seed in range(8):
        dataset = Dataset(points, np.resize([1, -1], 12))
        assert_exact(dataset, lift="product", test_share=0.4, seed=seed)


def test_lifted_features_are_not_rounded():
    # Four points of one circle, of radius 5.000005, whose classes alternate round it.
    a, b, r = 3.000003, 4.000004, 5.000005
    circle = [(r, 0, 1), (a, b, -1), (-b, a, 1), (0, -r, -1)]
    assert not isinstance(assert_exact(data(*circle), lift="radius"), Separable)
    # The products differ by 1e-12 in 1e12, and only they tell the middle row from the others.
    hyperbola = [(999999.999999,) * 2 + (1,), (1e6, 1e6, -1), (1000000.000001,) * 2 + (1,)]
    assert assert_exact(data(*hyperbola), lift="product").long_line


def test_a_row_at_every_lifted_minimum_is_at_the_scaled_origin():
    dataset = data((1234.567891, 2345.678912, 1), (2000, 3000, 1))
    analysis = analyse(Problem(dataset, Settings(lift="quadratic", scale="minmax", no_bias=True)))
    assert reason(analysis).startswith("With x₁², x₁x₂, x₂² added, a point lies at the scaled")


def test_a_hair_decides_among_many_rows_on_one_line():
    steps = np.arange(20_000)
    points = np.column_stack([steps / 10, 3 * steps / 10])
    labels = np.where(steps == 777, 1, -1).astype(np.int8)
    assert not isinstance(decide(points, labels), Separable)
    points[777, 1] = 233.100000000001
    assert decide(points, labels).margin == pytest.approx(0.5e-12 / 10**0.5, rel=1e-9, abs=0)


def test_exact_work_can_be_cancelled():
    steps = np.arange(20_000.0)
    points, labels = np.column_stack([steps, 1e15 + steps % 2]), np.resize([-1, 1], len(steps))
    shares = []
    assert decide(points, labels, progress=shares.append).margin == 0.5
    assert len(shares) > len(steps) / 1000  # every row is on the margin, and in doubt

    def cancel(share):
        if share >= shares[-10]:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        decide(points, labels, progress=cancel)


@pytest.fixture
def check(tmp_path, capsys):
    def check(rows, *options):
        path = tmp_path / "rows.csv"
        path.write_text(rows.replace(" / ", "\n"))
        assert main(["check", str(path), *options]) == 0
        text = capsys.readouterr().out
        assert main(["check", str(path), *options, "--json"]) == 0
        return text, json.loads(capsys.readouterr().out)

    return check


def test_a_far_row_does_not_merge_two_near_ones(check):
    text, fields = check("x,label / 0,-1 / 1,1 / 2000000000,1")
    assert "Linearly separable, widest possible margin 0.5." in text
    assert (fields["weights"], fields["bias"], fields["long_line"]) == ([1], -0.5, None)


def test_the_weights_of_xor_with_a_product_are_0_0_and_minus_1(check):
    text, fields = check("x1,x2,label / 1,1,-1 / -1,-1,-1 / 1,-1,1 / -1,1,1", "--lift", "product")
    assert (fields["weights"], fields["bias"]) == ([0, 0, -1], 0)
    assert not re.search(r"\de[-−]\d", text)


@pytest.mark.parametrize("width", [2, 5, 12, 40])
def test_a_weight_or_a_bias_that_symmetry_makes_0_is_0(width):
    random = np.random.RandomState(width)
    for _ in range(20):
        points = random.randint(-99, 99, (6, width)) / 10
        points[:, -1] = random.randint(1, 99, 6) / 10
        points = np.vstack([points, points * np.append(-1, np.ones(width - 1))])
        line = decide(np.vstack([points, -points]), np.repeat([1, -1], 12).astype(np.int8))
        assert (line.weights[0], line.bias, line.widest) == (0, 0, True)


@pytest.mark.parametrize("small", [1e-5, 1e-10])
def test_a_weight_or_a_bias_that_is_only_small_is_kept(small):
    labels = np.array([-1, 1], np.int8)
    line = decide(np.array([[-1, -small], [1, small]]), labels)
    assert line.weights[1] == pytest.approx(small, rel=1e-6, abs=0)
    line = decide(np.array([[-1], [1 + 2 * small]]), labels)
    assert line.bias == pytest.approx(-small, rel=1e-4, abs=0)


def test_a_gap_too_thin_for_floats_gets_a_longer_line(check):
    text, fields = check("x,label / 1,-1 / 1.0000000000000002,1")
    assert fields["long_line"] == {"weights": ["1"], "bias": "-1.0000000000000001"}
    assert (fields["separable"], fields["margin"]) == (True, 1e-16)
    assert "bias    -1.0000000000000001" in text


def test_wide_classes_that_touch_are_said_to(check):
    names, zeros = ",".join("abcdefghijk"), "0.5," * 10
    text, fields = check(f"{names},label / {zeros}0,-1 / {zeros}1,1 / {zeros}2000000000,1")
    assert (fields["separable"], fields["touching"]) == (False, True)
    assert "the classes touch" in text
    assert "both labels" not in text
    text, fields = check(f"{names},label / {zeros}1,-1 / {zeros}1,1 / {zeros}2000000000,1")
    assert not fields["touching"]
    assert "One point has both labels" in text


def test_check_is_about_the_scaled_origin(check):
    rows, options = "x,label / 1,-1 / 2,-1 / 4,1 / 9,1", ("--no-bias", "--scale")
    text, fields = check(rows, *options, "zscore")
    assert (fields["separable"], fields["scaled_origin"]) == (False, [4])
    assert "A point lies at the scaled origin" in text
    text, fields = check(rows.replace("9", "5"), *options, "zscore")
    assert (fields["weights"], fields["bias"], fields["margin"]) == ([1], -3, 1)
    assert fields["mistake_bound"] == 4
    assert "separable through the scaled origin, widest possible margin 1." in text
    assert check(rows, *options, "magnitude")[1]["scaled_origin"] is None


@pytest.mark.parametrize("scale", ["minmax", "zscore"])
@given(st.integers(0, 1000))
def test_the_outlook_comes_true_after_scaling(scale, seed):
    random = np.random.RandomState(seed)
    dataset = Dataset(random.uniform(1, 9, (4, 2)).round(3), random.choice([-1, 1], 4))
    run = trained(dataset, scale=scale, no_bias=True, epochs=300)
    analysis = analyse(run.problem)
    if run.stopped == "converged":
        assert headline(analysis).startswith("Linearly separable through the scaled origin")
        assert 0 < margin_of(run.last_frame()) <= analysis.verdict.margin * (1 + 1e-6)
        assert run.updates <= bound_of(run.problem).updates
    elif analysis.separable:
        assert bound_of(run.problem).updates >= 300
    else:
        assert "never converge" in outlook(analysis)


@pytest.mark.parametrize(
    ("rows", "start", "tie", "margin"),
    [
        ([(0.1, 0.2, 1), (0, 0, -1)], (1, 1, -0.3), "positive", 0),
        ([(0.7, 0.1, 1), (0, 0, -1)], (1, 1, -0.8), "positive", 0),
        ([(0.1, 0.2, 1), (0, 0, -1)], (1, 1, -0.3), "mistake", None),
        ([(3, 4, 1), (0, 0, -1)], (3, 4, -10), "mistake", 2),
        ([(3, 4, 1)], (0, 0, 1), "mistake", None),
    ],
)
def test_the_runs_own_margin(rows, start, tie, margin):
    assert margin_of(trained(data(*rows), init=start, tie=tie).frame(0)) == margin


@given(st.integers(1, 4), st.integers(0, 2), st.booleans(), st.integers(0, 2**32 - 1))
def test_whole_number_equations_are_solved_if_they_have_one_solution(unknowns, extra, fits, seed):
    random = np.random.RandomState(seed)
    matrix = random.randint(-2, 3, (unknowns + extra, unknowns))
    sums = matrix @ random.randint(-3, 4, unknowns) if fits else random.randint(-2, 3, len(matrix))
    ranks = {np.linalg.matrix_rank(each) for each in (matrix, np.column_stack([matrix, sums]))}
    for factor in (3, 2**31 - 1, 10**40):
        large = matrix.astype(object) * factor
        solution = solve(large, sums.tolist(), lambda: None)
        assert (solution is not None) == (ranks == {unknowns})
        assert solution is None or (large @ solution).tolist() == sums.tolist()


def test_a_repeated_feature_leaves_the_witness_of_wide_data_proven():
    random = np.random.RandomState(0)
    points, labels = random.randn(500, 80), random.choice([-1, 1], 500).astype(np.int8)
    points[:, -1] = points[:, 0]
    assert not decide(points, labels).touching


def tied_on_the_margin(kind, count):
    random = np.random.RandomState(0)
    noise, labels = random.randn(count), random.choice([-1, 1], count)
    if kind == "binary features":
        points = random.randint(2, size=(count, 4)).astype(float)
        return points, np.where(points.sum(axis=1) > 2, 1, -1)
    if kind == "a column that is the label":
        return np.column_stack([noise, labels]), labels
    return np.column_stack([noise, noise + labels]), labels


@pytest.mark.parametrize(
    ("kind", "weights", "margin"),
    [
        ("binary features", [0.5] * 4, 0.25),
        ("a column that is the label", [0, 1], 1),
        ("a slanting margin", [-(0.5**0.5), 0.5**0.5], 0.5**0.5),
    ],
)
def test_rows_that_tie_on_the_margin_need_no_fractions(kind, weights, margin, monkeypatch):
    converted = Mock(wraps=rational.as_written)
    monkeypatch.setattr(rational, "as_written", converted)
    line = decide(*tied_on_the_margin(kind, 20_000))
    assert (line.weights, line.margin) == (pytest.approx(weights), pytest.approx(margin))
    assert (line.bias, len(line.support)) == (-1.25 if len(weights) == 4 else 0, 300)
    assert converted.call_count < 500


def test_the_last_digit_of_a_computed_value_leaves_no_tiny_weight():
    points = np.array([[0.1 + 0.2, 1], [0.3, -1]])
    line = decide(points, np.array([1, -1]))
    assert (line.weights.tolist(), line.bias) == ([0, 1], 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_witness_does_not_depend_on_the_units(seed):
    random = np.random.RandomState(seed)
    points, labels = random.randn(100, 3), random.choice([-1, 1], 100)
    rows = decide(points, labels).rows.tolist()
    assert decide(points * [1e-3, 1, 1e4], labels).rows.tolist() == rows
