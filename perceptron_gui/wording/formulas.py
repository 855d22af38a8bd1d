"""The learner's update in symbols, and what those stand for."""

from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import AS_B, Bias
from perceptron_gui.wording.equations import KERNEL_SUM
from perceptron_gui.wording.numbers import listed, unbroken

_RATES = {"constant": "η", "decay": "(η / epoch)", "random": "ηₑ"}
_KERNELS = {"linear": "u·v", "poly": "(γ·u·v + c)^d", "rbf": "exp(−γ‖u − v‖²)"}


def update_formula(problem: Problem, bias: Bias = AS_B) -> str:
    settings, rate = problem.settings, _RATES[problem.settings.schedule]
    if problem.multiclass == "argmax":
        up, down = (unbroken(f"w ← w {sign} {rate}·x") for sign in "+−")
        text = f"On a mistake: {up} for the point’s class, {down} for its highest rival"
        return f"{text}, and {bias.symbol} to match" if settings.moves_bias else text
    g = _step(problem)
    gain = f"{rate}·Σ {g}" if settings.batch != 1 else f"{rate}·{g}"
    steps = [f"w ← w + {gain}·x"]
    if problem.is_dual:
        steps = [f"αᵢ ← αᵢ + {rate if settings.update == 'label' else f'2·{rate}'}"]
    if settings.moves_bias:
        steps.append(f"{bias.symbol} ← {bias.symbol} {bias.operator} {gain}")
    if not problem.is_perceptron:
        steps.append(f"with g = {LEARNERS[settings.learner].step_formula}")
    return f"{_occasion(problem)}: {', '.join(map(unbroken, steps))}"


def update_symbols(problem: Problem, bias: Bias = AS_B) -> str:
    """What the letters of `update_formula` stand for."""
    settings, formula = problem.settings, update_formula(problem, bias)
    score = KERNEL_SUM if problem.is_dual else "w·x"
    if not settings.no_bias:
        score = bias.added_to([score])
    whose = "a class’s score for" if problem.line_count > 1 else "the score of"
    meanings = [f"z = {score} is {whose} a point x"]
    if problem.multiclass == "one-vs-rest":
        meanings.append("y is +1 for that class and −1 for the rest")
    elif problem.multiclass == "none":
        meanings.append("y its class (±1)")
    if "ŷ" in formula:
        meanings.append("ŷ the class that z predicts")
    if problem.is_perceptron and settings.margin:
        meanings.append("M the margin")
    if problem.is_dual:
        meanings.append(unbroken(f"K(u, v) = {_KERNELS[settings.kernel]}"))
    meanings.append("ηₑ this epoch’s rate" if settings.schedule == "random" else "η the rate")
    text = f"{listed(meanings)}."
    if problem.is_perceptron:
        return text
    return f"{text} The loss is {unbroken(LEARNERS[settings.learner].loss_formula)}."


def _step(problem: Problem) -> str:
    settings = problem.settings
    if not problem.is_perceptron:
        return "g"
    if settings.update == "label":
        return "y"
    return "2y" if settings.margin else "(y − ŷ)"  # inside the margin, ŷ may well be y


def _occasion(problem: Problem) -> str:
    settings = problem.settings
    if not problem.is_perceptron:
        return "At every point" if settings.batch == 1 else "Over each group"
    when = "y·z ≤ 0" if settings.tie == "mistake" else "ŷ ≠ y"
    if settings.margin:
        when = unbroken("y·z ≤ M")
    if settings.batch != 1:
        return f"Over a group’s points with {when}"
    if problem.line_count > 1:
        return f"For each class, if {when}"
    return f"If {when} at row i" if problem.is_dual else f"If {when}"
