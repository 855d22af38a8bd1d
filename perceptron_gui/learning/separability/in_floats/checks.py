"""From what the solver found to a proof in the file's units, checked in floats."""

from fractions import Fraction

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.separability.in_floats.cloud import Cloud
from perceptron_gui.learning.separability.in_floats.corral import Corral, length
from perceptron_gui.learning.separability.proofs import Inseparable, Separable

# How near to the best possible a margin must be to count as the widest.
WIDEST_SHARE = 1e-6
SUPPORT_PER_GROUP = 150
_NEGLIGIBLE_SHARE = 1e-12  # of a coefficient, a weight or a bias, beside the others
# Within 2^±400, weights of unit length can't underflow.
_ORDINARY_EXPONENT = 400


def gap_in_tolerances(cloud: Cloud, direction: Floats) -> float:
    """Above 1, the direction proves that the classes don't touch."""
    gap = cloud.lowest(cloud.signed @ direction).sum()
    return float(gap / (np.abs(direction) @ cloud.tolerance))


def widest_line(corral: Corral) -> Separable | None:
    """The line of a corral on the common scale, if it separates in plain float arithmetic too.

    No line leaves a wider gap than the distance between two points of the hulls, so one that
    matches the corral's distance is the widest.
    """
    cloud, direction = corral.cloud, corral.direction()
    direction = _without_rounding_errors(cloud, direction, corral.gap)
    gap = cloud.lowest(cloud.signed @ direction).sum()
    widest = bool(gap >= (1 - WIDEST_SHARE) * length(corral.summed_gap()))
    line = line_across(cloud, direction, widest)
    if line and (cloud.labels * (cloud.points @ line.weights + line.bias) > 0).all():
        return line
    return None


def _without_rounding_errors(cloud: Cloud, direction: Floats, gap: Floats) -> Floats:
    """With 0 for each weight that is negligible, both beside the others and in every score."""
    tiny = np.abs(gap) < _NEGLIGIBLE_SHARE * length(gap)
    idle = np.abs(direction) * cloud.extent < WIDEST_SHARE * length(gap) / (10 * len(gap))
    return np.where(tiny & idle, 0.0, direction)


def line_across(cloud: Cloud, direction: Floats, widest: bool = False) -> Separable | None:
    """The line midway between the classes along a direction, if it separates every row."""
    shift = min(int(cloud.exponents.min() + cloud.exponents.max()) // 2, 900)
    weights = np.ldexp(direction / np.abs(direction).max(), shift - cloud.exponents)
    if np.abs(cloud.exponents).max() < _ORDINARY_EXPONENT:
        weights /= length(weights)
    if not np.isfinite(weights).all():
        return None

    # From here on, measure the line as it is reported, with its weights and bias rounded.
    direction = np.ldexp(weights, cloud.exponents - shift)
    scores = cloud.signed @ direction
    lowest = cloud.lowest(scores)
    largest_score = np.abs(direction) @ (cloud.extent + np.abs(cloud.centre))
    at_centre = sum(
        Fraction(weight) * Fraction(value)
        for weight, value in zip(direction.tolist(), cloud.centre.tolist(), strict=True)
    )
    if cloud.bias:
        bias = float(Fraction((lowest[0] - lowest[1]) / 2) - at_centre)
        if abs(bias) < min(_NEGLIGIBLE_SHARE * largest_score, WIDEST_SHARE * lowest.sum() / 10):
            bias = 0.0
        offset = float(Fraction(bias) + at_centre)
        clearance = min(lowest[0] - offset, lowest[1] + offset)
    else:
        bias = float(-at_centre)
        clearance = lowest[0] - abs(float(Fraction(bias) + at_centre))
    margin = float(np.ldexp(clearance / length(weights), shift))
    if not margin > 0:
        return None

    slack = WIDEST_SHARE * clearance + min(2 * EPSILON * largest_score, clearance / 1000)
    support = [
        rows[scores[rows] <= edge + slack][:SUPPORT_PER_GROUP]
        for rows, edge in zip(cloud.groups, lowest, strict=True)
    ]
    bias = float(np.ldexp(bias, shift))
    return Separable(weights + 0.0, bias, margin, widest, np.sort(np.concatenate(support)))


def witness(corral: Corral) -> tuple[Inseparable, Floats]:
    """The corral as an unproven witness, and by how many tolerances each feature misses."""
    trimmed = _witness_above(_NEGLIGIBLE_SHARE, corral)
    return trimmed if trimmed[1].max() <= 1 else _witness_above(0, corral)


def _witness_above(least_coefficient: float, corral: Corral) -> tuple[Inseparable, Floats]:
    cloud = corral.cloud
    order = np.argsort(corral.rows)
    order = order[corral.coefficients[order] > least_coefficient]
    rows, coefficients = corral.rows[order], corral.coefficients[order]
    groups = cloud.batch_of[rows]
    coefficients /= np.bincount(groups, coefficients)[groups]

    signed = cloud.signed[rows]
    meeting = cloud.centre
    if cloud.bias:
        meeting = meeting + (coefficients * cloud.labels[rows]) @ signed / 2
    miss = np.abs(coefficients @ signed) * cloud.standard_scale()
    return Inseparable(rows, coefficients, np.ldexp(meeting, cloud.exponents), touching=True), miss
