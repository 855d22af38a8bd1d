"""Wolfe's nearest-point method on fractions, for what floats leave in doubt."""

from fractions import Fraction

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.on_fractions.line import ClaimedLine, scan, written_down
from perceptron_gui.learning.separability.on_fractions.overlap import exact_witness
from perceptron_gui.learning.separability.on_fractions.rational import (
    Exact,
    in_whole_numbers,
    solve,
)
from perceptron_gui.learning.separability.proofs import Verdict
from perceptron_gui.learning.separability.question import Question


def settle(question: Question, pool: Rows, sizes: Floats, check_cancelled: CancelCheck) -> Verdict:
    """The exact verdict: solve on the pool, add the rows that reach into its gap, and repeat.

    The pool starts with a row of each group at least. `sizes` bound the features.
    """
    held = question.membership(pool).argmax(axis=1)
    coefficients = np.array([Fraction(1)] * len(held), object)
    while True:
        signed, membership = question.exact_signed(pool), question.membership(pool)
        held, coefficients = _nearest(
            in_whole_numbers(signed), membership, held, coefficients, check_cancelled
        )
        gap = coefficients @ signed[held]
        if not any(gap):
            return exact_witness(question, pool[held], coefficients)
        line = _line_across(question, gap, pool[held[0]])
        inside, on_edge = scan(question, line, sizes, check_cancelled)
        if not len(inside):
            return written_down(question, line, on_edge, sizes, check_cancelled)
        pool = np.append(pool, inside)


def _nearest(
    vectors: Exact, membership: Exact, held: Rows, coefficients: Exact, check_cancelled: CancelCheck
) -> tuple[Rows, Exact]:
    """The mix of the vectors that is shortest, going on from the mix of the `held` ones."""
    batch_of = membership.argmax(axis=0)
    while True:
        scores = vectors @ (in_whole_numbers(coefficients) @ vectors[held])
        edges = np.zeros(len(membership), object)
        edges[batch_of[held]] = scores[held]  # the held rows of a group all score the same
        room = scores - edges[batch_of]
        worst = room.argmin()
        if room[worst] >= 0:
            return held, coefficients
        held, coefficients = np.append(held, worst), np.append(coefficients, 0)

        # Head for the best mix of the held rows, and let go of each whose share reaches zero.
        while True:
            best = _shortest_mix(vectors[held], membership[:, held], check_cancelled)
            if (best > 0).all():
                coefficients = best
                break
            falling = best <= 0
            share = min(coefficients[falling] / (coefficients[falling] - best[falling]))
            coefficients = coefficients + share * (best - coefficients)
            held, coefficients = held[coefficients > 0], coefficients[coefficients > 0]


def _shortest_mix(vectors: Exact, membership: Exact, check_cancelled: CancelCheck) -> Exact:
    """Coefficients of either sign that sum to 1 in each group, by Lagrange's multipliers."""
    groups, count = membership.shape
    corner = np.zeros((groups, groups), object)
    matrix = np.block([[vectors @ vectors.T, membership.T], [membership, corner]])
    solution = solve(matrix, [0] * count + [1] * groups, check_cancelled)
    assert solution is not None  # the method only ever holds affinely independent rows
    return solution[:count]


def _line_across(question: Question, gap: Exact, row_on_edge: int) -> ClaimedLine:
    weights = gap / np.abs(gap).max()
    if not question.bias:
        return ClaimedLine(weights, -(weights @ question.exact_origin), weights @ gap)
    clearance = (weights @ gap) / 2
    label = int(question.labels[row_on_edge])
    (point,) = question.exact_features(np.array([row_on_edge]))
    return ClaimedLine(weights, label * clearance - weights @ point, clearance)
