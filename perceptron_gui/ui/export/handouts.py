"""A whole set of exercises, written to a folder."""

from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.homework import files_in_the_way, write_exercises
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import Run

HANDOUTS = ("questions.pdf", "key.pdf")


def write_set(runs: Sequence[Run], folder: Path, progress: Progress) -> None:
    """It replaces any earlier set there, so ask first."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in files_in_the_way(folder, HANDOUTS):
            path.unlink()
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {(error.strerror or '').lower()}.") from error
    write_exercises(runs, folder)
