"""Why a run stops: the mistake bound, in words that fit the settings."""

import math

from perceptron_gui.learning.analysis.convergence import ConvergenceProof, proof_applies
from perceptron_gui.learning.analysis.verdict import Analysis
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, listed, number, rounded, unbroken, whole


def why_it_stops(problem: Problem) -> str:
    """What is known to hold for this learner and these settings."""
    settings = problem.settings
    if not problem.is_perceptron:
        return _about_descent(problem)
    if not problem.has_mistake_bound:
        return "No theorem says that the updates of this rule end."
    if settings.hidden and not settings.backpropagates:
        condition = "the hidden units’ outputs h are linearly separable"
    elif not (problem.model.is_linear or problem.model.is_dual):
        return f"No theorem says that the updates of a {problem.model.name} end."
    elif problem.is_one_vs_rest:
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
    symbols = "for labels y and scores z"
    if learner.definitions:
        symbols = f"where {listed(learner.definitions)}"
    text = (
        f"{learner.title} steps down the loss {formula}, {symbols}. "
        "It steps on right points too, so it usually runs to the epoch limit. "
    )
    if problem.settings.hidden:
        return text + "With a hidden layer, where it ends depends on the start weights."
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


def proof_status(updates: int, proof: ConvergenceProof) -> str:
    so_far = f"{counted(updates, 'update')} so far"
    if not math.isfinite(proof.crossing):
        return f"{so_far}. The bound is too large to write."
    return f"{so_far}, of at most {whole(proof.crossing)}."


def limit_names(proof: ConvergenceProof) -> tuple[str, str]:
    """Of the floor and of the ceiling."""
    if not proof.from_zero:
        return "floor", "ceiling"
    return ("floor kγ", "ceiling R√k") if proof.step == 1 else ("floor skγ", "ceiling sR√k")


def crossing_name(proof: ConvergenceProof) -> str:
    return unbroken(f"k {'= (R/γ)² ' if proof.from_zero else ''}≈ {whole(proof.crossing)}")


def proof_numbers(proof: ConvergenceProof) -> str:
    """The values of the letters in the names of the floor and the ceiling."""
    values = [_equals("R", rounded(proof.bound.radius)), _equals("γ", rounded(proof.bound.gamma))]
    if proof.step != 1:
        values.append(_equals("step s", number(proof.step)))
    return unbroken(f"{', '.join(values)}.")


def argument(problem: Problem, proof: ConvergenceProof) -> str:
    """Why there is a floor, why a ceiling, and why that ends the run."""
    rise, growth = ("γ", "R²") if proof.step == 1 else ("sγ", "s²R²")
    sentences = [
        "w* is the unit vector that gets every point right by the widest margin, γ.",
        f"Each update adds at least {rise} to w·w*, which can’t exceed ‖w‖: that is the floor.",
        f"The longest x has length R, so each adds at most {growth} to ‖w‖²: that is the ceiling.",
        f"The updates end before the two cross, at {crossing_name(proof)} (Block, Novikoff).",
        proof_numbers(proof),
    ]
    if proof.step != 1:
        twice = "twice " if problem.settings.update == "error" else ""
        sentences.append(f"The step is {twice}the learning rate.")
    if not proof.from_zero:
        sentences.append(
            "The floor and the ceiling begin at this run’s first weights. "
            f"From zero, (R/γ)² would allow {whole(proof.bound.updates)} updates."
        )
    if problem.settings.rule != "classic":
        sentences.append("w is the working weights.")
    return " ".join([*sentences, _measured_on(problem.settings)]).strip()


def _equals(symbol: str, value: str) -> str:
    """It stays on one line."""
    return unbroken(f"{symbol} = {value}").replace("/", "/\u2060")


def bound_status(frame: Frame, analysis: Analysis | None, *, searching: bool) -> str:
    """Why no proof is drawn, in one sentence."""
    if not len(frame.problem.train.labels):
        return "Place some points first."
    if not proof_applies(frame.problem):
        return f"The convergence proof doesn’t apply {_why_no_bound(frame.problem)}."
    if analysis and not analysis.separable:
        return "The convergence proof doesn’t apply, since no weights get every point right."
    return "Finding the bound…" if searching else "No bound can be found reliably."


def _why_no_bound(problem: Problem) -> str:
    if not problem.is_perceptron:
        return "to this algorithm, which steps down a loss"
    if not problem.is_one_line_perceptron:
        return "here, since it is about one straight line between two classes"
    if problem.settings.margin:
        return "with a margin"
    if problem.batch_size > 1:
        return "to batches"
    if problem.settings.holds_bias:
        return "with a fixed bias"
    return "while the learning rate changes"
