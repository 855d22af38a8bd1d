"""Which of the 2ⁿ ways to label n points are linearly separable. Books call them dichotomies."""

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
_CLEAR = 1e-9  # a result above this share of its inputs is no rounding error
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
        """How many of the labellings are separable."""
        return int(np.count_nonzero(self.separable))

    @property
    def rows(self) -> Rows:
        """Where the labelled points stand in the dataset."""
        return self.problem.dataset_rows(np.arange(self.labels.shape[1]))

    def index_of(self, labels: Labels) -> int | None:
        """The place of a labelling in `labels`, or None if it is for another number of points."""
        if len(labels) != self.labels.shape[1]:
            return None
        return int((labels > 0) @ 2 ** np.arange(len(labels)))


def why_uncounted(problem: Problem) -> str:
    """A sentence on why the labellings can't be counted, or an empty string if they can."""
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
    """Decide every labelling of the training points, as exactly as the verdict does.

    It follows the added features and No bias. A line makes 14 of the 16 labellings of a square:

    >>> from perceptron_gui.learning.data.dataset import Dataset
    >>> from perceptron_gui.learning.settings import Settings
    >>> square = Dataset(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1]))
    >>> count_labellings(Problem(square, Settings())).count
    14
    """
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
    """Whether each labelling is separable, and its line. Few need a verdict of their own."""
    shortcuts = _Shortcuts(data)
    separable = np.zeros(len(labels), bool)
    weights = np.zeros((len(labels), data.feature_count + 1))
    known = shortcuts.inseparable(labels)
    separable[~known], weights[~known] = shortcuts.separable(labels[~known])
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


class _Shortcuts:
    """Two tests in floats, on all labellings at once. They decide only what is beyond doubt."""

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
        """The labellings that Radon's theorem rules out.

        Any d + 1 vectors have a linear combination that is zero. No line can give them the signs
        of its coefficients.
        """
        rows, dimensions = self._vectors.shape
        if rows <= dimensions:
            return np.zeros(len(labels), bool)
        subsets = np.array(list(itertools.combinations(range(rows), dimensions + 1)))
        left, singular_values, _ = np.linalg.svd(self._vectors[subsets])
        dependences = left[:, :, -1]
        clear = np.abs(dependences).min(axis=1) * singular_values[:, -1] > _CLEAR
        signs = np.zeros((len(subsets), rows), np.float32)
        np.put_along_axis(signs, subsets, np.sign(dependences), axis=1)
        return np.asarray((np.abs(labels @ signs[clear].T) == dimensions + 1).any(axis=1))

    def separable(self, labels: Labels) -> tuple[Mask, Floats]:
        """The labellings for which Newton's method finds a line, and those lines."""
        # The search is steadier on orthonormal features that allow the same scores.
        basis, singular_values, rotation = np.linalg.svd(self._vectors, full_matrices=False)
        kept = singular_values > _CLEAR * singular_values[0]
        weights = _newton_weights(basis[:, kept], labels) / singular_values[kept] @ rotation[kept]
        margins = labels * (weights @ self._vectors.T)
        clear = (margins > _CLEAR * np.abs(weights) @ self._sizes.T).all(axis=1)
        weights = weights * (self._scale.min() / self._scale)  # dividing alone could overflow
        if not self._data.bias:
            weights = np.column_stack([weights, -weights @ self._data.origin])
        return np.asarray(clear), weights


def _newton_weights(vectors: Floats, labels: Labels) -> Floats:
    """Weights for each labelling, by Newton's method on Σ exp(−y·z) until every y·z passes 1."""
    dimensions = vectors.shape[1]
    weights = np.zeros((len(labels), dimensions))
    for _ in range(_MOST_STEPS):
        margins = labels * (weights @ vectors.T)
        least = margins.min(axis=1)
        unsettled = least <= 1
        if not unsettled.any():
            break
        losses = np.exp(least[unsettled, None] - margins[unsettled])  # as shares of the largest
        descent = (losses * labels[unsettled]) @ vectors
        hessian = (losses[:, None] * vectors.T) @ vectors + 1e-12 * np.eye(dimensions)
        weights[unsettled] += np.linalg.solve(hessian, descent[..., None])[..., 0]
    return weights
