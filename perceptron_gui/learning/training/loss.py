"""The learner's loss on the training rows, in the units trained on."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.forms.form import CHUNK_CELLS
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.training.problem import Problem


def losses(problem: Problem, stack: Floats, divisors: Floats) -> Floats:
    """For each of some raw weights, which are to be divided by their divisors."""
    rows, form = problem.train, problem.form
    units = divisors * form.float_scale
    totals = np.empty(len(stack))
    size = CHUNK_CELLS // max(len(rows) * problem.line_count, 1) + 1
    with np.errstate(all="ignore"):
        for part in chunks(len(stack), size):
            scores = (form.quick_scores(rows, stack[part]).T / units[part]).T
            by_row = problem.row_losses(scores, rows.labels)
            totals[part] = np.ascontiguousarray(by_row).sum(axis=1)  # the layout orders the sum
    return np.where(np.isnan(totals), np.inf, totals)
