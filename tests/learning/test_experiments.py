import numpy as np
import pytest

from perceptron_gui.learning.experiments import (
    TRIALS,
    cover_share,
    learning_curve,
    longest_separable_start,
    measured_shares,
    random_task,
)
from perceptron_gui.learning.separability import Separable, decide


def test_the_experiment_gives_the_figures_of_learning_from_data():
    """Abu-Mostafa, Learning from Data, homework 1. The room is for the scatter of 120 runs."""
    curve = learning_curve((10, 100), runs=120)
    assert curve.updates == pytest.approx([10, 100], rel=0.35)
    assert curve.true_errors == pytest.approx([0.11, 0.013], rel=0.2)
    assert curve.training_errors.max() < 0.001


def test_a_larger_count_adds_points_under_the_same_target():
    (target, few), (same, many) = random_task(10, seed=3), random_task(500, seed=3)
    assert (target, few.points.tolist()) == (same, many.points[:10].tolist())
    assert 0.99 < np.abs(many.points).max() <= 1


def test_covers_formula_gives_the_published_shares():
    assert (cover_share(3, 3), cover_share(4, 3), cover_share(30, 15)) == (1, 14 / 16, 0.5)


@pytest.mark.parametrize("dimensions", [3, 15])
def test_the_measured_shares_are_within_three_standard_errors_of_the_formula(dimensions):
    measured = measured_shares(dimensions)
    formula = np.array([cover_share(count + 1, dimensions) for count in range(len(measured))])
    errors = np.sqrt(formula * (1 - formula) / TRIALS)
    assert (np.abs(measured - formula) <= 3 * errors + 1 / TRIALS).all()


@pytest.mark.parametrize("seed", range(12))
def test_the_longest_separable_start_agrees_with_the_verdicts(seed):
    width = 2 + seed % 6
    signed = np.random.RandomState(seed).randn(3 * width, width)
    separable = [
        isinstance(decide(signed[:count], np.ones(count, np.int8), bias=False), Separable)
        for count in range(1, len(signed) + 1)
    ]
    assert longest_separable_start(signed) == sum(separable)
