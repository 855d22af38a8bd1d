"""What to change when a run stops at its limit, found by trying the likely changes."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_gui.learning.data.limits import MAX_EPOCHS
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.fitting import check_fit
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

_PREPARING_SECONDS = 2e-7  # to scale, encode and count one value, roughly
_MOST_POCKET_WORK = 1_000_000  # in an epoch; past this, averaging stands in for the slow pocket


@dataclass(frozen=True)
class Remedy:
    """Settings that were tried, and how they did on the training rows.

    Only a pocket's trial can be `cut_short` and still count, as its mistakes never grow.
    """

    settings: Settings
    misclassified: int
    epochs: int
    converged: bool
    cut_short: bool = False


def needs_remedy(frame: Frame) -> bool:
    """Adaline and logistic regression always run to the limit, so only their mistakes count."""
    return frame.stopped == "limit" and (frame.problem.is_perceptron or frame.misclassified > 0)


def keeps_the_run(before: Settings, after: Settings) -> bool:
    """More epochs go on from where the run is. Any other change starts it afresh."""
    return set(differences(before, after)) == {"epochs"}


def find_remedy(
    frame: Frame,
    seconds: float,
    progress: Progress = unwatched,
    *,
    separable: bool | None = None,
    may_compile: bool = False,
) -> Remedy | None:
    """The first change that solves the problem, or else one that leaves clearly fewer mistakes.

    `separable` is the verdict, if known, which saves hopeless trials. Loading the compiler can
    take far longer than `seconds`, so it is left alone unless the caller `may_compile`.
    """
    if not needs_remedy(frame):
        return None
    deadline, problem = time.monotonic() + seconds, frame.problem
    candidates = list(dict.fromkeys(_candidates(problem, separable)))
    candidates = [settings for settings in candidates if _is_possible(problem, settings)]
    best: Remedy | None = None
    for done, settings in enumerate(candidates):
        progress(done / len(candidates))
        left = deadline - time.monotonic()
        if left < _PREPARING_SECONDS * problem.points.size:
            break
        share = left / min(len(candidates) - done, 4)  # the likelier ones come first, and get more
        remedy = _trial(problem, settings, time.monotonic() + share, progress, may_compile)
        if not remedy:
            continue
        if remedy.converged or not (problem.is_perceptron or remedy.misclassified):
            return remedy
        if _is_clearly_better(remedy, best, frame):
            best = remedy
    return best


def _candidates(problem: Problem, separable: bool | None) -> Iterator[Settings]:
    """The smaller changes first."""
    now = problem.settings
    # Without a bias, z-scores would move the point that the line must pass through.
    scaled = replace(now, scale="magnitude" if now.no_bias else "zscore")
    # A perceptron stops once it is done, so a generous limit costs it nothing.
    stops_early = problem.is_perceptron and not now.all_epochs
    more = min(max(now.epochs * (100 if stops_early else 10), Settings.epochs), MAX_EPOCHS)
    hopeless = separable is False and problem.has_weights and problem.is_perceptron

    if not problem.is_perceptron and problem.rate > problem.safe_rate:
        yield replace(now, rate=problem.safe_rate)
    if not hopeless:
        yield replace(now, epochs=max(now.epochs, Settings.epochs))
        yield scaled
        yield replace(now, epochs=more)
        yield replace(scaled, epochs=more)
    may_lift = not separable and now.lift != "quadratic"
    if may_lift and now.lift == "none":
        yield replace(now, lift="product")
        yield replace(now, lift="radius")
    if may_lift:
        yield replace(now, lift="quadratic")
        yield replace(scaled, lift="quadratic")
    if problem.is_perceptron:
        rule = now.rule
        if problem.epoch_work <= _MOST_POCKET_WORK:
            rule = "pocket"
        elif rule == "classic":
            rule = "averaged"
        yield replace(now, rule=rule)
        yield replace(scaled, rule=rule)
        if may_lift:
            yield replace(scaled, rule=rule, lift="quadratic")


def _is_possible(problem: Problem, settings: Settings) -> bool:
    try:
        check_fit(problem.dataset, settings)
    except InputError:
        return False
    return settings != problem.settings


def _trial(
    problem: Problem, settings: Settings, deadline: float, progress: Progress, may_compile: bool
) -> Remedy | None:
    """None if the time ran out, or the run showed nothing that can be relied on."""
    continuation = problem.continuation if keeps_the_run(problem.settings, settings) else None
    try:
        run = Run(Problem(problem.dataset, settings, continuation), watched=False)
    except InputError:
        return None
    while not run.stopped and time.monotonic() < deadline:
        if may_compile:
            run.advance(progress)
        elif time.monotonic() + 2 * run.seconds_to_extend() < deadline:
            run.extend()
        else:
            break
    converged = run.stopped == "converged"
    if run.stopped == "overflow" or not (run.stopped or settings.rule == "pocket"):
        return None
    longer = settings.epochs > problem.settings.epochs
    if problem.is_perceptron and not converged and (settings.rule == "classic" or longer):
        return None  # the last line of an endless run is good or bad by luck
    if converged and longer and not settings.all_epochs:
        enough = min(_round_limit(run.epochs, problem.settings.epochs), settings.epochs)
        settings = replace(settings, epochs=enough)
    wrong = run.problem.train.wrong(run.last_classifier().raw)
    return Remedy(settings, int(wrong.sum()), run.epochs, converged, cut_short=not run.stopped)


def _round_limit(needed: int, limit: int) -> int:
    """The present limit if that is enough, or else a power of ten that is."""
    return limit if needed <= limit else max(int(10 ** len(str(needed))), Settings.epochs)


def _is_clearly_better(remedy: Remedy, best: Remedy | None, frame: Frame) -> bool:
    """Added features nearly always fit a little better, so they must halve the mistakes."""
    if best:
        rival, to_beat, share = best.settings, best.misclassified, 0.75
    else:
        rival, to_beat, share = frame.problem.settings, frame.misclassified, 0.9
    if remedy.settings.lift != rival.lift and rival.lift == frame.problem.settings.lift:
        share = 0.5
    return remedy.misclassified < to_beat and remedy.misclassified <= share * to_beat
