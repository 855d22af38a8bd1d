"""The count of separable labellings, in words."""

from perceptron_gui.learning.analysis.labellings import MOST_POINTS, Labellings, why_uncounted
from perceptron_gui.learning.separability.proofs import boundary_name
from perceptron_gui.learning.training.problem import Problem


def headline(found: Labellings) -> str:
    return f"{found.count:,} of {len(found.labels):,}"


def short_count(found: Labellings) -> str:
    """For a slide."""
    return f"{headline(found)} labellings can be made by a {_boundary(found.problem)}."


def _boundary(problem: Problem) -> str:
    lift = ", with the added features" if problem.settings.lift != "none" else ""
    return boundary_name(problem.feature_count, problem.numbers.bias) + lift


def count_words(found: Labellings) -> str:
    """Goes on from the headline."""
    problem, rows = found.problem, len(found.rows)
    noun = "point" if problem.test is None else "training point"
    points = f"this {noun}" if rows == 1 else f"these {rows} {noun}s"
    words = f"labellings of {points} can be made by a {_boundary(problem)}."
    if not found.count and not problem.numbers.bias:
        words += " A point at the origin always scores 0, so it is on neither side."
    if len(problem.input_names) > 3:
        words += " The pictures put the points in a ring, clockwise."
    return words


def uncounted_words(problem: Problem) -> str:
    if not len(problem.train):
        return f"Place up to {MOST_POINTS} points, to see which labellings a line can make."
    return why_uncounted(problem)
