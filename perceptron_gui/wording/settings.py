"""Settings and their values, as the window names them."""

from collections.abc import Mapping

from perceptron_gui.learning.settings import SPECS
from perceptron_gui.wording.numbers import typed_form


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
