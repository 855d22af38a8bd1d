"""How the true error falls as the points grow in number."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats
from perceptron_gui.learning.geometry.target import Target, disagreement, random_target
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """For each number of points, the means over so many `runs`."""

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
    """Train the textbook rule on a random mistake at a time, for the tasks of seeds 0, 1, …"""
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
