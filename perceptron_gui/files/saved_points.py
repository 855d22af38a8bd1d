"""Saves a dataset as CSV. A table can't say which rows are test points, so they get their own."""

from pathlib import Path

import numpy as np

from perceptron_gui.files import tables
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of


def save_points(dataset: Dataset, path: Path, progress: Progress = ignore_progress) -> str:
    """Write the training points to `path`, and any test points beside it.

    Return a note that says where the test points are, or "" if there are none.
    """
    if dataset.test_rows is None:
        tables.write_points(dataset, path, progress)
        return ""
    test_path = path.with_stem(f"{path.stem}-test")
    if test_path.exists():  # the user has only agreed to replace `path`
        raise InputError(
            f"The test points would go in {test_path.name}, which already exists. "
            "Choose another name, or delete that file first."
        )
    tables.write_points(dataset.without_test_points(), path, part_of(progress, 0, 2))
    test_points = dataset.subset(np.flatnonzero(dataset.test_rows))
    tables.write_points(test_points, test_path, part_of(progress, 1, 2))
    return f"The training points are in {path.name}, and the test points in {test_path.name}."
