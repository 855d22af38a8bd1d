"""The list of algorithms. Each is a preset of the settings, and a mixture is named by its parts."""

from dataclasses import dataclass, replace
from typing import Any

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.settings.checks import check_fit, first_clash, idle, start_size


@dataclass(frozen=True)
class Algorithm:
    """The plain perceptron, with one `setting` changed to a `value`.

    `shows` names the settings that matter most to it. `in_mixture` is what it adds to the name of
    another algorithm, as in "Pocket, with a margin".
    """

    title: str
    setting: str
    value: object
    shows: tuple[str, ...] = ("rate", "lift")
    in_mixture: str = ""

    def is_part_of(self, settings: Settings) -> bool:
        """A choice must be the same, but any margin is a margin."""
        value = getattr(settings, self.setting)
        if value == getattr(Settings, self.setting):
            return False
        return value == self.value or not SPECS[self.setting].choices


PERCEPTRON = Algorithm("Perceptron", "learner", "perceptron")
HIDDEN_LAYER = Algorithm(
    "Hidden layer", "hidden", 4, ("hidden", "activation"), "with a hidden layer"
)
GAUSSIAN_KERNEL = Algorithm("Gaussian kernel (RBF)", "kernel", "rbf", ("gamma", "scale"))

ALGORITHMS: dict[str, list[Algorithm]] = {
    "Learn from mistakes": [
        PERCEPTRON,
        Algorithm("Averaged", "rule", "averaged", in_mixture="averaged"),
        Algorithm("Pocket", "rule", "pocket", in_mixture="with a pocket"),
        Algorithm("Least squared error", "rule", "lowest-error", in_mixture="least squared error"),
        Algorithm("With a margin", "margin", 1.0, ("margin", "rate"), "with a margin"),
        Algorithm("Batch perceptron", "batch", "all", ("batch", "rate"), "in batches"),
    ],
    "Gradient descent": [
        Algorithm(learner.title, "learner", name, ("rate", "scale"))
        for name, learner in LEARNERS.items()
        if name != PERCEPTRON.value
    ],
    "Kernels": [
        Algorithm("Dual form (linear kernel)", "kernel", "linear", ("rate", "scale")),
        Algorithm("Polynomial kernel", "kernel", "poly", ("degree", "coef0")),
        GAUSSIAN_KERNEL,
    ],
    "Networks": [HIDDEN_LAYER],
    "Many classes": [
        Algorithm(learner.title, "multiclass", name)
        for name, learner in MANY_CLASS_LEARNERS.items()
    ],
}
_ALL = [algorithm for group in ALGORITHMS.values() for algorithm in group]


def parts_of(settings: Settings, classes: int) -> list[Algorithm]:
    """The algorithms that the settings mix, with the one that leads the name first."""
    if classes > 2 and settings.multiclass == "none":
        settings = replace(settings, multiclass="argmax")
    without_effect = idle(settings, classes)
    parts = [a for a in _ALL if a.is_part_of(settings) and a.setting not in without_effect]
    return sorted(parts, key=lambda part: bool(part.in_mixture)) or [PERCEPTRON]


def algorithm_name(settings: Settings, classes: int) -> str:
    """The title of a preset, or the name of a mixture.

    >>> algorithm_name(Settings(rule="pocket", margin=0.5), classes=2)
    'Pocket, with a margin'
    """
    first, *others = parts_of(settings, classes)
    return ", ".join([first.title, *(part.in_mixture or part.title for part in others)])


def with_algorithm(settings: Settings, algorithm: Algorithm, dataset: Dataset) -> Settings:
    """The settings with another algorithm. All else stays, where it still combines.

    An algorithm that can't train on the dataset raises `InputError`, with the reason.
    """
    classes = len(dataset.class_names)
    changes: dict[str, Any] = {each.setting: getattr(Settings, each.setting) for each in _ALL}
    if classes > 2:
        del changes["multiclass"]
    own = getattr(settings, algorithm.setting)
    changes[algorithm.setting] = own if algorithm.is_part_of(settings) else algorithm.value
    new = replace(settings, **changes)
    if new.learner != settings.learner:  # the perceptron's rate could make Adaline diverge
        new = replace(new, rate=None)
    while clash := first_clash(new, classes):
        if clash.cause == "multiclass" and clash.setting == algorithm.setting:
            raise InputError(clash.reason)
        dropped = clash.cause if clash.setting == algorithm.setting else clash.setting
        new = replace(new, **{dropped: getattr(Settings, dropped)})
    if isinstance(new.init, tuple) and len(new.init) != start_size(dataset, new):
        new = replace(new, init=None)
    check_fit(dataset, new, split=False)
    return new
