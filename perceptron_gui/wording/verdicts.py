"""Whether the points are separable, and what follows from that."""

from perceptron_gui.learning.analysis.verdict import (
    Analysis,
    AnyAnalysis,
    ArgmaxAnalysis,
    ManyClassAnalysis,
    OneVsRestAnalysis,
    moved_origin,
)
from perceptron_gui.learning.separability import (
    ArgmaxWitness,
    Inseparable,
    Separable,
    explain,
)
from perceptron_gui.learning.separability.proofs import boundary_name
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import class_title, label_title
from perceptron_gui.wording.numbers import rounded, shortened


def headline(analysis: AnyAnalysis, with_margin: bool = True) -> str:
    if not isinstance(analysis, Analysis):
        return many_class_headline(analysis)
    if analysis.problem.model.is_linear:
        return _line_headline(analysis, with_margin)
    return _headline_beside_a_curve(analysis)


def foretells_the_run(analysis: AnyAnalysis) -> bool:
    """Whether the verdict is good or bad news. It is neither where the boundary can curve."""
    return analysis.problem.model.is_linear


def _headline_beside_a_curve(analysis: Analysis) -> str:
    problem, verdict = analysis.problem, analysis.verdict
    shape = boundary_name(problem.feature_count, problem.numbers.bias, _origin(problem))
    if problem.feature_count == 2:
        shape = f"straight {shape}"
    points, name = "these points", problem.model.name
    if problem.settings.lift != "none":
        points += f" with {_added(problem)} added"
    if isinstance(verdict, Separable):
        return f"Even a {shape} can split {points}"
    if verdict.touching:
        return f"No {shape} clearly splits {points}, but the {name} may"
    if problem.numbers.bias and len(verdict.rows) == 2:
        return f"One point has both labels, so no {name} can split these points"
    return f"No {shape} can split {points}, but the {name} may"


def _line_headline(analysis: Analysis, with_margin: bool) -> str:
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
    if problem.numbers.bias and problem.train.labels.min() == problem.train.labels.max():
        return f"Only one class, so separable{where}"
    margin = f", widest possible margin {_margin(verdict)}" if with_margin else ""
    return f"Linearly separable{where}{margin}"


def reason(analysis: Analysis) -> str:
    """Why no line can split the classes, or nothing if one can."""
    problem, verdict = analysis.problem, analysis.verdict
    if isinstance(verdict, Separable):
        return ""
    width = problem.train_features.shape[1]
    sentence = explain(verdict, problem.train.labels, width, problem.numbers.bias, _origin(problem))
    if problem.settings.lift != "none":
        return f"With {_added(problem)} added, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def conflict(analysis: Analysis) -> str:
    """As `reason`, but it points at the witness on the plot, where that is a simple shape."""
    problem, verdict = analysis.problem, analysis.verdict
    plain = problem.feature_count == len(problem.input_names) == 2 and problem.numbers.bias
    if isinstance(verdict, Separable) or not plain or len(verdict.rows) < 3:
        return reason(analysis)
    labels = problem.train.labels[verdict.rows].tolist()
    few, many = (label_title(problem.dataset, label) for label in sorted((1, -1), key=labels.count))
    if labels.count(1) == labels.count(-1):
        return (
            f"The segment between two {few} points crosses the one between two {many} points.\n"
            "No line can split the pairs."
        )
    place = "between two" if len(labels) == 3 else "among three"
    return f"This {few} point lies {place} {many} points.\nNo line can cut it off from them."


def outlook(analysis: AnyAnalysis) -> str:
    """What more epochs would do, where the verdict settles that."""
    problem, settings = analysis.problem, analysis.problem.settings
    if not problem.model.is_linear:
        return ""  # the verdict is about lines, and this boundary can curve
    if not problem.is_perceptron:
        gap = "A line can split the points, but a low loss need not mean no mistakes."
        return gap if analysis.separable else ""
    what = "points" if not problem.is_multiclass else "classes"
    if analysis.separable:
        if analysis.too_thin:
            return f"The {what} are separable, but by a gap too thin for floating point."
        if settings.holds_bias:
            return f"The {what} are separable, but perhaps not with the bias fixed as it is."
        if not problem.has_mistake_bound:
            return f"The {what} are separable, but no theorem says that this rule converges."
        return f"The {what} are separable, so it would converge in the end."
    if settings.no_bias and settings.tie != "mistake" and not settings.margin:
        return ""  # it may yet converge, with points resting on the line
    if analysis.only_touches:
        return "The classes touch, so more epochs are unlikely to help."
    if isinstance(analysis, OneVsRestAnalysis):
        return "A class that no line splits from the rest keeps updating, so it can never converge."
    return f"The {what} are not separable, so it can never converge."


def _added(problem: Problem) -> str:
    return ", ".join(problem.feature_names[len(problem.input_names) :])


def _origin(problem: Problem) -> str:
    return "the origin" if moved_origin(problem) is None else "the scaled origin"


def _margin(line: Separable) -> str:
    if line.margin == 0:
        return "too small to write"
    return rounded(line.margin) if line.widest else f"at least {rounded(line.margin)}"


def many_class_headline(analysis: ManyClassAnalysis) -> str:
    if not isinstance(analysis, ArgmaxAnalysis):
        if analysis.separable:
            return "Each class is linearly separable from the rest"
        names = ", ".join(map(class_title, analysis.inseparable))
        return f"Not linearly separable from the rest: {names}"
    if analysis.separable:
        return "Linearly separable: some weights get every point right"
    if analysis.only_touches:
        return "Not clearly separable: the classes touch, within the tolerance"
    return "Not linearly separable: no weights get every point right"


def many_class_reason(analysis: ManyClassAnalysis) -> str:
    """Why the classes can't be split, or nothing if they can."""
    if analysis.separable:
        return ""
    if not isinstance(analysis, ArgmaxAnalysis):
        return "A class that no line splits from the rest keeps its own perceptron updating."
    assert isinstance(analysis.verdict, ArgmaxWitness)
    rows = sorted(set(analysis.problem.dataset_rows(analysis.verdict.rows).tolist()))
    listed = ", ".join(shortened([f"{row + 1}" for row in rows], 12))
    return f"No weights get all of these points right: {listed}."
