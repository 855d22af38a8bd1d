"""Whether settings suit a dataset, and the shape of the weights that they call for."""

import numpy as np

from perceptron_gui.learning.data.classes import empty_classes
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.lifts import lifted_names
from perceptron_gui.learning.data.limits import MAX_KERNEL_ROWS
from perceptron_gui.learning.data.split import held_out_counts
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.clashes import check_clashes


def line_count(dataset: Dataset, settings: Settings) -> int:
    """One for each class, or else the one line between two."""
    classes = len(dataset.class_names)
    return classes if classes > 2 or settings.multiclass != "none" else 1


def feature_count(dataset: Dataset, settings: Settings) -> int:
    """Those trained on, lifted ones included."""
    width = _input_count(dataset, settings)
    return width + len(lifted_names(settings.lift, width))


def start_size(dataset: Dataset, settings: Settings) -> int:
    """How many numbers a run starts from."""
    if settings.kernel != "none":
        return len(dataset) + 1
    return line_count(dataset, settings) * (feature_count(dataset, settings) + 1)


def check_fit(dataset: Dataset, settings: Settings, *, split: bool = True) -> None:
    """Refuse settings that don't suit the data. With `split` off, edits may have left few rows."""
    if settings.pair and not all(0 <= column < dataset.width for column in settings.pair):
        raise InputError("The pair of columns to train on is not in the data.")
    check_clashes(settings, len(dataset.class_names))
    width = _input_count(dataset, settings)
    can_lift = width == 2 or (width == 1 and settings.lift == "quadratic")
    if settings.lift != "none" and not can_lift:
        raise InputError(
            f"Added features (a lift) need two features, or one if quadratic, "
            f"and the data has {width}."
        )
    if isinstance(settings.init, tuple):
        _check_start(dataset, settings, settings.init)
    if split and settings.test_share:
        held_out_counts(dataset, settings.test_share)
    check_kernel_rows(dataset, settings)


def check_kernel_rows(dataset: Dataset, settings: Settings) -> None:
    rows = round(len(dataset) * (1 - settings.test_share))
    if settings.kernel != "none" and rows > MAX_KERNEL_ROWS:
        raise InputError(
            f"A kernel takes {MAX_KERNEL_ROWS:,} training rows at most, and there are {rows:,}."
        )


def check_every_class_trains(dataset: Dataset, settings: Settings) -> None:
    """One class alone can train a line. Among many, one without a row is likely a slip."""
    if line_count(dataset, settings) > 1 and (empty := empty_classes(dataset)):
        raise InputError(f"Class {dataset.class_name(empty[0])} has no row to train on.")


def _input_count(dataset: Dataset, settings: Settings) -> int:
    return len(settings.pair) if settings.pair else dataset.width


def _check_start(dataset: Dataset, settings: Settings, start: tuple[float, ...]) -> None:
    lines, needed = line_count(dataset, settings), start_size(dataset, settings)
    if len(start) != needed:
        each = "one for each feature and then the bias"
        if lines > 1:
            each += f", for each of the {lines} classes in turn"
        raise InputError(
            f"The start weights need {needed} numbers, {each}, but there are {len(start)}."
        )
    if settings.no_bias and np.reshape(start, (lines, -1))[:, -1].any():
        raise InputError("With no bias, each class's last start weight (its bias) must be 0.")
