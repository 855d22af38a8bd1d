"""Chooses which steps of a run a web page holds. The command line uses it without Qt."""

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import STEP_UNITS, Run, StepUnit
from perceptron_gui.wording.settings import STEP_NAMES

MOST_STEPS = 1000  # of a lesson that has the page to itself
MOST_IN_A_COURSE = 100
MOST_IN_ANOTHER_UNIT = 60
_MOST_UPDATES_UNASKED = 200


def _is_longer(run: Run, unit: StepUnit, most: int, progress: Progress) -> bool:
    """Whether the run has over `most` steps. It trains no further than it must to know."""
    while not run.stopped and run.length(unit) <= most:
        run.advance(progress)
    return run.length(unit) > most


def refuse_a_long_run(run: Run, unit: StepUnit, progress: Progress) -> None:
    if _is_longer(run, unit, MOST_STEPS, progress):
        advice = "Lower the limit of epochs (--epochs)"
        if unit != "epoch":
            advice += ", step by epoch (--step-by epoch)"
        raise InputError(
            f"A web page holds up to {MOST_STEPS:,} steps, and this run has more "
            f"{STEP_NAMES[unit]}s. {advice}, or export a film."
        )


def unit_for_a_new_page(run: Run, usual: StepUnit, progress: Progress) -> StepUnit:
    """The step unit to use if the user chose none. Updates show arithmetic; epochs don't."""
    if usual == "epoch" and not _is_longer(run, "update", _MOST_UPDATES_UNASKED, progress):
        return "update"
    return usual


def units_on_offer(run: Run, chosen: StepUnit) -> list[StepUnit]:
    """The step units of a page: the chosen one, and others in which the run is short."""
    return [
        unit for unit in STEP_UNITS if unit == chosen or run.length(unit) <= MOST_IN_ANOTHER_UNIT
    ]


def counts_to_show(run: Run, unit: StepUnit, most: int) -> list[int]:
    """How many steps are done in each picture. Past `most`, the first ones are still all there."""
    length = run.length(unit)
    if length <= most:
        counts = list(range(length + 1))
    else:
        half = most // 2
        later = [half + (length - half) * step // half for step in range(half + 1)]
        counts = [*range(half), *later]
    if run.position_of(unit, length) < run.length("sample"):
        counts.append(length + 1)  # the visits after the last update, which end the run
    return counts
