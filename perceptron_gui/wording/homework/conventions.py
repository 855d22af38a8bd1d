"""A two-class perceptron's conventions in words: all that one needs to do the run by hand."""

from perceptron_gui.learning.fixed_point import divided
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import rates_of, shuffles_of
from perceptron_gui.wording.formulas import update_formula
from perceptron_gui.wording.notation import Bias
from perceptron_gui.wording.numbers import counted, signed, typed_form, unbroken

_ORDERS = {
    "given": "Each epoch visits the points in order.",
    "shuffled": "Each epoch visits the points in a new order.",
    "first-mistake": "Each epoch starts at point 1, and ends at its first update.",
    "random-mistake": "Each epoch visits the points in a new order, and ends at its first update.",
}
_PREDICTIONS = {
    "positive": "It predicts ŷ = +1 if z ≥ 0, and otherwise −1.",
    "negative": "It predicts ŷ = +1 if z > 0, and otherwise −1.",
}
_ANSWERS = {
    "classic": "The answer is the last {weights}.",
    "averaged": "The answer is the mean of the weights after each {step}, updated or not.",
    "pocket": (
        "The answer is the first weights with the fewest mistakes, at the start or after {updates}."
    ),
    "lowest-error": "The answer is the first weights with the least Σ (z − y)², after {updates}.",
}


def conventions(problem: Problem, bias: Bias) -> list[str]:
    settings = problem.settings
    return [
        _start(problem, bias),
        _score(settings, bias),
        f"{update_formula(problem, bias)}. {_constants(problem)}",
        f"{_ORDERS[settings.order]} {_groups(problem)}".strip(),
        f"{_stop(settings)} {_answer(settings, bias)}",
    ]


def task(problem: Problem) -> str:
    """What a sheet asks. Only an exact run can be followed on paper."""
    if problem.numbers.exact:
        return "Train a perceptron on these points by hand."
    return (
        "This exercise is for a program: train a perceptron on these points in floating point, "
        "and sum each score from left to right, with the bias last."
    )


def random_draws(problem: Problem, epochs: int) -> list[str]:
    """The orders and rates of the first epochs, where the seed chooses them."""
    first, draws = range(1, epochs + 1), []
    if problem.settings.shuffles:
        orders = (" ".join(map(str, order + 1)) for order in shuffles_of(problem, first))
        listed = (unbroken(f"epoch {e}: {order}") for e, order in zip(first, orders, strict=True))
        draws.append(f"The points’ order in {'; '.join(listed)}.")
    if problem.settings.schedule == "random":
        rates = divided(rates_of(problem, first), problem.numbers.rate_scale)
        draws.append(f"From epoch 1 on, ηₑ is {typed_form(rates)}.")
    return draws


def _start(problem: Problem, bias: Bias) -> str:
    *w, b = problem.classifier(problem.start).trained
    start = signed(f"Start from w = ({typed_form(w)})")
    if problem.settings.no_bias:
        return f"{start}. There is no bias."
    fixed = ", which never changes" if problem.settings.fixed_bias else ""
    return f"{start} and {bias.symbol} = {signed(typed_form([bias.sign * b]))}{fixed}."


def _score(settings: Settings, bias: Bias) -> str:
    formula = "w·x" if settings.no_bias else bias.added_to("w·x")
    score = f"A point x of class y has the score z = {formula}."
    if settings.margin:
        return score
    return f"{score} {_PREDICTIONS.get(settings.tie, 'A score of 0 counts as a mistake.')}"


def _constants(problem: Problem) -> str:
    settings = problem.settings
    values = [f"the learning rate η is {typed_form([problem.rate])}"]
    if settings.schedule == "random":
        values = ["ηₑ is the epoch’s learning rate"]
    if settings.margin:
        values.append(f"the margin M is {typed_form([settings.margin])}")
    if settings.update == "error" and settings.tie == "mistake" and not settings.margin:
        values.append("y − ŷ is 2y at every mistake")
    return f"Here {' and '.join(values)}."


def _groups(problem: Problem) -> str:
    if problem.batch_size == 1:
        return ""
    return f"The points go in batches of {problem.batch_size}. Each batch makes one update at most."


def _stop(settings: Settings) -> str:
    epochs = counted(settings.epochs, "epoch")
    if settings.all_epochs:
        return f"Stop after {epochs}."
    updates = (
        f"at most {counted(settings.tolerate, 'update')}" if settings.tolerate else "no update"
    )
    limit = f", or after {epochs}" if settings.epochs != Settings.epochs else ""
    return f"Stop after the first epoch with {updates}{limit}."


def _answer(settings: Settings, bias: Bias) -> str:
    updates = "any update"
    if settings.check_every > 1:
        updates = f"an update whose number {settings.check_every} divides, or on converging"
    step = "visit" if settings.batch == 1 else "batch"
    weights = "w" if settings.no_bias else f"w and {bias.symbol}"
    return _ANSWERS[settings.rule].format(step=step, updates=updates, weights=weights)
