"""The `exercises` command, which makes a set of homework."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from perceptron_gui.cli.commands.common import remark_on_unused, settings_given
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.files.homework.answer_table import SeveralSheetsError
from perceptron_gui.files.homework.roster import Roster, read_roster
from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.files.tables.names import short_list
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import unused
from perceptron_gui.ui.export import WHOLE_SET_PDFS, write_set
from perceptron_gui.wording.homework.sets import shortfalls, written
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.numbers import counted


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="Where to write them.")
    add("--count", type=int, metavar="N", help="How many. Default: 30.")
    roster = "A table of students, CSV or a workbook. Each row gets an exercise."
    add("--roster", type=Path, metavar="FILE", help=roster)
    add("--sheet", metavar="NAME", help="The roster's sheet, in a workbook.")
    add("--encoding", metavar="NAME", help="The roster's encoding, if it is not Unicode.")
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
    roster = _roster(options)
    count = ExerciseRequest.count if options.count is None else options.count
    request = ExerciseRequest(
        len(roster) if roster else count,
        options.points,
        *_least_and_most(options.updates),
        settings.seed,
    )
    folder: Path = options.output
    in_the_way = files_in_the_way(folder, WHOLE_SET_PDFS, request.count, roster)
    if in_the_way and not options.overwrite:
        raise InputError(
            f"{folder} holds {in_the_way[0].relative_to(folder)} already. "
            "Choose another folder, or give --overwrite to replace that set."
        )
    idle = unused(settings, classes=2) - {"seed"}  # which chooses the points
    remark_on_unused([name for name in settings_given(options.source) if name in idle])
    with showing_progress("Making exercises") as progress:
        runs = make_exercises(request, settings, progress)
    with showing_progress("Writing") as progress:
        write_set(runs, options.notation, folder, progress, roster)
    print(written(len(runs), folder))
    remark("\n".join(shortfalls(request, runs)))


def _roster(options: Namespace) -> Roster | None:
    if not options.roster:
        remark_on_unused(
            [name for name in ("sheet", "encoding") if getattr(options, name)], "without --roster"
        )
        return None
    try:
        roster = read_roster(options.roster, options.encoding, options.sheet)
    except SeveralSheetsError as error:
        sheets = short_list(error.sheets)
        raise InputError(f"Choose the roster's sheet with --sheet NAME: {sheets}.") from None
    if options.count not in (None, len(roster)):
        raise InputError(
            f"--count asks for {options.count:,}, but {options.roster.name} has "
            f"{counted(len(roster), 'student')}. Leave --count out."
        )
    remark(roster.summary)
    return roster


def _least_and_most(updates: str) -> tuple[int, int]:
    span = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?\s*", updates)
    if not span:
        raise InputError(f"--updates takes a number or a range such as 3-6, not {updates}.")
    return int(span[1]), int(span[2] or span[1])
