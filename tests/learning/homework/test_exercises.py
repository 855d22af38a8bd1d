from collections import Counter
from unittest.mock import Mock

import numpy as np
import pytest

from perceptron_gui.learning.homework.exercises import (
    ExerciseRequest,
    make_exercises,
    make_practice,
)
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.sets import shortfalls


def test_a_rare_order_is_met_by_shuffling_near_misses(monkeypatch):
    runs = Mock(wraps=Run)
    monkeypatch.setattr("perceptron_gui.learning.homework.exercises.Run", runs)
    made = make_exercises(
        ExerciseRequest(count=8, points=20, least_updates=60, most_updates=60), Settings()
    )
    assert [(run.updates, run.stopped) for run in made] == [(60, "converged")] * 8
    assert len({frozenset(map(tuple, run.problem.dataset.points)) for run in made}) == 8
    assert runs.call_count < 4000  # fresh points alone take about 900 tries for each


def answers(runs):
    return {tuple(np.round(run.last_classifier().weights, 9)) for run in runs}


@pytest.mark.parametrize(
    "options", [{}, {"no_bias": True}, {"rule": "averaged"}, {"rate": 0.1, "arithmetic": "float"}]
)
def test_answers_differ_and_updates_are_spread_evenly_in_no_order(options):
    request, settings = ExerciseRequest(count=62), Settings(**options)
    runs = make_exercises(request, settings)
    updates = [run.updates for run in runs]
    assert (len(answers(runs)), sorted(Counter(updates).values())) == (62, [15, 15, 16, 16])
    assert abs(np.corrcoef(updates, range(62))[0, 1]) < 0.3
    assert shortfalls(request, runs) == []
    practice = Run(Problem(make_practice(runs), settings)).finish()
    assert (practice.stopped, answers([practice]) & answers(runs)) == ("converged", set())


def test_where_answers_run_out_they_are_shared_and_that_is_said():
    # One update from zero, with no bias, gives ±x: there are 80 such answers.
    request = ExerciseRequest(count=100, points=2, least_updates=1, most_updates=1)
    runs = make_exercises(request, Settings(no_bias=True))
    assert (len(runs), len(answers(runs))) == (100, 80)
    assert shortfalls(request, runs)[0].startswith("40 of the exercises share their answer")
    points = {frozenset(map(tuple, run.problem.dataset.points)) for run in runs}
    assert frozenset(map(tuple, make_practice(runs).points)) not in points


def test_updates_that_are_out_of_reach_are_named():
    request = ExerciseRequest(count=12, points=2, least_updates=1, most_updates=3)
    runs = make_exercises(request, Settings(epochs=2))  # one epoch makes at most two updates
    assert Counter(run.updates for run in runs) == {1: 6, 2: 6}
    assert "none take 3" in shortfalls(request, runs)[0]
