"""Whether any argmax weights get every row right, by Kesler's construction.

A row beats a rival class if (w_own − w_rival)·x > 0. With the classes' weights joined into one
long vector, each such pair of a row and a rival is one point that a plane through the origin
must have on its positive side. Only the differences matter, so the first class's weights are 0.
"""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, cancel_check_of, chunks, ignore_progress
from perceptron_gui.learning.separability.points import score_error_bound
from perceptron_gui.learning.separability.proofs import Inseparable, Separable
from perceptron_gui.learning.separability.verdict import decide

_PAIRS_PER_WEIGHT = 32
_MOST_CELLS_PER_STEP = 12_000_000
_ROWS_PER_SWEEP = 1 << 15


@dataclass(frozen=True, eq=False)
class ArgmaxWeights:
    """Weights under which every row's own class scores highest.

    Each class has a row of `weights` and a `bias`. Where the gap is too thin for floats,
    `long_weights` are the proof, with each bias last.
    """

    weights: Floats
    bias: Floats
    long_weights: list[list[Decimal]] | None = None


@dataclass(frozen=True, eq=False)
class ArgmaxWitness:
    """A proof that no weights let each of `rows` beat its class in `rivals`.

    Whatever the weights, Σ cᵢ·(own score − rival's score) is 0, or nearly 0 if `touching`.
    A row may be listed with several rivals.
    """

    rows: Rows
    rivals: Rows
    coefficients: Floats
    touching: bool


def decide_argmax(
    points: Floats,
    classes: Rows,
    count: int,
    *,
    bias: bool = True,
    progress: Progress = ignore_progress,
) -> ArgmaxWeights | ArgmaxWitness:
    """Whether any weights give every point's own class the highest score, with the proof.

    `classes` run from 0 to `count` − 1. A class in the middle needs no line of its own:

    >>> verdict = decide_argmax(np.array([[1.0], [2.0], [3.0]]), np.array([0, 1, 2]), 3)
    >>> isinstance(verdict, ArgmaxWeights)
    True
    """
    if not len(classes):
        raise InputError("There are no points to separate.")
    if count < 2 or classes.min() < 0 or classes.max() >= count:
        raise InputError("It takes two classes or more, numbered from 0.")
    vectors = np.column_stack([points, np.ones(len(points))]) if bias else points
    weight_count = (count - 1) * vectors.shape[1]
    pool_step = min(
        _PAIRS_PER_WEIGHT * weight_count, max(_MOST_CELLS_PER_STEP // weight_count, weight_count)
    )
    check_cancelled = cancel_check_of(progress, weight_count)

    # Decide on a pool of pairs, add those that the weights don't clearly get right, and repeat.
    # A pair is numbered row · count + rival.
    pool = _first_pairs(classes, count, pool_step)
    while True:
        rows, rivals = np.divmod(pool, count)
        kesler = _kesler_points(vectors[rows], classes[rows], rivals, count)
        verdict = decide(
            kesler, np.ones(len(pool), np.int8), bias=False, progress=lambda _: check_cancelled()
        )
        if isinstance(verdict, Inseparable):
            held = verdict.rows
            return ArgmaxWitness(rows[held], rivals[held], verdict.coefficients, verdict.touching)
        weights = np.vstack([np.zeros(vectors.shape[1]), verdict.weights.reshape(count - 1, -1)])
        doubtful = _doubtful_pairs(vectors, classes, weights, pool, pool_step)
        if not len(doubtful):
            return _proof(verdict, weights, bias)
        pool = np.union1d(pool, doubtful)


def _first_pairs(classes: Rows, count: int, pool_step: int) -> Rows:
    """About `pool_step` pairs to start from: evenly spaced rows, each with all its rivals."""
    every = len(classes) * (count - 1) // pool_step + 1
    pairs = (np.arange(0, len(classes), every)[:, None] * count + np.arange(count)).ravel()
    return pairs[pairs % count != classes[pairs // count]]


def _kesler_points(vectors: Floats, classes: Rows, rivals: Rows, count: int) -> Floats:
    """A point for each pair, with x in its own class's place and −x in the rival's."""
    places = np.zeros((len(vectors), count, vectors.shape[1]))
    pairs = np.arange(len(vectors))
    places[pairs, classes] = vectors
    places[pairs, rivals] = -vectors
    return places[:, 1:].reshape(len(vectors), -1)


def _doubtful_pairs(vectors: Floats, classes: Rows, weights: Floats, pool: Rows, most: int) -> Rows:
    """The worst pairs outside the pool where the row's lead is not clear of its rounding."""
    count, largest = len(weights), np.abs(weights).max(axis=0)
    pairs, leads = [], []
    for some in chunks(len(vectors), _ROWS_PER_SWEEP):
        scores = vectors[some] @ weights.T
        own = np.arange(len(scores)), classes[some]
        rounding = 2 * score_error_bound(np.abs(vectors[some]), largest, 0.0)
        lead = (scores[own] - rounding)[:, None] - scores
        lead[own] = np.inf
        doubtful = np.flatnonzero(~(lead > 0))
        pairs.append(some.start * count + doubtful)
        leads.append(lead.ravel()[doubtful])
    found = np.concatenate(pairs)
    new = ~np.isin(found, pool)
    return found[new][np.argsort(np.concatenate(leads)[new])[:most]]


def _proof(verdict: Separable, weights: Floats, bias: bool) -> ArgmaxWeights:
    """A line of Kesler's construction, cut into weights and a bias for each class."""
    count, size = weights.shape
    long_weights = None
    if verdict.long_line:
        digits = [Decimal(0)] * size + list(verdict.long_line.weights)
        long_weights = [digits[first : first + size] for first in range(0, len(digits), size)]
        if not bias:
            long_weights = [[*row, Decimal(0)] for row in long_weights]
    if bias:
        return ArgmaxWeights(weights[:, :-1], weights[:, -1], long_weights)
    return ArgmaxWeights(weights, np.zeros(count), long_weights)
