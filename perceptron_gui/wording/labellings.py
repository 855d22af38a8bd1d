"""The count of separable labellings, in words."""

from perceptron_gui.learning.analysis.labellings import MOST_POINTS, Labellings
from perceptron_gui.learning.separability.proofs import boundary_name
from perceptron_gui.learning.training.problem import Problem


def headline(found: Labellings) -> str:
    return f"{found.count:,} of {len(found.labels):,}"


def count_words(found: Labellings) -> str:
    """Goes on from the headline."""
    problem, rows = found.problem, len(found.rows)
    noun = _point_noun(problem)
    points = f"this {noun}" if rows == 1 else f"these {rows} {noun}s"
    boundary = boundary_name(problem.width, problem.units.bias)
    lift = ", after the lift" if problem.settings.lift != "none" else ""
    words = f"labellings of {points} can be made by a {boundary}{lift}."
    if not found.count and not problem.units.bias:
        words += " A point at the origin always scores 0, so it is on neither side."
    if len(problem.input_names) > 3:
        words += " The pictures put the rows in a ring, clockwise."
    return words


def uncounted_words(problem: Problem) -> str:
    rows = len(problem.train)
    if not rows:
        return f"Place up to {MOST_POINTS} points, to see which labellings a line can make."
    return (
        f"Labellings are counted for up to {MOST_POINTS} {_point_noun(problem)}s, "
        f"and there are {rows:,}."
    )


def _point_noun(problem: Problem) -> str:
    return "point" if problem.test is None else "training point"
