"""How the updates and their bound fall as the margin widens."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.analysis.verdict import analyse, bound_of
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.generators import generate
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.separability import Separable
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem

SWEPT_GAPS = (0.04, 0.06, 0.1, 0.16, 0.24, 0.4, 0.6, 1.0, 1.6, 2.4)
_SWEPT_SEEDS, _SWEPT_POINTS = 8, 100


@dataclass(frozen=True, eq=False)
class Sweep:
    """One entry for each run."""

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
