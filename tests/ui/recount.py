"""Counts a frame's mistakes again, from its weights and the definitions alone."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from tests.learning.on_paper import sign_is_wrong

as_held = np.frompyfunc(Fraction, 1, 1)
as_written = np.frompyfunc(lambda value: Fraction(str(value)), 1, 1)


@lru_cache(maxsize=1)
def recount(frame):
    """The counts that can be right: in a float run, a score within rounding may go either way."""
    problem = frame.problem
    with np.errstate(all="ignore"):
        if problem.settings.hidden:
            counts = _network(frame)
        else:
            counts = _lines(frame) if problem.model.is_linear else _dual(frame)
    return range(counts.count(True), counts.count(True) + counts.count(None) + 1)


def _lines(frame):
    problem, tie = frame.problem, frame.problem.settings.tie
    shape = problem.model.output_count, problem.feature_count + 1
    raw = frame.reported.fixed_point[: np.prod(shape)].reshape(shape)
    rows = problem.train_features if problem.numbers.exact else problem.train.points
    rows = np.column_stack([rows, np.ones(len(rows))])
    if raw.dtype == object and np.abs(raw).max() > 1e300:  # whole numbers that no float holds
        exact = (as_written(rows) @ raw.T).tolist()
        labels = problem.train.labels.tolist()
        return [_is_wrong(scores, y, tie) for scores, y in zip(exact, labels, strict=True)]
    rough, sizes = rows @ raw.astype(float).T, np.abs(rows) @ np.abs(raw.astype(float)).T
    weights, verdicts = as_held(raw), []
    for x, y, scores, size in zip(rows, problem.train.labels.tolist(), rough, sizes, strict=True):
        size = size.max()
        if raw.any() and not 1e-300 < size < 1e300:
            verdicts.append(None)
            continue
        if size and _gap(scores, y) <= size * 1e-9:  # only fractions can tell
            scores = weights @ (as_written if problem.numbers.exact else as_held)(x)
            whole = problem.numbers.exact and size * problem.numbers.feature_scale < 2**40
            if not whole and _gap(scores, y) <= size * 1e-14 * len(x):
                verdicts.append(None)
                continue
        verdicts.append(_is_wrong(list(scores), y, tie))
    return verdicts


def _dual(frame):
    problem, settings, reported = frame.problem, frame.problem.settings, frame.reported
    scaler, alphas = problem.scaler, reported.signed_alphas
    points = scaler.apply(problem.points) if scaler else problem.points
    rows, support = problem.scaled_features[:, None], points[alphas != 0]
    if settings.kernel == "rbf":
        table = sizes = np.exp(-settings.gamma * ((rows - support) ** 2).sum(axis=2))
    else:
        products = settings.gamma * rows * support
        table = (products.sum(axis=2) + settings.coef0) ** settings.degree
        sizes = (np.abs(products).sum(axis=2) + abs(settings.coef0)) ** settings.degree
    scores = table @ alphas[alphas != 0] + reported.bias
    sizes = sizes @ np.abs(alphas[alphas != 0]) + abs(reported.bias)
    sure = (np.abs(scores) > np.maximum(sizes * 1e-9, 1e-300)) | (not alphas.any())
    return _where_sure(problem, scores, sure)


ACTIVATIONS = {
    "tanh": np.tanh,
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    "relu": lambda a: np.maximum(a, 0),
    "step": lambda a: 1.0 * (a > 0),
}


def _network(frame):
    problem, settings, w = frame.problem, frame.problem.settings, frame.reported.values
    lines, v, b = np.split(w, [-settings.hidden - 1, -1])
    lines = lines.reshape(settings.hidden, -1)
    rows = np.column_stack([problem.scaled_features, np.ones(len(problem.train))])
    a, doubt = rows @ lines.T, 1e-12 * (np.abs(rows) @ np.abs(lines).T)
    h, low, high = map(ACTIVATIONS[settings.activation], (a, a - doubt, a + doubt))
    scores = h @ v + b
    doubt = (high - low + 1e-12 * np.abs(h)) @ np.abs(v) + 1e-12 * np.abs(b) + 1e-300
    sure = (np.abs(scores) > doubt) | (not w.any())
    return _where_sure(problem, scores, sure)


def _where_sure(problem, scores, sure):
    return [
        _is_wrong([z], y, problem.settings.tie) if is_sure else None
        for z, y, is_sure in zip(scores, problem.train.labels.tolist(), sure, strict=True)
    ]


def _gap(scores, y):
    """How near the row is to changing sides."""
    if len(scores) == 1:
        return abs(scores[0])
    own = max(y, 0)
    return abs(scores[own] - max(z for k, z in enumerate(scores) if k != own))


def _is_wrong(scores, y, tie):
    if len(scores) == 1:
        return bool(sign_is_wrong(scores[0], y, tie))
    tied = scores.count(max(scores)) > 1
    return scores.index(max(scores)) != max(y, 0) or (tied and tie == "mistake")
