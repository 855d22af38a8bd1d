"""The settings that don't combine."""

from collections.abc import Iterator
from typing import NamedTuple

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings


class Clash(NamedTuple):
    """While `cause` is in use, `setting` must keep its default, or not be the `refused` value."""

    cause: str
    setting: str
    refused: str | None = None

    def holds(self, settings: Settings) -> bool:
        value = getattr(settings, self.setting)
        return value == self.refused if self.refused else value != getattr(Settings, self.setting)


def ruled_out(settings: Settings, classes: int) -> Iterator[Clash]:
    """What the settings in use leave no room for, on data with so many classes."""
    if settings.multiclass != "none" or classes > 2:
        for name in ("learner", "kernel", "margin", "batch"):
            yield Clash("multiclass", name)
        yield Clash("multiclass", "rule", "lowest-error")
    if settings.kernel != "none":
        for name in ("learner", "lift", "batch", "init"):
            yield Clash("kernel", name)
        yield Clash("kernel", "rule", "lowest-error")
    if settings.searches:
        for name in ("batch", "learner"):
            yield Clash("order", name)


def check_clashes(settings: Settings, classes: int) -> None:
    for clash in ruled_out(settings, classes):
        if clash.holds(settings):
            cause, other = _named(settings, clash.cause), _named(settings, clash.setting)
            if clash.cause == "multiclass" and settings.multiclass == "none":
                cause = f"“multiclass”, which {classes} classes need,"
            raise InputError(f"The settings {cause} and {other} don't combine. Drop one of them.")


def _named(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    return f"“{name}”" if isinstance(value, tuple | float) else f"“{name} {value}”"
