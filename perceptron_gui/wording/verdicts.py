"""Whether the points are separable, and what follows from that."""

from perceptron_gui.learning.analysis import Analysis, moved_origin
from perceptron_gui.learning.many_class_analysis import AnyAnalysis
from perceptron_gui.learning.separability import Inseparable, Separable, explain
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.many_class_verdicts import many_class_headline
from perceptron_gui.wording.numbers import rounded


def headline(analysis: AnyAnalysis, before_margin: str = ", ") -> str:
    if not isinstance(analysis, Analysis):
        return many_class_headline(analysis)
    problem, verdict = analysis.problem, analysis.verdict
    where = ""
    if problem.settings.lift != "none":
        where += f" with {_added(problem)} added"
    if problem.settings.no_bias:
        where += f" through {_origin(problem)}"
    if isinstance(verdict, Inseparable):
        if verdict.touching:
            return f"Not clearly separable{where}: the classes touch, within the tolerance"
        return f"Not linearly separable{where}"
    if problem.units.bias and problem.train.labels.min() == problem.train.labels.max():
        return f"Only one class, so separable{where}"
    return f"Linearly separable{where}{before_margin}widest possible margin {_margin(verdict)}"


def reason(analysis: Analysis) -> str:
    """Why no line can split the classes, or nothing if one can."""
    problem, verdict = analysis.problem, analysis.verdict
    if isinstance(verdict, Separable):
        return ""
    width = problem.train_features.shape[1]
    sentence = explain(verdict, problem.train.labels, width, problem.units.bias, _origin(problem))
    if problem.settings.lift != "none":
        return f"With {_added(problem)} added, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def outlook(analysis: AnyAnalysis) -> str:
    """What more epochs would do, where the verdict settles that."""
    if not isinstance(analysis, Analysis):
        return ""
    settings, verdict = analysis.problem.settings, analysis.verdict
    if not analysis.problem.is_perceptron:
        return "This learner adjusts the line at every point, so it always runs to the limit."
    if not analysis.problem.has_weights:
        return ""  # the verdict is about lines, and a kernel's boundary can curve
    if isinstance(verdict, Separable):
        if verdict.long_line:
            return "The points are separable, but by a gap too thin for floating point."
        return "The points are separable, so it would converge in the end."
    if settings.no_bias and settings.tie == "positive":
        return ""  # it may yet converge, with points resting on the line
    if verdict.touching:
        return "The classes touch, so more epochs are unlikely to help."
    return "The points are not separable, so it can never converge."


def _added(problem: Problem) -> str:
    return ", ".join(problem.feature_names[len(problem.input_names) :])


def _origin(problem: Problem) -> str:
    return "the origin" if moved_origin(problem) is None else "the scaled origin"


def _margin(line: Separable) -> str:
    if line.margin == 0:
        return "too small to write"
    return rounded(line.margin) if line.widest else f"at least {rounded(line.margin)}"
