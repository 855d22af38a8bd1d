"""Why a run stops: the mistake bound, in words that fit the settings."""

import math

from perceptron_gui.learning.analysis.convergence import ConvergenceProof, proof_applies
from perceptron_gui.learning.analysis.verdict import Analysis
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, number, rounded, unbroken, whole
from perceptron_gui.wording.verdicts import reason


def why_it_stops(problem: Problem) -> str:
    """What is known to hold for this learner and these settings."""
    settings = problem.settings
    if not problem.is_perceptron:
        return _about_descent(problem)
    if not (problem.model.is_linear or problem.model.is_dual):
        return f"No theorem says that the updates of a {problem.model.name} end."
    if problem.is_one_vs_rest:
        condition = "a line separates each class from all the rest"
    elif problem.is_multiclass:
        condition = "some weights give every point’s own class the highest score"
    elif not problem.model.is_linear:
        condition = "the kernel’s curves can separate the points, whether or not a line can"
    elif not proof_applies(problem):
        condition = "a line separates the points"
    else:
        return bound_theorem(settings)
    if settings.holds_bias:
        return "With the bias fixed it may never stop, even on points that are separable."
    if settings.kernel == "poly" and settings.coef0 < 0:
        return (
            "With a negative c the kernel need not be a dot product, so no theorem says it stops."
        )
    text = f"At a constant learning rate, and given enough epochs, the updates end if {condition}."
    if settings.margin:
        text += " With a margin it also updates on right points that are too close."
    if problem.batch_size > 1:
        text += " In batches, the steps of a whole batch count as one update."
    return text


def _about_descent(problem: Problem) -> str:
    learner = LEARNERS[problem.settings.learner]
    formula = unbroken(learner.loss_formula)
    text = (
        f"{learner.title} steps down the loss {formula}, for labels y and scores z. "
        "It steps on right points too, so it usually runs to the epoch limit. "
    )
    if problem.settings.learner == "adaline":
        return text + "The line of least loss can misclassify points that are separable."
    return text + "On separable points the loss can always fall further, so the weights grow on."


def bound_theorem(settings: Settings) -> str:
    """The theorem, and what R and γ are measured on."""
    return (
        "From a zero start at a constant learning rate, separable points take at most (R/γ)² "
        "updates (Block, Novikoff). R is the greatest length ‖x‖, and γ the best margin "
        "through the origin. "
        f"{_measured_on(settings) or 'With no bias, γ is the widest margin on the plot.'}"
    )


def _measured_on(settings: Settings) -> str:
    """How the vectors that are trained on differ from the rows, if they do."""
    changes = []
    if settings.lift != "none":
        changes.append("lifted")
    if settings.scale != "none":
        changes.append("scaled")
    if not settings.no_bias:
        changes.append("given a constant 1 for the bias")
    if not changes:
        return ""
    text = f"Points are {' and '.join(changes)}"
    if settings.no_bias and settings.scale == "none":
        return f"{text}, and γ is the widest margin on the plot."
    return f"{text}, so γ is not the margin on the plot."


def is_on_the_plot(problem: Problem) -> bool:
    """Whether the vectors of the proof are the very points of the plot.

    One feature and a bias make a plane too, but the plot shows those points on a line through the
    origin, and not at the height of their constant 1.
    """
    settings = problem.settings
    as_plotted = settings.no_bias and settings.scale == "none" and settings.lift == "none"
    return as_plotted and problem.feature_count == 2 and proof_applies(problem)


def proof_status(frame: Frame, proof: ConvergenceProof) -> str:
    so_far = f"{counted(frame.updates, 'update')} so far"
    if not math.isfinite(proof.crossing):
        return f"{so_far}. The bound is too large to write."
    return f"{so_far}, of at most {whole(proof.crossing)}."


def limit_names(proof: ConvergenceProof) -> tuple[str, str]:
    """Of the floor and of the ceiling."""
    if not proof.from_zero:
        return "floor", "ceiling"
    return ("floor kγ", "ceiling R√k") if proof.step == 1 else ("floor skγ", "ceiling sR√k")


def argument(problem: Problem, proof: ConvergenceProof, brief: bool = False) -> list[str]:
    """Why there is a floor, why a ceiling, why that ends the run, and any small print."""
    bound = proof.bound
    gamma, radius = _equals("γ", rounded(bound.gamma)), _equals("R", rounded(bound.radius))
    rise, growth = ("γ", "R²") if proof.step == 1 else ("sγ", "s²R²")
    limit, credit = _equals("k", "(R/γ)²"), " (Block, Novikoff)"
    notes = []
    if proof.step != 1:
        source = (
            "twice the learning rate" if problem.settings.update == "error" else "the learning rate"
        )
        notes.append(f"The step’s size is {_equals('s', number(proof.step))}, {source}.")
    if not proof.from_zero:
        limit, credit = _equals("k", whole(proof.crossing)), ""
        notes.append(
            "Floor and ceiling begin at this run’s first weights. "
            f"From zero, (R/γ)² would allow {whole(bound.updates)} updates."
        )
    if problem.settings.rule != "classic":
        notes.append("w is the working weights.")
    notes.append(_measured_on(problem.settings))
    if brief:
        return [
            f"1. Each update adds ≥ {rise} to w·w*.",
            f"2. Each adds ≤ {growth} to ‖w‖².",
            f"3. w·w* ≤ ‖w‖, so they end by {limit}.",
            " ".join(
                [
                    f"The unit vector w* has the widest margin, {gamma}. "
                    f"The longest x has length {radius}.",
                    *notes,
                ]
            ).strip(),
        ]
    steps = [
        f"1. w* is the unit vector that gets every point right by the widest margin, {gamma}. "
        f"Each update adds at least {rise} to w·w*, the part of w along w*.",
        f"2. The longest x has length {radius}. "
        f"A mistake’s step is at 90° or more to w, so it adds at most {growth} to ‖w‖², "
        "the squared length of w.",
        "3. w·w* can’t exceed ‖w‖, so the updates end before floor passes ceiling: "
        f"by {limit}{credit}.",
        " ".join(notes).strip(),
    ]
    return [step for step in steps if step]


def _equals(symbol: str, value: str) -> str:
    """It stays on one line."""
    return unbroken(f"{symbol} = {value}").replace("/", "/\u2060")


def angle_status(angle: float | None, widest: float) -> str:
    """The limit is rounded up, so that it stays true."""
    if angle is None:
        return "w is 0, so it\nhas no angle"
    return f"angle {math.degrees(angle):.0f}°,\nat most {math.ceil(math.degrees(widest) - 1e-9)}°"


def bound_status(frame: Frame, analysis: Analysis | None, *, searching: bool) -> str:
    """The updates so far, and why no proof is drawn."""
    so_far = f"{counted(frame.updates, 'update')} so far"
    if not len(frame.problem.train.labels):
        return "Place some points first."
    if not frame.problem.is_one_line_perceptron:
        return f"{so_far}."
    if analysis and not analysis.separable:
        return (
            f"{so_far}, and no bound: the proof needs weights that get every point right. "
            f"{reason(analysis)}"
        )
    if not proof_applies(frame.problem):
        return f"{so_far}. The mistake bound doesn’t apply {_why_no_bound(frame.problem)}."
    if searching:
        return f"{so_far}."
    return f"{so_far}. No bound can be found reliably."


def _why_no_bound(problem: Problem) -> str:
    if problem.settings.margin:
        return "with a margin"
    if problem.batch_size > 1:
        return "to batches"
    if problem.settings.holds_bias:
        return "with a fixed bias"
    return "while the learning rate changes"
