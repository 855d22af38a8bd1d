"""A run that says it is exact equals the run on fractions, however large its numbers grow."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.models.line import CheckedLine
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import updates_of
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from tests.support import any_settings, assert_as_on_paper, data, end_weights, trained

CONVENTIONS = ("rule", "update", "tie", "order")
RATES = st.sampled_from([1, 0.1, 0.000001, 2.5])
NEAR_TIE = data((200.000001, 1, 1), (-199.999999, 39999, 1), (0, -1, -1))


@st.composite
def hard_datasets(draw, width=None):
    """Six decimals, from 10⁻⁶ to 10¹², mostly a millionth or nothing away from a tie."""
    width = width or draw(st.integers(1, 3))
    size = 10 ** draw(st.integers(0, 18))
    near = st.builds(lambda k, off: k * size + off, st.integers(-2, 2), st.integers(-1, 1))
    value = (near | near | st.integers(-size, size)).map(lambda millionths: millionths / 10**6)
    row = st.tuples(*[value] * width, st.sampled_from([-1, 1]))
    return data(*draw(st.lists(row, min_size=2, max_size=7)))


def test_a_score_past_2_to_the_53_is_still_exact(either_way):
    run = trained(NEAR_TIE)
    assert (end_weights(run), run.problem.numbers.exact) == ([200.000001, 2, 0], True)
    assert run.frame(2).visit.score == 1e-12
    assert run.frame(1).reported.scores(NEAR_TIE.points[1:2]).tolist() == [1e-12]


@given(hard_datasets(), any_settings(*CONVENTIONS, rate=RATES))
def test_large_values_and_near_ties(either_way, dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(hard_datasets(2), any_settings(*CONVENTIONS, "lift", rate=RATES))
def test_every_lift(either_way, dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(hard_datasets(2), any_settings("tie", rate=RATES, no_bias=st.just(False)))
def test_a_typed_start(dataset, settings):
    assert_as_on_paper(dataset, replace(settings, init=(1e11 + 0.5, -0.000001, 3)))


@pytest.mark.parametrize("rule", ["classic", "averaged", "pocket", "lowest-error"])
def test_many_rows_stay_exact_where_only_the_scores_are_large(either_way, rule):
    random = np.random.RandomState(0)
    points = (random.randint(-2, 3, (210, 2)) * 10**9 + random.randint(-1, 2, (210, 2))) / 10**6
    dataset, settings = Dataset(points, random.choice([-1, 1], 210)), Settings(rule, epochs=2)
    assert isinstance(Problem(dataset, settings).loop_model(), CheckedLine)
    assert_as_on_paper(dataset, settings)


@pytest.mark.parametrize(("rows", "exact"), [(200, True), (201, False)])
def test_a_large_run_that_cannot_be_exact_says_so(rows, exact):
    dataset = data((1e12, 0.000001, 1), *[(1, 1, -1)] * (rows - 1))
    assert Problem(dataset, Settings()).numbers.exact == exact


def test_a_long_average_is_exact():
    run = trained(data((123.456789, 1), (123.456788, -1)), rule="averaged", epochs=40_000)
    w, total = np.array([Fraction(0)] * 2), 0
    for x, y in [(Fraction("123.456789"), 1), (Fraction("123.456788"), -1)] * run.epochs:
        if y * (w[0] * x + w[1]) <= 0:
            w = w + np.array([y * x, y])
        total = total + w
    assert end_weights(run) == [float(each / (2 * run.epochs)) for each in total]


@given(hard_datasets(2), any_settings("lift", rate=RATES))
def test_tables_queries_and_visits_agree_with_the_run(dataset, settings):
    run = Run(Problem(dataset, settings)).finish()
    for updates in updates_of(run):
        for number, score, after in zip(
            updates.numbers, updates.scores_before, updates.after.trained, strict=True
        ):
            frame = run.frame(run.position_of("update", int(number)))
            queried = frame.visit.before.scores(dataset.points[[frame.visit.row]])[0]
            assert (frame.visit.updated, frame.visit.score, queried) == (True, score, score)
            assert after.tolist() == frame.working.trained.tolist()


def test_many_queries_have_the_exact_sign():
    classifier = trained(NEAR_TIE).frame(1).reported
    points = np.tile([[-199.999999, 39999], [1 / 3, 0], [5, 5]], (100, 1))
    assert classifier.scores(points)[-3:] == pytest.approx([1e-12, 67.666667, 1006.000005], abs=0)
