"""Whether the points are separable, and what follows from that."""

from perceptron_gui.learning.analysis import Analysis
from perceptron_gui.learning.separability import Separable, explain
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.outcomes import moved_origin_note


def headline(analysis: Analysis) -> str:
    problem, verdict = analysis.problem, analysis.verdict
    where = " after the lift" * (problem.settings.lift != "none")
    where += " through the origin" * problem.settings.no_bias
    if not isinstance(verdict, Separable):
        return f"Not linearly separable{where}"
    if problem.train.labels.min() == problem.train.labels.max():
        return f"Only one class, so separable{where}"
    margin = f"{'' if verdict.widest else 'at least '}{rounded(verdict.margin)}"
    return f"Linearly separable{where}, margin {margin}"


def reason(analysis: Analysis) -> str:
    """Why no line can split the classes, or nothing if one can."""
    if isinstance(analysis.verdict, Separable):
        return ""
    problem = analysis.problem
    return explain(analysis.verdict, problem.train.labels, problem.width, problem.units.bias)


def outlook(analysis: Analysis) -> str:
    """What more epochs would do, where the verdict settles that."""
    settings = analysis.problem.settings
    if moved_origin_note(settings):
        return ""
    if analysis.separable:
        return "The points are separable, so it needs more epochs."
    if settings.no_bias and settings.tie == "positive":
        return ""  # it may yet converge, with points resting on the line
    return "The points are not separable, so it can never converge."
