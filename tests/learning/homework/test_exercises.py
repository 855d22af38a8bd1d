from unittest.mock import Mock

from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings


def test_a_rare_order_is_met_by_shuffling_near_misses(monkeypatch):
    runs = Mock(wraps=Run)
    monkeypatch.setattr("perceptron_gui.learning.homework.exercises.Run", runs)
    made = make_exercises(
        ExerciseRequest(count=8, points=20, least_updates=60, most_updates=60), Settings()
    )
    assert [(run.updates, run.stopped) for run in made] == [(60, "converged")] * 8
    assert len({frozenset(map(tuple, run.problem.dataset.points)) for run in made}) == 8
    assert runs.call_count < 4000  # fresh points alone take about 900 tries for each
