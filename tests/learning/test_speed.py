"""What makes training fast changes no result."""

import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as Reference

from perceptron_gui.learning.analysis import baselines
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.limits import MAX_EPOCHS, MAX_SEED
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.speed.shuffling import shuffles
from perceptron_gui.learning.training.problem import Problem
from tests.support import end_weights, trained


def noise(rows, width):
    random = np.random.RandomState(0)
    return Dataset(random.randn(rows, width), random.choice([-1, 1], rows))


@given(st.integers(0, MAX_SEED), st.integers(1, MAX_EPOCHS), st.integers(0, 5000))
@example(MAX_SEED, MAX_EPOCHS, 2**17 + 1)
def test_the_shuffles_are_numpys(either_way, seed, epoch, rows):
    orders = shuffles(seed, range(epoch, epoch + 2), rows)
    expected = [np.random.RandomState([seed, e]).permutation(rows) for e in (epoch, epoch + 1)]
    assert np.array_equal(orders, expected)


@pytest.mark.parametrize(("rows", "width"), [(7, 9), (1200, 9), (100, 50)])
def test_wide_shuffled_rows_are_visited_in_their_order(either_way, rows, width):
    dataset = noise(rows, width)
    run = trained(dataset, order="shuffled", seed=5, epochs=3, all_epochs=True)
    order = np.concatenate([np.random.RandomState([5, e]).permutation(rows) for e in (1, 2, 3)])
    peer = Reference(shuffle=False, tol=None, max_iter=1)
    peer.fit(dataset.points[order], dataset.labels[order])
    assert end_weights(run) == [*peer.coef_[0], *peer.intercept_]


def test_uncompiled_visits_do_not_each_copy_the_rows(monkeypatch):
    run = trained(noise(50_000, 2), epochs=1)
    monkeypatch.setattr(compiling, "_compiled", {})
    run.frame(1)
    tracemalloc.start()
    run.frame(2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50_000


def test_compare_gives_the_same_with_pocket_on_another_thread(monkeypatch):
    problem = Problem(noise(40, 2), Settings(epochs=5))
    in_turn = list(baselines.compare(problem))
    monkeypatch.setattr(baselines, "_WORK_WORTH_A_THREAD", 0)
    assert list(baselines.compare(problem)) == in_turn


def test_cancelling_compare_stops_pocket(monkeypatch):
    def cancel(share):
        raise KeyboardInterrupt

    monkeypatch.setattr(baselines, "_WORK_WORTH_A_THREAD", 0)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        list(baselines.compare(Problem(noise(5000, 2), Settings(epochs=MAX_EPOCHS)), cancel))
    assert set(threading.enumerate()) <= before
