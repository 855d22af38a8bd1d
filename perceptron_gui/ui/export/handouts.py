"""A whole set of exercises, written to a folder."""

from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.homework import files_in_the_way, write_exercises
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.display import require_qt

HANDOUTS = ("questions.pdf", "key.pdf")


def write_set(runs: Sequence[Run], folder: Path, progress: Progress) -> None:
    """It replaces any earlier set there, so ask first."""
    require_qt(window=False)
    from perceptron_gui.ui.application import application
    from perceptron_gui.ui.export.handout_pages import write_key, write_questions

    application()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in files_in_the_way(folder, HANDOUTS):
            path.unlink()
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {(error.strerror or '').lower()}.") from error
    write_exercises(runs, folder)
    questions, key = HANDOUTS
    write_questions(runs, folder / questions, part_of(progress, 0, 2))
    write_key(runs, folder / key, part_of(progress, 1, 2))
