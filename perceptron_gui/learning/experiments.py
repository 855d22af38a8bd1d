"""Many runs at once: over shuffles of the rows, and over margins."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.analysis import bound_of
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.progress import Progress, part_of, unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

SWEPT_GAPS = (0.04, 0.06, 0.1, 0.16, 0.24, 0.4, 0.6, 1.0, 1.6, 2.4)
_SWEPT_SEEDS, _SWEPT_POINTS = 8, 100
FIRST_RUNS = 100
_FIRST_WORK = 5e6  # multiplications, in the runs that nobody has asked for


@dataclass(frozen=True, eq=False)
class Shuffles:
    """Each run's final weights in the file's units, and its updates."""

    weights: Floats
    updates: Rows
    converged: int


@dataclass(frozen=True, eq=False)
class Sweep:
    """One entry for each run."""

    margins: Floats
    updates: Floats
    bounds: Floats


def experiments_apply(problem: Problem) -> bool:
    """They are about a perceptron's one line, and the updates that it takes."""
    return problem.is_perceptron and problem.has_one_line


def first_shuffles(problem: Problem, progress: Progress = unwatched) -> Shuffles:
    """As many as are quick, and at least one. Work is counted, so the number is repeatable."""
    return shuffle_runs(problem, FIRST_RUNS, progress, _FIRST_WORK)


def shuffle_runs(
    problem: Problem, runs: int, progress: Progress = unwatched, most_work: float = math.inf
) -> Shuffles:
    """Train in shuffled order with seeds 0, 1, …, from the same start and on the same split."""
    weights, updates, converged, work = [], [], 0, 0
    start = problem.continued_from(Run(problem).frame(0).working)
    shuffled = replace(
        problem.settings, order="random-mistake" if problem.settings.searches else "shuffled"
    )
    for seed in range(runs):
        settings = replace(shuffled, seed=seed)
        run = Run(Problem(problem.dataset, settings, start), watched=False)
        run.finish(part_of(progress, seed, runs))
        weights.append(run.last_classifier().weights)
        updates.append(run.updates)
        converged += run.stopped == "converged"
        work += run.epochs * problem.epoch_work
        if work > most_work:
            break
    return Shuffles(np.array(weights), np.array(updates), converged)


def sweep_margin(progress: Progress = unwatched) -> Sweep:
    """Train the textbook rule to convergence on generated points, from narrow gaps to wide."""
    results = []
    for done, gap in enumerate(SWEPT_GAPS):
        for seed in range(_SWEPT_SEEDS):
            progress((done + seed / _SWEPT_SEEDS) / len(SWEPT_GAPS))
            dataset = generate("separable", count=_SWEPT_POINTS, gap=gap, noise=0, seed=seed)
            problem = Problem(dataset, Settings(epochs=1_000_000))
            if bound := bound_of(problem):
                run = Run(problem, watched=False).finish()
                results.append((gap / 2, run.updates, bound.updates))
    return Sweep(*np.array(results).T)
