"""The same points, trained in many shuffled orders."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem

FIRST_RUNS = 100
_FIRST_WORK = 5e6  # multiplications, in the runs that nobody has asked for


@dataclass(frozen=True, eq=False)
class Shuffles:
    """Each run's final weights in the file's units, and its updates."""

    weights: Floats
    updates: Rows
    converged: int


def first_shuffles(problem: Problem, progress: Progress = ignore_progress) -> Shuffles:
    """As many as are quick, and at least one. Work is counted, so the number is repeatable."""
    return shuffle_runs(problem, FIRST_RUNS, progress, _FIRST_WORK)


def shuffle_runs(
    problem: Problem, runs: int, progress: Progress = ignore_progress, most_work: float = math.inf
) -> Shuffles:
    """Train in shuffled order with seeds 0, 1, …, from the same start and on the same split."""
    weights, updates, converged, work = [], [], 0, 0
    start = problem.warm_start_from(Run(problem).frame(0).working)
    shuffled = replace(
        problem.settings, order="random-mistake" if problem.settings.searches else "shuffled"
    )
    for seed in range(runs):
        settings = replace(shuffled, seed=seed)
        run = Run(Problem(problem.dataset, settings, start), records_history=False)
        run.finish(part_of(progress, seed, runs))
        weights.append(run.last_classifier().weights)
        updates.append(run.updates)
        converged += run.stopped == "converged"
        work += run.epochs * problem.epoch_work
        if work > most_work:
            break
    return Shuffles(np.array(weights), np.array(updates), converged)
