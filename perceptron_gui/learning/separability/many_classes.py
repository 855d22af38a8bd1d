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
from perceptron_gui.learning.separability.in_floats.cloud import score_rounding
from perceptron_gui.learning.separability.proofs import Inseparable, Separable
from perceptron_gui.learning.separability.verdict import decide

_PAIRS_PER_WEIGHT = 32
_BATCH_CELLS = 12_000_000
_ROWS_PER_SWEEP = 1 << 15


@dataclass(frozen=True, eq=False)
class ArgmaxWeights:
    """A row of `weights` and a `bias` for each class. Every row's own class scores highest.

    Where the gap is too thin for floats, `long_weights` are the proof, with each bias last.
    """

    weights: Floats
    bias: Floats
    long_weights: list[list[Decimal]] | None = None


@dataclass(frozen=True, eq=False)
class ArgmaxWitness:
    """No weights let each of `rows` beat its class in `rivals`. A row may have several.

    Whatever the weights, Σ cᵢ·(own score − rival's score) is 0; if `touching`, only nearly.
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
    """The verdict on finite points whose `classes` run from 0 to `count` − 1.

    It decides on a pool of pairs, adds those that its weights don't clearly get right, and
    repeats. A pair is numbered row · count + rival.
    """
    if not len(classes):
        raise InputError("There are no rows to separate.")
    if count < 2 or classes.min() < 0 or classes.max() >= count:
        raise InputError("It takes two classes or more, numbered from 0.")
    vectors = np.column_stack([points, np.ones(len(points))]) if bias else points
    width = (count - 1) * vectors.shape[1]
    batch = min(_PAIRS_PER_WEIGHT * width, max(_BATCH_CELLS // width, width))
    check_cancelled = cancel_check_of(progress, width)

    pool = _first_pairs(classes, count, batch)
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
        doubtful = _doubtful_pairs(vectors, classes, weights, pool, batch)
        if not len(doubtful):
            return _proof(verdict, weights, bias)
        pool = np.union1d(pool, doubtful)


def _first_pairs(classes: Rows, count: int, batch: int) -> Rows:
    """About `batch` pairs: evenly spaced rows, each with all its rivals."""
    every = len(classes) * (count - 1) // batch + 1
    pairs = (np.arange(0, len(classes), every)[:, None] * count + np.arange(count)).ravel()
    return pairs[pairs % count != classes[pairs // count]]


def _kesler_points(vectors: Floats, classes: Rows, rivals: Rows, count: int) -> Floats:
    """For each pair, x in its own class's place and −x in the rival's."""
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
        rounding = 2 * score_rounding(np.abs(vectors[some]), largest, 0.0)
        lead = (scores[own] - rounding)[:, None] - scores
        lead[own] = np.inf
        doubtful = np.flatnonzero(~(lead > 0))
        pairs.append(some.start * count + doubtful)
        leads.append(lead.ravel()[doubtful])
    found = np.concatenate(pairs)
    new = ~np.isin(found, pool)
    return found[new][np.argsort(np.concatenate(leads)[new])[:most]]


def _proof(verdict: Separable, weights: Floats, bias: bool) -> ArgmaxWeights:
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
