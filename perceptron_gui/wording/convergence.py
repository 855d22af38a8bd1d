"""Why a run stops: the mistake bound, in words that fit the settings."""

from perceptron_gui.learning.analysis import Analysis, bound_applies
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.wording.numbers import counted, rounded, whole
from perceptron_gui.wording.verdicts import reason


def bound_theorem(settings: Settings) -> str:
    """The theorem, and what R and γ are measured on."""
    changes = []
    if settings.lift != "none":
        changes.append("after the lift")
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
    if analysis and not analysis.separable:
        return f"{so_far}, and no bound. {reason(analysis)}"
    if not bound_applies(frame.problem):
        return f"{so_far}. The bound doesn’t apply to this start or rate schedule."
    if searching:
        return f"{so_far}."
    return f"{so_far}. No bound can be found reliably."
