"""Chooses which steps of a run a web page holds. The command line uses it without Qt."""

from bisect import bisect_right
from typing import NamedTuple

from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.wording.settings import STEP_NAMES

_MOST_UPDATES_UNASKED = 200


class Allowance(NamedTuple):
    """A run of up to `whole` steps is all there. A longer one keeps its `first`, and so many
    `later` ones, evenly spread."""

    whole: int
    first: int
    later: int


def allowance_for(is_own_unit: bool, in_course: bool) -> Allowance:
    """A lesson has most steps in the unit that it opens with, and more with a page to itself."""
    if in_course:
        return Allowance(100, 30, 20) if is_own_unit else Allowance(30, 12, 4)
    return Allowance(300, 50, 50) if is_own_unit else Allowance(60, 30, 10)


def unit_for_a_new_page(run: Run, usual: StepUnit, progress: Progress) -> StepUnit:
    """The step unit to use if the user chose none. Updates show arithmetic; epochs don't."""
    if usual != "epoch":
        return usual
    while not run.stopped and run.updates <= _MOST_UPDATES_UNASKED:
        run.advance(progress)
    return "update" if run.updates <= _MOST_UPDATES_UNASKED else usual


def counts_to_show(run: Run, unit: StepUnit, allowance: Allowance, position: int) -> list[int]:
    """How many steps are done in each picture. One of them is at the lesson's `position`."""
    length, (whole, first, later) = run.length(unit), allowance
    counts = list(range(length + 1 if length <= whole else first + 1))
    if length > whole:
        spread = {first + (length - first) * step // later for step in range(1, later + 1)}
        own = bisect_right(range(1, length + 1), position, key=lambda n: run.position_of(unit, n))
        counts = sorted({*counts, *spread, own})
    if run.position_of(unit, length) < run.length("sample"):
        counts.append(length + 1)  # the visits after the last update, which end the run
    return counts


def place_in(run: Run, unit: StepUnit, count: int) -> str:
    """Such as "Update 3 of 7"."""
    if count > run.length(unit):
        return "End"
    return f"{STEP_NAMES[unit].capitalize()} {count:,} of {run.length(unit):,}"


def thinning(run: Run, unit: StepUnit, counts: list[int]) -> str:
    """A sentence that says where steps are left out, or "" if none is."""
    length, name = run.length(unit), STEP_NAMES[unit]
    first = sum(count == index for index, count in enumerate(counts)) - 1
    if first >= length:
        return ""
    later = sum(first < count <= length for count in counts)
    return (
        f"This page has {name}s 1 to {first:,}, and then only {later:,} "
        f"of the other {length - first:,}."
    )
