"""Why a run stops: the mistake bound, in words that fit the settings."""

from perceptron_gui.learning.analysis import Analysis, bound_applies
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, rounded, whole
from perceptron_gui.wording.verdicts import reason


def why_it_stops(problem: Problem) -> str:
    """What is known to hold for this learner and these settings."""
    settings = problem.settings
    if not problem.is_perceptron:
        return _about_descent(problem)
    if problem.multiclass == "argmax":
        condition = "some weights give every row’s own class the highest score"
    elif problem.multiclass == "one-vs-rest":
        condition = "a line separates each class from all the rest"
    elif not problem.has_weights:
        condition = "the kernel’s curves can separate the points, whether or not a line can"
    elif settings.margin or problem.group_size > 1 or _holds_bias(settings):
        condition = "a line separates the points"
    else:
        return bound_theorem(settings)
    if _holds_bias(settings):
        return "With the bias fixed it may never stop, even on points that are separable."
    if settings.kernel == "poly" and settings.coef0 < 0:
        return (
            "With a negative c the kernel need not be a dot product, so no theorem says it stops."
        )
    text = f"At a constant rate, and given enough epochs, the updates end if {condition}."
    if settings.margin:
        text += " With a margin it also updates on right points that are too close."
    if problem.group_size > 1:
        text += " In batches, the steps of a whole group count as one update."
    return text


def _holds_bias(settings: Settings) -> bool:
    return settings.fixed_bias and not settings.no_bias


def _about_descent(problem: Problem) -> str:
    learner = LEARNERS[problem.settings.learner]
    formula = learner.loss_formula.replace(" ", "\u00a0")
    text = (
        f"{learner.title} steps down the loss {formula}, for labels y and scores z. "
        "It steps on right points too, so it usually runs to the epoch limit. "
    )
    if problem.settings.learner == "adaline":
        return text + "The line of least loss can misclassify points that are separable."
    return text + "On separable points the loss can always fall further, so the weights grow on."


def bound_theorem(settings: Settings) -> str:
    """The theorem, and what R and γ are measured on."""
    changes = []
    if settings.lift != "none":
        changes.append("with the added features")
    if settings.scale != "none":
        changes.append("in the scaled units")
    if not settings.no_bias:
        changes.append("with the constant 1 appended")

    meaning = "R is the length of the longest row and γ the best margin through the origin"
    if changes:
        meaning += ", both " + ", ".join(changes)
    if settings.no_bias and settings.scale == "none":
        meaning += ". With no bias, γ is the widest margin on the plot."
    else:
        meaning += ", so γ is not the margin on the plot."
    return (
        "From a zero start at a constant rate, separable points take at most (R/γ)² updates "
        f"(Block, Novikoff). {meaning}"
    )


def bound_status(
    frame: Frame, analysis: Analysis | None, bound: Bound | None, *, searching: bool
) -> str:
    """The updates so far against the bound, or why there is none."""
    so_far = f"{counted(frame.updates, 'update')} so far"
    if bound:
        sizes = f"R = {rounded(bound.radius)}, γ = {rounded(bound.gamma)}"
        return f"{so_far}, of at most {whole(bound.updates)}.\n{sizes}"
    if not len(frame.problem.train.labels):
        return "Place some points first."
    if not judged_by_a_line(frame.problem):
        return f"{so_far}."
    if analysis and not analysis.separable:
        return f"{so_far}, and no bound. {reason(analysis)}"
    if not bound_applies(frame.problem):
        return f"{so_far}. The mistake bound doesn’t apply {_why_no_bound(frame.problem)}."
    if searching:
        return f"{so_far}."
    return f"{so_far}. No bound can be found reliably."


def judged_by_a_line(problem: Problem) -> bool:
    """Whether the verdict on straight lines has a say in the run's stopping."""
    return problem.is_perceptron and problem.has_one_line


def _why_no_bound(problem: Problem) -> str:
    if problem.settings.margin:
        return "with a margin"
    if problem.group_size > 1:
        return "to batches"
    if _holds_bias(problem.settings):
        return "with a fixed bias"
    return "to this start or rate schedule"
