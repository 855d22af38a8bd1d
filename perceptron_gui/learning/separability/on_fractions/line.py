"""A line on fractions, and how it is checked against every row and written down."""

import decimal
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.progress import CancelCheck
from perceptron_gui.learning.separability.in_floats.checks import SUPPORT_PER_GROUP, WIDEST_SHARE
from perceptron_gui.learning.separability.in_floats.cloud import score_rounding
from perceptron_gui.learning.separability.on_fractions.rational import Exact, all_as_written
from perceptron_gui.learning.separability.proofs import LongLine, Separable
from perceptron_gui.learning.separability.question import Question

_WORST_ROWS = 32
_ROWS_PER_STEP = 512
_LEAST_DIGITS = 20


@dataclass(frozen=True, eq=False)
class ClaimedLine:
    """The claim that y·(w·x + b) ≥ `clearance` for every row. No weight is beyond ±1."""

    weights: Exact
    bias: Fraction
    clearance: Fraction


def scan(
    question: Question, line: ClaimedLine, sizes: Floats, check_cancelled: CancelCheck
) -> tuple[Rows, Rows]:
    """Some of the rows that break the claim, if any does; otherwise rows that just meet it.

    `sizes` bound the features. Floats judge every row that is clear of their rounding.
    """
    weights, bias, clearance = line.weights.astype(float), float(line.bias), float(line.clearance)
    room = question.labels * (question.features @ weights + bias) - clearance
    constant = abs(bias) + clearance
    near = np.flatnonzero(room <= score_rounding(sizes, weights, constant))
    rounding = score_rounding(np.abs(question.features[near]), weights, constant)
    short = near[room[near] < -rounding]
    if len(short):
        return _worst(short, room[short]), short[:0]
    return _scan_exactly(question, line, near[room[near] <= rounding], check_cancelled)


def _scan_exactly(
    question: Question, line: ClaimedLine, doubtful: Rows, check_cancelled: CancelCheck
) -> tuple[Rows, Rows]:
    if len(doubtful) > _ROWS_PER_STEP:  # in a sorted file, neighbours would tell little that is new
        doubtful = np.random.default_rng(0).permutation(doubtful)
    on_edge: list[int] = []
    for first in range(0, len(doubtful), _ROWS_PER_STEP):
        check_cancelled()
        rows = _distinct(question, doubtful[first : first + _ROWS_PER_STEP])
        scores = question.exact_features(rows) @ line.weights + line.bias
        room = scores * question.labels[rows].tolist() - line.clearance
        if (room < 0).any():
            return _worst(rows[room < 0], room[room < 0]), rows[:0]
        on_edge += rows[room == 0].tolist()
    return doubtful[:0], np.array(sorted(on_edge), np.int64)


def _distinct(question: Question, rows: Rows) -> Rows:
    table = np.column_stack([question.points[rows], question.labels[rows]])
    return rows[np.unique(table, axis=0, return_index=True)[1]]


def _worst(rows: Rows, room: Floats | Exact) -> Rows:
    if len(rows) <= _WORST_ROWS:
        return rows
    return rows[np.argpartition(room, _WORST_ROWS)[:_WORST_ROWS]]


def written_down(
    question: Question,
    line: ClaimedLine,
    on_edge: Rows,
    sizes: Floats,
    check_cancelled: CancelCheck,
) -> Separable:
    """The widest line as a proof: in floats, and at length too if those fail to separate."""
    with decimal.localcontext(decimal.Context(prec=_digits_needed(line, sizes))):
        length = _as_decimal(line.weights @ line.weights).sqrt()
        long_line = LongLine(
            tuple((_as_decimal(weight) / length).normalize() for weight in line.weights),
            (_as_decimal(line.bias) / length).normalize(),
        )
        margin = float(_as_decimal(line.clearance) / length)
    weights, bias = np.array(long_line.weights, float) + 0.0, float(long_line.bias) + 0.0

    labels = question.labels[on_edge]
    by_class = [on_edge[labels == label][:SUPPORT_PER_GROUP] for label in (-1, 1)]
    support = np.sort(np.concatenate(by_class))
    in_floats = Separable(weights, bias, margin, widest=True, support=support)
    if _separates(question, weights, bias, sizes, check_cancelled):
        return in_floats
    return replace(in_floats, long_line=long_line)


def _digits_needed(line: ClaimedLine, sizes: Floats) -> int:
    """So many that rounding to them moves no score by a noticeable share of the clearance."""
    largest_sum = np.abs(line.weights) @ all_as_written(sizes) + abs(line.bias)
    ratio = _as_decimal(largest_sum / (line.clearance * Fraction(WIDEST_SHARE)))
    return max(ratio.adjusted() + 4, _LEAST_DIGITS)


def _as_decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _separates(
    question: Question, weights: Floats, bias: float, sizes: Floats, check_cancelled: CancelCheck
) -> bool:
    """Whether the line has every row strictly on its side, in floats and on paper."""
    if not (question.labels * (question.features @ weights + bias) > 0).all():
        return False
    line = ClaimedLine(all_as_written(weights), as_written(bias), Fraction(0))
    wrong, on_line = scan(question, line, sizes, check_cancelled)
    return not len(wrong) and not len(on_line)
