"""The settings that don't combine, and those that others leave idle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS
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


def idle(settings: Settings, classes: int) -> set[str]:
    """The settings that have no effect beside those in use, whatever their value."""
    names = set()
    if settings.kernel != "poly":
        names |= {"coef0", "degree"}
    if settings.kernel not in ("poly", "rbf"):
        names.add("gamma")
    if settings.kernel == "rbf":
        names.add("arithmetic")
    if not LEARNERS[settings.learner].is_perceptron:
        names |= {"update", "margin", "arithmetic"}
    if settings.multiclass == "argmax" or (settings.multiclass == "none" and classes > 2):
        names.add("update")
    if settings.no_bias:
        names.add("fixed_bias")
    return names


def unused(settings: Settings, classes: int) -> set[str]:
    """The `idle` ones, which the form hides, and those that it shows but the run ignores."""
    names = idle(settings, classes)
    if settings.rule not in ("pocket", "lowest-error"):
        names.add("check_every")
    if settings.all_epochs:
        names.add("tolerate")
    if not (settings.draws_from_seed or settings.test_share):
        names.add("seed")
    return names


def check_clashes(settings: Settings, classes: int) -> None:
    for clash in ruled_out(settings, classes):
        if clash.holds(settings):
            cause, other = _named(settings, clash.cause), _named(settings, clash.setting)
            if clash.cause == "multiclass" and settings.multiclass == "none":
                cause = f"“multiclass”, which {classes} classes need,"
            raise InputError(f"The settings {cause} and {other} don't combine. Drop one of them.")


def without_clashes(settings: Settings, classes: int) -> Settings:
    """Each setting that is ruled out goes back to its default."""
    for clash in ruled_out(settings, classes):
        if clash.holds(settings):
            default = {clash.setting: getattr(Settings, clash.setting)}
            return without_clashes(replace(settings, **default), classes)
    return settings


def _named(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    return f"“{name}”" if isinstance(value, tuple | float) else f"“{name} {value}”"
