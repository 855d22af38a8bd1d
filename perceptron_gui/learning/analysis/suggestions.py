"""What to change when a run is long or stops at its limit, found by trying the likely changes."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_gui.learning.data.limits import MAX_EPOCHS, MAX_HIDDEN_UNITS, MAX_SEED
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.rules.pocket import is_pocket_slow
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.learning.settings.checks import check_fit
from perceptron_gui.learning.training.problem import Problem

SHORTCUT_GAIN = 10  # a shortcut takes this many times fewer epochs
_OTHER_SEEDS = 4  # that a network tries
_TURN_SECONDS = 0.004
_MOST_VALUES_AT_ONCE = 1_000_000  # each trial under way holds its own copy of the points
_PREPARING_SECONDS = 2e-7  # to scale, encode and count one value, roughly
# A suggestion leaves at most this share of the run's mistakes, or of a smaller change's.
_SHARE_OF_RUN, _SHARE_OF_SMALLER_CHANGE = 0.9, 0.75


@dataclass(frozen=True)
class Suggestion:
    """Other settings that were tried, and how they did on the training set.

    A trial that ran out of time is `cut_short`. Only a pocket's still counts then, because its
    mistakes never grow.
    """

    settings: Settings
    misclassified: int
    epochs: int
    converged: bool
    cut_short: bool = False


def needs_suggestion(frame: Frame) -> bool:
    """Whether a run stopped at its epoch limit with work left to do.

    Adaline and logistic regression always run to the limit, so for them only mistakes count.
    """
    return frame.stopped == "limit" and (frame.problem.is_perceptron or frame.misclassified > 0)


def keeps_the_run(before: Settings, after: Settings) -> bool:
    """Whether a run can go on under the new settings, which it can if only the epochs differ."""
    return set(differences(before, after)) == {"epochs"}


def find_suggestion(
    frame: Frame,
    seconds: float,
    progress: Progress = ignore_progress,
    *,
    separable: bool | None = None,
    may_compile: bool = False,
) -> Suggestion | None:
    """The smallest change that solves the problem, or else one that leaves clearly fewer mistakes.

    `separable` is the verdict, if known, which saves hopeless trials. Loading the compiler can
    take far longer than `seconds`, so it is left alone unless the caller `may_compile`.
    """
    if not needs_suggestion(frame):
        return None
    deadline, problem = time.monotonic() + seconds, frame.problem
    candidates = dict.fromkeys(_candidates(frame, separable))
    trials = [_Trial(problem, each) for each in candidates if _is_possible(problem, each)]
    # They take turns, so that a hopeless one can't use up the time of one that is quickly done.
    while unfinished := [trial for trial in trials if not trial.over]:
        for trial in unfinished[: 1 + _MOST_VALUES_AT_ONCE // problem.points.size]:
            progress(1 - len(unfinished) / len(trials))
            trial.take_turn(deadline, may_compile)
            if trial.solves:
                del trials[trials.index(trial) + 1 :]  # only a smaller change can beat it
                break
    best: Suggestion | None = None
    for trial in trials:
        suggestion = trial.suggestion
        if suggestion and (trial.solves or _is_clearly_better(suggestion, best, frame)):
            best = suggestion
    return best


def may_have_shortcut(run: Run) -> bool:
    """Whether the run, as far as it is computed, is long enough for `find_shortcut` to help."""
    problem = run.problem
    stops_early = problem.is_perceptron and not problem.settings.all_epochs
    # The shortest run has one epoch that learns, and one that finds no mistake.
    return stops_early and problem.model.is_linear and run.epochs >= 2 * SHORTCUT_GAIN


def find_shortcut(
    problem: Problem, seconds: float, progress: Progress = ignore_progress
) -> Suggestion | None:
    """The same run on scaled features, if that converges in a tenth of the epoch limit.

    It is worth offering once the run itself is known to take `SHORTCUT_GAIN` times as long.
    It never waits for the compiler.
    """
    settings = scaled_settings(problem.settings)
    if not _is_possible(problem, settings):
        return None
    short = replace(settings, epochs=max(settings.epochs // SHORTCUT_GAIN, 1))
    trial, deadline = _Trial(problem, short), time.monotonic() + seconds
    while not trial.over:
        progress(0)
        trial.take_turn(deadline, may_compile=False)
    return (
        replace(trial.suggestion, settings=settings) if trial.suggestion and trial.solves else None
    )


def scaled_settings(settings: Settings) -> Settings:
    """Without a bias, z-scores would move the point that the line must pass through."""
    return replace(settings, scale="magnitude" if settings.no_bias else "zscore")


def _candidates(frame: Frame, separable: bool | None) -> Iterator[Settings]:
    """The settings that are worth a trial, the smaller changes first."""
    problem, now = frame.problem, frame.problem.settings
    scaled = scaled_settings(now)
    # A perceptron stops once it is done, so a generous limit costs it nothing.
    stops_early = problem.is_perceptron and not now.all_epochs
    more = min(max(now.epochs * (100 if stops_early else 10), Settings.epochs), MAX_EPOCHS)
    hopeless = separable is False and problem.model.is_linear and problem.is_perceptron

    too_quick = now.backpropagates and problem.rate > problem.safe_rate
    if too_quick or (problem.may_diverge and not frame.loss <= Run(problem).frame(0).loss):
        yield replace(now, rate=problem.safe_rate)
    if not hopeless:
        yield replace(now, epochs=max(now.epochs, Settings.epochs))
        if now.hidden:
            yield from _other_starts(now)
        yield scaled
        yield replace(now, epochs=more)
        yield replace(scaled, epochs=more)
    if now.hidden:
        yield replace(_with_random_start(now), hidden=min(max(2 * now.hidden, 4), MAX_HIDDEN_UNITS))
    may_lift = not (separable or now.hidden) and now.lift != "quadratic"
    if may_lift and now.lift == "none":
        yield replace(now, lift="product")
        yield replace(now, lift="radius")
    if may_lift:
        yield replace(now, lift="quadratic")
        yield replace(scaled, lift="quadratic")
    if problem.is_perceptron:
        rule = now.rule
        if not is_pocket_slow(problem):
            rule = "pocket"
        elif rule == "classic":
            rule = "averaged"
        yield replace(now, rule=rule)
        yield replace(scaled, rule=rule)
        if may_lift:
            yield replace(scaled, rule=rule, lift="quadratic")


def _other_starts(settings: Settings) -> Iterator[Settings]:
    """Where a network ends depends on its start. From zero, its units stay alike."""
    for step in range(_OTHER_SEEDS + 1):
        yield replace(_with_random_start(settings), seed=(settings.seed + step) % (MAX_SEED + 1))


def _with_random_start(settings: Settings) -> Settings:
    return settings if settings.init is None else replace(settings, init="random")


def _is_possible(problem: Problem, settings: Settings) -> bool:
    try:
        check_fit(problem.dataset, settings)
    except InputError:
        return False
    return settings != problem.settings


class _Trial:
    """A run with other settings. Once it is `over`, it has a `suggestion` if it showed anything."""

    def __init__(self, stuck: Problem, settings: Settings) -> None:
        self._stuck, self._settings = stuck, settings
        self._run: Run | None = None
        self.over = False
        self.suggestion: Suggestion | None = None

    @property
    def solves(self) -> bool:
        if not self.suggestion:
            return False
        if self._stuck.is_perceptron:
            return self.suggestion.converged
        return not self.suggestion.misclassified

    def take_turn(self, deadline: float, may_compile: bool) -> None:
        """Train for a few milliseconds. The trial is over when its run stops, or time is up."""
        stuck, settings = self._stuck, self._settings
        if not self._run:
            if time.monotonic() + _PREPARING_SECONDS * stuck.points.size > deadline:
                self.over = True
                return
            warm_start = stuck.warm_start if keeps_the_run(stuck.settings, settings) else None
            self._run = Run(Problem(stuck.dataset, settings, warm_start), records_history=False)
        run, turn_end = self._run, time.monotonic() + _TURN_SECONDS
        while not self.over and time.monotonic() < turn_end:
            if run.stopped or time.monotonic() + run.seconds_to_extend() > deadline:
                self.over, self.suggestion, self._run = True, self._outcome(run), None
            elif may_compile:
                run.advance()
            else:
                run.extend()

    def _outcome(self, run: Run) -> Suggestion | None:
        settings, limit = self._settings, self._stuck.settings.epochs
        converged, longer = run.stopped == "converged", settings.epochs > limit
        if run.stopped == "overflow" or not (run.stopped or settings.rule == "pocket"):
            return None
        if self._stuck.is_perceptron and not converged and (settings.rule == "classic" or longer):
            return None  # the last line of an endless run is good or bad by luck
        if converged and longer and not settings.all_epochs:
            enough = min(_round_limit(run.epochs, limit), settings.epochs)
            settings = replace(settings, epochs=enough)
        wrong = run.problem.train.wrong(run.last_classifier().fixed_point)
        return Suggestion(
            settings, int(wrong.sum()), run.epochs, converged, cut_short=not run.stopped
        )


def _round_limit(needed: int, limit: int) -> int:
    """The present limit if that is enough, or else a power of ten that is."""
    return limit if needed <= limit else max(int(10 ** len(str(needed))), Settings.epochs)


def _is_clearly_better(suggestion: Suggestion, best: Suggestion | None, frame: Frame) -> bool:
    """Whether a suggestion leaves clearly fewer mistakes than the best so far, or than the run.

    Added features nearly always fit a little better, so they must halve the mistakes.
    """
    if best:
        rival, to_beat, share = best.settings, best.misclassified, _SHARE_OF_SMALLER_CHANGE
    else:
        rival, to_beat, share = frame.problem.settings, frame.misclassified, _SHARE_OF_RUN
    if suggestion.settings.lift != rival.lift and rival.lift == frame.problem.settings.lift:
        share = 0.5
    return suggestion.misclassified < to_beat and suggestion.misclassified <= share * to_beat
