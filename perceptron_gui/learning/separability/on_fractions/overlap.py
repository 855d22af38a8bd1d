"""Whether the rows of a witness truly overlap, or only come close."""

from dataclasses import replace

import numpy as np

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.in_floats.cloud import TOUCH_ROUNDINGS, Cloud
from perceptron_gui.learning.separability.on_fractions.rational import (
    Exact,
    in_whole_numbers,
    solve,
)
from perceptron_gui.learning.separability.proofs import Inseparable
from perceptron_gui.learning.separability.question import Question

# Up to this many rows, fractions are quick, and give the coefficients to the last digit.
_FEW_ROWS = 12
# These keep a proof on fractions within about a second.
_MOST_CELLS = 50_000
_MOST_WORK = 10**13


def proven(
    question: Question, cloud: Cloud, witness: Inseparable, check_cancelled: CancelCheck
) -> Inseparable | None:
    """The witness, if it can be shown to hold for the decimals as written."""
    rows = witness.rows
    if len(rows) > _FEW_ROWS and _holds_despite_rounding(question, cloud, rows):
        return replace(witness, touching=False)
    if len(rows) * question.width > _MOST_CELLS:
        return None
    membership = question.membership(rows)
    features = [in_whole_numbers(feature) for feature in question.exact_signed(rows).T]
    sums = [1] * len(membership) + [0] * len(features)
    matrix = np.vstack([membership, *features])
    longest_bits = len(rows) * np.abs(matrix).max().bit_length()
    if matrix.size * len(rows) * longest_bits**2 > _MOST_WORK:
        return None
    coefficients = solve(matrix, sums, check_cancelled)
    if coefficients is None or (coefficients < 0).any():
        return None
    return exact_witness(question, rows[coefficients > 0], coefficients[coefficients > 0])


def exact_witness(question: Question, rows: Rows, coefficients: Exact) -> Inseparable:
    """The proof made of rows whose Σ cᵢyᵢxᵢ is exactly zero."""
    order = np.argsort(rows)
    rows, coefficients = rows[order], coefficients[order]
    meeting = question.origin
    if question.bias:  # both classes mix into it, so the sum holds it twice
        meeting = (coefficients @ question.exact_features(rows) / 2).astype(float)
    return Inseparable(rows, coefficients.astype(float), meeting)


def _holds_despite_rounding(question: Question, cloud: Cloud, rows: Rows) -> bool:
    """Whether the equations for the coefficients have a solution further above 0 than its error.

    With R near the inverse of A, and ‖I − RA‖ < ½, the error of c is under 2‖R(Ac − b)‖.
    """
    features = question.features[rows]
    varying = (features != (features[0] if question.bias else question.origin)).any(axis=0)
    # A feature that repeats another adds no equation.
    distinct = np.unique(np.vstack([features, question.origin]), axis=1, return_index=True)[1]
    telling = np.intersect1d(np.flatnonzero(varying), distinct)
    membership = question.membership(rows).astype(float)
    matrix = np.vstack([membership, cloud.signed[rows].T[telling]])
    if len(matrix) != len(rows):
        return False
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return False
    sums = np.append(np.ones(len(membership)), np.zeros(len(telling)))
    coefficients = inverse @ sums

    # How far each entry may be from its decimal, and what the sums below may add to that.
    doubt = (len(rows) + 2) * EPSILON * np.abs(matrix)
    doubt[len(membership) :] += TOUCH_ROUNDINGS * cloud.rounding[telling, None]
    drift = np.abs(np.eye(len(rows)) - inverse @ matrix) + np.abs(inverse) @ doubt
    residual = np.abs(matrix @ coefficients - sums) + doubt @ np.abs(coefficients)
    error = 2 * (np.abs(inverse) @ residual).max()
    return bool(drift.sum(axis=1).max() < 0.5 and coefficients.min() > error)
