"""The `export` command. Its options and refusals follow from the list of formats."""

import os
import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import get_args

from perceptron_gui.cli.commands.common import remark_on_idle, remark_on_unused, settings_given
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.files.disk import refuse_sources
from perceptron_gui.files.lessons.folders import course_title, example_paths, lessons_in
from perceptron_gui.files.lessons.lesson import MAX_SPEED, Lesson
from perceptron_gui.files.sources import OpenedLesson, Source, open_without_asking
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import STEP_UNITS, Run
from perceptron_gui.ui.export import export_course, export_file
from perceptron_gui.ui.export.formats import (
    COURSE_FORMATS,
    DECK,
    FIGURE_SIZE,
    WHOLE_SIZE,
    CourseLessons,
    Format,
    Request,
    Size,
    ThemeName,
    endings,
    format_for,
)
from perceptron_gui.ui.export.web_steps import unit_for_a_new_page
from perceptron_gui.wording.outcomes import continued_note


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    output = f"A {endings()} file. A folder of lessons makes one .html or .pdf file."
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=output)
    moment = f"The epoch that a {endings('moment')} file shows, in place of the run's end."
    add("--at", type=int, metavar="EPOCH", help=moment)
    steps = f"A page, a picture or a row for each update, in a {endings('updates')} file."
    add("--steps", action="store_true", help=steps)
    slides = "A .pdf deck of a course, with a page for each step that a clicker would show."
    add("--slides", action="store_true", help=slides)
    unit = (
        "What a film or web page steps by, where sample means one point. "
        "With --steps, sample lists every visit."
    )
    add("--step-by", choices=STEP_UNITS, help=unit)
    add("--speed", type=float, metavar="N", help="Steps a second in play. Default: the lesson's.")
    figure = "Draw one figure alone, such as plot, chart, neuron, weights or convergence."
    add("--figure", type=str.lower, metavar="NAME", help=figure)
    bare = "Draw only the axes, the points, the line and the legend of classes."
    add("--bare", action="store_true", help=bare)
    add("--numbered", action="store_true", help="Write each point's number beside it.")
    add("--size", metavar="WxH", help="In pixels. Default: 1280x720, or 960x720 for one figure.")
    add("--theme", choices=get_args(ThemeName), help="Default: light.")


def run(options: Namespace) -> None:
    request = _request_from(options)
    _refuse_what_the_format_lacks(request, options)
    _remark_on_what_the_format_ignores(request.format, options)
    if _is_course(options.source):
        _export_course(request, options)
    else:
        _export_lesson(request, options)


def _request_from(options: Namespace) -> Request:
    source: Source = options.source
    example = example_paths().get(source.example.lower()) if source.example else None
    refuse_sources(options.output, *source.paths, example)
    figure = _figure_from(options)
    return Request(
        options.output,
        _format_from(options),
        size=_size_from(options.size, figure),
        theme=options.theme or "light",
        at_end=options.at is None,
        figure=figure,
        bare=options.bare,
    )


def _is_course(source: Source) -> bool:
    return source.path is not None and os.path.isdir(source.path)


def _format_from(options: Namespace) -> Format:
    output = options.output
    if options.slides:
        if output.suffix.lower() != DECK.ending or options.steps:
            raise InputError(f"--slides makes one {DECK.ending} file, without --steps.")
        return DECK
    if _is_course(options.source):
        for format in COURSE_FORMATS:
            if format.ending == output.suffix.lower() and not options.steps:
                return format
        raise InputError("A folder of lessons exports as one .html or .pdf file, without --steps.")
    if not options.steps:
        return format_for(output)
    if options.step_by == "sample":
        return format_for(output, "visits", "updates")
    return format_for(output, "updates")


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


def _refuse_what_the_format_lacks(request: Request, options: Namespace) -> None:
    holds = request.format.holds
    if _is_course(options.source) and options.at is not None:
        raise InputError("--at goes with one lesson, and not with a folder of them.")
    if options.size and holds == "sheets":
        raise InputError("A course's handout is on A4 paper, so it takes no --size.")
    if (request.figure is not None or options.numbered) and not request.format.drawn:
        raise InputError("--figure, --bare and --numbered go with pictures and films only.")
    if options.at is not None and holds != "moment":
        raise InputError(
            f"--at goes with {endings('moment')}, and not with --steps or --slides. "
            "To cut a run short, use --epochs."
        )
    if options.speed is not None and holds not in ("film", "steps"):
        raise InputError(f"--speed goes with {endings('film')}, and with {endings('steps')}.")
    if options.speed is not None and not 0 < options.speed < MAX_SPEED:
        raise InputError(f"--speed must be above 0 and below {MAX_SPEED:,.0f}.")


def _remark_on_what_the_format_ignores(format: Format, options: Namespace) -> None:
    ignored = [] if format.drawn else ["size", "theme"]
    if format.holds == "points" or (format.holds == "updates" and options.step_by != "update"):
        ignored.append("step_by")
    given = [name for name in ignored if getattr(options, name)]
    if format.holds == "points":  # of the settings, only Many classes bears on how they are read
        given += [name for name in settings_given(options.source) if name != "multiclass"]
    remark_on_unused(given, f"on the format “{format.title}”")


def _export_lesson(request: Request, options: Namespace) -> None:
    opened, source = _opened(options.source), options.source
    remark(opened.remarks)
    if request.format.drawn or request.format.holds in ("updates", "visits"):
        remark_on_idle(source, opened.lesson)
    lesson = _as_asked(opened.lesson, options)
    with showing_progress("Exporting") as progress:
        trained = Run(lesson.problem())
        is_saved_lesson = source.path and not source.is_table
        if request.format.holds == "steps" and not options.step_by and not is_saved_lesson:
            unit = unit_for_a_new_page(trained, lesson.view.unit, progress)
            lesson = replace(lesson, view=replace(lesson.view, unit=unit))
        if options.at is not None:
            lesson = replace(lesson, position=_end_of_epoch(trained, options.at, progress))
        note = export_file(lesson, trained, request, progress)
    remark(continued_note(trained.problem))
    remark(note)


def _export_course(request: Request, options: Namespace) -> None:
    folder = options.source.path
    sources = [replace(options.source, path=path) for path in lessons_in(folder)]
    lessons = [_as_asked(_opened(source).lesson, options) for source in sources]
    with showing_progress("Exporting") as progress:
        note = export_course(CourseLessons(course_title(folder), lessons), request, progress)
    remark(note)


def _opened(source: Source) -> OpenedLesson:
    with showing_progress("Reading") as progress:
        return open_without_asking(source, progress)


def _end_of_epoch(trained: Run, epoch: int, progress: Progress) -> int:
    most_visits = epoch * trained.rows  # an epoch that searches for a mistake takes fewer
    if not 0 <= epoch <= trained.finish(progress, most_visits).epochs:
        last = trained.finish(progress).epochs
        raise InputError(f"--at must be an epoch of the run, from 0 to {last:,}.")
    return trained.position_of("epoch", epoch)


def _as_asked(lesson: Lesson, options: Namespace) -> Lesson:
    """Return the lesson with its view changed by --step-by, --speed and --numbered."""
    view = lesson.view
    view = replace(view, unit=options.step_by or view.unit, speed=options.speed or view.speed)
    if options.numbered:
        view = replace(view, shown=view.shown | {"numbers"})
    return replace(lesson, view=view)
