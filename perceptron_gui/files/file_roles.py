"""Guesses what each of several data files holds, for the window to ask about."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from perceptron_gui.files.data_files import Role
from perceptron_gui.files.joined_files import names_test_points, own_label
from perceptron_gui.files.tables import DataOptions
from perceptron_gui.files.tables.names import name_words, names_a_label
from perceptron_gui.files.tables.part_reading import read_points
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of

_LABEL_WORDS = {"y", "ytrain", "ytest", "label", "labels", "target", "targets", "classes"}


def guess_roles(paths: Sequence[Path], progress: Progress = ignore_progress) -> dict[Path, Role]:
    """Go by the files' names. Where two names say nothing, go by what the files hold.

    >>> list(guess_roles([Path("X_train.csv"), Path("y_train.csv"), Path("test.csv")]).values())
    ['train', 'labels', 'test']
    """
    roles = {path: _role_by_name(path) for path in paths}
    if "train" not in roles.values():  # such as two classes in a folder called test
        roles = {path: "labels" if "labels" in role else "train" for path, role in roles.items()}
    if "train" not in roles.values():
        roles = dict.fromkeys(paths, "train")
    if list(roles.values()) == ["train", "train"]:
        with suppress(InputError):  # opening the files will name the cause
            roles |= _role_by_contents(paths, progress)
    return roles


def _role_by_name(path: Path) -> Role:
    words = name_words(path.stem).split()
    is_numbered = any(word.isdecimal() for word in words)  # label_0.csv is one class
    has_labels = bool(_LABEL_WORDS & set(words)) and not is_numbered
    has_labels = has_labels or names_a_label(path.suffix)
    if names_test_points(path):
        return "test_labels" if has_labels else "test"
    return "labels" if has_labels else "train"


def _role_by_contents(paths: Sequence[Path], progress: Progress) -> dict[Path, Role]:
    """Of two files, a narrower one holds labels. If both have labels, the shorter is the test."""
    tables = {
        path: read_points(path, DataOptions(), part_of(progress, done, len(paths)))
        for done, path in enumerate(paths)
    }
    one, other = tables.values()
    if len(one.names) != len(other.names):
        return {min(paths, key=lambda path: len(tables[path]) * len(tables[path].names)): "labels"}
    label = own_label([one, other])
    if label and one.columns[label[0]].distinct_count != 1:
        return {min(paths[::-1], key=lambda path: len(tables[path])): "test"}
    return {}
