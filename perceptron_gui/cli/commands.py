"""One function for each command."""

import json
import os
from argparse import Namespace
from dataclasses import replace

from perceptron_gui.cli import (
    check_report,
    export_command,
    homework_commands,
    many_class_report,
    train_report,
)
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.files.examples import example_paths, lessons_in
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.sources import Opened, OpenTable, Source, open_source, open_without_asking
from perceptron_gui.learning.analysis.labellings import count_labellings
from perceptron_gui.learning.analysis.many_classes import analyse_many
from perceptron_gui.learning.analysis.remedies import find_remedy
from perceptron_gui.learning.analysis.verdict import analyse, bound_of
from perceptron_gui.learning.baselines import compare
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings.fitting import check_every_class_trains
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run
from perceptron_gui.wording.outcomes import (
    continued_note,
    divergence_note,
    ending,
    slow_pocket_note,
)
from perceptron_gui.wording.remedies import remedy_options, remedy_result

_QUICK_FILE_BYTES = 5_000_000
_TRIAL_SECONDS = 0.16  # which leaves time to count the results within 0.2 s


def window(options: Namespace) -> None:
    from perceptron_gui.ui.display import require_qt

    source: Source = options.source
    # A tour or a large file loads in the window. Anything else is refused here if it is bad.
    path = source.path
    start: Source | Opened | OpenTable = source
    if path and os.path.isdir(path):
        lessons_in(path)
    elif not (path and os.path.exists(path) and path.stat().st_size > _QUICK_FILE_BYTES):
        start = open_source(source)
    require_qt(window=True)
    from perceptron_gui.ui.app import run_app

    run_app(start, options.present)


def train(options: Namespace) -> None:
    opened, problem = _problem(options)
    remark(continued_note(problem))
    queries = [problem.query(typed) for typed in options.predict]
    if options.compare or problem.settings.rule == "pocket":
        remark(slow_pocket_note(problem, "--check-every "))
    with showing_progress("Training, share of the epoch limit") as progress:
        run = Run(problem, with_loss=options.json).finish(progress)
    frame = run.last_frame()
    with showing_progress("Comparing") as progress:
        compared = dict(compare(problem, progress)) if options.compare else {}
    if frame.stopped == "overflow":
        remark(ending(frame))
    elif not problem.is_perceptron:
        remark(divergence_note(frame, run.frame(0).loss))
    if options.json:
        _print_json(opened, problem, train_report.training_fields(run, frame, queries, compared))
    else:
        print(train_report.training_text(run, frame, queries, compared), flush=True)
        if remedy := find_remedy(frame, _TRIAL_SECONDS):
            remark(f"Try {remedy_options(problem, remedy)}: that {remedy_result(remedy)}.")


def check(options: Namespace) -> None:
    opened, problem = _problem(options)
    if problem.line_count > 1 and options.labellings:
        raise InputError("--labellings counts what one line can do, so it takes no --multiclass.")
    if problem.line_count > 1:
        _check_many_classes(opened, problem, options.json)
        return
    with showing_progress("Checking") as progress:
        labellings = count_labellings(problem, progress) if options.labellings else None
        analysis = analyse(problem, progress)
        bound = bound_of(problem, progress) if analysis.separable else None
    if options.json:
        fields = check_report.verdict_fields(analysis, bound)
        _print_json(opened, problem, fields | check_report.labelling_fields(labellings))
    else:
        print(check_report.verdict_text(analysis, bound))
        if labellings:
            print(check_report.labelling_text(labellings))


def _check_many_classes(opened: Opened, problem: Problem, as_json: bool) -> None:
    with showing_progress("Checking") as progress:
        analysis = analyse_many(problem, progress)
    if as_json:
        _print_json(opened, problem, many_class_report.verdict_fields(analysis))
    else:
        print(many_class_report.verdict_text(analysis))


def export(options: Namespace) -> None:
    request = export_command.request_from(options)
    if request.of_tour:
        folder, source = options.source.path, options.source
        lessons = [_opened(replace(source, path=path)).lesson for path in lessons_in(folder)]
        with showing_progress("Exporting") as progress:
            note = export_command.write_tour(lessons, request, options, progress)
        remark(note)
        return
    opened = _opened(options.source)
    remark(opened.remarks)
    with showing_progress("Exporting") as progress:
        run = Run(opened.lesson.problem())
        note = export_command.write(opened.lesson, run, request, options, progress)
    remark(continued_note(run.problem))
    remark(note)


def examples(options: Namespace) -> None:
    for name, path in example_paths().items():
        lesson = read_lesson(path)
        credit = f" ({lesson.credit})" if lesson.credit else ""
        print(f"{name:<18}{lesson.title}{credit}")


COMMANDS = {
    "window": window,
    "train": train,
    "check": check,
    "export": export,
    "exercises": homework_commands.exercises,
    "mark": homework_commands.mark,
    "examples": examples,
}


def _opened(source: Source) -> Opened:
    with showing_progress("Reading") as progress:
        return open_without_asking(source, progress)


def _problem(options: Namespace) -> tuple[Opened, Problem]:
    opened = _opened(options.source)
    problem = opened.lesson.problem()
    if not len(problem.train):
        raise InputError("There are no points to train on.")
    check_every_class_trains(problem.dataset, problem.settings)
    if options.json:
        remark(opened.remarks)
    elif opened.summary:
        print(opened.summary)
    return opened, problem


def _print_json(opened: Opened, problem: Problem, fields: dict[str, object]) -> None:
    common = train_report.data_fields(problem, opened.skipped_rows)
    print(json.dumps({**common, **fields}, allow_nan=False))
