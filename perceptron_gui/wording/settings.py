"""Settings and their values, as the window names them."""

from collections.abc import Mapping

from perceptron_gui.learning.runs.run import StepUnit
from perceptron_gui.learning.settings import SPECS
from perceptron_gui.wording.numbers import typed_form

# Options and lesson files say "sample" for a step of one point.
STEP_NAMES: dict[StepUnit, str] = {"sample": "point", "update": "update", "epoch": "epoch"}


def value_text(name: str, value: object) -> str:
    """A choice's title, or what one would type."""
    if isinstance(value, str):
        return SPECS[name].choices.get(value, value)
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float):
        return typed_form([value])
    return typed_form(value) if isinstance(value, tuple) else ""


def settings_list(values: Mapping[str, object]) -> str:
    return "; ".join(f"{SPECS[name].title}: {value_text(name, values[name])}" for name in values)
