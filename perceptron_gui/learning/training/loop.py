"""The training loop and the other passes over the rows, as plain functions.

Small jobs call them as they are, on lists; `compiling` compiles them for large ones. So they
keep to what both lists and arrays can do. Weights hold the bias last, and `constant` is the
input that the bias multiplies: 0 where there is no bias.
"""

import math
from typing import Any

_STRIP = 512  # rows counted between looks at whether counting can stop


def score(x: Any, w: Any, constant: float) -> Any:
    """z, summed left to right with the bias last. Given columns for `x`, it scores every row."""
    z = w[0] * x[0]
    for j in range(1, len(x)):
        z += w[j] * x[j]
    return z + w[len(x)] * constant


def is_right(z: Any, y: Any, zero_is_positive: bool) -> Any:
    """The one definition of right and wrong, for numbers and for arrays. NaN is wrong."""
    if zero_is_positive:
        return (y * z > 0) | ((z == 0) & (y > 0))
    return y * z > 0


def train(
    points: Any,
    labels: Any,
    constant: float,
    zero_is_positive: bool,
    start: Any,
    steps: Any,
    orders: Any,
    tolerated: int,
    updates_per_epoch: Any,
    epoch_ends: Any,
    update_visits: Any,
    path: Any,
) -> tuple[int, bool]:
    """Run an epoch for each of `steps`. Returns the epochs done, and whether the next overflowed.

    `orders` is empty for the given order. The last four arguments are filled in: the visit of
    each update and the weights after it only if `path` has room, from its second row on.
    """
    w = start.copy()
    width = len(w) - 1
    shuffled, recording = len(orders) > 0, len(path) > 0
    total = 0
    for epoch in range(len(steps)):
        before = total
        for visit in range(len(labels)):
            # `max` tells the compiler that no row counts from the end, which saves 6%.
            row = max(orders[epoch][visit], 0) if shuffled else visit
            x, y = points[row], labels[row]
            if is_right(score(x, w, constant), y, zero_is_positive):
                continue
            gain = steps[epoch] * y
            for j in range(width):
                w[j] += gain * x[j]
            w[width] += gain * constant
            total += 1
            if recording:
                update_visits[total - 1] = epoch * len(labels) + visit
                for j in range(width + 1):
                    path[total, j] = w[j]
        for j in range(width + 1):
            if not math.isfinite(w[j]):
                return epoch, True
            epoch_ends[epoch, j] = w[j]
        updates_per_epoch[epoch] = total - before
        if total - before <= tolerated:
            return epoch + 1, False
    return len(steps), False


def count_mistakes(
    points: Any,
    labels: Any,
    constant: float,
    zero_is_positive: bool,
    candidates: Any,
    to_beat: int,
    counts: Any,
) -> None:
    """Fill `counts` with each candidate's misclassified rows.

    With `to_beat` of 0 or more, a count stops early once it can't be the lowest so far.
    """
    for k in range(len(candidates)):
        w = candidates[k]
        wrong = 0
        for first in range(0, len(labels), _STRIP):
            if 0 <= to_beat <= wrong:
                break
            strip, strip_labels = points[first : first + _STRIP], labels[first : first + _STRIP]
            for row in range(len(strip_labels)):
                z = score(strip[row], w, constant)
                wrong += not is_right(z, strip_labels[row], zero_is_positive)
        counts[k] = wrong
        to_beat = min(to_beat, wrong)


def mark_mistakes(
    points: Any, labels: Any, constant: float, zero_is_positive: bool, w: Any, wrong: Any
) -> None:
    for row in range(len(labels)):
        wrong[row] = not is_right(score(points[row], w, constant), labels[row], zero_is_positive)


def sum_path(path: Any, spans: Any, total: Any, carry: Any, sums: Any) -> None:
    """Add each row of `path` times its span to `total`, and note each running total in `sums`.

    `carry` holds what rounding dropped (Kahan), so that long runs don't drift.
    """
    for k in range(len(spans)):
        for j in range(len(total)):
            term = path[k][j] * spans[k] - carry[j]
            grown = total[j] + term
            carry[j] = (grown - total[j]) - term
            total[j] = sums[k, j] = grown


def squared_errors(candidates: Any, gram: Any, target: Any, errors: Any) -> None:
    """Fill `errors` with w·Gw − 2 w·t: the squared error less a constant, from G and t alone."""
    for k in range(len(candidates)):
        w = candidates[k]
        error = 0.0
        for i in range(len(w)):
            inner = -2.0 * target[i]
            for j in range(len(w)):
                inner += gram[i][j] * w[j]
            error += w[i] * inner
        errors[k] = error
