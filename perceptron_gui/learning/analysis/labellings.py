"""Which ways of labelling some points a line can make."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.analysis.verdict import labelled_points_of
from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.separability import Inseparable, LabelledPoints, verdict_on
from perceptron_gui.learning.training.problem import Problem

MOST_POINTS = 12
_CLEAR = 1e-9  # as a share of the numbers that went in
_MOST_STEPS = 60


@dataclass(frozen=True, eq=False)
class Labellings:
    """A row of `labels` for each way to label the training rows, and whether it is `separable`.

    Where it is, its row of `weights` is a line that does it, in the file's units, bias last.
    """

    problem: Problem
    labels: Labels
    separable: Mask
    weights: Floats

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.separable))

    @property
    def rows(self) -> Rows:
        """Where the labelled points stand in the dataset."""
        return self.problem.dataset_rows(np.arange(self.labels.shape[1]))

    def index_of(self, labels: Labels) -> int | None:
        """None for the labels of another number of points."""
        if len(labels) != self.labels.shape[1]:
            return None
        return int((labels > 0) @ 2 ** np.arange(len(labels)))


def why_uncounted(problem: Problem) -> str:
    """Nothing, where the labellings can be counted."""
    rows = len(problem.train)
    if problem.is_multiclass:
        return "Labellings are counted for one line, and many classes have a line each."
    if not problem.model.is_linear:
        return "Labellings are counted for straight lines, and this kernel’s boundary curves."
    if problem.settings.holds_bias:
        return "Labellings are counted for lines with any bias or none, and this bias is fixed."
    if not 0 < rows <= MOST_POINTS:
        points = "points" if problem.test is None else "training points"
        return f"Labellings are counted for 1 to {MOST_POINTS} {points}, and there are {rows:,}."
    return ""


def count_labellings(problem: Problem, progress: Progress = ignore_progress) -> Labellings:
    """Each has a proof, as exact as the verdict's. It follows the lift and No bias."""
    if cause := why_uncounted(problem):
        raise InputError(cause)
    rows = len(problem.train)
    bits = np.arange(2**rows)[:, None] >> np.arange(rows) & 1
    labels = (2 * bits - 1).astype(np.int8)
    # The second half is the first backwards, with the classes swapped.
    separable, weights = _decide_each(
        labelled_points_of(problem), labels[: len(labels) // 2], progress
    )
    separable = np.concatenate([separable, separable[::-1]])
    return Labellings(problem, labels, separable, np.concatenate([weights, -weights[::-1]]))


def _decide_each(data: LabelledPoints, labels: Labels, progress: Progress) -> tuple[Mask, Floats]:
    """Two quick looks settle most. The rest each get a verdict."""
    look = _QuickLook(data)
    separable, weights = (
        np.zeros(len(labels), bool),
        np.zeros((len(labels), data.feature_count + 1)),
    )
    known = look.inseparable(labels)
    separable[~known], weights[~known] = look.separable(labels[~known])
    known |= separable
    while not known.all():
        progress(float(known.mean()))
        first = int(known.argmin())
        verdict = verdict_on(replace(data, labels=labels[first]))
        if isinstance(verdict, Inseparable):
            # A witness holds however the other rows are labelled, and with the classes swapped.
            agreement = labels[:, verdict.rows] * labels[first, verdict.rows]
            known |= np.abs(agreement.sum(axis=1)) == len(verdict.rows)
        else:
            known[first] = separable[first] = True
            weights[first] = np.append(verdict.weights, verdict.bias)
    return separable, weights


class _QuickLook:
    """Floats on all the labellings at once. It marks only what is far clear of any rounding."""

    def __init__(self, data: LabelledPoints) -> None:
        self._data = data
        vectors: Floats = data.features - data.origin
        sizes = np.abs(data.features) + np.abs(data.origin)
        if data.bias:
            ones = np.ones((len(vectors), 1))
            vectors, sizes = np.hstack([vectors, ones]), np.hstack([sizes, ones])
        self._scale = np.where(sizes.any(axis=0), sizes.max(axis=0), 1)
        self._vectors, self._sizes = vectors / self._scale, sizes / self._scale

    def inseparable(self, labels: Labels) -> Mask:
        """Any d + 1 vectors have a mix that is zero. No line gives them the signs of that mix."""
        rows, feature_count = self._vectors.shape
        if rows <= feature_count:
            return np.zeros(len(labels), bool)
        subsets = np.array(list(itertools.combinations(range(rows), feature_count + 1)))
        left, strengths, _ = np.linalg.svd(self._vectors[subsets])
        mixes = left[:, :, -1]
        clear = np.abs(mixes).min(axis=1) * strengths[:, -1] > _CLEAR
        signs = np.zeros((len(subsets), rows), np.float32)
        np.put_along_axis(signs, subsets, np.sign(mixes), axis=1)
        return np.asarray((np.abs(labels @ signs[clear].T) == feature_count + 1).any(axis=1))

    def separable(self, labels: Labels) -> tuple[Mask, Floats]:
        """With their lines."""
        # The search is steadier on orthonormal features that allow the same scores.
        basis, strengths, turn = np.linalg.svd(self._vectors, full_matrices=False)
        kept = strengths > _CLEAR * strengths[0]
        weights = _descend(basis[:, kept], labels) / strengths[kept] @ turn[kept]
        margins = labels * (weights @ self._vectors.T)
        clear = (margins > _CLEAR * np.abs(weights) @ self._sizes.T).all(axis=1)
        weights = weights * (self._scale.min() / self._scale)  # dividing alone could overflow
        if not self._data.bias:
            weights = np.column_stack([weights, -weights @ self._data.origin])
        return np.asarray(clear), weights


def _descend(vectors: Floats, labels: Labels) -> Floats:
    """Weights for each labelling, by Newton's method on Σ exp(−y·z) until every y·z passes 1."""
    feature_count = vectors.shape[1]
    weights = np.zeros((len(labels), feature_count))
    for _ in range(_MOST_STEPS):
        margins = labels * (weights @ vectors.T)
        least = margins.min(axis=1)
        unsettled = least <= 1
        if not unsettled.any():
            break
        losses = np.exp(least[unsettled, None] - margins[unsettled])  # as shares of the largest
        downhill = (losses * labels[unsettled]) @ vectors
        curvature = (losses[:, None] * vectors.T) @ vectors + 1e-12 * np.eye(feature_count)
        weights[unsettled] += np.linalg.solve(curvature, downhill[..., None])[..., 0]
    return weights
