"""Which settings combine with each other, which have no effect, and which suit a dataset."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.edits import empty_classes
from perceptron_gui.learning.data.limits import MAX_KERNEL_ROWS
from perceptron_gui.learning.data.preprocessing import held_out_counts, lifted_names
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.spec import as_typed

OWN_TEST_POINTS = "The data has test points of its own, so it takes no test share."
# The two halves of a clash's reason: its cause, and what that asks of the other setting.
_CAUSES = {
    "multiclass": "Many classes",
    "kernel": "Kernels",
    "hidden": "Hidden units",
    "order": "Searches for a mistake",
}
_DEMANDS = {
    "learner": "need the perceptron",
    "kernel": "can’t be trained with a kernel",
    "margin": "can’t be trained with a margin",
    "batch": "need one point at a time, not a batch",
    "lift": "take no added features",
    "init": "need start weights of zero",
    "hidden": "can’t have a hidden layer",
    "fixed_bias": "can’t have a fixed bias",
    "lowest-error": "can’t report the weights of least squared error",
    "averaged": "can’t report averaged weights",
}


class Clash(NamedTuple):
    """While `cause` is in use, `setting` must keep its default, or not be the `refused` value."""

    cause: str
    setting: str
    refused: str | None = None

    @property
    def reason(self) -> str:
        """A sentence for users, such as that kernels need the perceptron."""
        return f"{_CAUSES[self.cause]} {_DEMANDS[self.refused or self.setting]}."

    def holds(self, settings: Settings) -> bool:
        value = getattr(settings, self.setting)
        return value == self.refused if self.refused else value != getattr(Settings, self.setting)


def ruled_out(settings: Settings, classes: int) -> Iterator[Clash]:
    """What the settings in use leave no room for, on data with so many classes."""
    if settings.multiclass != "none" or classes > 2:
        for name in ("learner", "kernel", "margin", "batch", "hidden"):
            yield Clash("multiclass", name)
        yield Clash("multiclass", "rule", "lowest-error")
    if settings.kernel != "none":
        for name in ("hidden", "learner", "lift", "batch", "init"):
            yield Clash("kernel", name)
        yield Clash("kernel", "rule", "lowest-error")
    if settings.hidden:
        yield Clash("hidden", "fixed_bias")
        yield from (Clash("hidden", "rule", rule) for rule in ("averaged", "lowest-error"))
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
    if not settings.hidden:
        names.add("activation")
    elif settings.activation != "step":
        names.add("arithmetic")
    if settings.multiclass != "one-vs-rest" and (settings.multiclass != "none" or classes > 2):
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


def first_clash(settings: Settings, classes: int) -> Clash | None:
    return next((clash for clash in ruled_out(settings, classes) if clash.holds(settings)), None)


def check_clashes(settings: Settings, classes: int) -> None:
    if clash := first_clash(settings, classes):
        cause, other = _named(settings, clash.cause), _named(settings, clash.setting)
        if clash.cause == "multiclass" and settings.multiclass == "none":
            cause = f"“multiclass”, which {classes} classes need,"
        raise InputError(f"{clash.reason} Drop {cause} or {other}.")


def without_clashes(settings: Settings, classes: int) -> Settings:
    """Each setting that is ruled out goes back to its default."""
    while clash := first_clash(settings, classes):
        settings = replace(settings, **{clash.setting: getattr(Settings, clash.setting)})
    return settings


def _named(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    name = as_typed(name)
    return f"“{name}”" if isinstance(value, tuple | float | bool) else f"“{name} {value}”"


def output_count(dataset: Dataset, settings: Settings) -> int:
    """One for each class, or else the one line between two."""
    classes = len(dataset.class_names)
    return classes if classes > 2 or settings.multiclass != "none" else 1


def feature_count(dataset: Dataset, settings: Settings) -> int:
    """Those trained on, lifted ones included."""
    feature_count = _input_count(dataset, settings)
    return feature_count + len(lifted_names(settings.lift, feature_count))


def start_size(dataset: Dataset, settings: Settings) -> int:
    """How many numbers a run starts from."""
    if settings.kernel != "none":
        return len(dataset) + 1
    line = feature_count(dataset, settings) + 1
    if settings.hidden:
        return settings.hidden * line + settings.hidden + 1
    return output_count(dataset, settings) * line


def check_fit(dataset: Dataset, settings: Settings, *, split: bool = True) -> None:
    """Refuse settings that don't suit the data. With `split` off, edits may have left few rows."""
    if settings.pair and not all(0 <= column < dataset.feature_count for column in settings.pair):
        raise InputError("The pair of columns to train on is not in the data.")
    check_clashes(settings, len(dataset.class_names))
    feature_count = _input_count(dataset, settings)
    can_lift = feature_count == 2 or (feature_count == 1 and settings.lift == "quadratic")
    if settings.lift != "none" and not can_lift:
        raise InputError(
            f"Added features (“lift”) need two features, or one if quadratic, "
            f"and the data has {feature_count}."
        )
    if isinstance(settings.init, tuple):
        _check_start(dataset, settings, settings.init)
    if dataset.test_rows is not None and settings.test_share:
        raise InputError(f"{OWN_TEST_POINTS} Drop “test-share”.")
    if split and settings.test_share:
        held_out_counts(dataset, settings.test_share)
    check_training_rows(dataset, settings)


def check_training_rows(dataset: Dataset, settings: Settings) -> None:
    """Refuse test points with nothing to train on, and more training points than a kernel takes."""
    if dataset.test_count == len(dataset) > 0:
        raise InputError("There would be only test points, and none to train on.")
    rows = round((len(dataset) - dataset.test_count) * (1 - settings.test_share))
    if settings.kernel != "none" and rows > MAX_KERNEL_ROWS:
        raise InputError(
            f"A kernel takes {MAX_KERNEL_ROWS:,} training points at most, and there are {rows:,}."
        )


def check_every_class_trains(dataset: Dataset, settings: Settings) -> None:
    """One class alone can train a line. Among many, one without a row is likely a slip."""
    if output_count(dataset, settings) > 1 and (
        empty := empty_classes(dataset.without_test_points())
    ):
        raise InputError(f"Class {dataset.class_name(empty[0])} has no point to train on.")


def _input_count(dataset: Dataset, settings: Settings) -> int:
    return len(settings.pair) if settings.pair else dataset.feature_count


def _check_start(dataset: Dataset, settings: Settings, start: tuple[float, ...]) -> None:
    lines, needed = output_count(dataset, settings), start_size(dataset, settings)
    if len(start) != needed:
        each = "one for each feature and then the bias"
        if lines > 1:
            each += f", for each of the {lines} classes in turn"
        elif settings.hidden:
            each += f", for each of the {settings.hidden} hidden units, and then v and b"
        raise InputError(
            f"The start weights need {needed} numbers, {each}, but there are {len(start)}."
        )
    line = feature_count(dataset, settings) + 1
    if settings.no_bias and any(start[line - 1 : settings.hidden * line : line]):
        raise InputError("With no bias, each hidden unit's last start weight (its bias) must be 0.")
    if settings.no_bias and np.reshape(start, (lines, -1))[:, -1].any():
        raise InputError("With no bias, each class's last start weight (its bias) must be 0.")
