"""A dataset's own test points: they are scored, and have no say in anything else."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning.analysis.baselines import compare
from perceptron_gui.learning.analysis.verdict import analyse
from perceptron_gui.learning.data.dataset import Dataset, labels_of
from perceptron_gui.learning.data.edits import (
    Change,
    Insert,
    Remove,
    Reorder,
    flip,
    with_class_added,
)
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import shuffle_runs
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from tests.support import data, end_weights, trained

LINES = [
    {},
    {"rate": 0.1, "tie": "mistake"},
    {"order": "shuffled", "init": "random", "rule": "pocket"},
    {"order": "random-mistake"},
    {"rule": "averaged", "schedule": "decay"},
    {"scale": "zscore", "batch": 3},
    {"scale": "minmax", "learner": "adaline"},
    {"learner": "logistic"},
    {"kernel": "linear"},
]
OTHERS = [
    {"lift": "quadratic"},
    {"kernel": "poly"},
    {"kernel": "poly", "schedule": "decay"},
    {"kernel": "rbf", "scale": "zscore"},
    {"hidden": 3, "learner": "sigmoid"},
    {"hidden": 3, "activation": "step"},
    {"multiclass": "argmax"},
    {"multiclass": "one-vs-rest"},
]


def mixed(seed, classes=2):
    """Training points in tenths, which often score 0, among test points with any digits."""
    random = np.random.RandomState(seed)
    count = 300 if seed == 5 else 24
    test_rows = random.permutation(count) < count // 4
    points = random.randint(-5, 6, (count, 2)) / 10
    tests = random.randn(count // 4, 2)
    points[test_rows] = (tests, tests.round(4), tests * 1e12)[seed % 3]
    labels = labels_of(random.randint(classes, size=count))
    return Dataset(points, labels, class_names=tuple("abc"[:classes]), test_rows=test_rows)


@pytest.mark.parametrize("settings", LINES + OTHERS, ids=str)
def test_the_run_is_that_of_the_training_points_alone(settings):
    for seed in range(6):
        dataset = mixed(seed, 3 if "multiclass" in settings else 2)
        run = trained(dataset, epochs=5, seed=seed, **settings)
        alone = trained(dataset.without_test_points(), epochs=5, seed=seed, **settings)
        frame, reported = run.last_frame(), alone.last_frame().reported
        assert run.problem.numbers.exact == alone.problem.numbers.exact
        assert run.history.updates.tolist() == alone.history.updates.tolist()
        assert run.history.misclassified.tolist() == alone.history.misclassified.tolist()
        if run.problem.model.is_dual:
            assert frame.reported.alphas[~dataset.test_rows].tolist() == reported.alphas.tolist()
            assert not frame.reported.alphas[dataset.test_rows].any()
        else:
            assert frame.reported.values.tolist() == reported.values.tolist()

        points, labels = dataset.points[dataset.test_rows], dataset.labels[dataset.test_rows]
        if settings in LINES:
            *weights, bias = end_weights(run)
            wrong = labels * (points @ weights + bias) <= 0
        else:
            wrong = alone.problem.model.wrong_by(reported.scores(points), labels)
        assert frame.test_misclassified == run.history.test_misclassified[-1] == wrong.sum()


def test_long_test_points_leave_a_run_exact():
    rows = (0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1), (1 / 3, 1 / 7, 1)
    dataset = data(*rows, test_rows=np.arange(5) == 4)
    run = trained(dataset, rate=0.1)
    assert end_weights(run) == end_weights(trained(data(*rows[:4]), rate=0.1))
    assert end_weights(run) != end_weights(trained(data(*rows[:4]), rate=0.1, arithmetic="float"))


def test_the_verdict_the_shuffles_and_the_comparison_leave_them_out():
    rows = (0, 0, -1), (2, 2, 1), (0, 1, -1), (3, 2, 1), (2.1, 7 / 3, -1), (3, 3, 1)
    problem = Problem(data(*rows, test_rows=np.arange(6) > 3), Settings())
    alone = Problem(data(*rows[:4]), Settings())
    assert analyse(problem).verdict.margin == analyse(alone).verdict.margin
    assert shuffle_runs(problem, 5).weights.tolist() == shuffle_runs(alone, 5).weights.tolist()
    results, results_alone = dict(compare(problem)), dict(compare(alone))
    assert all(results[name].train == each.train for name, each in results_alone.items())
    assert results["classic"].test == results["logistic-regression"].test == 0.5


@pytest.mark.parametrize("seed", range(20))
def test_they_follow_every_edit_and_its_inverse(seed):
    random = np.random.RandomState(seed)
    test_rows = random.permutation(8) < random.randint(1, 4)
    names = np.arange(8.0)  # the first feature tells the points apart
    before = Dataset(np.column_stack([names, names]), np.ones(8), test_rows=test_rows)
    rows = np.sort(random.choice(8, 3, replace=False))
    for edit in (
        Insert(rows, np.full((3, 2), 9.0), np.ones(3, np.int8)),
        Remove(rows),
        Remove(np.flatnonzero(test_rows)),
        Reorder(rows, np.roll(rows, 1)),
        Change(rows, before.points[rows] * [1, 2], before.labels[rows]),
        flip(before, rows),
    ):
        after = with_class_added(edit.apply(before))
        expected = np.isin(after.points[:, 0], names[test_rows])
        assert np.array_equal(after.test_rows, expected if expected.any() else None)
        assert edit.inverse(before).apply(after).test_rows.tolist() == test_rows.tolist()


def test_they_take_no_test_share_and_need_a_training_point():
    with pytest.raises(InputError, match="test points of its own"):
        Problem(mixed(0), Settings(test_share=0.25))
    with pytest.raises(InputError, match="none to train on"):
        Problem(replace(mixed(0), test_rows=np.ones(24, bool)), Settings())
