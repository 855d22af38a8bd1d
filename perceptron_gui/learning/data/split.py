"""The rows that are held out of training, to test on."""

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Mask
from perceptron_gui.learning.errors import InputError


def held_out_counts(dataset: Dataset, share: float) -> dict[int, int]:
    """How many rows of each class a test share holds out: always at least one, never all."""
    counts = {}
    for label in dataset.class_labels:
        size = int(np.count_nonzero(dataset.labels == label))
        counts[label] = max(1, round(share * size)) if size else 0
        if size and counts[label] >= size:
            raise InputError(
                f"A test share of {share:g} leaves class {dataset.class_name(label)} empty for "
                f"training: it has only {size} {'rows' if size > 1 else 'row'}."
            )
    return counts


def held_out_rows(dataset: Dataset, share: float, seed: int) -> Mask:
    """A seeded, stratified share of the rows."""
    random = np.random.RandomState([seed, 0])
    held_out = np.zeros(len(dataset), bool)
    for label, count in held_out_counts(dataset, share).items():
        held_out[random.permutation(np.flatnonzero(dataset.labels == label))[:count]] = True
    return held_out
