"""Which ways of labelling some points a line can make, and how many Cover's formula gives."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.analysis import question_of
from perceptron_gui.learning.data.dataset import Floats, Labels, Mask
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.separability import Inseparable, Question, answer
from perceptron_gui.learning.training.problem import Problem

MOST_POINTS = 12
_ROUNDS, _CLEAR = 60, 1e-9


@dataclass(frozen=True, eq=False)
class Labellings:
    """A row of `labels` for each way to label the training rows, and whether it is `separable`."""

    labels: Labels
    separable: Mask

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.separable))


def count_labellings(problem: Problem, progress: Progress = unwatched) -> Labellings:
    """Each has a proof, as exact as the verdict's. It follows the lift and No bias."""
    rows = len(problem.train)
    if not 0 < rows <= MOST_POINTS:
        raise InputError(
            f"Labellings are counted for 1 to {MOST_POINTS} points, and there are {rows:,}."
        )
    bits = np.arange(2**rows)[:, None] >> np.arange(rows) & 1
    labels, question = (2 * bits - 1).astype(np.int8), question_of(problem)
    separable = _plainly_separable(question, labels)
    known = separable.copy()
    while not known.all():
        progress(float(known.mean()))
        first = int(known.argmin())
        verdict = answer(replace(question, labels=labels[first]))
        if isinstance(verdict, Inseparable):
            # A witness holds however the other rows are labelled, and with the classes swapped.
            agreement = labels[:, verdict.rows] * labels[first, verdict.rows]
            known |= np.abs(agreement.sum(axis=1)) == len(verdict.rows)
        else:
            swapped = len(labels) - 1 - first
            known[[first, swapped]] = separable[[first, swapped]] = True
    return Labellings(labels, separable)


def _plainly_separable(question: Question, labels: Labels) -> Mask:
    """A quick look at all the labellings at once, by Ho and Kashyap's least squares.

    It marks only those whose line is far clear of any rounding.
    """
    vectors: Floats = question.features - question.origin
    sizes = np.abs(question.features) + np.abs(question.origin)
    if question.bias:
        vectors, sizes = (np.column_stack([each, np.ones(len(each))]) for each in (vectors, sizes))
    scale = np.where(sizes.any(axis=0), sizes.max(axis=0), 1)
    vectors, sizes = vectors / scale, sizes / scale
    inverse, wanted = np.linalg.pinv(vectors, rcond=1e-8), np.ones(labels.shape)
    for _ in range(_ROUNDS):
        weights = (labels * wanted) @ inverse.T
        margins = labels * (weights @ vectors.T)
        wanted += 1.9 * np.maximum(margins - wanted, 0)
    return np.asarray((margins > _CLEAR * np.abs(weights) @ sizes.T).all(axis=1))


def cover_share(points: int, dimensions: int) -> float:
    """The separable share of the labellings of points in general position (Cover, 1965).

    `dimensions` counts the weights, the bias among them.
    """
    return sum(math.comb(points - 1, k) for k in range(dimensions)) / 2 ** (points - 1)
