"""Decides whether the classes are linearly separable."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import CancelCheck, Progress, cancel_check_of, ignore_progress
from perceptron_gui.learning.separability.in_floats.checks import (
    WIDEST_SHARE,
    gap_in_tolerances,
    line_across,
    widest_line,
    witness,
)
from perceptron_gui.learning.separability.in_floats.cloud import Cloud, score_rounding
from perceptron_gui.learning.separability.in_floats.corral import length
from perceptron_gui.learning.separability.in_floats.nearest import nearest
from perceptron_gui.learning.separability.on_fractions.nearest import settle
from perceptron_gui.learning.separability.on_fractions.overlap import proven
from perceptron_gui.learning.separability.proofs import (
    MOST_EXACT_FEATURES,
    Inseparable,
    Separable,
    Verdict,
)
from perceptron_gui.learning.separability.question import Question

_REWEIGHTINGS = 40


def decide(
    points: Floats, labels: Labels, *, bias: bool = True, progress: Progress = ignore_progress
) -> Verdict:
    """The verdict on finite points labelled −1 or +1, with its checked proof."""
    return answer(Question(points, points, labels, bias), progress)


def answer(question: Question, progress: Progress = ignore_progress) -> Verdict:
    """Floats propose a proof. One that they can't vouch for is checked, or found, on fractions."""
    labels = question.labels
    if not len(labels):
        raise InputError("There are no rows to separate.")
    if question.bias and labels.min() == labels.max():
        return _beside_one_class(question.features, int(labels[0]))
    check_cancelled = cancel_check_of(progress, question.width)
    with np.errstate(all="ignore"):  # what overflows fails its check
        cloud = Cloud(question.features, labels, question.bias, question.origin)
        verdict = _verdict_in_floats(cloud, check_cancelled)
        if isinstance(verdict, Inseparable):
            if overlap := proven(question, cloud, verdict, check_cancelled):
                return overlap
            suspects = verdict.rows
        elif verdict.widest and _clear_of_rounding(verdict, cloud):
            return verdict
        else:
            suspects = verdict.support
        if question.width > MOST_EXACT_FEATURES:
            return verdict
        return settle(question, suspects, cloud.sizes, check_cancelled)


def _clear_of_rounding(line: Separable, cloud: Cloud) -> bool:
    """Whether the line separates the decimals as written, and its margin holds for them too."""
    rounding = score_rounding(cloud.sizes, line.weights, line.bias)
    ordinary = abs(length(line.weights) - 1) < WIDEST_SHARE
    return ordinary and bool(rounding < WIDEST_SHARE * line.margin)


def _verdict_in_floats(cloud: Cloud, check_cancelled: CancelCheck) -> Verdict:
    verdict = _standardised_verdict(cloud, check_cancelled)
    if isinstance(verdict, Inseparable):
        return verdict
    line = widest_line(nearest(cloud, cloud.common_scale(), check_cancelled))
    return line if line and (line.widest or line.margin > verdict.margin) else verdict


def _standardised_verdict(cloud: Cloud, check_cancelled: CancelCheck) -> Verdict:
    """A witness, or a separating line that need not be the widest.

    The solver minimises a sum of squares, but the tolerance holds feature by feature. The two
    differ only for a gap close to the tolerance; there, the features that miss by most are
    given more weight until one proof holds (Lawson's method).
    """
    scale = cloud.standard_scale()
    line = None
    for _ in range(_REWEIGHTINGS):
        corral = nearest(cloud, scale, check_cancelled)
        overlap, miss = witness(corral)
        if miss.max() <= 1:
            return overlap
        line = line_across(cloud, corral.direction()) or line
        if line and gap_in_tolerances(cloud, corral.direction()) > 1:
            break
        scale = scale * np.sqrt(np.maximum(miss / miss.max(), 0.5))
    return line or overlap


def _beside_one_class(points: Floats, label: int) -> Separable:
    """No line is the widest here. This one stands off by at least the first feature's spread."""
    values = points[:, 0]
    edge = float(values.min())
    threshold = edge - max(float(values.max()) - edge, abs(edge) * 1e-6, 1.0)
    weights = np.zeros(points.shape[1])
    weights[0] = label
    support = np.array([values.argmin()])
    bias = -label * threshold + 0.0
    return Separable(weights, bias, edge - threshold, widest=False, support=support)
