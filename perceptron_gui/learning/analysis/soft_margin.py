"""The soft margin: the line that minimises ½‖w‖² + C·Σ max(0, 1 − y·z) on the rows as trained."""

import math
import time
import warnings
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.training.problem import Problem

MOST_ROWS = 5000
_MOST_SECONDS = 4.0
_FIRST_WORK = 20_000_000  # multiplications, which take a moment
_TOLERANCE = 1e-6  # of y·z. SVC's own 0.001 can pick the wrong support vectors.
_MOST_GAP = 1e-5  # between the objective and its dual, as a share of the objective
_ROUNDING = 1e-9  # of a score


@dataclass(frozen=True, eq=False)
class SoftMargin:
    """`weights` are in the file's units, bias last. `support` has rows of the dataset, from 0."""

    problem: Problem
    c: float
    weights: Floats
    support: Rows
    total_slack: float


def soft_margin(problem: Problem, c: float, progress: Progress = ignore_progress) -> SoftMargin:
    """Solve for the soft margin, or raise an `InputError` that says why there is none.

    >>> from perceptron_gui.learning.data.dataset import Dataset
    >>> from perceptron_gui.learning.settings import Settings
    >>> soft_margin(Problem(Dataset([[0], [4]], [-1, 1]), Settings()), c=1).weights
    array([ 0.5, -1. ])
    """
    _check(problem, c)
    # With b free, moving the points changes only b. SVC loses digits far from the origin.
    middle = np.sort(problem.scaled_features, axis=0)[len(problem.train) // 2]
    x, y = problem.scaled_features - middle, problem.train.labels
    with np.errstate(all="ignore"):
        alphas, bias = _solve_dual(x, y, c, progress)
        line = _line_of(x, y, c, alphas, bias)
    weights = np.append(line[:-1], line[-1] - line[:-1] @ middle)
    if problem.scaler:
        weights = problem.scaler.weights_in_file_units(weights)
    support = problem.dataset_rows(np.flatnonzero(alphas))
    return SoftMargin(problem, c, weights + 0.0, support, float(slacks(x, y, line).sum()))


def slacks(features: Floats, labels: Labels, weights: Floats) -> Floats:
    """max(0, 1 − y·z) for each point. One that is on its edge but for rounding has none."""
    shortfalls = 1 - labels * (features @ weights[:-1] + weights[-1])
    return np.where(shortfalls < _ROUNDING, 0.0, shortfalls)


def check_c(c: float) -> None:
    if not 0 < c < math.inf:
        raise InputError(f"The soft margin’s C must be a number above 0, not {c:g}.")


def _check(problem: Problem, c: float) -> None:
    check_c(c)
    rows = len(problem.train)
    if problem.is_multiclass:
        raise InputError("The soft margin is for two classes, not for many.")
    if problem.settings.no_bias:
        raise InputError("The soft margin needs a bias, so it can’t be found with “no bias”.")
    if rows > MOST_ROWS:
        raise InputError(
            f"The soft margin takes up to {MOST_ROWS:,} training points, but there are {rows:,}."
        )
    if len(np.unique(problem.train.labels)) < 2:
        raise InputError("The soft margin needs training points of both classes.")


def _solve_dual(x: Floats, y: Labels, c: float, progress: Progress) -> tuple[Floats, float]:
    """Each point's α, and the bias.

    SVC can't be interrupted, so it is given more and more iterations while there is time for them.
    """
    from sklearn.svm import SVC

    warnings.filterwarnings("ignore", "Solver terminated early")
    deadline, iterations = time.monotonic() + _MOST_SECONDS, _FIRST_WORK // (x.size + 100) + 10
    while True:
        began = time.monotonic()
        progress(max(1 - (deadline - began) / _MOST_SECONDS, 0))
        try:
            solver = SVC(C=c, kernel="linear", tol=_TOLERANCE, max_iter=iterations).fit(x, y)
        except ValueError:  # its numbers overflowed
            raise _unsolved(c, "can’t be found precisely") from None
        if not solver.fit_status_:
            alphas = np.zeros(len(x))
            alphas[solver.support_] = np.abs(solver.dual_coef_[0])
            return alphas, float(solver.intercept_[0])
        now = time.monotonic()
        growth = min((deadline - now) / max(now - began, 1e-3), 6)
        if growth < 1.2:
            raise _unsolved(c, "was not found in a few seconds")
        iterations = min(int(iterations * growth), np.iinfo(np.int32).max)


def _line_of(x: Floats, y: Labels, c: float, alphas: Floats, bias: float) -> Floats:
    """w and then b, once the dual's value has shown that they are the minimum."""

    def objective(line: Floats) -> float:
        return float(line[:-1] @ line[:-1] / 2 + c * slacks(x, y, line).sum())

    w = (alphas * y) @ x
    lines = [np.append(w, bias)]
    if len(on_edge := np.flatnonzero((alphas > 0) & (alphas < c))):
        # SVC keeps its dot products to seven digits. The rest follow from y·z = 1 on the edges.
        moved, label = x - x[on_edge[0]], float(y[on_edge[0]])
        pull = np.where(alphas == c, alphas * y, 0) @ moved
        misses = y[on_edge] - label - moved[on_edge] @ pull
        exact = pull + np.linalg.lstsq(moved[on_edge], misses, rcond=None)[0]
        lines.insert(0, np.append(exact, label - exact @ x[on_edge[0]]))
    least = alphas.sum() - w @ w / 2
    for line in lines:
        if objective(line) * (1 - _MOST_GAP) <= least:
            # Where the points' pulls cancel, as in XOR, what is left of a weight is rounding.
            sizes = np.abs(line[:-1]) / _ROUNDING
            line[:-1][(sizes < alphas @ np.abs(x)) & (sizes * np.abs(x).max(axis=0) < 1)] = 0
            return line
    raise _unsolved(c, "can’t be found precisely")


def _unsolved(c: float, what: str) -> InputError:
    return InputError(
        f"The soft margin for C = {c:g} {what}. Try scaling the features, or a smaller C."
    )
