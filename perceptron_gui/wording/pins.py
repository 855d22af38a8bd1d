"""Automatic names for runs that are shown together."""

from collections.abc import Sequence

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.settings.algorithms import HIDDEN_LAYER, Algorithm, parts_of
from perceptron_gui.learning.settings.checks import idle
from perceptron_gui.learning.settings.spec import Section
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
    others = [other for other in others if other is not problem]
    names = dict.fromkeys(name for other in others for name in _telling(problem, other))
    details = [_detail(problem, name) for name in names]
    if problem.warm_start and not all(other.warm_start for other in others):
        details.append("continued")
    return ", ".join([_short_algorithm(problem, others), *details[:_MOST_DETAILS]])


def pin_name(frame: Frame, others: Sequence[Problem]) -> str:
    """As `run_name`. A run that was pinned before its end says when."""
    name = run_name(frame.problem, others)
    return name if frame.stopped else f"{name}, after {counted(frame.updates, 'update')}"


def _parts(problem: Problem) -> list[Algorithm]:
    return parts_of(problem.settings, len(problem.dataset.class_names))


def _short_algorithm(problem: Problem, others: Sequence[Problem]) -> str:
    """Of a mixture, it leaves out what all the runs share. A network is named as that."""
    first, *rest = _parts(problem)
    networks = [other for other in others if other.settings.hidden]
    if problem.settings.hidden and all(_parts(other) == _parts(problem) for other in networks):
        return HIDDEN_LAYER.title
    own = [part for part in rest if any(part not in _parts(other) for other in others)]
    return ", ".join([first.title, *(part.in_mixture or part.title for part in own)])


def _telling(problem: Problem, other: Problem) -> list[str]:
    """The settings that differ. Beside another algorithm, only those of the data matter enough.

    A default is named only if it is a number, and beside the same algorithm.
    """
    settings, alike = problem.settings, _parts(problem) == _parts(other)
    without_effect = idle(settings, len(problem.dataset.class_names))
    if not all(
        each.settings.draws_from_seed or each.settings.test_share for each in (problem, other)
    ):
        without_effect.add("seed")
    names = []
    for name, spec in SPECS.items():
        value = _value(problem, name)
        if value == _value(other, name) or name in without_effect:
            continue
        is_chosen = getattr(settings, name) != getattr(Settings, name)
        is_number, is_of_data = type(value) in (int, float), spec.section is Section.DATA
        if (is_chosen or is_number) if alike else (is_chosen and is_of_data):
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
