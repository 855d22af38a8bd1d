"""Adding a class to the points, and taking an empty one away."""

import string
from dataclasses import replace

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, class_index, class_indices, labels_of
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.errors import InputError

LETTERS = tuple(string.ascii_uppercase)


def following_label(dataset: Dataset, label: int) -> int:
    """The next class, and after the last the first. Of two, it is the other."""
    labels = dataset.class_labels
    return labels[(class_index(label) + 1) % len(labels)]


def empty_classes(dataset: Dataset) -> list[int]:
    return [label for label in dataset.class_labels if not np.any(dataset.labels == label)]


def with_class_added(dataset: Dataset) -> Dataset:
    """Signs mean nothing among three classes, so −1 and +1 become A and B."""
    names = LETTERS[:2] if dataset.class_names == Dataset.class_names else dataset.class_names
    if len(names) == MAX_CLASSES:
        raise InputError(f"There can be {MAX_CLASSES} classes at most, so no more can be added.")
    if all(name.isdecimal() for name in names):
        return replace(dataset, class_names=(*names, str(max(map(int, names)) + 1)))
    taken = {name.upper() for name in names}
    new = next(letter for letter in LETTERS[len(names) :] if letter not in taken)
    return replace(dataset, class_names=(*names, new))


def without_class(dataset: Dataset, label: int) -> Dataset:
    """The class must have no row. Those after it move up, and A and B alone are −1 and +1 again."""
    gone, indices = class_index(label), class_indices(dataset.labels)
    names = dataset.class_names[:gone] + dataset.class_names[gone + 1 :]
    if names == LETTERS[:2]:
        names = Dataset.class_names
    return replace(dataset, labels=labels_of(indices - (indices > gone)), class_names=names)
