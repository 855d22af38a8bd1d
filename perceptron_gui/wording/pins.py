"""Automatic names for runs that are shown together."""

from collections.abc import Sequence

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.settings.algorithms import algorithm_name, parts_of
from perceptron_gui.learning.settings.checks import idle
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import value_text

_MOST_DETAILS = 2  # a name must fit beside its curve
_SYMBOLS = {"rate": "η", "gamma": "γ", "coef0": "c"}


def run_name(problem: Problem, others: Sequence[Problem]) -> str:
    """The algorithm, and the settings that tell the run from the others.

    >>> from perceptron_gui.learning.data.dataset import Dataset
    >>> slow, usual = (Problem(Dataset(), Settings(rate=rate)) for rate in (0.1, None))
    >>> run_name(slow, [usual]), run_name(usual, [slow])
    ('Perceptron, η = 0.1', 'Perceptron, η = 1')
    """
    # What tells it from a run of the same algorithm matters most.
    alike_first = sorted(others, key=lambda other: _algorithm(other) != _algorithm(problem))
    names = dict.fromkeys(name for other in alike_first for name in _telling(problem, other))
    details = [_detail(problem, name) for name in names]
    if problem.warm_start and not all(other.warm_start for other in others):
        details.append("continued")
    return ", ".join([_algorithm(problem), *details[:_MOST_DETAILS]])


def pin_name(frame: Frame, others: Sequence[Problem]) -> str:
    """As `run_name`. A run that was pinned before its end says when."""
    name = run_name(frame.problem, others)
    return name if frame.stopped else f"{name}, after {counted(frame.updates, 'update')}"


def _algorithm(problem: Problem) -> str:
    return algorithm_name(problem.settings, len(problem.dataset.class_names))


def _telling(problem: Problem, other: Problem) -> list[str]:
    """The settings that differ. A default is named only as a number, beside the same algorithm."""
    settings, classes = problem.settings, len(problem.dataset.class_names)
    alike = _algorithm(problem) == _algorithm(other)
    parts = {part.setting for part in parts_of(settings, classes)}
    said = {name for name in parts if SPECS[name].choices or not alike}
    names = []
    for name in SPECS:
        value = _value(problem, name)
        if value == _value(other, name) or name in said | idle(settings, classes):
            continue
        is_chosen = getattr(settings, name) != getattr(Settings, name)
        if is_chosen or (alike and type(value) in (int, float)):
            names.append(name)
    return names


def _value(problem: Problem, name: str) -> object:
    return problem.rate if name == "rate" else getattr(problem.settings, name)


def _detail(problem: Problem, name: str) -> str:
    value, title = _value(problem, name), SPECS[name].title.lower()
    if name in _SYMBOLS:
        return f"{_SYMBOLS[name]} = {value_text(name, value)}"
    if value is True:
        return title
    if isinstance(value, tuple) and len(value) > 3:
        return f"typed {title}"
    text = value_text(name, value)
    return f"{title}: {text[0].lower()}{text[1:]}"
