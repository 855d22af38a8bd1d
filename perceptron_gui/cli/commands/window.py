"""The command with no name, which opens the window."""

import gc
import os
from argparse import ArgumentParser, Namespace

from perceptron_gui.files.data_files import total_size
from perceptron_gui.files.lessons.folders import lessons_in
from perceptron_gui.files.sources import OpenedLesson, OpenedTable, Source, open_source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.display import require_qt

_QUICK_FILE_BYTES = 5_000_000


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--present", action="store_true", help="Start in presentation mode.")


def run(options: Namespace) -> None:
    start = _opened_if_quick(options.source)
    gc.disable()  # it would only slow the imports, and the window then collects on its own timer
    try:
        require_qt(window=True)
        from perceptron_gui.ui.app import run_app

        run_app(start, options.present)
    finally:
        gc.enable()


def _opened_if_quick(source: Source) -> Source | OpenedLesson | OpenedTable:
    """Open the source now, so that a bad one is refused before the window shows.

    A course or a large file is returned as it is, and loads in the window.
    """
    path = source.path
    if path and os.path.isdir(path):
        lessons_in(path)  # refuses a folder with none
        if source != Source(path):
            raise InputError(
                "A course opens each lesson as saved, so it takes no data or training options."
            )
        return source
    return source if total_size(source.paths) > _QUICK_FILE_BYTES else open_source(source)
