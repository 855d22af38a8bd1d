"""The verdict on more than 10 features: what the float solver finds, made into a checked proof.

It holds to within a tolerance. Classes that come closer than that are said to touch, unless
their witness can be proven for the decimals as written.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.float_solver import (
    TOLERANCE_ROUNDINGS,
    ActiveSet,
    ScaledPoints,
    nearest_points,
    norm,
)
from perceptron_gui.learning.separability.points import LabelledPoints
from perceptron_gui.learning.separability.proofs import (
    MARGIN_PRECISION,
    NEGLIGIBLE_SHARE,
    SUPPORT_PER_CLASS,
    Inseparable,
    Separable,
    Verdict,
)
from perceptron_gui.learning.separability.rational import (
    in_whole_numbers,
    solve,
)

# Within 2^±400, weights of unit length can't underflow.
_ORDINARY_EXPONENT = 400
_REWEIGHTINGS = 40
# Up to this many rows, fractions are quick, and give the coefficients to the last digit.
_FEW_ROWS = 12
# These keep a proof on fractions within about a second.
_MOST_CELLS = 50_000
_MOST_WORK = 10**13


def float_verdict(data: LabelledPoints, check_cancelled: CancelCheck) -> Verdict:
    """The verdict to within the tolerance. With a bias, it needs both classes."""
    scaled = ScaledPoints(data)
    verdict = _any_proof(scaled, check_cancelled)
    if isinstance(verdict, Inseparable):
        return _proven(scaled, verdict, check_cancelled) or verdict
    line = widest_line(nearest_points(scaled, scaled.common_scale(), check_cancelled))
    return line if line and (line.widest or line.margin > verdict.margin) else verdict


def _any_proof(scaled: ScaledPoints, check_cancelled: CancelCheck) -> Verdict:
    """A witness, or a separating line that need not be the widest.

    The solver minimises a sum of squares, but the tolerance holds feature by feature. The two
    differ only for a gap close to the tolerance; there, the features that miss by most are
    given more weight until one proof holds (Lawson's method).
    """
    scale = scaled.standard_scale()
    line = None
    for _ in range(_REWEIGHTINGS):
        active = nearest_points(scaled, scale, check_cancelled)
        overlap, miss = _witness(active)
        if miss.max() <= 1:
            return overlap
        line = _line_across(scaled, active.direction()) or line
        if line and gap_in_tolerances(scaled, active.direction()) > 1:
            break
        scale = scale * np.sqrt(np.maximum(miss / miss.max(), 0.5))
    return line or overlap


def gap_in_tolerances(scaled: ScaledPoints, direction: Floats) -> float:
    """The gap along a direction, in tolerances. Above 1, the classes don't touch."""
    gap = scaled.lowest(scaled.signed @ direction).sum()
    return float(gap / (np.abs(direction) @ scaled.tolerance))


def widest_line(active: ActiveSet) -> Separable | None:
    """The line across a gap that was found on the common scale. None if it fails to separate.

    No line leaves a wider gap than the distance between two points of the hulls, so one that
    matches that distance is the widest.
    """
    scaled, direction = active.scaled, active.direction()
    direction = _without_rounding_errors(scaled, direction, active.gap)
    gap = scaled.lowest(scaled.signed @ direction).sum()
    widest = bool(gap >= (1 - MARGIN_PRECISION) * norm(active.summed_gap()))
    line = _line_across(scaled, direction, widest)
    if line and (scaled.data.labels * (scaled.data.features @ line.weights + line.bias) > 0).all():
        return line
    return None


def _without_rounding_errors(scaled: ScaledPoints, direction: Floats, gap: Floats) -> Floats:
    """The direction with 0 for each weight that is tiny, and matters to no score."""
    tiny = np.abs(gap) < NEGLIGIBLE_SHARE * norm(gap)
    idle = np.abs(direction) * scaled.extent < MARGIN_PRECISION * norm(gap) / (10 * len(gap))
    return np.where(tiny & idle, 0.0, direction)


def _line_across(scaled: ScaledPoints, direction: Floats, widest: bool = False) -> Separable | None:
    """The line midway between the classes along a direction, if it separates every row."""
    shift = min(int(scaled.exponents.min() + scaled.exponents.max()) // 2, 900)
    weights = np.ldexp(direction / np.abs(direction).max(), shift - scaled.exponents)
    if np.abs(scaled.exponents).max() < _ORDINARY_EXPONENT:
        weights /= norm(weights)
    if not np.isfinite(weights).all():
        return None

    # From here on, measure the line as it is reported, with its weights and bias rounded.
    direction = np.ldexp(weights, scaled.exponents - shift)
    scores = scaled.signed @ direction
    lowest = scaled.lowest(scores)
    largest_score = np.abs(direction) @ (scaled.extent + np.abs(scaled.centre))
    at_centre = sum(
        Fraction(weight) * Fraction(value)
        for weight, value in zip(direction.tolist(), scaled.centre.tolist(), strict=True)
    )
    if scaled.data.bias:
        bias = float(Fraction((lowest[0] - lowest[1]) / 2) - at_centre)
        if abs(bias) < min(NEGLIGIBLE_SHARE * largest_score, MARGIN_PRECISION * lowest.sum() / 10):
            bias = 0.0
        offset = float(Fraction(bias) + at_centre)
        clearance = min(lowest[0] - offset, lowest[1] + offset)
    else:
        bias = float(-at_centre)
        clearance = lowest[0] - abs(float(Fraction(bias) + at_centre))
    margin = float(np.ldexp(clearance / norm(weights), shift))
    if not margin > 0:
        return None

    slack = MARGIN_PRECISION * clearance + min(2 * EPSILON * largest_score, clearance / 1000)
    support = [
        rows[scores[rows] <= edge + slack][:SUPPORT_PER_CLASS]
        for rows, edge in zip(scaled.groups, lowest, strict=True)
    ]
    bias = float(np.ldexp(bias, shift))
    return Separable(weights + 0.0, bias, margin, widest, np.sort(np.concatenate(support)))


def _witness(active: ActiveSet) -> tuple[Inseparable, Floats]:
    """The active set as an unproven witness, and by how many tolerances each feature misses."""
    trimmed = _witness_above(NEGLIGIBLE_SHARE, active)
    return trimmed if trimmed[1].max() <= 1 else _witness_above(0, active)


def _witness_above(least_coefficient: float, active: ActiveSet) -> tuple[Inseparable, Floats]:
    """The same, from just the rows whose coefficient is above `least_coefficient`."""
    scaled = active.scaled
    order = np.argsort(active.rows)
    order = order[active.coefficients[order] > least_coefficient]
    rows, coefficients = active.rows[order], active.coefficients[order]
    groups = scaled.group_of[rows]
    coefficients /= np.bincount(groups, coefficients)[groups]

    signed = scaled.signed[rows]
    meeting = scaled.centre
    if scaled.data.bias:
        meeting = meeting + (coefficients * scaled.data.labels[rows]) @ signed / 2
    miss = np.abs(coefficients @ signed) * scaled.standard_scale()
    return Inseparable(rows, coefficients, np.ldexp(meeting, scaled.exponents), touching=True), miss


def _proven(
    scaled: ScaledPoints, witness: Inseparable, check_cancelled: CancelCheck
) -> Inseparable | None:
    """The witness, if it can be shown to hold for the decimals as written, or else None."""
    data, rows = scaled.data, witness.rows
    if len(rows) > _FEW_ROWS and _holds_despite_rounding(scaled, rows):
        return replace(witness, touching=False)
    if len(rows) * data.feature_count > _MOST_CELLS:
        return None
    membership = data.membership(rows).astype(object)
    features = [in_whole_numbers(feature) for feature in data.exact_signed(rows).T]
    sums = [1] * len(membership) + [0] * len(features)
    matrix = np.vstack([membership, *features])
    longest_bits = len(rows) * np.abs(matrix).max().bit_length()
    if matrix.size * len(rows) * longest_bits**2 > _MOST_WORK:
        return None
    coefficients = solve(matrix, sums, check_cancelled)
    if coefficients is None or (coefficients < 0).any():
        return None
    return data.exact_witness(rows[coefficients > 0], coefficients[coefficients > 0])


def _holds_despite_rounding(scaled: ScaledPoints, rows: Rows) -> bool:
    """Whether the equations for the coefficients have a solution further above 0 than its error.

    With R near the inverse of A, and ‖I − RA‖ < ½, the error of c is under 2‖R(Ac − b)‖.
    """
    data = scaled.data
    features = data.features[rows]
    varying = (features != (features[0] if data.bias else data.origin)).any(axis=0)
    # A feature that repeats another adds no equation.
    distinct = np.unique(np.vstack([features, data.origin]), axis=1, return_index=True)[1]
    needed = np.intersect1d(np.flatnonzero(varying), distinct)
    membership = data.membership(rows).astype(float)
    matrix = np.vstack([membership, scaled.signed[rows].T[needed]])
    if len(matrix) != len(rows):
        return False
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return False
    sums = np.append(np.ones(len(membership)), np.zeros(len(needed)))
    coefficients = inverse @ sums

    # How far each entry may be from its decimal, and what the sums below may add to that.
    error_bound = (len(rows) + 2) * EPSILON * np.abs(matrix)
    error_bound[len(membership) :] += TOLERANCE_ROUNDINGS * scaled.rounding[needed, None]
    inverse_error = np.abs(np.eye(len(rows)) - inverse @ matrix) + np.abs(inverse) @ error_bound
    residual = np.abs(matrix @ coefficients - sums) + error_bound @ np.abs(coefficients)
    error = 2 * (np.abs(inverse) @ residual).max()
    return bool(inverse_error.sum(axis=1).max() < 0.5 and coefficients.min() > error)
