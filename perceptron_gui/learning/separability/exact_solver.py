"""The verdict without rounding: Wolfe's nearest-point method, on fractions.

Fractions are slow, so only the few rows of the active set are held as fractions. Floats look
through the other rows, and an error bound says when their answer can be trusted.
"""

import decimal
import math
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.progress import CancelCheck, chunks
from perceptron_gui.learning.separability.points import LabelledPoints, score_error_bound
from perceptron_gui.learning.separability.proofs import (
    MARGIN_PRECISION,
    NEGLIGIBLE_SHARE,
    SUPPORT_PER_CLASS,
    LongLine,
    Separable,
    Verdict,
)
from perceptron_gui.learning.separability.rational import (
    Rationals,
    all_as_written,
    in_whole_numbers,
    solve,
)

_POOL_ROWS = 512
_LEAST_DIGITS = 20


@dataclass(frozen=True, eq=False)
class _ExactLine:
    """A line that is meant to have y·(w·x + b) ≥ `clearance` for every row.

    No weight is beyond ±1, so that scores in floats can't overflow.
    """

    weights: Rationals
    bias: Fraction
    clearance: Fraction


def exact_verdict(data: LabelledPoints, check_cancelled: CancelCheck) -> Verdict:
    """The verdict on the decimals as they were written. With a bias, it needs both classes."""
    active = _ExactActiveSet(data, check_cancelled)
    # A witness is looked for with every feature's spread scaled to 1, so that it does not depend
    # on their units. The widest margin is then measured in the file's units.
    for scale in (_standard_scale(data), np.ones(data.feature_count, object)):
        active.rescale(scale)
        slack = _admit_until_done(data, active, check_cancelled)
        if active.line is None:
            return data.exact_witness(active.rows, active.coefficients)
    assert active.line
    return _written_down(data, active.line, slack, check_cancelled)


def _standard_scale(data: LabelledPoints) -> Rationals:
    """One over each feature's spread. Three digits will do, and keep the fractions short."""
    low, high = data.ranges
    divide = decimal.Context(prec=3).divide
    return np.array([Fraction(divide(1, Decimal(spread or 1))) for spread in (high - low).tolist()])


class _ExactActiveSet:
    """The few rows whose convex combination, by `coefficients`, is the shortest gap so far.

    `line` passes midway across that gap. It is None once the gap is zero, and the hulls meet.
    """

    def __init__(self, data: LabelledPoints, check_cancelled: CancelCheck) -> None:
        self._data, self._check_cancelled = data, check_cancelled
        firsts = [data.labels.argmin(), data.labels.argmax()] if data.bias else [0]
        self.rows: Rows = np.array(firsts, np.int64)
        self.coefficients = np.full(len(firsts), Fraction(1))
        self.line: _ExactLine | None = None
        self._signed = data.exact_signed(self.rows)

    def rescale(self, scale: Rationals) -> None:
        """From now on, measure the gap with each feature multiplied by its `scale`."""
        self._scale = in_whole_numbers(scale)
        self._shorten_gap()

    def admit(self, row: int) -> None:
        """Take in a row that reaches into the gap."""
        self.rows = np.append(self.rows, row)
        self.coefficients = np.append(self.coefficients, 0)
        self._signed = np.vstack([self._signed, self._data.exact_signed(self.rows[-1:])])
        self._shorten_gap()

    def _shorten_gap(self) -> None:
        """Head for the best coefficients of either sign, and drop each row whose own reaches 0."""
        while not ((best := self._best_coefficients()) > 0).all():
            now, falling = self.coefficients, best <= 0
            step = min(now[falling] / (now[falling] - best[falling]))
            now = now + step * (best - now)
            kept = now > 0
            self.rows, self._signed, self.coefficients = (
                self.rows[kept],
                self._signed[kept],
                now[kept],
            )
        self.coefficients = best
        self.line = self._line_across_gap()

    def _best_coefficients(self) -> Rationals:
        """The coefficients of the shortest gap that sum to 1 in each group, by least squares.

        The gap is the sum of one anchor row from each group, and of steps along the edges from
        the anchors to the other rows.
        """
        vectors = in_whole_numbers(self._signed) * self._scale
        groups = self._data.groups(self.rows)
        anchors = np.unique(groups, return_index=True)[1]
        others = np.delete(np.arange(len(groups)), anchors)
        edges = vectors[others] - vectors[anchors[groups[others]]]
        steps = solve(edges @ edges.T, -edges @ vectors[anchors].sum(axis=0), self._check_cancelled)
        assert steps is not None  # the method only ever holds affinely independent rows
        coefficients = np.full(len(groups), Fraction(1))
        coefficients[others] = steps
        np.subtract.at(coefficients, anchors[groups[others]], steps)
        return coefficients

    def _line_across_gap(self) -> _ExactLine | None:
        data = self._data
        gap = in_whole_numbers(self.coefficients) @ in_whole_numbers(self._signed)
        if not any(gap):
            return None
        direction = gap * self._scale**2
        largest = Fraction(np.abs(direction).max())
        weights = direction / largest
        # The active rows of one group all have the same y·w·x.
        labels = data.labels[self.rows]
        if not data.bias:
            return _ExactLine(weights, -(weights @ data.exact_origin), weights @ self._signed[0])
        negative, positive = self._signed[[labels.argmin(), labels.argmax()]] @ direction / largest
        return _ExactLine(weights, (negative - positive) / 2, (negative + positive) / 2)


def _admit_until_done(
    data: LabelledPoints, active: _ExactActiveSet, check_cancelled: CancelCheck
) -> Floats:
    """Admit the row that reaches furthest into the gap, until none does or the hulls meet.

    One pass over all the rows finds a pool of the worst, which serves for many steps.
    Returns each row's slack against the last line.
    """
    every_row = pool = np.arange(len(data.labels))
    slack = np.empty(0)
    while active.line:
        slack = _slack(data, active.line, pool, check_cancelled)
        if slack.min() < 0:
            active.admit(int(pool[slack.argmin()]))
            if len(pool) > _POOL_ROWS:
                pool = np.sort(np.argpartition(slack, _POOL_ROWS)[:_POOL_ROWS])
        elif pool is every_row:
            break
        else:
            pool = every_row
    return slack


def _slack(
    data: LabelledPoints, line: _ExactLine, rows: Rows, check_cancelled: CancelCheck
) -> Floats:
    """How far each row is beyond the margin: y·(w·x + b) − clearance. The `rows` ascend.

    If the lowest is negative, that row certainly falls short. Otherwise no row does, by as much
    as `MARGIN_PRECISION` of the clearance. So many rows that tie on the margin cost no fractions.
    """
    features, labels = data.features, data.labels
    if len(rows) < len(labels):
        features, labels = features[rows], labels[rows]
    weights, bias, clearance = line.weights.astype(float), float(line.bias), float(line.clearance)
    slack = labels * (features @ weights + bias) - clearance
    error = score_error_bound(data.sizes, weights, abs(bias) + clearance)
    if slack.min() < -error:
        return slack
    if 2 * error < MARGIN_PRECISION * clearance:
        return np.maximum(slack, 0)

    # One far row makes that bound large, so the rows near the edge each get their own.
    near = np.flatnonzero(slack <= error)
    errors = score_error_bound(np.abs(features[near]), weights, abs(bias) + clearance)
    doubtful = near[np.abs(slack[near]) <= errors]
    slack[doubtful] = 0
    if slack.min() < 0:
        return slack
    if len(doubtful) > _POOL_ROWS:  # in a sorted file, neighbours would tell little that is new
        doubtful = np.random.default_rng(0).permutation(doubtful)
    for part in chunks(len(doubtful), _POOL_ROWS):
        check_cancelled()
        some = doubtful[part]
        slack[some] = _exact_slack(data, line, rows[some])
        if slack[some].min() < 0:
            break
    return slack


def _exact_slack(data: LabelledPoints, line: _ExactLine, rows: Rows) -> Floats:
    """The slack on fractions, rounded so that it keeps its sign. Equal rows are done once."""
    table = np.column_stack([data.points[rows], data.labels[rows]])
    _, firsts, places = np.unique(table, axis=0, return_index=True, return_inverse=True)
    scores = data.exact_features(rows[firsts]) @ line.weights + line.bias
    exact = scores * data.labels[rows[firsts]].tolist() - line.clearance
    slack = [float(value) or ((value > 0) - (value < 0)) * math.ulp(0) for value in exact]
    return np.array(slack)[places.ravel()]


def _written_down(
    data: LabelledPoints, line: _ExactLine, slack: Floats, check_cancelled: CancelCheck
) -> Separable:
    """The widest line as a proof: in floats, and also with more digits if those don't separate."""
    on_margin = np.flatnonzero(slack <= MARGIN_PRECISION * float(line.clearance))
    by_class = [on_margin[data.labels[on_margin] == label] for label in (-1, 1)]
    support = np.sort(np.concatenate([rows[:SUPPORT_PER_CLASS] for rows in by_class]))

    sizes = all_as_written(data.sizes)
    line = _without_negligible_terms(data, line, sizes)
    with decimal.localcontext(decimal.Context(prec=_digits_needed(line, sizes))):
        norm = _as_decimal(line.weights @ line.weights).sqrt()
        long_line = LongLine(
            tuple((_as_decimal(weight) / norm).normalize() for weight in line.weights),
            (_as_decimal(line.bias) / norm).normalize(),
        )
        margin = float(_as_decimal(line.clearance) / norm)
    weights, bias = np.array(long_line.weights, float) + 0.0, float(long_line.bias) + 0.0
    in_floats = Separable(weights, bias, margin, widest=True, support=support)
    if _separates(data, weights, bias, check_cancelled):
        return in_floats
    return replace(in_floats, long_line=long_line)


def _without_negligible_terms(
    data: LabelledPoints, line: _ExactLine, sizes: Rationals
) -> _ExactLine:
    """The line with 0 for each number that is tiny beside the others, and matters to no score.

    Points that a program worked out, such as 0.30000000000000004, would give weights of 1e-17.
    """
    terms, tiny = np.abs(line.weights) * sizes, Fraction(NEGLIGIBLE_SHARE)
    harmless = Fraction(MARGIN_PRECISION) * line.clearance / (10 * len(sizes))
    idle = (np.abs(line.weights) < tiny) & (terms < harmless)
    weights = line.weights.copy()
    weights[idle] = Fraction(0)
    if not data.bias:
        return replace(line, weights=weights, bias=-(weights @ data.exact_origin))
    if abs(line.bias) < min(tiny * terms.sum(), harmless):
        return replace(line, weights=weights, bias=Fraction(0))
    return replace(line, weights=weights)


def _digits_needed(line: _ExactLine, sizes: Rationals) -> int:
    """So many that rounding to them moves no score by a noticeable share of the clearance."""
    largest_sum = np.abs(line.weights) @ sizes + abs(line.bias)
    ratio = _as_decimal(largest_sum / (line.clearance * Fraction(MARGIN_PRECISION)))
    return max(ratio.adjusted() + 4, _LEAST_DIGITS)


def _as_decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _separates(
    data: LabelledPoints, weights: Floats, bias: float, check_cancelled: CancelCheck
) -> bool:
    """Whether a line has every row strictly on its own side, both in floats and on paper."""
    if not (data.labels * (data.features @ weights + bias) > 0).all():
        return False
    line = _ExactLine(all_as_written(weights), as_written(bias), Fraction(0))
    return bool(_slack(data, line, np.arange(len(data.labels)), check_cancelled).min() > 0)
