"""What makes training fast changes no result."""

import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as Reference

from perceptron_gui.learning.analysis import baselines
from perceptron_gui.learning.data.dataset import Dataset, labels_of
from perceptron_gui.learning.data.limits import MAX_EPOCHS, MAX_SEED
from perceptron_gui.learning.rules.pocket import Pocket
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.speed.shuffling import shuffles
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.segment import Counters, Limits, train_segment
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
    in_turn = dict(baselines.compare(problem))
    monkeypatch.setattr(baselines, "_WORK_WORTH_A_THREAD", 0)
    assert dict(baselines.compare(problem)) == in_turn


def test_cancelling_compare_stops_pocket(monkeypatch):
    def cancel(share):
        raise KeyboardInterrupt

    monkeypatch.setattr(baselines, "_WORK_WORTH_A_THREAD", 0)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        list(baselines.compare(Problem(noise(5000, 2), Settings(epochs=MAX_EPOCHS)), cancel))
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("tie", ["mistake", "positive"])
@pytest.mark.parametrize("arithmetic", ["exact", "float"])
def test_the_compiled_count_of_many_classes_is_numpys(arithmetic, tie):
    random = np.random.RandomState(0)
    points = random.randint(-3, 4, (300, 3)) / 10  # many ties, which rounding would break
    dataset = Dataset(points, labels_of(np.arange(300) % 5), class_names=tuple("abcde"))
    train = Problem(dataset, Settings(multiclass="argmax", arithmetic=arithmetic, tie=tie)).train
    steps = random.randint(-2, 3, (60, 5, 4)) * (random.rand(60, 5, 1) < 0.3)
    stack = steps.cumsum(axis=0).reshape(60, -1).astype(float)
    counts = train.model.wrong(train, stack).sum(axis=1)
    with compiling.allowed():
        assert train.count_misclassified(stack, to_beat=300).tolist() == counts.tolist()
        stopped = train.count_misclassified(stack, to_beat=200)
    assert (stopped < counts).any()
    assert np.minimum(stopped, 200).tolist() == np.minimum(counts, 200).tolist()


def test_pocket_keeps_the_best_weights_of_many_classes_on_many_rows():
    random, classes = np.random.RandomState(0), np.arange(600) % 6
    points = random.normal(0, 2, (6, 2))[classes] + random.randn(600, 2)
    dataset = Dataset(points, labels_of(classes), class_names=tuple("abcdef"))
    problem = Problem(dataset, Settings(multiclass="argmax", rule="pocket", epochs=10))
    limits = Limits(10, 6000, 6000)
    with compiling.allowed():
        path = train_segment(problem, Counters(), problem.start, limits, with_path=True).path
        pocket, kept, counters, weights = Pocket(problem), None, Counters(), problem.start
        for _ in range(10):  # the rows are sorted anew between segments
            segment = train_segment(problem, counters, weights, limits._replace(epochs=1), True)
            kept = pocket.follow(kept, segment).memory
            counters, weights = segment.end, segment.weights_at_end[-1]
    counts = problem.model.wrong(problem.train, path).sum(axis=1)
    assert (kept.cost, kept.weights.tolist()) == (counts.min(), path[counts.argmin()].tolist())
