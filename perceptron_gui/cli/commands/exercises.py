"""The `exercises` command, which makes a set of homework."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from perceptron_gui.cli.commands.common import remark_on_unused, settings_given
from perceptron_gui.cli.terminal import showing_progress
from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import unused
from perceptron_gui.ui.export import HANDOUTS, write_set
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.numbers import counted


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="Where to write them.")
    add(
        "--count",
        type=int,
        default=ExerciseRequest.count,
        metavar="N",
        help="How many. Default: 30.",
    )
    add(
        "--points",
        type=int,
        default=ExerciseRequest.points,
        metavar="N",
        help="In each. Default: 5.",
    )
    add("--updates", default="3-6", metavar="N-M", help="Until each converges. Default: 3-6.")
    notation = "How the sheets write the bias. Default: b."
    add("--notation", choices=BIASES, default="b", help=notation)
    add("--overwrite", action="store_true", help="Replace a set that is in the folder already.")


def run(options: Namespace) -> None:
    settings = Settings(**options.source.settings)
    request = ExerciseRequest(
        options.count, options.points, *_least_and_most(options.updates), settings.seed
    )
    folder: Path = options.output
    in_the_way = files_in_the_way(folder, HANDOUTS, request.count)
    if in_the_way and not options.overwrite:
        raise InputError(
            f"{folder} holds {in_the_way[0].name} already. "
            "Choose another folder, or give --overwrite to replace that set."
        )
    idle = unused(settings, classes=2) - {"seed"}  # which chooses the points
    remark_on_unused([name for name in settings_given(options.source) if name in idle])
    with showing_progress("Making exercises") as progress:
        runs = make_exercises(request, settings, progress)
    with showing_progress("Writing") as progress:
        write_set(runs, options.notation, folder, progress)
    print(f"Wrote {counted(len(runs), 'exercise')} to {folder}.")


def _least_and_most(updates: str) -> tuple[int, int]:
    span = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?\s*", updates)
    if not span:
        raise InputError(f"--updates takes a number or a range such as 3-6, not {updates}.")
    return int(span[1]), int(span[2] or span[1])
