from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as Reference

from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.edits import Insert
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.runs import checkpoints
from perceptron_gui.learning.runs.checkpoints import Pace
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.segment import Limits
from perceptron_gui.wording.outcomes import ending
from tests.support import (
    any_settings,
    assert_as_on_paper,
    data,
    datasets,
    end_weights,
    state,
    trained,
)

XOR = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
CONVENTIONS = ("rule", "update", "tie", "order")


@given(datasets(), any_settings(*CONVENTIONS))
def test_exact_arithmetic_is_the_run_on_fractions(dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(datasets(2), any_settings(*CONVENTIONS, "lift"))
def test_lifted_runs_are_exact_too(dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(datasets(2), any_settings(*CONVENTIONS, no_bias=st.just(False)))
def test_a_typed_start_is_exact(dataset, settings):
    assert_as_on_paper(dataset, replace(settings, init=(0.3, -0.007, 1)))


@pytest.mark.parametrize("width", [1, 2, 3, 7, 40])
def test_float_arithmetic_matches_scikit_learn_bit_for_bit(either_way, width):
    random = np.random.RandomState(width)
    points, labels = random.randn(150, width), random.choice([-1, 1], 150)
    run = trained(Dataset(points, labels), rate=0.3, epochs=15, all_epochs=True)
    peer = Reference(shuffle=False, tol=None, max_iter=15, eta0=0.3).fit(points, labels)
    assert end_weights(run) == [*peer.coef_[0], *peer.intercept_]


@given(datasets(least=2), any_settings(*CONVENTIONS, "schedule", "scale", "arithmetic"))
def test_plain_and_compiled_give_the_same_frames(dataset, settings):
    def frames():
        run = Run(Problem(dataset, settings))
        while not run.stopped:
            run.extend()
        return [state(run.frame(position)) for position in range(run.length("sample") + 1)]

    with compiling.allowed():
        compiled = frames()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling, "_compiled", {})
        assert frames() == compiled


@pytest.mark.parametrize(
    ("rows", "weights", "updates", "epochs"),
    [
        ([(2, 2, 1), (1, 1, -1)], [1, 1, -3], 11, 8),
        ([(2, 1, 1), (-1, -2, -1)], [2, 1, 1], 1, 2),
        ([(3, 0, -1), (4, 0, 1)], [2, 0, -7], 53, 31),
        ([(1, 0, 1), (-1, 0, -1)], [2, 0, 0], 2, 2),
    ],
)
def test_small_runs_that_other_tools_get_wrong(rows, weights, updates, epochs):
    run = trained(data(*rows))
    assert (end_weights(run), run.updates, run.epochs) == (weights, updates, epochs)


def test_wide_rows_full_of_ties_round_as_a_sum_from_left_to_right(either_way):
    random = np.random.RandomState(0)
    points, labels = random.randint(-1, 2, (300, 64)) / 10, random.choice([-1, 1], 300)
    run = trained(Dataset(points, labels), arithmetic="float", no_bias=True, epochs=30)
    peer = Reference(shuffle=False, tol=None, max_iter=30, fit_intercept=False).fit(points, labels)
    assert end_weights(run)[:-1] == peer.coef_[0].tolist()
    scores = np.cumsum(points * peer.coef_, axis=1)[:, -1]
    assert run.history.misclassified[-1] == (labels * scores <= 0).sum()


def test_the_pocket_is_right_when_it_counts_the_hardest_rows_first(either_way):
    dataset = generate("clouds", count=700, gap=0.5, noise=1, seed=4)
    run = trained(dataset, rule="pocket", epochs=12)
    path = np.vstack([record.path for record in run.segments()])
    scores = np.rint(dataset.points * 100) @ path[:, :2].T + 100 * path[:, 2]
    counts = (dataset.labels[:, None] * scores <= 0).sum(axis=0)
    assert run.last_frame().reported.fixed_point.tolist() == path[counts.argmin()].tolist()


def test_the_epoch_limit_is_only_a_limit():
    far = data((103, 103, 1), (104, 103, 1), (101, 101, -1))
    assert ending(trained(far).last_frame()) == "Stopped at the limit of 1,000 epochs."
    run = trained(far, epochs=100_000)
    assert (end_weights(run), run.updates) == ([1, 1, -203], 20_707)


def test_weights_share_no_memory_with_the_data_or_the_history():
    dataset = data((1, 0, 1), (0, 1, -1))
    run = trained(dataset)
    history = [run.frame(run.position_of("update", k)).working.weights.tolist() for k in range(3)]
    assert history == [[0, 0, 0], [1, 0, 1], [1, -1, 0]]
    assert dataset.points.tolist() == [[1, 0], [0, 1]]


def test_a_visit_is_judged_under_the_weights_before_it():
    visit = trained(data((1, 0, 1), (0, 1, -1))).frame(2).visit
    assert (visit.row, visit.mistake, visit.score) == (1, True, 1)
    assert (visit.before.weights.tolist(), visit.step.tolist()) == ([1, 0, 1], [0, -1, -1])


def test_overflow_never_passes_for_convergence():
    run = trained(data((1e90, 1, 1), (1, 1, -1)), rate=1e300)
    assert (run.stopped, end_weights(run)) == ("overflow", [0, 0, 0])
    assert "overflow in epoch 1" in ending(run.last_frame())


def test_the_average_neither_drifts_nor_overflows():
    run = trained(data((0.1, 1)), rule="averaged", rate=1e305, epochs=300_000, all_epochs=True)
    assert end_weights(run) == pytest.approx([1e304, 1e305], rel=1e-15)
    cycling = data((0.1, 1), (0.1, -1))
    run = trained(cycling, rule="averaged", arithmetic="float", epochs=500_000)
    assert end_weights(run) == pytest.approx([0.05, 0.5], rel=1e-15)


def test_lowest_error_holds_far_from_the_origin():
    near = generate("clouds", count=30, gap=0.5, noise=1, seed=1)
    run = trained(Dataset(near.points + 1e9, near.labels), rule="lowest-error", epochs=20)
    path = np.array([run.frame(k + 1).working.weights for k in range(run.length("sample"))])
    errors = ((path[:, :2] @ (near.points + 1e9).T + path[:, 2:] - near.labels) ** 2).sum(axis=1)
    assert end_weights(run) == path[errors.argmin()].tolist()


def test_a_converged_run_says_when_the_reported_line_still_errs():
    frame = trained(data((3, 0, -1), (4, 0, 1)), rule="averaged").last_frame()
    assert "averaged line still misclassifies 1" in ending(frame)


def test_schedules():
    one = data((1, 1), (1, -1))
    gains = [trained(one, schedule="decay", epochs=4).frame(k).visit.gain for k in (1, 3, 5, 7)]
    assert gains == [1, 1 / 2, 1 / 3, 1 / 4]
    run = trained(one, schedule="random", rate=0.5, epochs=20)
    gains = {run.frame(k).visit.gain for k in range(1, 40, 2)}
    assert len(gains) == 20
    assert all(0 < gain <= 0.5 for gain in gains)


@given(datasets(least=3), any_settings(*CONVENTIONS, "schedule", "arithmetic"), st.integers(1, 5))
def test_frames_do_not_depend_on_where_the_run_is_cut(dataset, settings, size):
    def frames(order):
        run = Run(Problem(dataset, settings)).finish()
        places = [run.position_of("update", k) for k in range(run.updates + 2)[::order]]
        shown = [state(run.frame(k)) for k in range(run.length("sample") + 1)[::order]]
        return places[::order], shown[::order], run.history.misclassified.tolist()

    whole = frames(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pace, "limits", lambda *_: Limits(epochs=size, visits=7, updates=size))
        patch.setattr(checkpoints, "_MOST_KEPT", 8)
        assert frames(-1) == whole


def test_cycles_are_found_only_where_they_are_proof():
    assert trained(XOR, epochs=5).cycle() == (0, 1)
    assert trained(XOR, epochs=5, order="shuffled").cycle() is None
    assert trained(data((1, 1)), all_epochs=True, epochs=9).cycle() is None


@given(datasets(2, least=3))
def test_a_cycle_names_the_first_weights_to_return(dataset):
    run = trained(dataset, epochs=60)
    ends = [run.frame(k * run.rows).working.weights.tolist() for k in range(run.epochs + 1)]
    repeats = [(ends.index(end), k) for k, end in enumerate(ends) if ends.index(end) < k]
    assert run.cycle() == (repeats[0] if repeats and run.stopped == "limit" else None)


@given(datasets(), any_settings("update", "tie", "order", "scale", epochs=st.just(300)))
def test_no_run_exceeds_its_mistake_bound(dataset, settings):
    problem = Problem(dataset, settings)
    bound = bound_of(problem)
    assert bound is None or Run(problem).finish().updates <= bound.updates


def test_a_continued_run_keeps_its_weights_whole():
    first = trained(data((0.123456, 1, 1), (1, 0.5, -1)), rate=0.000001)
    grown = Insert.after(first.problem.dataset, np.array([[2.5, 1]]), 1)
    start = first.problem.warm_start_from(first.frame(2).working)
    problem = Problem(grown.apply(first.problem.dataset), first.problem.settings, start)
    assert problem.numbers.exact
    assert Run(problem).frame(0).working.weights.tolist() == [-0.000000876544, 0.0000005, 0]


@pytest.mark.parametrize("scale", SPECS["scale"].choices)
def test_scaled_runs_report_in_file_units_and_learn_nothing_from_test_rows(scale):
    base = generate("separable", count=60, gap=1, noise=0, seed=3)
    points = np.column_stack([base.points * [100, 0.5] + [70, 3], np.full(60, 0.1)])
    run = trained(Dataset(points, base.labels), scale=scale, test_share=0.25, epochs=20_000)
    weights, held_out = np.array(end_weights(run)), run.problem.held_out
    assert (base.labels * (points @ weights[:-1] + weights[-1]) > 0)[~held_out].all()
    assert [int(held_out[base.labels == label].sum()) for label in (-1, 1)] == [8, 8]
    alone = Dataset(points[~held_out], base.labels[~held_out])
    assert end_weights(trained(alone, scale=scale, epochs=20_000)) == weights.tolist()


def test_scalers():
    def rows(scale):
        return Problem(data((2, -30, 1), (6, 100, -1)), Settings(scale=scale)).train.points.tolist()

    assert rows("minmax") == [[0, 0], [1, 1]]
    assert rows("zscore") == [[-1, -1], [1, 1]]
    assert rows("magnitude") == [[0.2, -0.3], [0.6, 1]]


def test_a_query_on_the_line_scores_exactly_zero():
    model = Run(Problem(XOR, Settings(init=(1, 1, -0.3)))).frame(0).reported
    assert model.scores(np.array([[0.1, 0.2]])).tolist() == [0]


def test_a_thread_that_comes_as_another_ends_the_run_trains_no_further(monkeypatch):
    run = Run(Problem(Dataset(np.eye(2), np.array([1, -1])), Settings(epochs=1)))
    ending, latecomers = run._ending, []

    def let_another_in(record):
        latecomers.append(pool.submit(run.extend))
        wait(latecomers, timeout=0.1)  # it can't finish while this thread holds the run
        return ending(record)

    monkeypatch.setattr(run, "_ending", let_another_in)
    with ThreadPoolExecutor(1) as pool:
        run.extend()
    assert [latecomer.exception() for latecomer in latecomers] == [None]
    assert (run.epochs, run.stopped is None) == (1, False)
