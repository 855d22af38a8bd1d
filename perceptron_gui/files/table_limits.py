"""How long a table of updates or visits may be, and the refusal of a longer one."""

from typing import Literal, NamedTuple

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run


class Limit(NamedTuple):
    format: str
    rows: int
    numbers: int  # in the rows' points and weights, so that a wide table has fewer rows


CSV = Limit("CSV", rows=200_000, numbers=5_000_000)
LATEX = Limit("LaTeX", rows=2_000, numbers=200_000)


def finish_within(
    run: Run, unit: Literal["update", "sample"], limit: Limit, progress: Progress
) -> int:
    """The updates or visits of the whole run. One that is too long is refused at the limit."""
    most = min(limit.rows, limit.numbers // _numbers_in_a_row(run, unit, limit))
    while not run.stopped and run.length(unit) <= most:
        run.advance(progress)
    if run.length(unit) <= most:
        return run.length(unit)
    what = "updates" if unit == "update" else "visits"
    table = f"a {limit.format} table" + (" with rows this wide" if most < limit.rows else "")
    advice = "Lower the epoch limit, or use fewer points"
    if limit is LATEX:
        advice = "Lower the epoch limit, or export the table as CSV"
    elif unit == "sample":
        advice = "Lower the epoch limit, or export the table of updates"
    raise InputError(
        f"The run has more than {most:,} {what}, which is the most that {table} takes. {advice}."
    )


def _numbers_in_a_row(run: Run, unit: str, limit: Limit) -> int:
    problem = run.problem
    parameters = problem.classifier(problem.start).parameters
    weights = sum(1 if each.role == "per point" else len(each.values) for each in parameters)
    if unit == "sample" and problem.settings.rule != "classic":  # the reported weights too
        weights += sum(len(each.values) for each in parameters) if limit is LATEX else weights
    return problem.feature_count + weights
