"""The `train` command, which trains without a window and prints the result."""

from argparse import ArgumentParser, Namespace

from perceptron_gui.cli.commands.common import open_problem, print_json, remark_on_idle
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.cli.train_report import training_fields, training_text
from perceptron_gui.learning.analysis.baselines import compare
from perceptron_gui.learning.analysis.suggestions import find_suggestion
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.outcomes import (
    continued_note,
    divergence_note,
    ending,
    slow_pocket_note,
    suggestion_options,
    suggestion_result,
)

_TRIAL_SECONDS = 0.16  # which leaves time to count the results within 0.2 s


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="Print one JSON object.")
    add("--predict", action="append", default=[], metavar="X1,X2,...", help="Classify a point.")
    add("--compare", action="store_true", help="Score other algorithms and baselines too.")


def run(options: Namespace) -> None:
    opened, problem = open_problem(options)
    queries = [problem.query(typed) for typed in options.predict]
    remark(continued_note(problem))
    if not options.compare:  # which trains other rules and kernels too
        remark_on_idle(options.source, opened.lesson)
    if options.compare or problem.settings.rule == "pocket":
        remark(slow_pocket_note(problem, "--check-every "))

    with showing_progress("Training, share of the epoch limit") as progress:
        trained = Run(problem, with_loss=options.json).finish(progress)
    frame = trained.last_frame()
    with showing_progress("Comparing") as progress:
        compared = dict(compare(problem, progress)) if options.compare else {}

    if frame.stopped == "overflow":
        remark(ending(frame))
    elif not problem.is_perceptron:
        remark(divergence_note(frame, trained.frame(0).loss))
    if options.json:
        print_json(opened, problem, training_fields(trained, frame, queries, compared))
        return
    print(training_text(trained, frame, queries, compared), flush=True)
    if suggestion := find_suggestion(frame, _TRIAL_SECONDS):
        remark(
            f"Try {suggestion_options(problem, suggestion)}: that {suggestion_result(suggestion)}."
        )
