"""The files that data is in, and the role of each. `joined_files.py` reads them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from perceptron_gui.learning.errors import InputError

Role = Literal["train", "labels", "test", "test_labels"]


@dataclass(frozen=True)
class DataFiles:
    """The files of the training points and the test points, and any files of their labels.

    Several training files are one class each. So are test files that then have no label.
    """

    train: tuple[Path, ...]
    labels: Path | None = None
    test: tuple[Path, ...] = ()
    test_labels: Path | None = None

    def __post_init__(self) -> None:
        if self.test_labels and not self.test:
            raise InputError("Test labels need their points, so give those too (--test).")
        for points, labels in ((self.train, self.labels), (self.test, self.test_labels)):
            if labels and len(points) > 1:
                raise InputError(
                    f"The labels in {labels.name} go with one file of points, not {len(points)}."
                )

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(filter(None, (*self.train, self.labels, *self.test, self.test_labels)))


def files_with(roles: Mapping[Path, Role]) -> DataFiles:
    """Gather the files by their roles, or refuse roles that don't go together."""

    def having(role: Role) -> tuple[Path, ...]:
        return tuple(path for path in roles if roles[path] == role)

    labels, test_labels = having("labels"), having("test_labels")
    if not having("train"):
        raise InputError("One of the files must hold the training points.")
    if len(labels) > 1 or len(test_labels) > 1:
        raise InputError("Only one file can hold the training labels, and one the test labels.")
    return DataFiles(
        having("train"), next(iter(labels), None), having("test"), next(iter(test_labels), None)
    )


def roles_in(files: DataFiles) -> dict[Path, Role]:
    """Return each file's role. `files_with` gathers them again."""
    groups: dict[Role, Sequence[Path | None]] = {
        "train": files.train,
        "labels": [files.labels],
        "test": files.test,
        "test_labels": [files.test_labels],
    }
    return {path: role for role, paths in groups.items() for path in paths if path}


def total_size(paths: Sequence[Path]) -> int:
    """Return the bytes in those of the files that exist."""
    return sum(path.stat().st_size for path in paths if os.path.isfile(path))
