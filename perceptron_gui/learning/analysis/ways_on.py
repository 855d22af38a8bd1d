"""The ways on from points that no line separates. Each is offered only if it works for them."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from perceptron_gui.learning.analysis.suggestions import scaled_settings
from perceptron_gui.learning.analysis.verdict import analyse
from perceptron_gui.learning.data.limits import MAX_HIDDEN_UNITS
from perceptron_gui.learning.data.preprocessing import Lift, Scaler
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.rules.pocket import quicker_check_every
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.algorithms import (
    GAUSSIAN_KERNEL,
    HIDDEN_LAYER,
    with_algorithm,
)
from perceptron_gui.learning.training.problem import Problem

_TRIAL_SECONDS = 0.5  # of training, for each candidate
_WATCHABLE_EPOCHS = 30
_UNEVEN_SPREAD = 3  # features whose spreads differ by more are scaled for a kernel
_LIFTS: tuple[Lift, ...] = ("radius", "product", "quadratic")


@dataclass(frozen=True)
class WayOn:
    """`find` gives settings that work for a problem, or None. Some are best seen `in_3d`."""

    title: str
    help: str
    find: Callable[[Problem, Progress], Settings | None]
    in_3d: bool = False


def _pocket(problem: Problem, progress: Progress) -> Settings | None:
    """It needs no trial, as it promises only the best line that the run meets."""
    settings = problem.settings
    if settings.rule == "pocket" or not problem.is_perceptron:
        return None
    every = quicker_check_every(problem) or settings.check_every
    return replace(settings, rule="pocket", check_every=every)


def _kernel(problem: Problem, progress: Progress) -> Settings | None:
    """The smoothest boundary is tried first, from scikit-learn's default γ."""
    settings = with_algorithm(problem.settings, GAUSSIAN_KERNEL, problem.dataset)
    spreads = problem.train_points.std(axis=0)
    if settings.scale == "none" and spreads.max() > _UNEVEN_SPREAD * spreads.min():
        settings = scaled_settings(settings)
    if settings.scale != "none":
        spreads = spreads / Scaler.fit(problem.train_points, settings.scale).divisor
    variance = float((spreads**2).sum())
    gammas = (float(f"{4**power / (variance or 1):.0e}") for power in range(5))
    return _quickest(problem, (replace(settings, gamma=gamma) for gamma in gammas), progress)


def _added_features(problem: Problem, progress: Progress) -> Settings | None:
    """The fewest features that make the points separable, scaled if the run is long without."""

    def candidates(lift: Lift) -> Iterator[Settings]:
        init = None if isinstance(problem.settings.init, tuple) else problem.settings.init
        settings = replace(problem.settings, lift=lift, init=init)
        if problem.is_multiclass or analyse(Problem(problem.dataset, settings), progress).separable:
            yield from dict.fromkeys([settings, scaled_settings(settings)])

    lifts = _LIFTS if len(problem.input_names) == 2 else _LIFTS[-1:]
    return next(filter(None, (_quickest(problem, candidates(x), progress) for x in lifts)), None)


def _hidden_layer(problem: Problem, progress: Progress) -> Settings | None:
    """The usual network, or else one on scaled features, or else the largest."""
    fresh = replace(problem.settings, rate=None, init=None, activation=Settings.activation)
    usual = with_algorithm(fresh, HIDDEN_LAYER, problem.dataset)
    scaled = scaled_settings(usual)
    candidates = dict.fromkeys([usual, scaled, replace(scaled, hidden=MAX_HIDDEN_UNITS)])
    return next(filter(None, (_quickest(problem, [each], progress) for each in candidates)), None)


WAYS_ON = [
    WayOn(
        "Keep the best line",
        "The pocket algorithm keeps the line with the fewest mistakes so far.",
        _pocket,
    ),
    WayOn(
        "Bend it: kernel",
        "A Gaussian kernel curves the boundary, and gets every training point right.",
        _kernel,
    ),
    WayOn(
        "Add features",
        "With features such as x₁² + x₂², a flat boundary gets every training point right.",
        _added_features,
        in_3d=True,
    ),
    WayOn(
        "Add a hidden layer",
        "Several lines learn together, by backpropagation, and get every training point right.",
        _hidden_layer,
    ),
]


def find_ways_on(problem: Problem, progress: Progress = ignore_progress) -> dict[WayOn, Settings]:
    """Those of `WAYS_ON` that work for the problem, each with its settings."""
    found = {}
    for way in WAYS_ON:
        try:
            if settings := way.find(problem, progress):
                found[way] = settings
        except InputError:  # such as too many points for a kernel
            continue
    return found


def _quickest(
    problem: Problem, candidates: Iterable[Settings], progress: Progress
) -> Settings | None:
    """The first candidate that ends with no mistake soon enough to watch, or else the quickest."""
    epochs: dict[Settings, int] = {}
    for settings in candidates:
        limit = max(settings.epochs, Settings.epochs)
        longer = replace(settings, epochs=limit)
        run = Run(Problem(problem.dataset, longer), records_history=False)
        run.advance(progress)  # the first may wait for the compiler
        deadline = time.monotonic() + _TRIAL_SECONDS
        while not run.stopped and time.monotonic() < deadline:
            progress(0)
            run.extend()
        if run.stopped in (None, "overflow"):
            continue
        if not run.problem.train.wrong(run.last_classifier().fixed_point).any():
            epochs[settings if run.epochs <= settings.epochs else longer] = run.epochs
            if run.epochs <= _WATCHABLE_EPOCHS:
                break
    return min(epochs, key=epochs.__getitem__, default=None)
