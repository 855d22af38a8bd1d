"""The export command: its options, and what it refuses. Both follow from the list of formats."""

import os
import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import get_args

from perceptron_gui.files.examples import example_paths, tour_title
from perceptron_gui.files.lesson import MAX_SPEED, Lesson
from perceptron_gui.files.overwriting import refuse_sources
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import UNITS, Run
from perceptron_gui.ui.export import FIGURE_SIZE, WHOLE_SIZE, Request, export_file, export_tour
from perceptron_gui.ui.export.contract import Size, ThemeName, WholeTour
from perceptron_gui.ui.export.formats import endings
from perceptron_gui.ui.export.web.steps import unit_for_a_new_page


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    output = f"A {endings()} file. A folder of lessons makes one .html or .pdf file."
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=output)
    moment = f"The epoch that a {endings('moment')} file shows, in place of the run's end."
    add("--at", type=int, metavar="EPOCH", help=moment)
    steps = f"A page or a row for each update, in a {endings('updates')} file."
    add("--steps", action="store_true", help=steps)
    unit = "What a film or web page steps by. With --steps, sample lists every visit."
    add("--step-by", choices=UNITS, help=unit)
    add("--speed", type=float, metavar="N", help="Steps a second in play. Default: the lesson's.")
    figure = "Draw one figure alone, such as plot, chart, neuron, weights or convergence."
    add("--figure", type=str.lower, metavar="NAME", help=figure)
    bare = "Draw only the axes, the points, the line and the legend of classes."
    add("--bare", action="store_true", help=bare)
    add("--numbered", action="store_true", help="Write each point's row beside it.")
    add("--size", metavar="WxH", help="In pixels. Default: 1280x720, or 960x720 for one figure.")
    add("--theme", choices=get_args(ThemeName), default="light", help="Default: light.")


def request_from(options: Namespace) -> Request:
    """Refuses what it can before any file is read."""
    source: Source = options.source
    example = example_paths().get(source.example.lower()) if source.example else None
    refuse_sources(options.output, source.path, example)
    figure = _figure_from(options)
    size = _size_from(options.size, figure)
    at_end, visits = options.at is None, options.steps and options.step_by == "sample"
    of_tour = source.path is not None and os.path.isdir(source.path)
    request = Request(
        options.output,
        size,
        options.theme,
        options.steps,
        at_end,
        figure,
        options.bare,
        visits,
        of_tour,
    )
    if of_tour and options.at is not None:
        raise InputError("--at goes with one lesson, and not with a folder of them.")
    if options.size and request.format.holds == "sheets":
        raise InputError("A tour's handout is on A4 paper, so it takes no --size.")
    if (figure is not None or options.numbered) and not request.format.drawn:
        raise InputError("--figure, --bare and --numbered go with pictures and films only.")
    if options.at is not None and request.format.holds != "moment":
        raise InputError(
            f"--at goes with {endings('moment')}, and not with --steps. "
            "To cut a run short, use --epochs."
        )
    if options.speed is not None and request.format.holds not in ("film", "steps"):
        raise InputError(f"--speed goes with {endings('film')}, and with {endings('steps')}.")
    if options.speed is not None and not 0 < options.speed < MAX_SPEED:
        raise InputError(f"--speed must be above 0 and below {MAX_SPEED:,.0f}.")
    return request


def _figure_from(options: Namespace) -> str | None:
    if (options.bare or options.numbered) and options.figure not in (None, "plot"):
        raise InputError(f"--bare and --numbered go with the plot, not with {options.figure}.")
    return "plot" if options.bare else options.figure


def _size_from(text: str | None, figure: str | None) -> Size:
    if text is None:
        return FIGURE_SIZE if figure else WHOLE_SIZE
    size = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.lower())
    if not size:
        raise InputError(f"--size takes a width and height such as 1280x720, not {text}.")
    return int(size[1]), int(size[2])


def write(
    lesson: Lesson, run: Run, request: Request, options: Namespace, progress: Progress
) -> str:
    """Returns what the user should know of the result, if anything."""
    view = _as_asked(lesson, options).view
    is_saved_lesson = options.source.path and not options.source.is_table
    if request.format.holds == "steps" and not options.step_by and not is_saved_lesson:
        view = replace(view, unit=unit_for_a_new_page(run, view.unit, progress))
    position = lesson.position
    if options.at is not None:
        most_visits = options.at * run.rows  # an epoch that searches for a mistake takes fewer
        if not 0 <= options.at <= run.finish(progress, most_visits).epochs:
            last = run.finish(progress).epochs
            raise InputError(f"--at must be an epoch of the run, from 0 to {last:,}.")
        position = run.position_of("epoch", options.at)
    return export_file(replace(lesson, view=view, position=position), run, request, progress)


def write_tour(
    lessons: list[Lesson], request: Request, options: Namespace, progress: Progress
) -> str:
    lessons = [_as_asked(lesson, options) for lesson in lessons]
    return export_tour(WholeTour(tour_title(options.source.path), lessons), request, progress)


def _as_asked(lesson: Lesson, options: Namespace) -> Lesson:
    view = lesson.view
    view = replace(view, unit=options.step_by or view.unit, speed=options.speed or view.speed)
    if options.numbered:
        view = replace(view, shown=view.shown | {"numbers"})
    return replace(lesson, view=view)
