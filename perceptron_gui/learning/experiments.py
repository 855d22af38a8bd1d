"""The experiments, which each repeat a run or a verdict many times, from fixed seeds.

- `shuffle_runs`: how the result depends on the order of the points.
- `sweep_margin`: how the number of updates falls as the margin widens.
- `learning_curve`: how the true error falls as the points grow in number.
- `measured_shares`: how many randomly labelled points a line can split.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.analysis.verdict import analyse
from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.geometry.target import Target, disagreement, random_target
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.separability import Separable
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem

FIRST_RUNS = 100
_FIRST_WORK = 5e6  # multiplications, in the runs that nobody has asked for
SWEPT_GAPS = (0.04, 0.06, 0.1, 0.16, 0.24, 0.4, 0.6, 1.0, 1.6, 2.4)
_SWEPT_SEEDS, _SWEPT_POINTS = 8, 100
TRIALS = 400
MOST_POINTS_PER_WEIGHT = 4


@dataclass(frozen=True, eq=False)
class Shuffles:
    """Runs in shuffled orders: each one's final weights and updates, and how many converged."""

    weights: Floats
    updates: Rows
    converged: int


def first_shuffles(problem: Problem, progress: Progress = ignore_progress) -> Shuffles:
    """As many shuffled runs as are quick, and at least one.

    The work is counted and not timed, so the number is the same on every computer.
    """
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


@dataclass(frozen=True, eq=False)
class Sweep:
    """For each run of `sweep_margin`, its points' widest margin, its updates and their bound."""

    margins: Floats
    updates: Floats
    bounds: Floats


def sweep_margin(progress: Progress = ignore_progress) -> Sweep:
    """Train the textbook rule to convergence on generated points, from narrow gaps to wide."""
    results = []
    for done, gap in enumerate(SWEPT_GAPS):
        for seed in range(_SWEPT_SEEDS):
            progress((done + seed / _SWEPT_SEEDS) / len(SWEPT_GAPS))
            dataset = generate("separable", count=_SWEPT_POINTS, gap=gap, noise=0, seed=seed)
            problem = Problem(dataset, Settings(epochs=1_000_000))
            verdict, bound = analyse(problem).verdict, bound_of(problem)
            if bound and isinstance(verdict, Separable):
                run = Run(problem, records_history=False).finish()
                results.append((verdict.margin, run.updates, bound.updates))
    return Sweep(*np.array(results).T)


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """For each number of points in `counts`, the mean errors and updates of so many `runs`."""

    counts: Floats
    true_errors: Floats
    training_errors: Floats
    updates: Floats
    runs: int


def random_task(count: int, seed: int) -> tuple[Target, Dataset]:
    """A random target and its points in [−1, 1]². A larger count adds points to the same ones."""
    random = np.random.RandomState([seed, 2])
    target = random_target(random)
    return target, target.sample(count, random)


def learning_curve(
    counts: tuple[int, ...], runs: int, progress: Progress = ignore_progress
) -> LearningCurve:
    """Train on random targets with each number of points, and measure the true error.

    Each update takes a random misclassified point, as in Abu-Mostafa's *Learning from Data*.

    >>> few, many = learning_curve((10, 100), runs=20).true_errors
    >>> bool(many < few)
    True
    """
    results = np.empty((runs, len(counts), 3))
    for seed in range(runs):
        settings = Settings(order="random-mistake", seed=seed)
        for place, count in enumerate(counts):
            progress(seed / runs)
            target, dataset = random_task(count, seed)
            problem = Problem(dataset, settings)
            run = Run(problem, records_history=False).finish()
            learned = run.last_classifier()
            results[seed, place] = (
                disagreement(target, learned.weights).true_error,
                problem.train.wrong(learned.fixed_point).mean(),
                run.updates,
            )
    true_errors, training_errors, updates = results.mean(axis=0).T
    return LearningCurve(np.array(counts, float), true_errors, training_errors, updates, runs)


def cover_share(points: int, dimensions: int) -> float:
    """The separable share of the labellings of points in general position (Cover, 1965).

    `dimensions` counts the weights, the bias among them. Four points in the plane give 14 of 16:

    >>> cover_share(4, 3)
    0.875
    """
    return sum(math.comb(points - 1, k) for k in range(dimensions)) / 2 ** (points - 1)


def measured_shares(dimensions: int, progress: Progress = ignore_progress) -> Floats:
    """For 1, 2, … Gaussian points with random labels, the separable share of seeded trials."""
    random, most = np.random.RandomState(dimensions), MOST_POINTS_PER_WEIGHT * dimensions
    separable = np.zeros(most)
    for trial in range(TRIALS):
        progress(trial / TRIALS)
        features, labels = random.randn(most, dimensions - 1), random.choice([-1, 1], (most, 1))
        signed = labels * np.column_stack([features, np.ones(most)])
        separable[: longest_separable_start(signed)] += 1
    return separable / TRIALS


def longest_separable_start(signed: Floats) -> int:
    """How many rows y·x, from the first on, some weights can all score above 0.

    This is only for random rows, which are in general position. There, one walk does the work of
    a verdict for each length. No weights exist once minus the first row is a positive combination
    of later ones, and the simplex method looks for that. Bland's rule takes in the earliest row
    that helps, so it reaches a new row only when those before it are separable.
    """
    basis, reached = np.arange(1, signed.shape[1] + 1), signed.shape[1]
    while True:
        inverse = np.linalg.inv(signed[basis])
        negative = np.flatnonzero(-signed[0] @ inverse < 0)
        if not len(negative):
            return reached
        leaving = negative[0]
        helps = signed @ inverse[:, leaving] < 0
        helps[basis] = False  # their zeros are rounded either way
        if not helps.any():
            return len(signed)
        entering = int(helps.argmax())
        basis[leaving], reached = entering, max(reached, entering)
        basis.sort()
